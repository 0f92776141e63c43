import TableCore

extension SQLRule {
  /// Running statistics, and windows that say how a row stands among the others.
  static let standings: [SQLRule] = [
    SQLRule(Window.RunningMean.self) { _, call in
      "(\(call.soFar("sum(\(call.operand))")) / NULLIF(\(call.soFar("count(\(call.operand))")), 0))"
    },
    SQLRule(Window.RunningExtreme.self) { extreme, call in
      try call.runningExtreme(isGreatest: extreme.isGreatest)
    },
    SQLRule(Window.PercentRank.self) { _, call in
      let below: SQL = "\(call.rows.window("rank()", call.rows.key, "")) - 1"
      let others: SQL = "greatest(\(call.valueCount) - 1, 1)"
      return "CASE WHEN \(call.operand) IS NOT NULL THEN \(call.typed(below)) / \(others) END"
    },
    SQLRule(Window.Tile.self) { tile, call in try call.tile(among: tile.count) },
    SQLRule(Window.Unique.self) { _, call in "(\(try call.twinCount()) = 1)" },
  ]
}

extension SQLCall {
  func soFar(_ aggregate: SQL) -> SQL { window(aggregate, frame: Self.rowsSoFar) }

  fileprivate var valueCount: SQL { rows.window("count(\(operand))", [], "") }

  /// How many rows of the group have the same operands as this one.
  func twinCount() throws -> SQL {
    let keys = try zip(operands, formula.operands).map { value, formula in
      SQLOrder(formula.type == .float ? try dialect.sortable(float: value) : value)
    }
    return rows.window("count(*)", keys, " RANGE BETWEEN CURRENT ROW AND CURRENT ROW")
  }

  fileprivate func runningExtreme(isGreatest: Bool) throws -> SQL {
    let values = formula.operands[0]
    if values.order != nil || operandType.isOrderedAsText {
      let place = rows.window("dense_rank()", try dialect.order(operand, of: values, .init()), "")
      let key: SQL = "CASE WHEN \(operand) IS NOT NULL THEN \(place) END"
      return dialect.picking(operand, operandType, by: key, greatest: isGreatest, over: soFar)
    }
    let best = soFar(
      "\(dialect.extremeFunction(of: operandType, isGreatest: isGreatest))(\(operand))")
    guard isGreatest, operandType == .float else { return best }
    // Not every engine takes NaN for the greatest float.
    let hasNaN = soFar("bool_or(\(try dialect.isNaN(operand)))")
    return "CASE WHEN \(hasNaN) THEN \(dialect.float(.nan)) ELSE \(best) END"
  }

  /// An engine's own `ntile` would count the nulls.
  fileprivate func tile(among count: Int) throws -> SQL {
    let size = try dialect.quotient(valueCount, "\(count)")
    let extra: SQL = "(\(valueCount) % \(count))"
    let index: SQL = "(\(rowNumber) - 1)"
    return try """
    CASE WHEN \(operand) IS NULL THEN NULL \
    WHEN \(index) < \(extra) * (\(size) + 1) THEN \(dialect.quotient(index, "(\(size) + 1)")) + 1 \
    ELSE \(dialect.quotient("(\(index) - \(extra))", "NULLIF(\(size), 0)")) + 1 END
    """
  }
}
