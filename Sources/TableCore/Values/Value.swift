/// One cell or named value, boxed. For literals, pages and messages; never for a loop over rows.
package enum Value: Hashable, Sendable {
  case null
  case integer(Int64)
  case decimal(ExactDecimal)
  case float(Double)
  case text(String)
  case boolean(Bool)
  case date(Int64)
  case time(Int64)
  case datetime(Int64, zone: String?)
  case duration(Int64)
  case months(Int64)
  case list([Value])
  case record([Entry])

  package struct Entry: Hashable, Sendable {
    package var key: String
    package var value: Value

    package init(_ key: String, _ value: Value) {
      self.key = key
      self.value = value
    }
  }

  /// Texts are equal byte for byte, as in a column. Strings would take `é` for `e` with an accent.
  package static func == (left: Value, right: Value) -> Bool {
    switch (left, right) {
    case (.null, .null): true
    case (.integer(let a), .integer(let b)), (.date(let a), .date(let b)),
      (.time(let a), .time(let b)), (.duration(let a), .duration(let b)),
      (.months(let a), .months(let b)):
      a == b
    case (.decimal(let a), .decimal(let b)): a == b
    case (.float(let a), .float(let b)): a == b
    case (.text(let a), .text(let b)): a.utf8.elementsEqual(b.utf8)
    case (.boolean(let a), .boolean(let b)): a == b
    case (.datetime(let a, let zone), .datetime(let b, let otherZone)): a == b && zone == otherZone
    case (.list(let a), .list(let b)): a == b
    case (.record(let a), .record(let b)): a == b
    default: false
    }
  }

  package var type: DataType {
    switch self {
    case .null: .null
    case .integer: .integer
    case .decimal(let decimal): .decimal(scale: decimal.scale)
    case .float: .float
    case .text: .text
    case .boolean: .boolean
    case .date: .date
    case .time: .time
    case .datetime(_, let zone): .datetime(zone: zone)
    case .duration: .duration
    case .months: .months
    case .list, .record: .json
    }
  }

  package var isNull: Bool {
    if case .null = self { true } else { false }
  }

  package var text: String? {
    if case .text(let text) = self { text } else { nil }
  }

  package var integer: Int? {
    if case .integer(let integer) = self { Int(integer) } else { nil }
  }

  package var boolean: Bool? {
    if case .boolean(let boolean) = self { boolean } else { nil }
  }

  package var elements: [Value]? {
    if case .list(let elements) = self { elements } else { nil }
  }

  package var entries: [Entry]? {
    if case .record(let entries) = self { entries } else { nil }
  }

  /// An integer or a decimal.
  package var exact: ExactDecimal? {
    switch self {
    case .integer(let integer): ExactDecimal(units: Int128(integer), scale: 0)
    case .decimal(let decimal): decimal
    default: nil
    }
  }

  /// Any number, as the nearest float.
  package var double: Double? {
    if case .float(let float) = self { float } else { exact?.double }
  }

  /// A number, or a length of time in its own unit, for its sign and rough size.
  package var amount: Double? {
    switch self {
    case .duration(let length), .months(let length): Double(length)
    default: double
    }
  }

  /// The unformatted value with all its digits, as `text(x)` and data files have it.
  package var plainText: String {
    switch self {
    case .null: "null"
    case .integer(let integer): String(digitsOf: integer.magnitude, isNegative: integer < 0)
    case .decimal(let decimal): decimal.description
    case .float(let float): float.isNaN ? "NaN" : float.description
    case .text(let text): text
    case .boolean(let boolean): String(boolean)
    case .date(let days): ISOText.text(date: days)
    case .time(let time): ISOText.text(time: time)
    case .datetime(let time, let zone): ISOText.text(datetime: time, zone: zone)
    case .duration(let length): ISOText.text(duration: length)
    case .months(let months): "\(months)mo"
    case .list, .record: jsonText
    }
  }

  /// The value as a message quotes it: text in quotes, and nothing very long.
  package var quoted: String {
    let whole = type == .text ? jsonText : plainText
    return whole.count > 60 ? whole.prefix(57) + "…" + (type == .text ? "\"" : "") : whole
  }
}
