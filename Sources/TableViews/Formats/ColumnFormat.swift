import Foundation
import TableCore

/// How a column's values become text, and what is drawn with that text.
package struct ColumnFormat: Sendable {
  package enum Kind: Hashable, Sendable {
    case automatic
    case number(digits: Int?)
    case percent(digits: Int)
    /// The code is text such as `USD`, and may differ from row to row.
    case currency(code: Formula, digits: Int?)
    case bytes
    /// Such as `1.2M`.
    case compact(digits: Int)
    case pattern(NumberPattern)
    /// A Unicode date pattern or `%` codes, or nil for the locale's own.
    case date(pattern: String?)
    /// Measured from `now`.
    case relative(now: Date)
    case text(Formula)
  }

  package enum Decoration: Sendable {
    /// Without an address, the value is its own.
    case link(Formula?)
    case badge, check, toggle, bar, heat, sparkline

    package var isSparkline: Bool { if case .sparkline = self { true } else { false } }

    /// Whether it places each number on a scale, which several columns may share.
    package var hasScale: Bool {
      switch self {
      case .bar, .heat: true
      default: false
      }
    }

    /// Whether a cell's look depends on the column's other values.
    var measuresColumn: Bool {
      switch self {
      case .badge, .bar, .heat: true
      default: false
      }
    }
  }

  package static let names =
    [
      "automatic", "number", "percent", "currency", "bytes", "date", "relative", "link", "badge",
      "check", "toggle", "bar", "heat",
    ] + yieldingNames
  /// A column of one of these names is meant first, as it was in the release that lacked them.
  package static let yieldingNames = ["pattern", "compact", "sparkline"]

  /// For each power of a thousand.
  package static let compactUnits = ["", "K", "M", "B", "T"]

  package var kind: Kind
  package var decoration: Decoration?
  /// The name of a locale, which may differ from row to row.
  package var locale: Formula?
  package var nullText: String?
  /// Numbers are shown in units of ten to this power.
  package var scale = 0
  /// Columns that have the same one measure their bars and shades together.
  package var sharedRange: UUID?
  /// The name that it was asked for by, for messages.
  private var name: String?

  package init(_ kind: Kind = .automatic, decoration: Decoration? = nil) {
    self.kind = kind
    self.decoration = decoration
  }

  /// A format as the language writes it, such as `percent(1)`.
  package init(named name: String, arguments: [Formula]) throws {
    var reader = FormatArguments(name: name, remaining: arguments[...])
    switch name {
    case "automatic": self.init()
    case "number": self.init(.number(digits: try reader.digits()))
    case "percent": self.init(.percent(digits: try reader.digits() ?? 0))
    case "currency": self.init(.currency(code: try reader.currency(), digits: try reader.digits()))
    case "bytes": self.init(.bytes)
    case "compact": self.init(.compact(digits: try reader.digits() ?? 1))
    case "pattern": self.init(.pattern(try reader.numberPattern()))
    case "sparkline": self.init(decoration: .sparkline)
    case "date": self.init(.date(pattern: try reader.pattern()))
    case "relative": self.init(.relative(now: Date()))
    case "link": self.init(decoration: .link(try reader.address()))
    case "badge": self.init(decoration: .badge)
    case "check": self.init(decoration: .check)
    case "toggle": self.init(decoration: .toggle)
    case "bar": self.init(decoration: .bar)
    case "heat": self.init(decoration: .heat)
    default:
      throw TableError(
        "no format named `\(name)`",
        hint: Wording.suggestion(for: name, among: Self.names)
          ?? "the formats are \(Wording.list(Self.names, limit: .max))")
    }
    try reader.finish()
    self.name = name
  }

  /// This format in place of `earlier`. A decoration leaves the earlier text as it was, so that a
  /// column can be both a currency and a bar.
  package func replacing(_ earlier: ColumnFormat) -> ColumnFormat {
    var format = self
    if decoration != nil {
      format.kind = earlier.kind
      format.scale = earlier.scale
      format.locale = locale ?? earlier.locale
    }
    format.nullText = nullText ?? earlier.nullText
    return format
  }

  /// Throws unless the format can show values of one of these types.
  package func check(suits types: [DataType], subject: String) throws {
    let needs = types.map { $0 == .null ? nil : unmetNeed(of: $0) }
    guard !needs.contains(nil), let type = types.first, let needed = needs[0] else { return }
    throw TableError("`\(name ?? "this format")` shows \(needed), and \(subject) is \(type.phrase)")
  }

  func suits(_ type: DataType) -> Bool { unmetNeed(of: type) == nil }

  private func unmetNeed(of type: DataType) -> String? {
    switch decoration {
    case .check, .toggle: if type != .boolean { return "booleans" }
    case .bar, .heat: if !type.isNumber { return "numbers" }
    case .sparkline: if type != .json { return "lists of numbers" }
    case .link(nil): if type != .text { return "text, unless it is given an address" }
    case .link, .badge, nil: break
    }
    switch kind {
    case .number, .percent, .currency, .bytes, .compact, .pattern:
      return type.isNumber ? nil : "numbers"
    case .date: return type.isOnCalendar || type == .time ? nil : "dates and times"
    case .relative: return type.isOnCalendar ? nil : "dates and datetimes"
    case .automatic, .text: return nil
    }
  }

  /// The formatted text of `operand`, which is null where that is. `digits` is how many decimals
  /// the column's floats show when no format says.
  package func text(of operand: Formula, locale fallback: String? = nil, digits: FloatDigits? = nil)
    throws
    -> Formula
  {
    if case .text(let formula) = kind {
      return try ColumnFormat().text(of: formula, locale: fallback)
    }
    if operand.type == .text { return operand }
    var code = Formula.literal(.null)
    if case .currency(let given, _) = kind { code = given }
    let locale = locale ?? .literal(fallback.map(Value.text) ?? .null)
    let function = FormatValue(kind: kind, digits: digits, scale: scale)
    return Formula(.call(function), [operand, locale, code], type: .text)
  }

  /// Whether `text(of:)` would give each value's plain text, so that a page can do without it.
  func showsPlainText(of type: DataType, locale fallback: String?) -> Bool {
    guard case .automatic = kind, locale == nil, fallback == nil else { return false }
    return type.exactScale != nil || [.text, .boolean, .date].contains(type)
  }

  /// Every character that the text of such a column can hold, where that is easy to say. A search
  /// for anything else need not format the column.
  func alphabet(of type: DataType, locale fallback: String?) -> String? {
    guard locale == nil, fallback == nil else { return nil }
    switch (kind, type) {
    case (.automatic, .integer), (.automatic, .date): return "0123456789-"
    case (.automatic, .decimal): return "0123456789-."
    case (.automatic, .float): return "0123456789-.+enaif"
    case (.automatic, .time), (.automatic, .datetime): return "0123456789-.:+ z"
    case (.automatic, .boolean): return "truefals"
    case (.number, _), (.percent, _): return type.isNumber ? "0123456789-.,%+enaif" : nil
    default: return nil
    }
  }

  func rewritten(_ update: (Formula) -> Formula) -> ColumnFormat {
    var copy = self
    copy.locale = locale.map(update)
    if case .link(let address) = decoration { copy.decoration = .link(address.map(update)) }
    switch kind {
    case .currency(let code, let digits): copy.kind = .currency(code: update(code), digits: digits)
    case .text(let formula): copy.kind = .text(update(formula))
    default: break
    }
    return copy
  }
}

/// Its operands are the value, the name of a locale and the code of a currency.
private struct FormatValue: ScalarFunction {
  let kind: ColumnFormat.Kind
  let digits: FloatDigits?
  let scale: Int

  var name: String { "format" }

  func run(_ columns: [Column], for call: Formula) throws -> Column {
    try ValueFormatter.format(
      scaled(columns[0]), as: kind, locales: columns[1], codes: columns[2], digits: digits)
  }

  /// Exact numbers only have their point moved, so that a half is still a half.
  private func scaled(_ values: Column) throws -> Column {
    guard scale > 0, values.type.isNumber else { return values }
    if let own = values.type.exactScale, own + scale <= ExactDecimal.maximumDigits {
      return Column(.decimal(scale: own + scale), values.storage, nulls: values.nulls)
    }
    let (floats, unit) = (try values.cast(to: .float).floats, pow(10, Double(scale)))
    return Column(floats: try .generate(floats.count) { floats[$0] / unit }, nulls: values.nulls)
  }
}
