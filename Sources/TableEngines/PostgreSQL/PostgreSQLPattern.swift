import TableCore

/// The patterns that the compiler writes, in the syntax of PostgreSQL's regular expressions.
///
/// Those have no `\p{…}`, and their own classes follow the database's locale, so each class is
/// spelled out as ranges of code points.
struct PostgreSQLPattern {
  /// Without its flag.
  let source: String
  let ignoresCase: Bool

  private static let spelledClasses = Locked<[Substring: String]>([:])

  private static let categories: [String: [Unicode.GeneralCategory]] = [
    "L": [.uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter],
    "Lu": [.uppercaseLetter], "Ll": [.lowercaseLetter],
    "M": [.nonspacingMark, .spacingMark, .enclosingMark],
    "N": [.decimalNumber, .letterNumber, .otherNumber], "Nd": [.decimalNumber],
    "Nl": [.letterNumber], "Pc": [.connectorPunctuation], "Cf": [.format],
    "Z": [.spaceSeparator, .lineSeparator, .paragraphSeparator],
  ]

  init(_ pattern: String) {
    ignoresCase = pattern.unicodeScalars.starts(with: "(?i)".unicodeScalars)
    var rest = pattern.unicodeScalars.dropFirst(ignoresCase ? 4 : 0)
    var (source, isInSet) = ("", false)
    func braced() -> Substring {
      let inside = rest.dropFirst().prefix { $0 != "}" }
      rest = rest.dropFirst(inside.count + 2)
      return Substring(inside)
    }
    while let scalar = rest.popFirst() {
      guard scalar == "\\", let escaped = rest.popFirst() else {
        if scalar == "[" || scalar == "]" { isInSet = scalar == "[" }
        source.unicodeScalars.append(scalar)
        continue
      }
      switch escaped {
      case "z": source += #"\Z"#
      case "b": source += #"\y"#
      case "p":
        let members = Self.members(ofClass: braced())
        source += isInSet ? members : "[\(members)]"
      case "x" where rest.first == "{": source += Self.escape(UInt32(braced(), radix: 16) ?? 0)
      case "x":
        // Its own `\x` would take every digit that follows.
        source += Self.escape(UInt32(Substring(rest.prefix(2)), radix: 16) ?? 0)
        rest = rest.dropFirst(2)
      default: source += "\\\(escaped)"
      }
    }
    self.source = source
  }

  /// Whether a user's pattern takes the same text from a match as it does in ICU.
  ///
  /// PostgreSQL takes the longest match, and ICU the first that it finds. Those are the same as long
  /// as nothing offers a choice but single characters that repeat greedily.
  static func matchesLongestFirst(_ pattern: String) -> Bool {
    var rest = pattern.unicodeScalars[...]
    var (previous, isInSet): (Unicode.Scalar, Bool) = (" ", false)
    while let scalar = rest.popFirst() {
      defer { previous = isInSet ? " " : scalar }
      switch (scalar, isInSet) {
      case ("\\", _): rest = rest.dropFirst()
      case ("[", false), ("]", true): isInSet.toggle()
      case ("|", false): return false
      case ("?", false) where "*+?}".unicodeScalars.contains(previous): return false
      case ("?", false), ("*", false), ("+", false), ("{", false):
        if previous == ")" { return false }
      default: break
      }
    }
    return true
  }

  private static func escape(_ code: UInt32) -> String {
    let digits = String(code, radix: 16)
    return #"\U"# + String(repeating: "0", count: 8 - digits.count) + digits
  }

  private static func members(ofClass name: Substring) -> String {
    if let known = spelledClasses.withLock({ $0[name] }) { return known }
    let wanted = categories[String(name)] ?? []
    // The planes between these hold nothing yet, and those after them are for private use.
    let codes = [0..<0x40000, 0xE0000..<0xE1000].joined().lazy.compactMap {
      Unicode.Scalar(UInt32($0))
    }
    .filter { wanted.contains($0.properties.generalCategory) }.map(\.value)
    var ranges: [ClosedRange<UInt32>] = []
    for code in codes {
      if let last = ranges.last, last.upperBound + 1 == code {
        ranges[ranges.count - 1] = last.lowerBound...code
      } else {
        ranges.append(code...code)
      }
    }
    let spelled = ranges.map { "\(escape($0.lowerBound))-\(escape($0.upperBound))" }.joined()
    spelledClasses.withLock { $0[name] = spelled }
    return spelled
  }
}
