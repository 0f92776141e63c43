import Foundation
import TableCore

package enum Locales {
  private static let known = Set(Locale.availableIdentifiers)

  static func isKnown(_ name: String) -> Bool {
    let name = name.replacingOccurrences(of: "-", with: "_")
    if known.contains(name) { return true }
    // Some are listed only with their script: zh_CN is zh_Hans_CN.
    let parts = name.split(separator: "_")
    return parts.count == 2
      && known.contains { $0.hasPrefix(parts[0] + "_") && $0.hasSuffix("_" + parts[1]) }
  }

  package static func check(_ name: String) throws {
    guard !isKnown(name) else { return }
    throw TableError(
      "no locale named \(Value.text(name).quoted)",
      hint: "write a language and a region, such as \"en_US\" or \"de_DE\"")
  }

  /// Output never depends on the machine's locale: without a known name it is American English.
  static func locale(named name: String?) -> Locale {
    Locale(identifier: name.flatMap { isKnown($0) ? $0 : nil } ?? "en_US")
  }
}

/// A locale's way with numbers. Foundation supplies the symbols and Rowan the digits, because
/// Foundation's formatters would round a 38-digit decimal, and are too slow for a search.
struct NumberStyle: Sendable {
  enum Purpose: Hashable {
    case number, percent
    case currency(String)
  }

  private struct Request: Hashable {
    var purpose: Purpose
    var locale: String?
  }

  private var positive = (prefix: "", suffix: "")
  private var negative = (prefix: "-", suffix: "")
  private(set) var separator = ","
  /// The lengths of the last group of digits, and of those before it.
  private var groups = (last: 3, other: 3)
  private(set) var point = "."
  /// The decimals that a currency usually has.
  private(set) var usualDigits = 2

  private static let cache = Locked<[Request: NumberStyle]>([:])

  static func isCurrencyCode(_ text: String) -> Bool {
    text.utf8.count == 3 && text.allSatisfy { $0.isASCII && $0.isLetter }
  }

  static func style(for purpose: Purpose, locale: String?) -> NumberStyle {
    switch (purpose, locale) {
    case (.number, nil): return NumberStyle()
    case (.percent, nil): return NumberStyle(positive: ("", "%"), negative: ("-", "%"))
    default: break
    }
    let request = Request(purpose: purpose, locale: locale)
    if let style = cache.withLock({ $0[request] }) { return style }
    let style = askFoundation(request)
    cache.withLock {
      if $0.count > 4096 { $0.removeAll() }
      $0[request] = style
    }
    return style
  }

  private static func askFoundation(_ request: Request) -> NumberStyle {
    let locale = Locale(
      identifier: Locales.locale(named: request.locale).identifier + "@numbers=latn")
    func sample(_ value: Double, decimals: Int?) -> String {
      let precision = decimals.map { NumberFormatStyleConfiguration.Precision.fractionLength($0) }
      switch request.purpose {
      case .number:
        return value.formatted(.number.locale(locale).precision(precision ?? .fractionLength(2)))
      case .percent:
        let style = FloatingPointFormatStyle<Double>.Percent(locale: locale).scale(1)
        return value.formatted(style.precision(precision ?? .fractionLength(2)))
      case .currency(let code):
        let style = FloatingPointFormatStyle<Double>.Currency(code: code, locale: locale)
        return value.formatted(precision.map(style.precision) ?? style)
      }
    }
    func split(_ text: String) -> (
      prefix: String, digits: [String], marks: [String], suffix: String
    ) {
      var (digits, marks) = ([String](), [""])
      for scalar in text.unicodeScalars {
        if ("0"..."9").contains(scalar) {
          if digits.count < marks.count { digits.append("") }
          digits[digits.count - 1].unicodeScalars.append(scalar)
        } else {
          if digits.count == marks.count { marks.append("") }
          marks[marks.count - 1].unicodeScalars.append(scalar)
        }
      }
      let suffix = marks.count > max(1, digits.count) ? marks.removeLast() : ""
      return (marks.removeFirst(), digits, marks, suffix)
    }

    var style = NumberStyle()
    let large = split(sample(1_234_567_890.5, decimals: 1))
    let below = split(sample(-1, decimals: 0))
    style.positive = (large.prefix, large.suffix)
    style.negative = (below.prefix, below.suffix)
    style.point = large.marks.last ?? "."
    let lengths = large.digits.dropLast().map(\.count)
    if lengths.count > 2 {
      style.separator = large.marks[0]
      style.groups = (lengths[lengths.count - 1], lengths[lengths.count - 2])
    } else {
      style.separator = ""
    }
    style.usualDigits = split(sample(1, decimals: nil)).digits.dropFirst().first?.count ?? 0
    return style
  }

  /// Writes a number given as plain digits, such as `-1234.50`.
  func text(_ plain: String) -> String {
    let isNegative = plain.utf8.first == UInt8(ascii: "-")
    let parts = plain.utf8.dropFirst(isNegative ? 1 : 0).split(separator: UInt8(ascii: "."))
    var whole = parts.first.map(Array.init) ?? []
    var position = whole.count - groups.last
    while position > 0 {
      whole.insert(contentsOf: separator.utf8, at: position)
      position -= groups.other
    }
    if parts.count > 1 { whole += Array(point.utf8) + parts[1] }
    let affixes = isNegative ? negative : positive
    return affixes.prefix + String(decoding: whole, as: UTF8.self) + affixes.suffix
  }
}
