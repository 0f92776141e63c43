import RowanSyntax
import TableCore
import TableFormats

extension FormatRegistry {
  private static let encoding = Option(
    "encoding", .text, #"The text's encoding, such as `"gbk"` or `"shift_jis"`."#)

  /// The options of `load`.
  var loadOptions: [Option] {
    let binaryFormats = loader.formats.filter { $0.signature != nil }
    let ofText = pastedTextOptions
    let ofBinary = binaryFormats.readerOptions.manualOptions.filter { option in
      !ofText.contains { $0.name == option.name }
    }
    return ofText + ofBinary + [
      Self.encoding, Option("source", .text, "The name of a new column for each row's file."),
      Option("member", .text, "The file to read from a zip archive, if it has several."),
      Option(
        "token", .text, "The name of the environment variable that holds an address's bearer token."
      ),
    ]
  }

  /// Those of them that `table` takes too.
  var pastedTextOptions: [Option] { textOptions(among: loader.formats) }

  /// Those that `scan` takes, so that the advice in a note can be followed there too.
  var scanOptions: [Option] { textOptions(among: scannable.all.map(\.format)) + [Self.encoding] }

  private func textOptions(among readable: [FileFormat]) -> [Option] {
    let format = Option(
      "format", .choice(readable.map(\.name)), "The format, if the name misleads.")
    return [format] + readable.filter { $0.signature == nil }.readerOptions.manualOptions + [
      Option("header", .value, "`true`, `false`, or how many rows to join into the names."),
      Option(
        "footer", .integer, "Rows to leave out at the bottom. `0` keeps every row, totals too."),
      Option("decimal", .text, #"The decimal mark, `"."` or `","`."#),
      Option("dates", .text, #"`"dmy"`, `"mdy"`, `"ymd"`, or a pattern such as `"yyyyMMdd"`."#),
      Option(
        "nulls", .value, "The words that mean null in every column, in place of the usual ones."),
      Option("trim", .boolean, "`false` keeps the spaces around unquoted values."),
      Option(
        "types", .value,
        "Types by column, as `{zip: text}`, or `text` to leave every value untouched."),
      Option("unguard", .boolean, "Takes off the `'` that `save` puts before text such as `=1+1`."),
    ]
  }
}

extension [FileFormat] {
  fileprivate var readerOptions: [FormatOption] { flatMap { $0.reader?.options ?? [] } }
}

extension LoadOptions {
  private static let typesByName: KeyValuePairs<String, DataType> = [
    "text": .text, "integer": .integer, "decimal": .decimal(scale: 0), "float": .float,
    "boolean": .boolean, "date": .date, "time": .time, "datetime": .datetime(zone: nil),
    "duration": .duration, "json": .json,
  ]

  init(_ arguments: Arguments, formats: [FileFormat]) throws {
    self.init()
    let option = arguments.option
    let formatName = try option("format")?.word(among: formats.map(\.name))
    format = formats.first { $0.name == formatName }
    formatOptions = try arguments.values(of: formats.readerOptions)
    encoding = try option("encoding")?.text()
    headerRows = try option("header").map { header in
      try header.value().boolean.map { $0 ? 1 : 0 } ?? header.integer(in: 0...50)
    }
    footer = try option("footer")?.integer()
    decimal = try option("decimal").flatMap {
      DecimalMark(rawValue: try $0.word(among: [".", ","]))
    }
    dates = try option("dates").map(Self.dateOrder)
    nulls = try option("nulls")?.values().map(\.plainText)
    trim = try option("trim")?.boolean()
    source = try option("source").map { source in
      try source.bareWord ?? (source.value().boolean.map { $0 ? "source" : "" } ?? source.text())
    }
    if source == "" { source = nil }
    member = try option("member")?.text()
    tokenVariable = try option("token")?.word()
    unguard = try option("unguard")?.boolean() ?? false
    try option("types").map { try readTypes($0) }
  }

  private static func dateOrder(_ argument: Argument) throws -> String {
    let pattern = try argument.word()
    guard DateOrder(pattern) != nil else {
      throw argument.error(
        "`dates:` needs the order of the day, month and year",
        hint: #"write "dmy", "mdy", "ymd" or a pattern such as "dd/MM/yyyy""#)
    }
    return pattern
  }

  private mutating func readTypes(_ argument: Argument) throws {
    let names = Self.typesByName.map(\.key)
    var given: [(column: String, type: String)] = []
    if case .record(let entries) = argument.expression.kind {
      given = try entries.map { ($0.label.text, try argument.part($0.value).word(among: names)) }
    } else if argument.bareWord == nil, let entries = try argument.value().entries {
      given = entries.map { ($0.key, $0.value.plainText) }
    } else if (try? argument.word()) == "text" {
      isAllText = true
    } else {
      throw argument.error(
        "`types:` takes a type for some columns, or `text` for all",
        hint: "write `types: {zip: text, weight: float}`")
    }
    for (column, name) in given {
      guard let type = Self.typesByName.first(where: { $0.key == name })?.value else {
        throw argument.error(
          "no type named `\(name)`", hint: "the types are \(Wording.names(names))")
      }
      types[column] = type
    }
  }
}
