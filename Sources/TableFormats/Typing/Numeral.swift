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

  /// For 0 to 8.
  @inline(__always)
  static func powerOfTen(_ power: Int) -> Int64 {
    switch power {
    case 0: 1
    case 1: 10
    case 2: 100
    case 3: 1000
    case 4: 10_000
    case 5: 100_000
    case 6: 1_000_000
    case 7: 10_000_000
    default: 100_000_000
    }
  }

  /// `text` must not be empty, and must lie in a `Buffer`, since it is read a word at a time.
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

      takeDigits(text, &position)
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

  @inline(__always)
  private mutating func takeDigits(_ text: Bytes, _ position: inout Int) {
    guard let start = text.baseAddress else { return }
    var count = 8
    while count == 8 {
      let values = start.word(at: position) ^ 0x3030_3030_3030_3030
      let others = ((values &+ 0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080
      count = min(others.trailingZeroBitCount &>> 3, text.count &- position)
      // With the digits moved to the top, neighbours are joined into pairs, fours and then all eight.
      var joined = (values &<< (32 &- 4 &* count)) &<< (32 &- 4 &* count)
      joined = (joined &* 10 &+ joined &>> 8) & 0x00FF_00FF_00FF_00FF
      joined = (joined &* 100 &+ joined &>> 16) & 0x0000_FFFF_0000_FFFF
      joined = (joined &* 10_000 &+ joined &>> 32) & 0xFFFF_FFFF
      digits = digits &* UInt64(truncatingIfNeeded: Self.powerOfTen(count)) &+ joined
      position &+= count
    }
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
