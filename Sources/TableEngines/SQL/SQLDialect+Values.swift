import TableCore

/// Types, literals and order, in standard SQL and the dialect's own phrases.
extension SQLDialect {
  func name(of type: DataType) -> SQL {
    switch type {
    case .null, .boolean: "BOOLEAN"
    case .integer, .time, .duration, .months: "BIGINT"
    case .decimal(let scale): "DECIMAL(\(ExactDecimal.maximumDigits), \(scale))"
    case .float: floatType
    case .text, .json: "VARCHAR"
    case .date: "DATE"
    case .datetime: timestampType
    }
  }

  func cast(_ value: SQL, to type: DataType) -> SQL { "CAST(\(value) AS \(name(of: type)))" }

  func literal(_ value: Value, as type: DataType) -> SQL {
    if type == .json, !value.isNull { return "\(text: value.jsonText)" }
    switch value {
    case .null: return cast("NULL", to: type)
    case .boolean(let boolean): return boolean ? "TRUE" : "FALSE"
    case .text(let text): return "\(text: text)"
    case .integer(let number), .time(let number), .duration(let number), .months(let number):
      return "BIGINT \(text: String(number))"
    case .float(let float) where float.isInfinite:
      return "\(floatType) \(text: float < 0 ? "-Infinity" : "Infinity")"
    case .float: return "\(floatType) \(text: value.plainText)"
    case .decimal(let decimal):
      let digits = max(String(decimal.units.magnitude).count, decimal.scale)
      return "CAST(\(text: value.plainText) AS DECIMAL(\(digits), \(decimal.scale)))"
    case .datetime(let time, _):
      return cast("\(text: ISOText.text(datetime: time, zone: nil, separator: " "))", to: type)
    case .date, .list, .record: return cast("\(text: value.plainText)", to: type)
    }
  }

  func float(_ value: Double) -> SQL { literal(.float(value), as: .float) }

  /// What is left of a whole number after flooring it to a multiple of `divisor`.
  func modulo(_ value: SQL, _ divisor: Int64) -> SQL {
    "((\(value) % \(divisor) + \(divisor)) % \(divisor))"
  }

  /// A value that is equal to another exactly where Rowan finds them equal, for `IN` and joins.
  func equatable(_ value: SQL, _ type: DataType) throws -> SQL {
    type == .float ? try equatable(float: value) : value
  }

  /// The terms that order rows as Rowan sorts `formula`, whose SQL is `value`.
  func order(_ value: SQL, of formula: Formula, _ direction: SortDirection) throws -> [SQLOrder] {
    var keys = formula.order.map { [place(of: value, in: $0, formula.type)] } ?? []
    switch (formula.type, direction.collation) {
    case (.text, .locale(let name)): throw refusal("sort text `using \"\(name)\"`")
    case (.text, .natural): keys += [try naturalKey(value), value].map(sortable(text:))
    case (.text, .binary), (.json, .binary): keys.append(sortable(text: value))
    case (.json, .natural):
      let float = try tryCast(value, from: .text, to: .float)
      let number: SQL = "CASE WHEN \(try matches(value, "^[-0-9]")) THEN \(float) END"
      let text = try naturalKey(value)
      keys += try [
        sortable(text: "CASE WHEN \(number) IS NULL THEN \(text) ELSE '0' END"),
        sortable(float: number), tryCast(value, from: .text, to: .decimal(scale: 0)),
        sortable(text: text), sortable(text: value),
      ]
    case (.float, _): keys.append(try sortable(float: value))
    default: keys.append(value)
    }
    return keys.map { key in
      SQLOrder(key, isDescending: direction.isDescending, nullsFirst: direction.nullsFirst)
    }
  }

  /// Where a value stands in a column's own order. Other values follow, and null stays null.
  func place(of value: SQL, in order: [Value], _ type: DataType) -> SQL {
    let cases = order.enumerated().map { index, listed -> SQL in
      "WHEN \(value) = \(literal(listed, as: type)) THEN \(index)"
    }
    return "CASE \(cases, separator: " ") WHEN \(value) IS NOT NULL THEN \(order.count) END"
  }

  /// ` ORDER BY …`, or nothing.
  func orderBy(_ terms: [SQLOrder]) -> SQL {
    let written = terms.map { term -> SQL in
      let direction: SQL = term.isDescending ? " DESC" : ""
      let nulls: SQL = term.nullsFirst ? " NULLS FIRST" : sortsNullsLast ? "" : " NULLS LAST"
      return "\(term.value)\(direction)\(nulls)"
    }
    return terms.isEmpty ? "" : " ORDER BY \(written)"
  }

  /// Skips `offset` rows, then keeps at most `count`.
  func window(offset: Int, count: Int) -> SQL {
    // An engine adds the two, which must not overflow.
    let largest = 1 << 61
    return paging(
      offset: offset > 0 ? " OFFSET \(min(offset, largest))" : "",
      limit: count < largest ? " LIMIT \(max(0, count))" : "")
  }
}
