import TableCore
import TableViews

/// A column's format in Excel's notation, so that a cell can keep its value and still look the same.
enum NumberFormatCode {
  /// Nil leaves it to the value's type.
  static func code(_ format: ColumnFormat, for value: Value, shown: String) -> String? {
    let code = code(format.kind, for: value, shown: shown)
    guard format.scale > 0, format.scale % 3 == 0, value.type.isNumber else { return code }
    // A comma after the last digit divides by a thousand.
    let commas = String(repeating: ",", count: format.scale / 3)
    return code.map { code in
      changingSections(of: code) { section in
        let pieces = section.matches(of: /"[^"]*"|[\\_*].|\[[^\]]*\]|[0#?]/)
        guard let end = pieces.last(where: { $0.output.count == 1 })?.range.upperBound else {
          return String(section)
        }
        return section[..<end] + commas + section[end...]
      }
    }
  }

  /// The marks of footnotes are part of the format, and leave the value as it is.
  static func code(_ code: String?, for value: Value, markedWith marks: String) -> String {
    let temporal =
      value.type == .date ? "yyyy-mm-dd" : value.type.isOnCalendar ? "yyyy-mm-dd hh:mm:ss" : nil
    let clock = value.type == .time || value.type == .duration ? "[h]:mm:ss" : nil
    let plain = code ?? temporal ?? clock ?? (value.type.isNumber ? "General" : "@")
    return changingSections(of: plain) { "\($0)\"\(marks)\"" }
  }

  private static func changingSections(of code: String, _ change: (Substring) -> String) -> String {
    ((try? NumberPattern.split(code)) ?? [code[...]]).map(change).joined(separator: ";")
  }

  private static func code(_ kind: ColumnFormat.Kind, for value: Value, shown: String) -> String? {
    if value.type.isOnCalendar || value.type == .time {
      guard case .date(let pattern) = kind else { return nil }
      guard let pattern else { return value.type == .date ? "d mmm yyyy" : nil }
      return date(pattern, for: value.type)
    }
    guard value.type.isNumber else { return nil }
    let scale = value.type.exactScale
    switch kind {
    case .number(let digits): return "#,##0" + decimals(digits ?? scale ?? 2)
    case .percent(let digits): return "0" + decimals(digits) + "%"
    case .currency(_, let digits): return currency(value, like: shown, digits: digits)
    case .pattern(let pattern): return pattern.code
    case .compact(let digits):
      // A code can choose among three units only, so each cell gets the one that it shows.
      let place = ColumnFormat.compactUnits.lastIndex(where: shown.hasSuffix) ?? 0
      guard place > 0 else { return "0" + decimals(value.type == .integer ? 0 : digits) }
      return
        "#,##0\(decimals(digits))\(String(repeating: ",", count: place))\"\(ColumnFormat.compactUnits[place])\""
    case .bytes: return #"[<1000]0" B";[<1000000]0.0," kB";#,##0.0,," MB""#
    // Whole numbers are often years or ids, which take no separators.
    default: return scale.map { $0 == 0 ? "0" : "#,##0" + decimals($0) }
    }
  }

  /// As many decimals as any of these has. Nil if one has an exponent, which General handles.
  static func code(forFloatsShownAs texts: [String]) -> String? {
    let counts = texts.filter { $0.last?.isNumber == true }.map { text in
      text.contains(where: \.isLetter) ? .max : text.reversed().prefix(while: \.isNumber).count
    }
    return counts.max().flatMap { $0 <= 6 ? "#,##0" + decimals($0) : nil }
  }

  private static func decimals(_ count: Int) -> String {
    count > 0 ? "." + String(repeating: "0", count: min(count, 30)) : ""
  }

  /// The currency may differ from row to row, so its sign and decimals come from the text shown.
  private static func currency(_ value: Value, like shown: String, digits: Int?) -> String {
    func literal(_ text: some Sequence<Character>) -> String {
      let sign = String(text.filter { !"-−()\"".contains($0) })
      return sign.isEmpty ? "" : "\"\(sign)\""
    }
    let before = shown.prefix { !$0.isNumber }
    let after = shown.dropFirst(before.count).reversed().prefix { !$0.isNumber }.reversed()
    let count = digits ?? decimalCount(of: value, shownAs: shown)
    return literal(before) + "#,##0" + decimals(count) + literal(after)
  }

  /// Three last digits may be thousands, as in `¥1,234`, or decimals, as in `KWD 1.234`.
  private static func decimalCount(of value: Value, shownAs shown: String) -> Int {
    let groups = shown.split { !$0.isNumber }
    guard groups.count > 1, let last = groups.last else { return 0 }
    if last.count == 2 { return 2 }
    guard last.count == 3, let amount = value.double, let numeral = Double(groups.joined())
    else { return 0 }
    return abs(abs(amount) * 1000 - numeral) < 1 ? 3 : 0
  }

  /// From a Unicode pattern such as `d MMM y`. One that Excel can't write gives the plain date,
  /// or nil if that would hide a time of day which the pattern shows.
  private static func date(_ pattern: String, for type: DataType) -> String? {
    let pattern = (try? DatePattern(percentCodes: pattern))?.unicodePattern ?? pattern
    var (code, rest) = ("", pattern[...])
    while let letter = rest.first {
      if letter == "'" {
        let text = rest.dropFirst().prefix { $0 != "'" }
        code += text.isEmpty ? "\\'" : text.map { "\\\($0)" }.joined()
        rest = rest.dropFirst(text.count + 2)
        continue
      }
      let count = rest.prefix { $0 == letter }.count
      rest = rest.dropFirst(count)
      switch letter {
      case "y", "Y": code += count == 2 ? "yy" : "yyyy"
      case "M", "L": code += String(repeating: "m", count: min(count, 5))
      case "d", "H", "h", "m", "s":
        code += String(repeating: letter.lowercased(), count: min(count, 2))
      case "E": code += count < 4 ? "ddd" : "dddd"
      case "a": code += "AM/PM"
      case ":", " ": code += String(repeating: letter, count: count)
      case _ where letter.isASCII && letter.isLetter:
        let showsTime = type == .time || pattern.contains { "HhKk".contains($0) }
        return showsTime ? nil : "yyyy-mm-dd"
      default: code += String(repeating: "\\\(letter)", count: count)
      }
    }
    return code
  }
}
