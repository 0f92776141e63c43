import Foundation
import TableCore

/// Turns values into text, in one format and one locale. Each thread needs its own.
struct ValueFormatter {
  private let kind: ColumnFormat.Kind
  private let locale: String?
  private let style: NumberStyle
  private let digits: FloatDigits
  private var dates: DateWriter?

  private init(kind: ColumnFormat.Kind, locale: String?, code: String?, digits: FloatDigits) {
    (self.kind, self.locale, self.digits) = (kind, locale, digits)
    var purpose = NumberStyle.Purpose.number
    if case .percent = kind { purpose = .percent }
    if let code, NumberStyle.isCurrencyCode(code) { purpose = .currency(code.uppercased()) }
    style = .style(for: purpose, locale: locale)
  }

  /// A text column. Any of the three columns may have one row, which stands for all.
  static func format(
    _ values: Column, as kind: ColumnFormat.Kind, locales: Column, codes: Column,
    digits: FloatDigits?
  ) throws -> Column {
    let count = [values, locales, codes].map(\.count).first { $0 != 1 } ?? 1
    func text(_ column: Column, _ row: Int) -> String? { column[column.count == 1 ? 0 : row].text }
    let varies = locales.count > 1 || codes.count > 1
    // Dates, quantities and prices repeat, so each value in their range is formatted only once.
    if !varies, case .integers(let numbers) = values.storage, let range = narrowRange(of: numbers) {
      let distinct = Column(values.type, .integers(Array(range)))
      return try format(distinct, as: kind, locales: locales, codes: codes, digits: digits).taking(
        .generate(count) { values.isNull($0) ? -1 : Int32(numbers[$0] - range.lowerBound) })
    }
    // One long list may stand in every row.
    if !varies, values.type == .json, values.count >= 2 * values.dictionary.count {
      return try values.onDistinctTexts {
        try format($0, as: kind, locales: locales, codes: codes, digits: digits)
      }
    }
    try values.reserveRoomForEveryText(for: "the result")
    try Memory.reserve(count, each: 48)
    let parts = try Parallel.mapChunks(of: count, size: 4096) { rows in
      var current: (locale: String?, code: String?, formatter: ValueFormatter)?
      return Column(
        texts: rows.map { row in
          let value = values[values.count == 1 ? 0 : row]
          if value.isNull { return nil }
          if current == nil || varies {
            let (locale, code) = (text(locales, row), text(codes, row))
            if current == nil || current?.locale != locale || current?.code != code {
              let formatter = Self(
                kind: kind, locale: locale, code: code, digits: digits ?? FloatDigits())
              current = (locale, code, formatter)
            }
          }
          return current?.formatter.text(of: value)
        })
    }
    return parts.count == 1 ? parts[0] : try Column.concatenating(parts, type: .text)
  }

  /// From the least to the greatest, if that is far fewer numbers than there are rows.
  private static func narrowRange(of numbers: [Int64]) -> ClosedRange<Int64>? {
    guard let least = numbers.min(), let greatest = numbers.max(),
      Int128(greatest) - Int128(least) + 1 <= numbers.count / 2
    else { return nil }
    return least...greatest
  }

  /// A value that the format doesn't suit, such as a count under a column of dates, is shown as
  /// it would be without one.
  private mutating func text(of value: Value) -> String {
    let formatted: String? =
      switch kind {
      case .number(nil) where value.type == .float: grouped(automatic: value)
      case .number(let digits): Digits.fixed(value, decimals: digits).map(style.text)
      case .percent(let digits): Digits.fixed(value, decimals: digits, shift: 2).map(style.text)
      case .currency(_, let digits):
        Digits.fixed(value, decimals: digits ?? style.usualDigits).map(style.text)
      case .compact(let digits): compact(value, decimals: digits)
      case .pattern(let pattern): pattern.text(of: value, in: style)
      case .bytes: value.double.flatMap(bytes)
      case .date(let pattern): date(value, pattern: pattern)
      case .relative(let now): relative(value, to: now)
      case .automatic, .text: nil
      }
    return formatted ?? automatic(value)
  }

  private func automatic(_ value: Value) -> String {
    let text: String
    switch value {
    case .float(let float): text = Digits.automatic(float, digits: digits)
    case .decimal(let decimal): text = decimal.description
    case .datetime(let time, let zone):
      return ISOText.text(datetime: time, zone: zone, separator: " ")
    default: return value.plainText
    }
    return style.point == "." ? text : text.replacingOccurrences(of: ".", with: style.point)
  }

  private func grouped(automatic value: Value) -> String? {
    guard let float = value.double, float.isFinite else { return nil }
    let plain = Digits.automatic(float, digits: digits)
    return plain.contains("e") ? nil : style.text(plain)
  }

  private static let tooLargeForUnits = 1e24

  /// The unit is the first in which the rounded number is below a thousand.
  private func compact(_ value: Value, decimals: Int) -> String? {
    guard abs(value.double ?? 0) < Self.tooLargeForUnits else { return nil }
    var text: String?
    for (place, unit) in ColumnFormat.compactUnits.enumerated() {
      let isWhole = place == 0 && value.type == .integer
      guard let plain = Digits.fixed(value, decimals: isWhole ? 0 : decimals, shift: -3 * place)
      else { return nil }
      text = style.text(plain) + unit
      if plain.trimmingPrefix("-").prefix(while: \.isNumber).count <= 3 { break }
    }
    return text
  }

  private func bytes(_ count: Double) -> String? {
    guard abs(count) < Self.tooLargeForUnits else { return nil }
    var (size, units) = (count, ["B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB"][...])
    while abs(size) >= 999.95, units.count > 1 {
      size /= 1000
      units.removeFirst()
    }
    let decimals = size == count && size == size.rounded() ? 0 : 1
    return Digits.fixed(.float(size), decimals: decimals).map {
      "\(style.text($0)) \(units[units.startIndex])"
    }
  }

  private mutating func date(_ value: Value, pattern: String?) -> String? {
    if dates == nil { dates = DateWriter(pattern: pattern, locale: locale, type: value.type) }
    return dates?.text(of: value)
  }

  private func relative(_ value: Value, to now: Date) -> String? {
    guard value.type.isOnCalendar, let microseconds = value.microseconds else { return nil }
    let moment = Date(microseconds: microseconds)
    var now = now
    // Dates and local datetimes are read against the wall clock.
    if value.type.zone == nil { now += Double(TimeZone.current.secondsFromGMT(for: now)) }
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    var fields: Set<Date.RelativeFormatStyle.Field> = [.year, .month, .week, .day]
    if value.type == .date {
      now = calendar.startOfDay(for: now)
    } else {
      fields.formUnion([.hour, .minute, .second])
    }
    return Date.AnchoredRelativeFormatStyle(
      anchor: moment, allowedFields: fields, presentation: .named, unitsStyle: .wide,
      locale: Locales.locale(named: locale), calendar: calendar
    ).format(now)
  }
}
