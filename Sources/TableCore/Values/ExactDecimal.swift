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
    var rest = bytes[...]
    let isNegative = rest.first == UInt8(ascii: "-")
    if isNegative || rest.first == UInt8(ascii: "+") { rest = rest.dropFirst() }
    var units: Int128 = 0
    var (digits, scale, isPastPoint) = (0, 0, false)
    while let byte = rest.popFirst() {
      if byte &- 48 < 10 {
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
    let divisor = powersOfTen[-shift]
    let (quotient, remainder) = units.quotientAndRemainder(dividingBy: divisor)
    return remainder.magnitude >= (divisor / 2).magnitude ? quotient + units.signum() : quotient
  }

  package static func fits(_ units: Int128) -> Bool {
    units.magnitude < 100_000_000_000_000_000_000_000_000_000_000_000_000
  }

  /// The nearest float.
  package var double: Double {
    // Both operands are exact in this range, so the division rounds once.
    if units.magnitude <= 1 << 53, scale <= 22 {
      return Double(Int64(units)) / Double(Self.powersOfTen[scale])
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
