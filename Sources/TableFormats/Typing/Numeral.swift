import CByteScan

/// `-12`, `3.25` or `1.5e-7`, with at most 18 digits.
struct Numeral {
  var digits: UInt64 = 0
  var decimals = 0
  var exponent = 0
  var hasExponent = false
  let isNegative: Bool

  var signed: Int64 {
    isNegative ? 0 &- Int64(truncatingIfNeeded: digits) : Int64(truncatingIfNeeded: digits)
  }

  var decimalsBit: UInt64 { 1 &<< min(63, decimals) }

  /// The value × 10^`scale`, if that fits. `scale` is from `decimals` to 8.
  @inline(__always)
  func units(scale: Int) -> Int64? {
    let product = signed.multipliedReportingOverflow(by: Self.powerOfTen(scale &- decimals))
    return product.overflow ? nil : product.partialValue
  }

  /// Nil if a float would lose a digit.
  @inline(__always) var float: Double? {
    let nearest = NearestFloat(digits: digits, exponent: exponent &- decimals)
    let sign = UInt64(isNegative ? 1 : 0) &<< 63
    return nearest.keepsDigits ? Double(bitPattern: nearest.value.bitPattern | sign) : nil
  }

  /// For 0 to 18.
  @inline(__always)
  static func powerOfTen(_ power: Int) -> Int64 {
    Int64(truncatingIfNeeded: power_of_five(power) &<< UInt64(truncatingIfNeeded: power))
  }

  /// `text` must not be empty, and must lie in a `Buffer`, since it is read a word at a time.
  @inline(__always)
  init?(_ text: Bytes) {
    isNegative = text[0] == .minus
    let start = isNegative ? 1 : 0
    if text.count <= 8, text.count > start, let base = text.baseAddress,
      takeWhole(base.word(at: start), count: text.count &- start)
    {
      return
    }
    var position = start
    while takeDigits(text, &position) {}
    var length = position &- start
    guard length > 0, text[start] != .zero || length == 1 else { return nil }
    if position < text.count, text[position] == .point {
      position &+= 1
      let first = position
      if !takeRest(text, &position) { while takeDigits(text, &position) {} }
      decimals = position &- first
      length &+= decimals
      if length > 18 { length &-= Self.leadingZeros(text) }
      guard decimals > 0 else { return nil }
    }
    guard length <= 18 else { return nil }
    if position == text.count { return }
    guard let power = Self.exponent(text, at: position, followsPoint: decimals > 0) else {
      return nil
    }
    (exponent, hasExponent) = (power, true)
  }

  /// Reads a whole number or a decimal that fits one word. False, with nothing read, for any other.
  @inline(__always)
  private mutating func takeWhole(_ word: UInt64, count: Int) -> Bool {
    let unused = 64 &- 8 &* count
    let values = (word ^ Self.zeros) &<< unused
    let others = Self.nonDigits(in: values)
    let hasLeadingZero = UInt8(truncatingIfNeeded: word) == .zero
    if others == 0 {
      if hasLeadingZero, count > 1 { return false }
      digits = Self.joined(values)
      return true
    }
    let point = others.trailingZeroBitCount &- 7
    guard others & (others &- 1) == 0, point > unused, point < 56,
      UInt8(truncatingIfNeeded: values &>> point) == .point ^ .zero,
      !hasLeadingZero || point == unused &+ 8
    else { return false }
    let before = values & ~(UInt64.max &<< point)
    digits = Self.joined(values & (UInt64.max &<< (point &+ 8)) | before &<< 8)
    decimals = 7 &- point &>> 3
    return true
  }

  /// Takes all the rest if it is digits, and at most 24. Knowing the length, it can read its three
  /// words at once.
  @inline(__always)
  private mutating func takeRest(_ text: Bytes, _ position: inout Int) -> Bool {
    guard let start = text.baseAddress, text.count &- position <= 24 else { return false }
    var (number, others) = (digits, UInt64(0))
    for offset in stride(from: 0, to: 24, by: 8) {
      let count = min(8, max(0, text.count &- position &- offset))
      let values = Self.leading(count, of: start.word(at: position &+ offset) ^ Self.zeros)
      others |= Self.nonDigits(in: values)
      number = number &* UInt64(truncatingIfNeeded: Self.powerOfTen(count)) &+ Self.joined(values)
    }
    guard others == 0 else { return false }
    (digits, position) = (number, text.count)
    return true
  }

  /// Takes up to eight digits, and says whether there were eight.
  @inline(__always)
  private mutating func takeDigits(_ text: Bytes, _ position: inout Int) -> Bool {
    guard let start = text.baseAddress else { return false }
    let values = start.word(at: position) ^ Self.zeros
    let count = min(Self.nonDigits(in: values).trailingZeroBitCount &>> 3, text.count &- position)
    let taken = Self.joined(Self.leading(count, of: values))
    digits = digits &* UInt64(truncatingIfNeeded: Self.powerOfTen(count)) &+ taken
    position &+= count
    return count == 8
  }

  private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

  /// The first 0 to 8 bytes, moved to the top of the word.
  @inline(__always)
  private static func leading(_ count: Int, of word: UInt64) -> UInt64 {
    (word &<< (32 &- 4 &* count)) &<< (32 &- 4 &* count)
  }

  /// The top bit of the first byte that is above 9, and of none before it.
  @inline(__always)
  private static func nonDigits(in values: UInt64) -> UInt64 {
    ((values &+ 0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080
  }

  /// Eight digits as a number: neighbours are joined into pairs, fours and then all eight.
  @inline(__always)
  private static func joined(_ digits: UInt64) -> UInt64 {
    let pairs = (digits &* (10 << 8 + 1)) &>> 8 & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* (100 << 16 + 1)) &>> 16 & 0x0000_FFFF_0000_FFFF
    return (fours &* (10_000 << 32 + 1)) &>> 32
  }

  @inline(never)
  private static func leadingZeros(_ text: Bytes) -> Int {
    text.prefix { $0 == .zero || $0 == .point || $0 == .minus }.count { $0 == .zero }
  }

  /// `31E4` may well be a code, so an exponent needs a point before it or a sign.
  @inline(never)
  private static func exponent(_ text: Bytes, at position: Int, followsPoint: Bool) -> Int? {
    guard text[position] | 32 == UInt8(ascii: "e"), (2...5).contains(text.count - position),
      followsPoint || !text[position + 1].isDigit
    else { return nil }
    return Int(String(decoding: Bytes(rebasing: text[(position + 1)...])))
  }
}
