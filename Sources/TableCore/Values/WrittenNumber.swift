package enum DecimalMark: String, Sendable {
  case point = "."
  case comma = ","

  package var other: DecimalMark { self == .point ? .comma : .point }
}

/// A number as people write it: `1,234.50`, `1 234,5`, `($86.25)`, `87.5%`, `１２`.
package struct WrittenNumber: BitwiseCopyable, Sendable {
  package typealias Bytes = UnsafeBufferPointer<UInt8>

  package struct Traits: OptionSet, BitwiseCopyable, Sendable {
    package var rawValue: UInt16

    package init(rawValue: UInt16) { self.rawValue = rawValue }

    package static var negative: Self { Self(rawValue: 1) }
    package static var plus: Self { Self(rawValue: 2) }
    package static var percent: Self { Self(rawValue: 4) }
    package static var leadingZero: Self { Self(rawValue: 8) }
    package static var fraction: Self { Self(rawValue: 16) }
    /// Grouped by the point or comma that is not its decimal mark.
    package static var grouped: Self { Self(rawValue: 32) }
    package static var exponent: Self { Self(rawValue: 64) }
    /// `31E4`, which is more likely a code.
    package static var bareExponent: Self { Self(rawValue: 128) }
    package static var tooLong: Self { Self(rawValue: 256) }
    package static var infinite: Self { Self(rawValue: 512) }
    package static var notANumber: Self { Self(rawValue: 1024) }
  }

  /// The value is `digits` × 10^`exponent`.
  package var digits: UInt128 = 0
  package var exponent = 0
  package var traits = Traits()
  /// An index into `Currency.all`.
  package var currency: UInt8?

  package init() {}

  package init?(_ text: Bytes, mark: DecimalMark) {
    guard (1...400).contains(text.count) else { return nil }
    if let special = Self.special(text) {
      traits = special
      return
    }
    guard text.contains(where: { $0 >= 0xC2 }) else {
      guard read(text[...], mark: mark) else { return nil }
      return
    }
    guard Self.folded(text).withUnsafeBufferPointer({ read($0[...], mark: mark) }) else {
      return nil
    }
  }

  package static func special(_ text: Bytes) -> Traits? {
    guard (3...9).contains(text.count), text[2].isLetter else { return nil }
    if text.elementsEqual("NaN".utf8) || text.elementsEqual("nan".utf8) { return .notANumber }
    let word = text.dropFirst(text[0] == .minus ? 1 : 0)
    guard ["inf", "Inf", "Infinity"].contains(where: { word.elementsEqual($0.utf8) }) else {
      return nil
    }
    return text[0] == .minus ? [.infinite, .negative] : .infinite
  }

  /// With full-width forms, the minus sign, and odd spaces and apostrophes made ASCII.
  private static func folded(_ text: Bytes) -> [UInt8] {
    String(decoding: text, as: UTF8.self).unicodeScalars.flatMap { scalar -> [UInt8] in
      switch scalar.value {
      case 0xFF01...0xFF5E: [UInt8(scalar.value - 0xFEE0)]
      case 0x2212, 0x2013: [.minus]
      case 0xA0, 0x2009, 0x202F, 0x3000: [.space]
      case 0x2019: [UInt8(ascii: "'")]
      default: Array(scalar.utf8)
      }
    }
  }

  private mutating func read(_ whole: Slice<Bytes>, mark: DecimalMark) -> Bool {
    var text = whole
    let decimal: UInt8 = mark == .point ? .point : .comma
    // Signs, brackets and currencies come in every order: `-$5`, `$-5`, `$(5)`, `(5 €)`.
    while let first = text.first, let last = text.last,
      !(first.isDigit || first == decimal) || !(last.isDigit || last == decimal)
    {
      let isUnsigned = traits.isDisjoint(with: [.negative, .plus])
      if first == .space {
        text.removeFirst()
      } else if last == .space {
        text.removeLast()
      } else if isUnsigned, first == .minus || first == UInt8(ascii: "+") {
        traits.insert(text.removeFirst() == .minus ? .negative : .plus)
      } else if isUnsigned, first == UInt8(ascii: "("), last == UInt8(ascii: ")") {
        traits.insert(.negative)
        text = text.dropFirst().dropLast()
      } else if isUnsigned, last == .minus, text.contains(decimal) {
        traits.insert(.negative)
        text.removeLast()
      } else if currency != nil || traits.contains(.percent) {
        return false
      } else if last == UInt8(ascii: "%") {
        traits.insert(.percent)
        exponent = -2
        text.removeLast()
      } else {
        currency = Currency.strip(from: &text)
        if currency == nil { return false }
      }
    }
    return readDigits(text, decimal: decimal, grouping: mark == .point ? .comma : .point)
  }

  private mutating func readDigits(_ whole: Slice<Bytes>, decimal: UInt8, grouping: UInt8) -> Bool {
    var text = whole
    let startsWithZero = text.first == .zero
    var count = takeDigits(&text)
    if startsWithZero, count > 1 { traits.insert(.leadingZero) }
    if let separator = text.first,
      separator == grouping || separator == .space || separator == UInt8(ascii: "'")
    {
      guard (1...3).contains(count), !startsWithZero else { return false }
      while text.first == separator {
        text.removeFirst()
        // India groups by two, apart from the last three.
        let isIndian = count <= 2 && separator == .comma
        count = takeDigits(&text)
        guard count == 3 || (count == 2 && isIndian && text.first == separator) else {
          return false
        }
      }
      if separator == grouping { traits.insert(.grouped) }
    }
    if text.first == decimal {
      text.removeFirst()
      let decimals = takeDigits(&text)
      traits.insert(.fraction)
      exponent -= decimals
      count += decimals
    }
    guard count > 0, let letter = text.popFirst() else { return count > 0 }
    guard letter | 32 == UInt8(ascii: "e"), let power = Int16(String(decoding: text, as: UTF8.self))
    else {
      return false
    }
    let isBare = !traits.contains(.fraction) && text.first?.isDigit == true
    traits.insert(isBare && letter == UInt8(ascii: "E") ? .bareExponent : .exponent)
    exponent += Int(power)
    return true
  }

  private mutating func takeDigits(_ text: inout Slice<Bytes>) -> Int {
    let run = text.prefix(while: \.isDigit)
    for byte in run {
      if digits < 10_000_000_000_000_000_000_000_000_000_000_000_000 {
        digits = digits * 10 + UInt128(byte - .zero)
      } else {
        traits.insert(.tooLong)
        exponent += 1
      }
    }
    text = text[run.endIndex...]
    return run.count
  }

  /// The value × 10^`scale`, if that is a whole number of at most 38 digits.
  package func units(scale: Int) -> Int128? {
    guard traits.isDisjoint(with: [.tooLong, .infinite, .notANumber]),
      let units = ExactDecimal.rescale(Int128(digits), by: exponent + scale),
      exponent + scale >= 0 || ExactDecimal.rescale(units, by: -exponent - scale) == Int128(digits)
    else { return nil }
    return traits.contains(.negative) ? -units : units
  }
}

