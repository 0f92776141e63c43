/// Aggregates and windows in SQL. Each works both under `GROUP BY` and over a window.
extension SQLCall {
  /// Each row's place in its group, from 1.
  var rowNumber: SQL { window("row_number()") }

  var distinctCount: SQL {
    if rows.over == "" { return "count(DISTINCT \(self[0]))" }
    let rank = rows.window("dense_rank()", [SQLOrder(self[0])], "")
    return "coalesce(\(aggregate("max", "CASE WHEN \(self[0]) IS NOT NULL THEN \(rank) END")), 0)"
  }

  /// Trino's `avg` of decimals is rounded to their digits, and its sum of integers can overflow.
  var mean: SQL {
    let isWidened = dialect == .trino && type(0) != .float && type(0).name != "decimal"
    let sum = aggregate("sum", isWidened ? dialect.cast(self[0], to: .decimal(scale: 0)) : self[0])
    return "(\(typed(sum)) / NULLIF(\(aggregate("count", self[0])), 0))"
  }

  func extreme(isGreatest: Bool) throws -> SQL {
    let (value, operand) = (self[0], formula.operands[0])
    if type(0) == .text || type(0) == .json {
      let key = dialect.orderingText(value, order: operand.order)
      return aggregate(isGreatest ? "max_by" : "min_by", value, key)
    }
    if operand.order != nil {
      let order = try dialect.order(value, of: operand, SortDirection())
      return picking(by: rows.window("row_number()", order, ""), greatest: isGreatest)
    }
    let result = aggregate(isGreatest ? "max" : "min", value)
    guard isGreatest, dialect == .trino, type(0) == .float else { return result }
    return "IF(\(aggregate("bool_or", dialect.isNaN(value))), nan(), \(result))"
  }

  /// A window's sort can spill to disk, where the engines' own quantiles are approximate or must
  /// fit in memory.
  func quantile(_ fraction: Double) -> SQL {
    let value = dialect.number(of: self[0], type(0))
    let number = rows.window("row_number()", [SQLOrder(self[0])], "")
    func position(of count: SQL) -> SQL { "((\(count) - 1) * \(dialect.float(fraction)))" }
    let index: SQL = "floor(\(position(of: rows.window("count(\(self[0]))", [], ""))))"
    let low = aggregate("min", "CASE WHEN \(number) = \(index) + 1 THEN \(value) END")
    let next = aggregate("min", "CASE WHEN \(number) = \(index) + 2 THEN \(value) END")
    let place = position(of: aggregate("count", self[0]))
    let (high, weight): (SQL, SQL) = ("coalesce(\(next), \(low))", "(\(place) - floor(\(place)))")
    guard type(0) == .float else {
      let step: SQL = "CAST(floor((\(high) - \(low)) * \(weight)) AS BIGINT)"
      return dialect.value(ofNumber: "(\(low) + \(step))", type(0))
    }
    return """
      CASE WHEN \(weight) = 0 OR \(low) = \(high) THEN \(low) \
      WHEN \(dialect.isFinite("\(high) - \(low)")) THEN \(low) + (\(high) - \(low)) * \(weight) \
      ELSE \(low) * (1 - \(weight)) + \(high) * \(weight) END
      """
  }

  /// A variance or its kin. DuckDB's fail on NaN and the infinities, where Rowan's give NaN.
  func moment(_ function: SQL) -> SQL {
    let isFinite: SQL = "\(operands.map(dialect.isFinite), separator: " AND ")"
    let finite = operands.map { "CASE WHEN \(isFinite) THEN \($0) END" as SQL }
    let present: SQL =
      "CASE WHEN \(operands.map { "\($0) IS NOT NULL" as SQL }, separator: " AND ") THEN 1 END"
    let count = aggregate("count", present)
    let result = aggregate(function, "\(finite)")
    // From finite values, NaN is a correlation with a constant, or a variance that overflowed.
    let inPlaceOfNaN: SQL = operands.count == 1 ? dialect.float(.infinity) : "NULL"
    return """
      CASE WHEN \(count) < 2 THEN NULL \
      WHEN \(aggregate("count", finite[0])) < \(count) THEN \(dialect.float(.nan)) \
      WHEN NOT \(dialect.isNaN(result)) THEN \(result) ELSE \(inPlaceOfNaN) END
      """
  }

  func list() throws -> SQL {
    guard rows.over == "" else { throw dialect.refusal("make a `list` in every row") }
    let items: SQL = """
      array_agg(\(try dialect.jsonText(self[0], type(0))) ORDER BY \(rowNumber)) \
      FILTER (WHERE \(self[0]) IS NOT NULL)
      """
    return "('[' || \(dialect.joining(items, "','")) || ']')"
  }

  func rank(_ function: SQL) -> SQL {
    "CASE WHEN \(self[0]) IS NOT NULL THEN \(rows.window("\(function)()", rows.key, "")) END"
  }

  func movingMean(length: Int) -> SQL {
    let frame: SQL = " ROWS \(min(length, Column.maximumRowCount) - 1) PRECEDING"
    // Trino's sliding `avg` subtracts, so that a NaN or a huge value would leave a trace.
    let values = window("array_agg(\(self[0]))", frame: frame)
    let sum: SQL =
      "reduce(\(values), 0e0, (total, item) -> total + coalesce(item, 0e0), total -> total)"
    let mean = dialect.pick(
      duckdb: window("avg(\(self[0]))", frame: frame),
      trino: "\(sum) / NULLIF(\(window("count(\(self[0]))", frame: frame)), 0)")
    return "CASE WHEN \(rowNumber) >= \(length) THEN \(mean) END"
  }

  /// `distance` rows later, or earlier if it is negative.
  func shifted(by distance: Int, hasDefault: Bool) -> SQL {
    let function: SQL = distance < 0 ? "lag" : "lead"
    let value = window("\(function)(\(self[0]), \(abs(distance)))")
    guard hasDefault else { return value }
    return
      "CASE WHEN \(window("\(function)(TRUE, \(abs(distance)))")) THEN \(value) ELSE \(self[1]) END"
  }
}
