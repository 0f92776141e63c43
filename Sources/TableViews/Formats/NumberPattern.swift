import TableCore

/// A spreadsheet's number format, such as `#,##0;(#,##0);-`.
package struct NumberPattern: Hashable, Sendable {
  enum Piece: Hashable {
    /// `0` always shows a digit, `#` only one that matters, and `?` a space in place of none.
    case digit(Character)
    case point
    case text(String)
    case exponent(letter: Character, showsPlus: Bool)
  }

  struct Section: Hashable {
    var pieces: [Piece] = []
    var isGrouped = false
    /// The power of ten that the value is multiplied by: 2 for `%`, and -3 for a trailing comma.
    var shift = 0
    var color: Color?
  }

  /// Excel takes no longer one.
  private static let longestCode = 255
  private static let plainSigns = "$-+/():!^&'~{}<>= "

  /// As it was typed, which is what a workbook gets.
  package let code: String
  /// For positive numbers, and then perhaps for negative ones and for zero.
  let sections: [Section]

  init(_ code: String) throws {
    guard (1...Self.longestCode).contains(code.utf16.count) else {
      throw Self.refusal("has 1 to \(Self.longestCode) characters")
    }
    guard !code.unicodeScalars.contains(where: { $0.properties.generalCategory == .control }) else {
      throw Self.refusal("can't hold a control character")
    }
    let parts = try Self.split(code)
    guard parts.count <= 4 else { throw Self.refusal("has at most four sections") }
    self.code = code
    // The fourth is for text.
    sections = try parts.prefix(3).map(Self.section)
  }

  /// Each section of a code, with its quotes.
  package static func split(_ code: String) throws -> [Substring] {
    var parts: [Substring] = []
    var rest = code[...]
    while let part = rest.prefixMatch(of: /(?:"[^"]*"|[\\_*].|\[[^\]]*\]|[^;"\\_*\[])*/)?.output {
      parts.append(part)
      rest = rest[part.endIndex...]
      guard let next = rest.popFirst() else { break }
      guard next == ";" else { throw refusal("has an unfinished `\(next)`") }
    }
    return parts
  }

  private static func refusal(_ what: String, hint: String? = nil) -> TableError {
    TableError("a `pattern` \(what)", hint: hint ?? "write one such as \"#,##0.00;(#,##0.00);-\"")
  }

  private static func section(_ code: Substring) throws -> Section {
    var (section, rest) = (Section(), code)
    func take(until end: Character) -> Substring {
      let taken = rest.prefix { $0 != end }
      rest = rest.dropFirst(taken.count + 1)
      return taken
    }
    while let character = rest.popFirst() {
      let followsDigit = section.pieces.last?.isDigit == true
      switch character {
      case "0", "#", "?": section.pieces.append(.digit(character))
      case "." where !section.pieces.contains(.point): section.pieces.append(.point)
      case "," where followsDigit:
        if rest.first.map("0#?".contains) != true {
          section.shift -= 3
        } else if section.pieces.contains(.point) {
          throw refusal(
            "can't have a comma among its decimals", hint: "`locale:` chooses the marks")
        } else {
          section.isGrouped = true
        }
      case "%" where !section.pieces.contains(.text("%")):
        section.shift += 2
        section.pieces.append(.text("%"))
      case "E" where followsDigit && rest.prefixMatch(of: /[+-]0/) != nil,
        "e" where followsDigit && rest.prefixMatch(of: /[+-]0/) != nil:
        section.pieces.append(.exponent(letter: character, showsPlus: rest.popFirst() == "+"))
      case "\"": section.pieces.append(.text(String(take(until: "\""))))
      case "\\": section.pieces.append(.text(rest.popFirst().map(String.init) ?? ""))
      // `_x` leaves the width of x free, and `*x` would fill the cell with x.
      case "_", "*":
        rest = rest.dropFirst()
        if character == "_" { section.pieces.append(.text(" ")) }
      case "[": try section.read(bracketed: take(until: "]"))
      case "/" where followsDigit: throw refusal("can't show fractions")
      case _ where !character.isASCII || plainSigns.contains(character):
        section.pieces.append(.text(String(character)))
      default:
        throw refusal(
          "can't have this `\(character)`",
          hint: "put text in double quotes, as in '0.0\" kg\"'; for dates there is `date(…)`")
      }
    }
    try section.check()
    return section
  }
}

extension NumberPattern.Piece {
  var isDigit: Bool { if case .digit = self { true } else { false } }
  var isExponent: Bool { if case .exponent = self { true } else { false } }
}

extension NumberPattern.Section {
  /// A colour, or a currency's sign as in `[$€-407]`.
  fileprivate mutating func read(bracketed code: Substring) throws {
    let colors = ["red", "green", "blue", "magenta", "cyan", "yellow"]
    if let sign = code.wholeMatch(of: /\$([^-]*)(-[0-9A-Fa-f]{1,4})?/)?.1 {
      pieces.append(.text(String(sign)))
    } else if colors.contains(code.lowercased()) {
      color = try Color(code.lowercased())
    } else if code.lowercased() != "black" {
      throw TableError(
        "a `pattern` can't have `[\(code)]`",
        hint: "brackets take a colour or a currency's sign; for a condition there is `highlight`")
    }
  }

  fileprivate func check() throws {
    let decimals = pieces.drop { $0 != .point }.prefix { !$0.isExponent }.count(where: \.isDigit)
    guard decimals <= FormatArguments.maximumDigits, shift >= -FormatArguments.maximumDigits else {
      throw TableError("a `pattern` has at most \(FormatArguments.maximumDigits) decimals")
    }
    guard pieces.contains(where: \.isExponent) else { return }
    let whole = pieces.prefix { $0 != .point && !$0.isExponent }.filter(\.isDigit)
    guard whole == [.digit("0")], shift == 0, pieces.count(where: \.isExponent) == 1 else {
      throw TableError(
        "a `pattern` with an exponent starts with one `0`", hint: #"write "0.00E+00""#)
    }
  }
}
