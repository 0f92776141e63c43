import Foundation

/// A conversion's `format:` for something other than a date: how a number or a boolean is written.
private protocol ValueLayout: Sendable {
  /// The text as a conversion without `format:` reads it, or nil if it is not laid out this way.
  func plain(_ text: String) -> String?
  func text(of value: Value) -> String
}

extension Conversion {
  /// Nil unless this turns text into a number or a boolean, or back, in a `format:`.
  func laidOut(_ source: Formula, probe: Probe?) throws -> Formula? {
    guard let format else { return nil }
    let isNumber =
      target == .text ? source.type.isNumber : [.integer, .decimal, .float].contains(target)
    let isBoolean = target == .text ? source.type == .boolean : target == .boolean
    guard target == .text || source.type == .text, isNumber || isBoolean else { return nil }
    // `cast … as integer` with a date's pattern still reads plain numbers.
    if target != .text, !format.contains(where: { (isNumber ? "#0" : "/").contains($0) }) {
      Job.note(
        "\(Value.text(format).quoted) is not a `format:` for \(target.rawValue), so it was not used"
      )
      return nil
    }
    let layout = WrittenLayout(format: format, isNumber: isNumber)
    // A format that is wrong is an error now, whether or not a row needs it.
    _ = try layout.parsed()
    if target == .text { return .call(Scalar.WriteInLayout(layout: layout), [source], type: .text) }
    let plain = Formula.call(
      Scalar.ReadInLayout(conversion: self, layout: layout), [source], type: .text)
    return try Conversion(to: target, digits: digits, givesNullOnError: givesNullOnError)
      .apply(to: plain, probe: probe)
  }
}

/// A layout as the user wrote it.
struct WrittenLayout: Hashable, CustomStringConvertible {
  let format: String
  let isNumber: Bool

  var description: String { Value.text(format).code }

  fileprivate func parsed() throws -> any ValueLayout {
    try isNumber ? NumberLayout(format) : BooleanLayout(format)
  }
}

extension Scalar {
  package struct WriteInLayout: StrictFunction {
    let layout: WrittenLayout

    package var name: String { "text" }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let layout = try layout.parsed()
      return try operands.mapToString { layout.text(of: operands[0][$0]) }
    }
  }

  /// Text in a layout, as the text that a conversion without `format:` reads.
  package struct ReadInLayout: ConvertingFunction {
    package let conversion: Conversion
    let layout: WrittenLayout

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let parsed = try layout.parsed()
      return try operands.mapToString { row in
        let value = operands[0][row]
        if let plain = parsed.plain(value.plainText.withoutOuterSpace) { return plain }
        if conversion.givesNullOnError { return nil }
        throw TableError(
          "\(value.quoted) is not in the format \(Value.text(layout.format).quoted)",
          hint: "`errors: null` turns such values into null", row: row)
      }
    }
  }
}

/// The word for true and the word for false, as in `ja/nein`.
private struct BooleanLayout: ValueLayout {
  private let words: (yes: String, no: String)

  init(_ format: String) throws {
    let parts = format.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    guard parts.count == 2, parts[0].lowercased() != parts[1].lowercased() else {
      throw TableError(
        "a boolean's `format:` is the word for true and the word for false",
        hint: "write `format: \"on/off\"`")
    }
    words = (parts[0], parts[1])
  }

  func plain(_ text: String) -> String? {
    let word = text.lowercased()
    return word == words.yes.lowercased() ? "true" : word == words.no.lowercased() ? "false" : nil
  }

  func text(of value: Value) -> String { value.boolean == true ? words.yes : words.no }
}

/// A spreadsheet's pattern, such as `$#,##0.00`, `#.##0,0 kg`, `0.0%` or `00000`. Its marks stand
/// for themselves.
private struct NumberLayout: ValueLayout {
  private let prefix: String
  private let suffix: String
  private let separator: Character?
  private let point: Character
  private let leastWholeDigits: Int
  private let decimals: ClosedRange<Int>
  /// By how many places the point moves: two in a percentage.
  private let shift: Int

