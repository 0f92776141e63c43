import CByteScan

/// A decimal number of at most 38 digits: `units` × 10^-`scale`.
package struct ExactDecimal: Hashable, Sendable, CustomStringConvertible {
  package var units: Int128
  package var scale: Int

  package static let maximumDigits = 38
  /// 10^0 through 10^38.
  package static let powersOfTen: [Int128] = (0..<maximumDigits).reduce(into: [1]) {
    powers, index in
    powers.append(powers[index] * 10)
  }

  package init(units: Int128, scale: Int) {
    self.units = units
    self.scale = scale
  }

  /// Reads `-12.50`, `.5` or `1e3`, keeping the digits as written. Nil if that takes more than 38.
  package init?(_ bytes: some Collection<UInt8>) {
    if case let short?? = bytes.withContiguousStorageIfAvailable(Self.init(short:)) {
      self = short
      return
    }
    var rest = bytes[...]
    let isNegative = rest.first == UInt8(ascii: "-")
    if isNegative || rest.first == UInt8(ascii: "+") { rest = rest.dropFirst() }
    var units: Int128 = 0
    var (digits, scale, isPastPoint) = (0, 0, false)
    while let byte = rest.popFirst() {
      if byte.isDigit {
        guard units < Self.powersOfTen[Self.maximumDigits - 1] else { return nil }
        units = units * 10 + Int128(byte - 48)
        digits += 1
        if isPastPoint { scale += 1 }
      } else if byte == UInt8(ascii: "."), !isPastPoint {
        isPastPoint = true
      } else if byte | 32 == UInt8(ascii: "e"),
        let exponent = Int16(String(decoding: rest, as: UTF8.self))
      {
        scale -= Int(exponent)
        break
      } else {
        return nil
      }
    }
    guard digits > 0, scale <= Self.maximumDigits,
      let whole = Self.rescale(isNegative ? -units : units, by: max(0, -scale))
    else { return nil }
    self.init(units: whole, scale: max(0, scale))
  }

  /// The usual case, in 64 bits: a minus, up to 18 digits and a point. Nil for anything else.
  @inline(__always)
  init?(short bytes: UnsafeBufferPointer<UInt8>) {
    let start = bytes.first == UInt8(ascii: "-") ? 1 : 0
    guard bytes.count <= start + 19 else { return nil }
    var (units, point) = (Int64(0), -1)
    for index in start..<bytes.count {
      if case let digit = bytes[index] &- 48, digit < 10 {
        units = units &* 10 &+ Int64(digit)
      } else if bytes[index] == UInt8(ascii: "."), point < 0 {
        point = index
      } else {
        return nil
      }
    }
    guard (1...18).contains(bytes.count - start - (point < 0 ? 0 : 1)) else { return nil }
    self.init(
      units: Int128(start == 1 ? 0 &- units : units), scale: point < 0 ? 0 : bytes.count - 1 - point
    )
  }

  /// The shortest decimal that reads back as `value`.
  package init?(_ value: Double) {
    guard value.isFinite, var decimal = ExactDecimal(value.description.utf8) else { return nil }
    while decimal.scale > 0, decimal.units % 10 == 0 {
      decimal = ExactDecimal(units: decimal.units / 10, scale: decimal.scale - 1)
    }
    self = decimal
  }

  /// The same number with `scale` digits after the point, halves rounded away from zero.
  package func rescaled(to scale: Int) -> ExactDecimal? {
    Self.rescale(units, by: scale - self.scale).map { ExactDecimal(units: $0, scale: scale) }
  }

  /// `units` × 10^`shift`, halves rounded away from zero. Nil past 38 digits.
  package static func rescale(_ units: Int128, by shift: Int) -> Int128? {
    if shift == 0 || units == 0 { return units }
    if shift > 0 {
      guard shift <= maximumDigits else { return nil }
      let (product, overflowed) = units.multipliedReportingOverflow(by: powersOfTen[shift])
      return overflowed || !fits(product) ? nil : product
    }
    guard shift >= -maximumDigits else { return 0 }
    if shift >= -18, let narrow = Int64(exactly: units) {
      return Int128(narrow.dividedAndRounded(by: powerOfTen(-shift)))
    }
    let divisor = powersOfTen[-shift]
    let (quotient, remainder) = units.quotientAndRemainder(dividingBy: divisor)
    return remainder.magnitude >= (divisor / 2).magnitude ? quotient + units.signum() : quotient
  }

  /// For 0 to 18.
  @inline(__always)
  static func powerOfTen(_ power: Int) -> Int64 {
    Int64(truncatingIfNeeded: power_of_five(power)) &<< power
  }

  package static func fits(_ units: Int128) -> Bool {
    units.magnitude < 100_000_000_000_000_000_000_000_000_000_000_000_000
  }

  /// The nearest float.
  package var double: Double {
    // Both operands are exact in this range, so the division rounds once.
    if units.magnitude <= 1 << 53, (0...22).contains(scale) {
      let divisor = Double(power_of_five(scale)) * Double(1 << scale)
      return Double(Int64(truncatingIfNeeded: units)) / divisor
    }
    return Double(description) ?? .nan
  }

  package var description: String {
    if let short = UInt64(exactly: units.magnitude) {
      return String(digitsOf: short, scale: max(0, scale), isNegative: units < 0)
    }
    var digits = String(units.magnitude)
    if scale > 0 {
      digits = String(repeating: "0", count: max(0, scale + 1 - digits.utf8.count)) + digits
      digits.insert(".", at: digits.index(digits.endIndex, offsetBy: -scale))
    }
    return units < 0 ? "-" + digits : digits
  }
}

extension Int64 {
  /// Halves go away from zero. `divisor` is even and positive.
  @inline(__always)
  func dividedAndRounded(by divisor: Int64) -> Int64 {
    let (quotient, remainder) = quotientAndRemainder(dividingBy: divisor)
    return quotient &+ (remainder.magnitude >= (divisor / 2).magnitude ? signum() : 0)
  }
}
