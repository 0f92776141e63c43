/// The SQL of one engine, and how Rowan's values are held in it.
///
/// Times and durations are counts of microseconds, as in memory. An instant is a timestamp without
/// a zone, in UTC. JSON is text.
package enum SQLDialect: String, Sendable {
  case duckdb = "DuckDB"
  case trino = "Trino"

  package static let collectHint = "`collect` brings the table into memory, where this works"

  /// The error for what the engine can't do with Rowan's meaning.
  package func refusal(_ what: String) -> TableError {
    TableError("\(rawValue) can't \(what) as Rowan does", hint: Self.collectHint)
  }

  package func pick(duckdb: SQL, trino: SQL) -> SQL { self == .duckdb ? duckdb : trino }

  package func name(of type: DataType) -> SQL {
    switch type {
    case .null, .boolean: "BOOLEAN"
    case .integer, .time, .duration, .months: "BIGINT"
    case .decimal(let scale): "DECIMAL(38, \(scale))"
    case .float: "DOUBLE"
    case .text, .json: "VARCHAR"
    case .date: "DATE"
    case .datetime: pick(duckdb: "TIMESTAMP", trino: "TIMESTAMP(6)")
    }
  }

  package func cast(_ value: SQL, to type: DataType) -> SQL {
    "CAST(\(value) AS \(name(of: type)))"
  }

  package func literal(_ value: Value, as type: DataType) -> SQL {
    if type == .json, !value.isNull { return "\(text: value.jsonText)" }
    switch value {
    case .null: return cast("NULL", to: type)
    case .boolean(let boolean): return boolean ? "TRUE" : "FALSE"
    case .text(let text): return "\(text: text)"
    case .integer(let number), .time(let number), .duration(let number), .months(let number):
      return "BIGINT \(text: String(number))"
    case .float(let float) where float.isInfinite:
      return float < 0 ? "DOUBLE '-Infinity'" : "DOUBLE 'Infinity'"
    case .float: return "DOUBLE \(text: value.plainText)"
    case .decimal(let decimal):
      let digits = max(String(decimal.units.magnitude).count, decimal.scale)
      return "CAST(\(text: value.plainText) AS DECIMAL(\(digits), \(decimal.scale)))"
    case .datetime(let time, _):
      return cast("\(text: ISOText.text(datetime: time, zone: nil, separator: " "))", to: type)
    case .date, .list, .record: return cast("\(text: value.plainText)", to: type)
    }
  }

  package func float(_ value: Double) -> SQL { literal(.float(value), as: .float) }

  /// Ends the query with an error, in a row where it is reached.
  package func failing(_ message: SQL, as type: DataType) -> SQL {
    cast(pick(duckdb: "error(\(message))", trino: "fail(\(message))"), to: type)
  }

  /// `result`, unless `text` matches `pattern`, in which case the engine's answer might differ.
  func refusing(_ text: SQL, matching pattern: String, to what: String, else result: SQL) -> SQL {
    let message: SQL = "\(text: "it can't \(what) as Rowan does; \(Self.collectHint)")"
    let failure = pick(duckdb: "error(\(message))", trino: "fail(\(message))")
    return "CASE WHEN \(matches(text, pattern)) THEN \(failure) ELSE \(result) END"
  }

  func isNaN(_ value: SQL) -> SQL { pick(duckdb: "isnan(\(value))", trino: "is_nan(\(value))") }

  func isFinite(_ value: SQL) -> SQL {
    pick(duckdb: "isfinite(\(value))", trino: "is_finite(\(value))")
  }

  /// Whole numbers divided, towards zero.
  func quotient(_ dividend: SQL, _ divisor: SQL) -> SQL {
    pick(duckdb: "(\(dividend) // \(divisor))", trino: "(\(dividend) / \(divisor))")
  }

  /// What is left of a whole number after flooring it to a multiple of `divisor`.
  func modulo(_ value: SQL, _ divisor: Int64) -> SQL {
    "((\(value) % \(divisor) + \(divisor)) % \(divisor))"
  }

  /// A value that is equal to another exactly where Rowan finds them equal, for `IN` and joins.
  package func equatable(_ value: SQL, _ type: DataType) -> SQL {
    self == .trino && type == .float ? "CAST(\(value) + 0e0 AS VARCHAR)" : value
  }

  /// The terms that order rows as Rowan sorts `formula`, whose SQL is `value`.
  package func order(_ value: SQL, of formula: Formula, _ direction: SortDirection) throws
    -> [SQLOrder]
  {
    var keys = formula.order.map { [place(of: value, in: $0, formula.type)] } ?? []
    switch (formula.type, direction.collation) {
    case (.text, .locale(let name)): throw refusal("sort text `using \"\(name)\"`")
    case (.text, .natural), (.json, .natural): keys += [naturalKey(value), value]
    case (.float, _) where self == .trino: keys.append("(\(value) + 0e0)")
    default: keys.append(value)
    }
    return keys.map {
      SQLOrder($0, isDescending: direction.isDescending, nullsFirst: direction.nullsFirst)
    }
  }

  /// Where a value stands in a column's own order. Other values follow, and null stays null.
  func place(of value: SQL, in order: [Value], _ type: DataType) -> SQL {
    let cases = order.enumerated().map { index, listed -> SQL in
      "WHEN \(value) = \(literal(listed, as: type)) THEN \(index)"
    }
    return "CASE \(cases, separator: " ") WHEN \(value) IS NOT NULL THEN \(order.count) END"
  }
}