  init(_ format: String) throws {
    let isDigit = { (character: Character) in character == "#" || character == "0" }
    let wrong = TableError(
      "\(Value.text(format).quoted) is not a number's `format:`",
      hint: "write one such as \"#,##0.00\", \"#.##0,00 €\", \"0.0%\" or \"00000\"")
    guard let first = format.firstIndex(where: isDigit), let last = format.lastIndex(where: isDigit)
    else { throw wrong }
    var before = format[..<first]
    var body = String(format[first...last])
    // `.00` means `0.00`, whereas the point in `Rs.00` ends a word.
    if let mark = before.last, mark == "." || mark == ",", body.allSatisfy(isDigit),
      before.dropLast().last?.isLetter != true
    {
      before = before.dropLast()
      body = "0\(mark)\(body)"
    }
    prefix = String(before)
    suffix = String(format[last...].dropFirst())
    shift = (prefix + suffix).contains("%") ? 2 : 0

    let (marks, runs) = (Array(body.filter { !isDigit($0) }), body.split { !isDigit($0) })
    // A lone mark is a separator in `#,###` and `#.##0`, and a point in `0,00` and `#.##`.
    let onlyGroups =
      body.hasSuffix("##0") || body.hasSuffix("###") && marks.last != "." && body.first == "#"
    let hasPoint = marks.count == 1 ? !onlyGroups : marks.last != marks.first
    let whole = hasPoint ? runs.dropLast() : runs[...]
    let fraction = hasPoint ? runs[runs.count - 1] : ""
    let separators = Set(marks.dropLast(hasPoint ? 1 : 0))
    separator = separators.first
    point = hasPoint ? marks[marks.count - 1] : separator == "." ? "," : "."
    guard runs.count == marks.count + 1, separators.count <= 1, ".,".contains(point),
      !marks.contains(where: { $0.isLetter || $0.isNumber }),
      whole.dropFirst().allSatisfy({ $0.count == 3 }), fraction.count <= 30
    else { throw wrong }
    leastWholeDigits = max(1, whole.joined().count { $0 == "0" })
    decimals = fraction.count { $0 == "0" }...fraction.count
  }

  /// Separators may be left out, but one in the wrong place would hide a misread point.
  func plain(_ text: String) -> String? {
    var rest = text[...]
    func takeSign() -> String? {
      guard let sign = rest.first, "+-−".contains(sign) else { return nil }
      rest = rest.dropFirst()
      return sign == "+" ? "" : "-"
    }
    let early = prefix.isEmpty ? nil : takeSign()
    guard rest.hasPrefix(prefix), rest.dropFirst(prefix.count).hasSuffix(suffix) else { return nil }
    rest = rest.dropFirst(prefix.count).dropLast(suffix.count)
    let sign = early ?? takeSign() ?? ""
    let parts = rest.split(separator: point, omittingEmptySubsequences: false)
    // A space stands for any space, since locales use ones that don't break.
    let groups = parts[0].split(omittingEmptySubsequences: false) {
      $0 == separator || ($0.isWhitespace && separator?.isWhitespace == true)
    }
    let (whole, fraction) = (groups.joined(), parts.dropFirst().first ?? "")
    guard parts.count <= 2, !(whole + fraction).isEmpty,
      (whole + fraction).utf8.allSatisfy(\.isDigit),
      groups.count == 1 || (1...3).contains(groups[0].count),
      groups.dropFirst().allSatisfy({ $0.count == 3 })
    else { return nil }
    return "\(sign)\(whole).\(fraction)e-\(shift)"
  }

  func text(of value: Value) -> String {
    // A tiny float has more decimals than a decimal holds, and more than any format shows.
    func shortened(_ float: Double) -> ExactDecimal? {
      abs(float) < 1e-20 ? ExactDecimal(String(format: "%.38f", float).utf8) : nil
    }
    guard let number = value.decimalForRounding ?? value.double.flatMap(shortened),
      let units = ExactDecimal.rescale(
        number.units, by: min(0, decimals.upperBound + shift - number.scale))
    else { return value.plainText }
    // Zeros are added as text, which can't overflow.
    let zero = UInt8(ascii: "0")
    let significant = units == 0 ? "" : ExactDecimal(units: abs(units), scale: 0).description
    let trailing = units == 0 ? 0 : max(0, decimals.upperBound + shift - number.scale)
    let count = max(significant.utf8.count + trailing, leastWholeDigits + decimals.upperBound)
    let wholeCount = count - decimals.upperBound
    let separator = separator.map(String.init) ?? ""
    let room =
      count + wholeCount / 3 * separator.utf8.count + prefix.utf8.count + suffix.utf8.count + 2
    return String(unsafeUninitializedCapacity: room) { text in
      var length = 0
      func append(_ bytes: some Sequence<UInt8>) {
        for byte in bytes { (text[length], length) = (byte, length + 1) }
      }
      if units < 0 { append("-".utf8) }
      append(prefix.utf8)
      var (digits, end) = (significant.utf8.makeIterator(), length)
      for place in 0..<count {
        if place == wholeCount {
          append(point.utf8)
        } else if place > 0, place < wholeCount, (wholeCount - place) % 3 == 0 {
          append(separator.utf8)
        }
        let digit = place < count - significant.utf8.count - trailing ? zero : digits.next() ?? zero
        append(CollectionOfOne(digit))
        if digit != zero || place < wholeCount + decimals.lowerBound { end = length }
      }
      length = end
      append(suffix.utf8)
      return length
    }
  }
}

extension String {
  fileprivate var withoutOuterSpace: String {
    var core = drop(while: \.isWhitespace)
    while core.last?.isWhitespace == true { core.removeLast() }
    return String(core)
  }
}
