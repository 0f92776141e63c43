import Foundation
import TableCore

extension NumberPattern {
  /// The colour that the value's section asks for.
  func color(of value: Value) -> Color? { value.double.flatMap { sections[place(of: $0)].color } }

  private func place(of number: Double) -> Int {
    number < 0 && sections.count > 1 ? 1 : number == 0 && sections.count > 2 ? 2 : 0
  }

  /// Nil unless it is a finite number.
  func text(of value: Value, in style: NumberStyle) -> String? {
    guard let number = value.double, number.isFinite else { return nil }
    let section = sections[place(of: number)]
    let mantissa = section.pieces.prefix { !$0.isExponent }
    let whole = mantissa.prefix { $0 != .point }
    let fraction = mantissa.dropFirst(whole.count + 1)
    let decimals = fraction.count(where: \.isDigit)
    var power = 0
    if mantissa.count < section.pieces.count { power = Self.power(of: value, decimals: decimals) }
    guard let plain = Digits.fixed(value, decimals: decimals, shift: section.shift - power) else {
      return nil
    }

    let digits = plain.trimmingPrefix("-").split(separator: ".")
    let separator = section.isGrouped ? style.separator : ""
    let hasPoint = whole.count < mantissa.count
    var text = Self.write(digits[0], into: whole, separator: separator, endsInPoint: hasPoint)
    let (after, showsDecimals) = Self.write(
      decimals: digits.dropFirst().first ?? "", into: fraction)
    text += (showsDecimals ? style.point : "") + after
    if case .exponent(let letter, let showsPlus) = section.pieces.dropFirst(mantissa.count).first {
      text += String(letter) + (power < 0 ? "-" : showsPlus ? "+" : "")
      text += Self.write(
        String(abs(power))[...], into: section.pieces.dropFirst(mantissa.count + 1))
    }
    let isZero =
      mantissa.contains(where: \.isDigit) && plain.utf8.allSatisfy { "-0.".utf8.contains($0) }
    return sections.count == 1 && number < 0 && !isZero ? "-" + text : text
  }

  /// The exponent that leaves one digit before the point, once the value is rounded.
  private static func power(of value: Value, decimals: Int) -> Int {
    guard let size = value.double.map(abs), size > 0 else { return 0 }
    let guess = Int(log10(size).rounded(.down))
    let rounded = Digits.fixed(value, decimals: decimals, shift: -guess)?.trimmingPrefix("-") ?? ""
    return guess + (rounded.hasPrefix("10") ? 1 : rounded.hasPrefix("0") ? -1 : 0)
  }

  /// A whole number, from the right. The first placeholder takes all that is left.
  private static func write(
    _ number: Substring, into pieces: ArraySlice<Piece>, separator: String = "",
    endsInPoint: Bool = false
  ) -> String {
    var digits = number.drop { $0 == "0" }
    var (backwards, count) = ([String](), 0)
    func put(_ digit: Character) {
      if count > 0, count % 3 == 0, !separator.isEmpty {
        backwards.append(digit == " " ? " " : separator)
      }
      backwards.append(String(digit))
      count += 1
    }
    let first = pieces.firstIndex(where: \.isDigit)
    if first == nil, endsInPoint { digits.reversed().forEach(put) }
    for (index, piece) in zip(pieces.indices, pieces).reversed() {
      if case .text(let text) = piece { backwards.append(text) }
      guard case .digit(let placeholder) = piece else { continue }
      if let digit = digits.popLast() ?? filler(for: placeholder) { put(digit) }
      if index == first { digits.reversed().forEach(put) }
    }
    return backwards.reversed().joined()
  }

  /// A point is written only before a digit or the room for one.
  private static func write(decimals: Substring, into pieces: ArraySlice<Piece>) -> (
    String, showsAny: Bool
  ) {
    let lastZero = pieces.filter(\.isDigit).lastIndex(of: .digit("0")) ?? -1
    var digits = decimals
    while digits.last == "0", digits.count > lastZero + 1 { digits.removeLast() }
    var (text, showsAny) = ("", false)
    for piece in pieces {
      if case .text(let literal) = piece { text += literal }
      guard case .digit(let placeholder) = piece,
        let digit = digits.popFirst() ?? filler(for: placeholder)
      else { continue }
      text.append(digit)
      showsAny = true
    }
    return (text, showsAny)
  }

  private static func filler(for placeholder: Character) -> Character? {
    placeholder == "0" ? "0" : placeholder == "?" ? " " : nil
  }
}
