import TableCore

extension SQLRule {
  /// Bounds, positions and written numbers. An edit distance is each dialect's own.
  static let cleaning: [SQLRule] = [
    SQLRule(Scalar.Band.self) { band, call in
      let cases = try zip(band.edges, band.labels).map { edge, label -> SQL in
        let edge = call.dialect.literal(edge, as: call.operandType)
        return "WHEN \(try call.isLess(call.operand, edge)) THEN \(text: label)"
      }
      let last: SQL = "WHEN \(call.operand) IS NOT NULL THEN \(text: band.labels[cases.count])"
      return call.typed("CASE \(cases, separator: " ") \(last) END")
    },
    SQLRule(Scalar.Sign.self) { _, call in
      let sign = call.typed("sign(\(call.operand))")
      guard call.operandType == .float else { return sign }
      return "CASE WHEN NOT \(try call.dialect.isNaN(call.operand)) THEN \(sign) END"
    },
    SQLRule(Scalar.Clamp.self) { _, call in try call.sharingOperands { try $0.clamped() } },
    SQLRule(Scalar.Position.self) { _, call in
      try call.dialect.countingCharacters(
        of: call.operand, call.typed("NULLIF(strpos(\(call.operands)), 0)"))
    },
    SQLRule(Scalar.WrittenScale.self) { scale, call in
      try call.sharingOperands { try $0.writtenScale(scale.mark) }
    },
    SQLRule(Scalar.ParseNumber.self) { parse, call in
      try call.sharingOperands { try $0.parsedNumber(parse) }
    },
  ]

  /// `similarity`, given the dialect's edit distance in code points.
  static func similarity(_ distance: @escaping @Sendable (SQL, SQL) throws -> SQL) -> SQLRule {
    SQLRule(Scalar.Similarity.self) { _, call in
      let (first, second) = (call.operands[0], call.operands[1])
      let length: SQL = "greatest(length(\(first)), length(\(second)), 1)"
      let likeness: SQL = "(1 - \(call.typed(try distance(first, second))) / \(length))"
      return try call.dialect.countingCharacters(of: "(\(first) || ' ' || \(second))", likeness)
    }
  }
}

extension SQLCall {
  /// For a rule that repeats its operands, which must be of one type. Long ones are written once,
  /// as the argument of a function, or a few nested calls would be too much for an engine.
  fileprivate func sharingOperands(_ rule: (SQLCall) throws -> SQL) throws -> SQL {
    guard operands.contains(where: { $0.text.utf8.count > 200 }) else { return try rule(self) }
    return try dialect.naming(operands) { names in
      try rule(SQLCall(formula: formula, operands: names, dialect: dialect))
    }
  }

  /// `<` on two values of the first operand's type.
  fileprivate func isLess(_ left: SQL, _ right: SQL) throws -> SQL {
    operandType == .float ? try dialect.comparing(floats: left, "<", right) : "\(left) < \(right)"
  }

  fileprivate func clamped() throws -> SQL {
    let (low, high) = (operands[1], operands[2])
    let message = "the low bound of `clamp` is above the high one"
    let isExempt = operandType == .float ? try dialect.isNaN(operand) : "FALSE"
    return try typed(
      """
      CASE WHEN \(operand) IS NULL THEN NULL \
      WHEN \(isLess(high, low)) THEN \(dialect.failing("\(text: message)", as: operandType)) \
      WHEN \(isExempt) THEN \(operand) WHEN \(isLess(operand, low)) THEN \(low) \
      WHEN \(isLess(high, operand)) THEN \(high) ELSE \(operand) END
      """)
  }

  /// Whether the operand is a number in one of the usual spellings, with this decimal mark.
  private func isUsualNumber(_ mark: DecimalMark) throws -> SQL {
    let whole = "([0-9]{1,18}|[1-9][0-9]{0,2}([\(mark.other.rawValue)][0-9]{3}){1,5})"
    let digits = "\(whole)([\(mark.rawValue)][0-9]{1,18})?"
    let amount = "([$€£] ?\(digits)|\(digits)( ?[$€£%])?)"
    return try dialect.matches(
      operand, #"\A *([-+]?\#(amount)|\(\#(amount)\)|[$€£]-\#(digits)) *\z"#)
  }

  /// `result`, unless the operand may be a number in a rare spelling. `#DIV/0!` is not one.
  private func refusingRareNumbers(else result: SQL) throws -> SQL {
    let refused = try dialect.refusing(
      operand, matching: #"[1-9０-９]|(^|[^/])0|[Ii]nf|NaN|nan"#,
      to: "read one of the texts as a number", else: "NULL")
    return "coalesce(\(typed(refused)), \(result))"
  }

  private var isPercentage: SQL { "strpos(\(operand), '%') > 0" }

  fileprivate func writtenScale(_ mark: DecimalMark) throws -> SQL {
    let decimals = try dialect.firstMatch(in: operand, of: "[\(mark.rawValue)]([0-9]+)", group: 1)
    return try typed(
      """
      CASE WHEN \(isUsualNumber(mark)) \
      THEN coalesce(length(\(decimals)), 0) + CASE WHEN \(isPercentage) THEN 2 ELSE 0 END \
      WHEN \(isUsualNumber(mark.other)) THEN \(Scalar.WrittenScale.otherMark) \
      WHEN \(operand) IS NOT NULL THEN \(refusingRareNumbers(else: "0")) END
      """)
  }

  fileprivate func parsedNumber(_ parse: Scalar.ParseNumber) throws -> SQL {
    let mark = parse.mark
    let digits = try dialect.replacingMatches(in: operand, of: "[^0-9\(mark.rawValue)]", with: "")
    let size = typed("replace(\(digits), ',', '.')")
    let hundredth = dialect.literal(
      .decimal(ExactDecimal(units: 1, scale: 2)), as: .decimal(scale: 2))
    let scaled: SQL =
      "CASE WHEN \(isPercentage) THEN \(typed("\(size) * \(hundredth)")) ELSE \(size) END"
    let sign: SQL = "CASE WHEN \(try dialect.matches(operand, "[-(]")) THEN -1 ELSE 1 END"
    let words = ([""] + NullWords.all).map { "\(text: $0)" as SQL }
    let trimmed = try withoutOuterSpace()
    let failure = unconverted(operand, givesNull: parse.givesNullOnError)
    return try """
    CASE WHEN \(isUsualNumber(mark)) THEN \(typed("\(scaled) * \(sign)")) \
    WHEN \(isUsualNumber(mark.other)) THEN \(failure) \
    WHEN \(trimmed) NOT IN (\(words)) THEN \(refusingRareNumbers(else: failure)) END
    """
  }
}
