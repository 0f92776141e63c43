import TableCore

/// Reads a column of numbers as programs write them, straight into their final storage.
///
/// It takes only what `WrittenNumber` would read in the same way, and gives up at anything else.
struct PlainNumbers {
  static let mostDecimals = 6
  private static let powersOfTen: [Int64] = (0..<18).reduce(into: [1]) { $0.append($0[$1] * 10) }

  private var units: [Int64] = []
  private var floats: [Double] = []
  private var scale = 0
  private var isFloat: Bool
  private var nulls = NullMask()
  /// Bit `n` is set once a number has had `n` decimals.
  private var decimalCounts: UInt64 = 0
  /// Each null word, and the first row that has it.
  private(set) var words: [NullWord: Int] = [:]

  init(isFloat: Bool) { self.isFloat = isFloat }

  var hasNumber: Bool { decimalCounts != 0 }
  var type: DataType { isFloat ? .float : scale == 0 ? .integer : .decimal(scale: scale) }
  /// Whether every point could be one that groups thousands, as in `1.204`.
  var mayHaveGroupingPoints: Bool { decimalCounts & ~1 == 1 << 3 && !isFloat }
  var hasDecimalPoint: Bool { decimalCounts & ~0b1001 != 0 }

  mutating func finish(rowCount: Int) -> Column {
    Column(
      type, isFloat ? .floats(floats) : .integers(units), nulls: nulls.finish(rowCount: rowCount))
  }

  /// False if a cell is not a plain number, after which this is of no more use.
  mutating func append(
    _ cells: CellColumn, firstRow: Int, expecting expected: Int, rule: NullRule, readsQuoted: Bool
  ) throws -> Bool {
    try makeRoom(for: firstRow + cells.count, expecting: expected)
    for row in (isFloat ? floats.count : units.count)..<firstRow { appendNull(row) }
    for index in 0..<cells.count {
      let cell = cells[index]
      let text = cells.text(of: cell)
      if !cell.isBare, !readsQuoted { return false }
      if text.isEmpty || rule.isGiven(text) {
        appendNull(firstRow + index)
      } else if let number = Numeral(text) {
        decimalCounts |= 1 &<< min(63, number.decimals)
        if !isFloat, number.decimals == scale, !number.hasExponent {
          units.append(number.signed)
        } else if try !appendConverting(number, expecting: expected) {
          return false
        }
      } else if let word = rule.word(text) {
        if words[word] == nil { words[word] = firstRow + index }
        appendNull(firstRow + index)
      } else {
        return false
      }
    }
    return true
  }

  private mutating func makeRoom(for count: Int, expecting expected: Int) throws {
    if isFloat {
      try floats.makeRoom(for: count - floats.count, expecting: expected)
    } else {
      try units.makeRoom(for: count - units.count, expecting: expected)
    }
  }

  private mutating func appendNull(_ row: Int) {
    nulls.mark(row)
    if isFloat { floats.append(0) } else { units.append(0) }
  }

  @inline(__always)
  private mutating func appendConverting(_ number: Numeral, expecting expected: Int) throws -> Bool
  {
    if !isFloat, number.decimals <= Self.mostDecimals, !number.hasExponent {
      if number.decimals > scale, try !rescale(to: number.decimals) { return false }
      let product = number.signed.multipliedReportingOverflow(
        by: Self.powersOfTen[scale - number.decimals])
      units.append(product.partialValue)
      return !product.overflow
    }
    if !isFloat, try !switchToFloats(expecting: expected) { return false }
    let float = NearestFloat(digits: number.digits, exponent: number.exponent - number.decimals)
    floats.append(number.isNegative ? -float.value : float.value)
    return float.keepsDigits
  }

  private mutating func rescale(to larger: Int) throws -> Bool {
    let factor = Self.powersOfTen[larger - scale]
    guard units.allSatisfy({ $0.magnitude <= Int64.max / factor }) else { return false }
    for index in units.indices { units[index] *= factor }
    scale = larger
    return true
  }

  private mutating func switchToFloats(expecting expected: Int) throws -> Bool {
    guard units.allSatisfy({ $0.magnitude < 1_000_000_000_000_000 }) else { return false }
    try floats.makeRoom(for: units.capacity, expecting: expected)
    let divisor = Double(Self.powersOfTen[scale])
    for value in units { floats.append(Double(value) / divisor) }
    (units, isFloat) = ([], true)
    return true
  }
}

/// `-12`, `3.25` or `1.5e-7`, with at most 18 digits.
private struct Numeral {
  var digits: UInt64 = 0
  var decimals = 0
  var exponent = 0
  var hasExponent = false
  let isNegative: Bool

  var signed: Int64 {
    isNegative ? 0 &- Int64(truncatingIfNeeded: digits) : Int64(truncatingIfNeeded: digits)
  }

  /// `text` must not be empty.
  @inline(__always)
  init?(_ text: Bytes) {
    isNegative = text[0] == .minus
    let start = isNegative ? 1 : 0
    var position = start
    takeDigits(text, &position)
    var length = position &- start
    guard length > 0, text[start] != .zero || length == 1 else { return nil }
    if position < text.count, text[position] == .point {
      position &+= 1
      let first = position
      let isBelowOne = digits == 0
      while isBelowOne, position < text.count, text[position] == .zero { position &+= 1 }
      let zeros = position &- first
      takeDigits(text, &position)
      decimals = position &- first
      length &+= decimals &- zeros
      guard decimals > 0 else { return nil }
    }
    guard length <= 18, position == text.count || takeExponent(text, position) else { return nil }
  }

  @inline(__always)
  private mutating func takeDigits(_ text: Bytes, _ position: inout Int) {
    while position < text.count, text[position].isDigit {
      digits = digits &* 10 &+ UInt64(text[position] &- .zero)
      position &+= 1
    }
  }

  /// `31E4` may well be a code, so an exponent needs a point before it or a sign.
  private mutating func takeExponent(_ text: Bytes, _ position: Int) -> Bool {
    guard text[position] | 32 == UInt8(ascii: "e"), (2...5).contains(text.count - position),
      decimals > 0 || !text[position + 1].isDigit,
      let power = Int(String(decoding: Bytes(rebasing: text[(position + 1)...])))
    else { return false }
    (exponent, hasExponent) = (power, true)
    return true
  }
}
