/// Arithmetic and comparison in SQL, where the engines' habits are not Rowan's.
extension SQLCall {
  /// `+ - * // %` on integers, decimals, and the counts that hold times.
  func exact(_ symbol: BinaryOperator) -> SQL {
    let (a, b) = (dialect.number(of: wide(0), type(0)), dialect.number(of: wide(1), type(1)))
    guard symbol == .remainder || symbol == .floorDivide else {
      return typed("\(a) \(SQL(verbatim: symbol.rawValue)) \(b)")
    }
    // The engines round towards zero. DuckDB fails on the lowest integer % -1.
    let divisor: SQL = "NULLIF(\(b), 0)"
    let isDecimal = type(0).name == "decimal"
    let rest: SQL =
      isDecimal ? "(\(a) % \(divisor))" : "(\(a) % CASE \(b) WHEN -1 THEN 1 ELSE \(divisor) END)"
    let roundsDown: SQL = "sign(\(rest)) * sign(\(b)) < 0"
    if symbol == .remainder {
      return typed("\(rest) + CASE WHEN \(roundsDown) THEN \(b) ELSE 0 END")
    }

    var quotient = dialect.quotient(a, divisor)
    if isDecimal {
      // DuckDB divides decimals as floats.
      func units(_ value: SQL) -> SQL {
        "CAST(replace(CAST(\(value) AS VARCHAR), '.', '') AS HUGEINT)"
      }
      quotient = dialect.pick(
        duckdb: dialect.quotient(units(a), units(divisor)), trino: "((\(a) - \(rest)) / \(divisor))"
      )
    }
    return typed("\(quotient) - CASE WHEN \(roundsDown) THEN 1 ELSE 0 END")
  }

  func floating(_ symbol: BinaryOperator) -> SQL {
    let (a, b) = (self[0], self[1])
    let quotient: SQL = "(\(a) / CASE WHEN \(b) <> 0 THEN \(b) END)"
    switch symbol {
    case .power: return "power(\(a), \(b))"
    case .divide: return quotient
    case .floorDivide: return "floor(\(quotient))"
    case .remainder: return "(\(a) - floor(\(quotient)) * \(b))"
    default: return "(\(a) \(SQL(verbatim: symbol.rawValue)) \(b))"
    }
  }

  /// `result`, which DuckDB would refuse to compute below zero, and perhaps at zero.
  func aboveZero(_ result: SQL, atZero: Double) -> SQL {
    """
    CASE WHEN \(self[0]) < 0 THEN \(dialect.float(.nan)) \
    WHEN \(self[0]) = 0 THEN \(dialect.float(atZero)) ELSE \(result) END
    """
  }

  func logarithm(_ function: SQL) -> SQL {
    aboveZero("\(function)(\(self[0]))", atZero: -.infinity)
  }

  /// As `Formula.shuffledPosition`, which needs products of 128 bits.
  func shuffled(salt: UInt64) throws -> SQL {
    guard dialect == .duckdb else { throw dialect.refusal("pick a `sample`") }
    let word: SQL = "CAST('18446744073709551615' AS UHUGEINT)"
    let product: SQL = "(bits * CAST('\(0x9E37_79B9_7F4A_7C15 as UInt64)' AS UHUGEINT))"
    let start: SQL = "[(CAST(\(self[0]) AS UHUGEINT) + CAST('\(salt)' AS UHUGEINT)) & \(word)]"
    let mixed = (0..<3).reduce(start) { list, _ in
      dialect.mapping(
        list, "bits", to: "xor(\(product) >> CAST(64 AS UHUGEINT), \(product) & \(word))")
    }
    return typed("\(mixed)[1] >> CAST(16 AS UHUGEINT)")
  }

  func roundedFloat(by factor: Double, isFraction: Bool) -> SQL {
    let (factor, value) = (dialect.float(factor), self[0])
    let rounded: SQL =
      isFraction
      ? "\(dialect.rounded("(\(value) * \(factor))")) / \(factor)"
      : "\(dialect.rounded("(\(value) / \(factor))")) * \(factor)"
    return "(CASE WHEN \(dialect.isFinite(rounded)) THEN \(rounded) ELSE \(value) END + 0e0)"
  }

  func comparison(_ symbol: BinaryOperator, order: [Value]?) -> SQL {
    var (a, b) = (self[0], self[1])
    let isFloatOnTrino = dialect == .trino && type(0) == .float
    if symbol == .equal || symbol == .notEqual {
      // A plain `=` lets the engine skip the parts of its files that can't match.
      if symbol == .equal, !isFloatOnTrino, formula.operands[1].literal?.isNull == false {
        return "(\(a) = \(b) AND \(a) IS NOT NULL)"
      }
      return "(\(a) IS \(symbol == .equal ? "NOT " as SQL : "")DISTINCT FROM \(b))"
    }
    let sign = SQL(verbatim: symbol.rawValue)
    if type(0) == .text || type(0) == .json {
      (a, b) = (dialect.orderingText(a, order: order), dialect.orderingText(b, order: order))
    }
    var result: SQL = "(\(a) \(sign) \(b))"
    if isFloatOnTrino {
      let (first, second) = (dialect.isNaN(a), dialect.isNaN(b))
      result = "IF(\(first) OR \(second), \(first) \(sign) \(second), \(result))"
    }
    guard let order, type(0) != .text, type(0) != .json else { return result }
    let places = [a, b].map { dialect.place(of: $0, in: order, type(0)) }
    return
      "CASE WHEN \(places[0]) = \(places[1]) THEN \(result) ELSE \(places[0]) \(sign) \(places[1]) END"
  }

  func isAmong(_ values: [Value]) -> SQL {
    let needle = dialect.equatable(self[0], type(0))
    let listed = values.map { dialect.equatable(dialect.literal($0, as: type(0)), type(0)) }
    return "(\(needle) IN (\(listed)) AND \(self[0]) IS NOT NULL)"
  }

  /// `least` or `greatest`, which skip nulls.
  func extremeInRow(isGreatest: Bool, order: [Value]?) throws -> SQL {
    let function: SQL = isGreatest ? "greatest" : "least"
    let isText = formula.type == .text || formula.type == .json
    guard isText || order == nil else {
      throw dialect.refusal("compare values by their own `order`")
    }
    let keys = isText ? operands.map { dialect.orderingText($0, order: order) } : operands
    var best: SQL = "\(function)(\(keys))"
    if dialect == .trino {
      // Sorting puts NaN last, as Rowan does.
      let sorted: SQL = "array_sort(filter(ARRAY[\(keys)], item -> item IS NOT NULL))"
      best = "element_at(\(sorted), \(isGreatest ? -1 : 1))"
    }
    return isText ? "substr(\(best), strpos(\(best), chr(0)) + 1)" : best
  }
}

extension SQLDialect {
  /// A float, with halves rounded away from zero. Floats from 2^52 are whole already.
  func rounded(_ value: SQL) -> SQL {
    pick(
      duckdb: "round(\(value))",
      trino: "IF(abs(\(value)) < 4503599627370496e0, round(\(value)), \(value))")
  }
}