package enum Currency {
  private static let symbols = [
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD",
    "R$": "BRL", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "￥": "JPY", "₹": "INR", "₩": "KRW",
    "₽": "RUB", "₺": "TRY", "₪": "ILS", "₫": "VND", "₱": "PHP", "₦": "NGN", "฿": "THB", "zł": "PLN",
    "Kč": "CZK",
  ]
  /// ISO codes.
  package static let all = Set(symbols.values).union(
    ["CHF", "CNY", "SEK", "NOK", "DKK", "MXN", "ZAR", "SGD", "HUF"]
  ).sorted()

  /// Longest first. A code needs its space, or `EUR12` would be money.
  private static let spellings: [(bytes: [UInt8], index: UInt8)] = all.enumerated()
    .flatMap { index, code in
      let forms = symbols.filter { $0.value == code }.map(\.key) + [code + " ", " " + code]
      return forms.map { (Array($0.utf8), UInt8(index)) }
    }
    .sorted { $0.0.count > $1.0.count }

  /// The ISO code for a symbol or code.
  package static func code(for written: String) -> String? {
    symbols[written] ?? all.first { $0 == written }
  }

  fileprivate static func strip(from text: inout Slice<WrittenNumber.Bytes>) -> UInt8? {
    guard text.count <= 60, text.contains(where: \.isDigit) else { return nil }
    for (bytes, index) in spellings {
      if text.first == bytes.first, text.starts(with: bytes) {
        text.removeFirst(bytes.count)
      } else if text.last == bytes.last, text.suffix(bytes.count).elementsEqual(bytes) {
        text.removeLast(bytes.count)
      } else {
        continue
      }
      return index
    }
    return nil
  }
}

extension UInt8 {
  fileprivate static var space: UInt8 { UInt8(ascii: " ") }
  fileprivate static var comma: UInt8 { UInt8(ascii: ",") }
  fileprivate static var minus: UInt8 { UInt8(ascii: "-") }
  fileprivate static var point: UInt8 { UInt8(ascii: ".") }
  fileprivate static var zero: UInt8 { UInt8(ascii: "0") }

  fileprivate var isLetter: Bool { (self | 32) &- UInt8(ascii: "a") < 26 }
}
