import TableCore

/// Reads what stands in a format's brackets, from left to right.
struct FormatArguments {
  static let maximumDigits = 30

  let name: String
  var remaining: ArraySlice<Formula>

  mutating func digits() throws -> Int? {
    guard let argument = remaining.popFirst() else { return nil }
    guard let digits = argument.literal?.integer, (0...Self.maximumDigits).contains(digits) else {
      throw TableError("`\(name)` takes a number of decimals from 0 to \(Self.maximumDigits)")
    }
    return digits
  }

  mutating func currency() throws -> Formula {
    let hint = "write a three-letter code, as in `currency(\"USD\")`, or a column of such codes"
    guard let code = remaining.popFirst(), code.type == .text else {
      throw TableError("`currency` needs to know which one", hint: hint)
    }
    if let text = code.literal?.text, !NumberStyle.isCurrencyCode(text) {
      throw TableError("\(Value.text(text).quoted) is not a currency's code", hint: hint)
    }
    return code
  }

  mutating func pattern() throws -> String? {
    guard let argument = remaining.popFirst() else { return nil }
    let hint = "write one such as \"d MMM y\" or \"yyyy-MM-dd HH:mm\""
    guard let pattern = argument.literal?.text, !pattern.isEmpty, pattern.utf8.count <= 200 else {
      throw TableError("`date` takes a pattern in quotes", hint: hint)
    }
    if try DatePattern(percentCodes: pattern) != nil { return pattern }
    var isQuoted = false
    for character in pattern {
      if character == "'" { isQuoted.toggle() }
      guard !isQuoted else { continue }
      if character.isASCII, character.isLetter, !Self.patternLetters.contains(character) {
        throw TableError(
          "`\(character)` means nothing in a date pattern",
          hint: "put words in single quotes, as in \"d MMM 'at' HH:mm\"")
      }
    }
    return pattern
  }

  mutating func numberPattern() throws -> NumberPattern {
    guard let code = remaining.popFirst()?.literal?.text else {
      throw TableError("`pattern` takes a spreadsheet's number format, in quotes")
    }
    return try NumberPattern(code)
  }

  private static let patternLetters = "GyYuUrQqMLwWdDFgEecabBhHKkmsSAzZOvVXx"

  mutating func address() throws -> Formula? {
    guard let address = remaining.popFirst() else { return nil }
    guard address.type == .text else {
      throw TableError("a link's address is text, and this is \(address.type.phrase)")
    }
    return address
  }

  func finish() throws {
    if !remaining.isEmpty { throw TableError("`\(name)` is given too many arguments") }
  }
}

extension DatePattern {
  /// Nil for a Unicode pattern, in which a `%` can only stand between quotes.
  package init?(percentCodes source: String) throws {
    let pieces = source.split(separator: "'", omittingEmptySubsequences: false)
    let hasCode = stride(from: 0, to: pieces.count, by: 2).contains { pieces[$0].contains("%") }
    guard hasCode else { return nil }
    try self.init(source)
  }
}
