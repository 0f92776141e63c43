import TableCore

/// A wrong call, which ends with status 2.
struct UsageError: Error {
  let message: String

  init(_ message: String) { self.message = message }
}

/// `--help`, which any command takes.
struct HelpRequest: Error {}

/// Walks a command line, in which `--name=value` is the same as `--name value`.
struct ArgumentReader {
  private var rest: ArraySlice<String>
  private var attached: (option: String, value: String)?

  init(_ arguments: some Sequence<String>) { rest = ArraySlice(arguments) }

  mutating func next() throws -> String? {
    if let attached { throw UsageError("`\(attached.option)` takes no value") }
    guard let argument = rest.popFirst() else { return nil }
    if argument == "-h" || argument == "--help" { throw HelpRequest() }
    guard argument.hasPrefix("--"), let equals = argument.firstIndex(of: "=") else {
      return argument
    }
    attached = (String(argument[..<equals]), String(argument[equals...].dropFirst()))
    return attached?.option
  }

  /// The next argument, whatever it looks like.
  mutating func value(of option: String, _ what: String) throws(UsageError) -> String {
    guard let value = attached.take()?.value ?? rest.popFirst() else {
      throw UsageError("`\(option)` needs \(what)")
    }
    return value
  }

  /// Takes `argument` as the command's one file, unless it is an option that nothing claimed.
  static func takeFile(_ argument: String, into file: inout String?, options: [String])
    throws(UsageError)
  {
    guard !argument.hasPrefix("-"), file == nil else {
      throw unexpected(argument, options: options)
    }
    file = argument
  }

  static func unexpected(_ argument: String, options: [String]) -> UsageError {
    guard argument.hasPrefix("-") else { return UsageError("unexpected argument `\(argument)`") }
    let nearest = argument.count > 2 ? Wording.nearest(to: argument, among: options) : nil
    return UsageError(
      "unknown option `\(argument)`" + (nearest.map { "; did you mean `\($0)`?" } ?? ""))
  }
}
