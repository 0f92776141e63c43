import TableCore

extension SQLRule {
  /// Tests and comparisons, with Rowan's nulls and its order of text and floats.
  static let comparisons: [SQLRule] = [
    SQLRule(Scalar.Not.self) { _, call in "(NOT \(call.operand))" },
    SQLRule(Scalar.IsNull.self) { _, call in "(\(call.operand) IS NULL)" },
    SQLRule(Scalar.IsTrue.self) { _, call in "(\(call.operand) AND \(call.operand) IS NOT NULL)" },
    SQLRule(Scalar.Compare.self) { compare, call in
      switch compare.symbol {
      case .equal: try call.equality()
      case .notEqual: "(\(call.operands[0]) IS DISTINCT FROM \(call.operands[1]))"
      default: try call.inequality(SQL(verbatim: compare.symbol.rawValue), order: compare.order)
      }
    },
    SQLRule(Scalar.IsAmong.self) { isAmong, call in
      let (dialect, type) = (call.dialect, call.operandType)
      let needle = try dialect.equatable(call.operand, type)
      let listed = try isAmong.values.map {
        try dialect.equatable(dialect.literal($0, as: type), type)
      }
      return "(\(needle) IN (\(listed)) AND \(call.operand) IS NOT NULL)"
    },
    SQLRule(Scalar.RoundingError.self) { _, call in try call.roundingError(of: 0) },
    SQLRule(Scalar.CompareExactly.self) { compare, call in try call.comparingExactly(compare.symbol)
    },
    SQLRule(Scalar.Extreme.self) { extreme, call in
      let dialect = call.dialect
      guard call.formula.type.isOrderedAsText else {
        guard extreme.order == nil else {
          throw dialect.refusal("compare values by their own `order`")
        }
        return try dialect.extreme(of: call.operands, isGreatest: extreme.isGreatest)
      }
      // Each key ends in its text, after a NUL.
      let keys = try call.operands.map {
        try dialect.orderingText($0, call.formula.type, order: extreme.order)
      }
      let best = try dialect.extreme(of: keys, isGreatest: extreme.isGreatest)
      return "substr(\(best), strpos(\(best), chr(0)) + 1)"
    },
  ]
}

extension SQLCall {
  /// Where the floats tie, what rounding took from the exact side decides.
  fileprivate func comparingExactly(_ symbol: BinaryOperator) throws -> SQL {
    let floats = operands.map { dialect.cast($0, to: .float) }
    let standIn = Formula.column(Field("float", .float))
    let comparison = try Formula.binary(symbol, standIn, standIn)
    let plain = try dialect.rules.write(
      SQLCall(formula: comparison, operands: floats, dialect: dialect))
    let isExactOnLeft = operandType != .float
    let error = try roundingError(of: isExactOnLeft ? 0 : 1)
    let sign: SQL = symbol == .equal ? "=" : SQL(verbatim: symbol.rawValue)
    let exact: SQL = isExactOnLeft ? "\(error) \(sign) 0" : "0 \(sign) \(error)"
    return "CASE WHEN \(floats[0]) = \(floats[1]) THEN \(exact) ELSE \(plain) END"
  }

  fileprivate func roundingError(of index: Int) throws -> SQL {
    let operand = operands[index]
    let float = dialect.cast(operand, to: .float)
    let isSmall: SQL = "\(operand) IS NULL OR abs(\(float)) < \(dialect.float(.firstGap))"
    guard formula.operands[index].type == .integer else {
      // Engines turn a float back into a decimal by its shortest digits, not its exact ones.
      let reason = "it can't compare so long a decimal with a float as Rowan does; "
      let failure = dialect.failing("\(text: reason + Wording.collectHint)", as: .integer)
      return "CASE WHEN \(isSmall) THEN 0 ELSE \(failure) END"
    }
    // The largest integers round up to a float that is no integer.
    let back = try dialect.tryCast(float, from: .float, to: .integer)
    let fits: SQL = "\(float) < \(dialect.float(Double(Int64.max)))"
    return "CASE WHEN \(isSmall) THEN 0 WHEN \(fits) THEN sign(\(operand) - \(back)) ELSE -1 END"
  }

  fileprivate func equality() throws -> SQL {
    let (left, right) = (operands[0], operands[1])
    // A plain `=` lets the engine skip the parts of its files that can't match.
    if formula.operands[1].literal?.isNull == false,
      try dialect.equatable(left, operandType) == left
    {
      return "(\(left) = \(right) AND \(left) IS NOT NULL)"
    }
    return "(\(left) IS NOT DISTINCT FROM \(right))"
  }

  fileprivate func inequality(_ sign: SQL, order: [Value]?) throws -> SQL {
    if operandType.isOrderedAsText {
      let keys = try operands.map { try dialect.orderingText($0, operandType, order: order) }
      return "(\(keys[0]) \(sign) \(keys[1]))"
    }
    let (left, right) = (operands[0], operands[1])
    let result: SQL =
      operandType == .float
      ? try dialect.comparing(floats: left, sign, right) : "(\(left) \(sign) \(right))"
    guard let order else { return result }
    let places = operands.map { dialect.place(of: $0, in: order, operandType) }
    return
      "CASE WHEN \(places[0]) = \(places[1]) THEN \(result) ELSE \(places[0]) \(sign) \(places[1]) END"
  }
}

extension DataType {
  var isOrderedAsText: Bool { self == .text || self == .json }
}
