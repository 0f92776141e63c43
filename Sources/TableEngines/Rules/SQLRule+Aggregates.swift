import TableCore

extension SQLRule {
  /// Aggregates. Each works both under `GROUP BY` and over a window.
  static let aggregates: [SQLRule] = [
    SQLRule(Aggregate.Count.self) { _, call in call.aggregate("count", call.operands.first ?? "*")
    },
    SQLRule(Aggregate.CountDistinct.self) { _, call in call.distinctCount() },
    SQLRule(Aggregate.Sum.self) { _, call in call.typed(call.aggregate("sum", call.operand)) },
    SQLRule(Aggregate.Mean.self) { _, call in call.mean(summing: call.operand) },
    SQLRule(Aggregate.Extreme.self) { extreme, call in try call.extreme(extreme) },
    SQLRule(Aggregate.End.self) { end, call in
      call.picking(by: call.rowNumber, greatest: end.isLast)
    },
    SQLRule(Aggregate.EndByKey.self) { end, call in
      let order = try call.dialect.order(
        call.operands[1], of: call.formula.operands[1], SortDirection())
      let place = call.rows.window("row_number()", order + call.rows.order, "")
      return call.picking(
        by: "CASE WHEN \(call.operands[1]) IS NOT NULL THEN \(place) END", greatest: end.isLast)
    },
    SQLRule(Aggregate.Mode.self) { _, call in
      let commonest = SQLOrder(try call.twinCount(), isDescending: true)
      let order = try call.dialect.order(
        call.operand, of: call.formula.operands[0], SortDirection())
      return call.picking(
        by: call.rows.window("row_number()", [commonest] + order, ""), greatest: false)
    },
    SQLRule(Aggregate.WeightedMean.self) { _, call in
      let (values, weights) = (call.operands[0], call.operands[1])
      let sum = call.aggregate("sum", "\(values) * \(call.typed(weights))")
      let total = call.aggregate("sum", "CASE WHEN \(values) IS NOT NULL THEN \(weights) END")
      return "(\(sum) / NULLIF(\(call.typed(total)) + 0e0, 0e0))"
    },
    SQLRule(Aggregate.Quantile.self) { quantile, call in try call.quantile(quantile.fraction) },
    SQLRule(Aggregate.Moment.self) { moment, call in
      switch moment.statistic {
      case .stddev: try call.moment("stddev_samp")
      case .variance: try call.moment("var_samp")
      case .correlation: try call.moment("corr")
      }
    },
    SQLRule(Aggregate.List.self) { _, call in try call.list() },
    SQLRule(Aggregate.ConcatenateRows.self) { concatenate, call in
      guard call.rows.over == "" else {
        throw call.dialect.refusal("use `concat_rows` in every row")
      }
      return try call.dialect.joining(call.inOrder(call.operand), "\(text: concatenate.separator)")
    },
  ]
}

extension SQLCall {
  /// An engine's `avg` of decimals may be rounded to their digits, so the sum is divided here.
  func mean(summing terms: SQL) -> SQL {
    "(\(typed(aggregate("sum", terms))) / NULLIF(\(aggregate("count", operand)), 0))"
  }

  func extreme(_ extreme: Aggregate.Extreme) throws -> SQL {
    let values = formula.operands[0]
    if operandType.isOrderedAsText {
      let key = try dialect.orderingText(operand, operandType, order: values.order)
      return aggregate(extreme.isGreatest ? "max_by" : "min_by", operand, key)
    }
    guard values.order != nil else {
      return aggregate(
        dialect.extremeFunction(of: operandType, isGreatest: extreme.isGreatest), operand)
    }
    let order = try dialect.order(operand, of: values, SortDirection())
    return picking(by: rows.window("row_number()", order, ""), greatest: extreme.isGreatest)
  }

  /// The operand's value in the row where `key` is least or greatest, nulls aside.
  fileprivate func picking(by key: SQL, greatest: Bool) -> SQL {
    let key: SQL = "CASE WHEN \(operand) IS NOT NULL THEN \(key) END"
    return dialect.picking(operand, operandType, by: key, greatest: greatest) {
      "\($0)\(rows.over)"
    }
  }

  fileprivate func distinctCount() -> SQL {
    if rows.over == "" { return "count(DISTINCT \(operand))" }
    let rank = rows.window("dense_rank()", [SQLOrder(operand)], "")
    return "coalesce(\(aggregate("max", "CASE WHEN \(operand) IS NOT NULL THEN \(rank) END")), 0)"
  }

  /// A window's sort can spill to disk, where the engines' own quantiles are approximate or must
  /// fit in memory.
  fileprivate func quantile(_ fraction: Double) throws -> SQL {
    func position(of count: SQL) -> SQL { "((\(count) - 1) * \(dialect.float(fraction)))" }
    let value = try storedNumber()
    let number = rows.window("row_number()", [SQLOrder(operand)], "")
    let index: SQL = "floor(\(position(of: rows.window("count(\(operand))", [], ""))))"
    let low = aggregate("min", "CASE WHEN \(number) = \(index) + 1 THEN \(value) END")
    let next = aggregate("min", "CASE WHEN \(number) = \(index) + 2 THEN \(value) END")
    let high: SQL = "coalesce(\(next), \(low))"
    let place = position(of: aggregate("count", operand))
    let weight: SQL = "(\(place) - floor(\(place)))"
    guard operandType == .float else {
      let step: SQL = "CAST(floor((\(high) - \(low)) * \(weight)) AS BIGINT)"
      return try dialect.value(ofNumber: "(\(low) + \(step))", operandType)
    }
    return """
      CASE WHEN \(weight) = 0 OR \(low) = \(high) THEN \(low) \
      WHEN \(try dialect.isFinite("\(high) - \(low)")) THEN \(low) + (\(high) - \(low)) * \(weight) \
      ELSE \(low) * (1 - \(weight)) + \(high) * \(weight) END
      """
  }

  /// A variance or its kin. An engine's may fail on NaN and the infinities, where Rowan's give NaN.
  fileprivate func moment(_ function: SQL) throws -> SQL {
    let isFinite: SQL = "\(try operands.map(dialect.isFinite), separator: " AND ")"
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
      WHEN NOT \(try dialect.isNaN(result)) THEN \(result) ELSE \(inPlaceOfNaN) END
      """
  }

  fileprivate func list() throws -> SQL {
    guard rows.over == "" else { throw dialect.refusal("make a `list` in every row") }
    let items = inOrder(try dialect.jsonText(operand, operandType))
    return "('[' || \(try dialect.joining(items, "','")) || ']')"
  }

  /// An array of `item`, for the rows whose operand is not null.
  fileprivate func inOrder(_ item: SQL) -> SQL {
    "array_agg(\(item) ORDER BY \(rowNumber)) FILTER (WHERE \(operand) IS NOT NULL)"
  }
}
