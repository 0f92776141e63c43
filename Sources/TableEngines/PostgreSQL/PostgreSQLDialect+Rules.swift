import TableCore

/// The functions that PostgreSQL computes otherwise than the other engines.
extension PostgreSQLDialect {
  static let allRules = SQLRules(
    SQLRule.comparisons, SQLRule.numbers, SQLRule.text, SQLRule.respellings, SQLRule.json,
    SQLRule.dates, SQLRule.cleaning, SQLRule.standings, SQLRule.conversions, SQLRule.aggregates,
    SQLRule.windows, valueRules, floatRules, textRules, spanningRules
  ).preparingCalls(withWholeTypes)

  private static let dialect = PostgreSQLDialect()
  /// What the other engines do, for a rule that differs from theirs only in some cases.
  private static let usual = SQLRules(
    SQLRule.text, SQLRule.conversions, SQLRule.comparisons, SQLRule.numbers,
    [.movingWindows(moving)])

  /// An integer may be narrower than 64 bits, and an instant may have a zone. A comparison takes
  /// them as they are, which lets it use an index.
  @Sendable private static func withWholeTypes(_ call: SQLCall) -> SQLCall {
    switch call.formula.primitive {
    case is Scalar.Compare, is Scalar.IsAmong, is Scalar.IsNull: return call
    default: break
    }
    var call = call
    for (index, operand) in call.formula.operands.enumerated()
    where operand.literal == nil && (operand.type == .integer || operand.type.zone != nil) {
      call.operands[index] = dialect.cast(call.operands[index], to: operand.type)
    }
    return call
  }

  private static let valueRules: [SQLRule] = [
    .datePart(weekYear: "ISOYEAR", weekday: "ISODOW"),
    // A boolean, which also holds a column of nulls, converts only to `INTEGER`.
    SQLRule(Scalar.OneOrZero.self) { _, call in call.typed("CAST(\(call.operand) AS INTEGER)") },
    SQLRule(Scalar.Widen.self) { _, call in
      call.operandType == .null ? call.typed("NULL") : try usual.write(call)
    },
    SQLRule(Scalar.OffsetCount.self) { _, call in
      call.typed("CAST(\(try dialect.matches(call.operand, SQLRule.offsetPattern)) AS INTEGER)")
    },
    SQLRule(Scalar.DecimalCount.self) { _, call in
      let digits = try dialect.firstMatch(in: call.operand, of: SQLRule.decimalsPattern, group: 1)
      return "coalesce(length(\(digits)), 0)"
    },
    SQLRule(Scalar.Shuffle.self, shuffled),
  ]

  /// It fails where floats have NaN or an infinity for an answer.
  private static let floatRules: [SQLRule] = [
    SQLRule(Scalar.FloatArithmetic.self) { arithmetic, call in
      guard arithmetic.symbol == .power else { return try usual.write(call) }
      return dialect.naming(call.operands) { names in
        let (base, exponent) = (names[0], names[1])
        return """
          CASE WHEN \(base) < 0 AND \(dialect.isFinite(base)) AND \(exponent) <> trunc(\(exponent)) \
          THEN \(dialect.float(.nan)) WHEN \(base) = 0 AND \(exponent) < 0 THEN \(dialect.float(.infinity)) \
          ELSE power(\(base), \(exponent)) END
          """
      }
    },
    SQLRule(Scalar.FloatMaths.self) { maths, call in
      guard maths.operation == .exp else { return try usual.write(call) }
      let (least, greatest) = (dialect.float(-745.1332191019411), dialect.float(709.782712893384))
      return """
        CASE WHEN \(call.operand) < \(least) THEN 0 WHEN \(call.operand) > \(greatest) \
        THEN \(call.operand) * \(dialect.float(.infinity)) ELSE exp(\(call.operand)) END
        """
    },
    // It has no `log2`, and a quotient of logarithms may just miss a whole number.
    SQLRule(Scalar.Logarithm.self) { logarithm, call in
      guard logarithm.base == 2 else { return try usual.write(call) }
      let quotient: SQL = "(ln(\(call.operand)) / ln(\(dialect.float(2))))"
      let whole: SQL = "least(round(\(quotient)), 1023)"
      return call.aboveZero(
        "CASE WHEN power(2, \(whole)) = \(call.operand) THEN \(whole) ELSE \(quotient) END",
        atZero: -.infinity)
    },
  ]

