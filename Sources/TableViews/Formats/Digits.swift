import Foundation
import TableCore

/// How many decimals a column of floats shows when no format says.
package struct FloatDigits: Hashable, Sendable {
  var count = 1
  /// Whether its values have more decimals than anyone wants to read.
  var isRounded = false
}

/// Numbers as plain digits, before a locale has its say.
enum Digits {
  /// `value` × 10^`shift` with that many decimals, halves rounded away from zero. Nil if it is not
  /// a finite number. With no count given, it has the decimals that it needs.
  static func fixed(_ value: Value, decimals: Int?, shift: Int = 0) -> String? {
    guard var number = value.decimalForRounding else {
      // Too large or too small for 38 digits.
      guard let float = value.double.map({ $0 * pow(10, Double(shift)) }), float.isFinite
      else { return nil }
      let size = String(format: "%.\(decimals ?? 0)f", abs(float))
      return float < 0 && Double(size) != 0 ? "-" + size : size
    }
    number.scale -= shift
    let decimals = decimals ?? max(0, number.scale)
    if decimals < number.scale { number = number.rescaled(to: decimals) ?? number }
    // Zeros are added as text, which can't overflow.
    var text = ExactDecimal(units: number.units, scale: max(0, number.scale)).description
    if number.scale < 0, number.units != 0 { text += String(repeating: "0", count: -number.scale) }
    if decimals > 0, number.scale <= 0 { text += "." }
    return text + String(repeating: "0", count: max(0, decimals - max(0, number.scale)))
  }

  private static let mostDecimals = 6

  private static func needsExponent(_ value: Double) -> Bool {
    value != 0 && (abs(value) >= 1e15 || abs(value) < 1e-6)
  }

  /// The decimals that show a column of floats well: all of them if they are few, and otherwise
  /// about four significant digits of the largest.
  static func shared(by values: some Sequence<Double>) -> FloatDigits {
    var (exact, largest) = (1, 0.0)
    for value in values where value.isFinite && !needsExponent(value) {
      exact = max(exact, ExactDecimal(value)?.scale ?? 0)
      largest = max(largest, abs(value))
    }
    if exact <= mostDecimals { return FloatDigits(count: exact) }
    return FloatDigits(count: largest >= 10 ? 2 : largest >= 1 ? 3 : 4, isRounded: true)
  }

  /// A float with its column's decimals, or more where those would mislead: a small value keeps
  /// two significant digits, and 99.997 is not rounded to a whole number.
  static func automatic(_ value: Double, digits: FloatDigits) -> String {
    let shared = digits.count
    guard value.isFinite else { return Value.float(value).plainText }
    guard !needsExponent(value), let number = ExactDecimal(value) else {
      let short = String(format: "%.4e", value)
      return Double(short) == value ? value.description : short
    }
    guard number.scale > shared else { return fixed(.decimal(number), decimals: shared) ?? "" }
    let least = max(shared, !digits.isRounded && number.scale <= mostDecimals ? number.scale : 2)
    let honest = (least...max(least, 9)).first { decimals in
      guard decimals < number.scale, let units = number.rescaled(to: decimals)?.units
      else { return true }
      return units.magnitude >= 10 && units % ExactDecimal.powersOfTen[decimals] != 0
    }
    return fixed(.float(value), decimals: honest ?? least) ?? ""
  }
}