  private static let textRules: [SQLRule] = [
    SQLRule(Scalar.EndsWith.self) { _, call in
      "(right(\(call.operands[0]), length(\(call.operands[1]))) = \(call.operands[1]))"
    },
    SQLRule(Scalar.NormalizeText.self) { _, call in "normalize(\(call.operand), NFC)" },
    SQLRule(Scalar.Extract.self) { extract, call in try takingMatches(of: extract.pattern, call) },
    SQLRule(Scalar.ReplaceMatches.self) { replace, call in
      try takingMatches(of: replace.pattern, call)
    },
    SQLRule(Scalar.Split.self) { _, call in
      guard call.formula.operands[1].literal?.text?.isEmpty == false else {
        throw dialect.refusal("`split` without a fixed separator")
      }
      // It would split empty text into no parts.
      let list: SQL = "CAST(to_json(string_to_array(\(call.operands))) AS TEXT)"
      return "CASE WHEN \(call.operand) = '' THEN '[\"\"]' ELSE \(list) END"
    },
    SQLRule(Scalar.Extreme.self) { extreme, call in
      guard call.formula.type.isOrderedAsText else { return try usual.write(call) }
      let keys = try call.operands.map {
        try call.dialect.orderingText($0, call.formula.type, order: extreme.order)
      }
      return dialect.text(inOrderingKey: dialect.extreme(of: keys, isGreatest: extreme.isGreatest))
    },
  ]

  private static let spanningRules: [SQLRule] = [
    SQLRule(Window.Moving.self) { moving, call in
      if case .time = moving.extent, call.formula.operands[2].literal == nil {
        throw dialect.refusal("move a window that follows the calendar")
      }
      return try usual.write(call)
    },
    SQLRule(Aggregate.Extreme.self) { extreme, call in
      guard call.operandType.isOrderedAsText else { return try call.extreme(extreme) }
      let key = try call.dialect.orderingText(
        call.operand, call.operandType, order: call.formula.operands[0].order)
      return dialect.text(inOrderingKey: call.aggregate(extreme.isGreatest ? "max" : "min", key))
    },
    // It has no `IGNORE NULLS`.
    SQLRule(Window.Fill.self) { _, call in
      let key: SQL = "CASE WHEN \(call.operand) IS NOT NULL THEN \(call.rowNumber) END"
      return dialect.picking(
        call.operand, call.operandType, by: key, greatest: true, over: call.soFar)
    },
  ]

  private static func takingMatches(of pattern: String, _ call: SQLCall) throws -> SQL {
    guard PostgreSQLPattern.matchesLongestFirst(pattern) else {
      throw dialect.refusal("choose among the matches of \(Value.text(pattern).quoted)")
    }
    return try usual.write(call)
  }

  @Sendable private static func moving(_ statistic: Window.Moving.Statistic, _ frame: MovingFrame)
    throws -> SQL
  {
    let values = frame.operand
    func middle(_ direction: SQL) -> SQL {
      """
      (SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY item \(direction)) \
      FROM unnest(\(frame.over("array_agg(\(values))"))) AS item)
      """
    }
    return switch statistic {
    case .sum: frame.call.typed(frame.over("sum(\(values))"))
    // Its `avg` also sums the squares, which may overflow.
    case .mean: "(\(frame.over("sum(\(values))")) / NULLIF(\(frame.over("count(\(values))")), 0))"
    case .min, .max:
      frame.over(
        "\(dialect.extremeFunction(of: frame.call.operandType, isGreatest: statistic == .max))(\(values))"
      )
    case .median: try frame.midpoint(middle("ASC"), middle("DESC"))
    }
  }

  /// The same bits as in memory. Products of 128 bits are `NUMERIC`, and `#` takes signed halves.
  @Sendable private static func shuffled(_ shuffle: Scalar.Shuffle, _ call: SQLCall) -> SQL {
    let (word, half): (SQL, SQL) = ("\(Int128(1) << 64)", "\(Int128(1) << 63)")
    var bits: SQL = "mod(CAST(\(call.operand) AS NUMERIC) + \(shuffle.salt), \(word))"
    for _ in 1...3 {
      bits = dialect.naming(["\(bits) * \(0x9E37_79B9_7F4A_7C15 as UInt64)"]) { product in
        let signed = ["div", "mod"].map { (part: SQL) in
          dialect.cast("\(part)(\(product[0]), \(word)) - \(half)", to: .integer)
        }
        return "mod((\(signed[0]) # \(signed[1])) + \(word), \(word))"
      }
    }
    return call.typed("div(\(bits), 65536)")
  }
}
