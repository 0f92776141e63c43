import Foundation
import TableCore

extension SQLRule {
  /// Arithmetic and maths, where the engines' habits are not Rowan's.
  static let numbers: [SQLRule] = [
    SQLRule(Scalar.ExactArithmetic.self) { arithmetic, call in try call.exact(arithmetic.symbol) },
    SQLRule(Scalar.FloatArithmetic.self) { arithmetic, call in call.floating(arithmetic.symbol) },
    SQLRule(Scalar.IntegerPower.self) { power, call in
      let oneOrNull: SQL = "(\(call.operand) * 0 + 1)"
      let factors = [oneOrNull] + repeatElement(call.operand, count: power.factorCount)
      return "(\(factors, separator: " * "))"
    },
    SQLRule(Scalar.FloatMaths.self) { maths, call in
      switch maths.operation {
      case .ceil: "(ceil(\(call.operand)) + 0e0)"
      case .sqrt: call.aboveZero("sqrt(\(call.operand))", atZero: 0)
      case .exp: "exp(\(call.operand))"
      }
    },
    SQLRule(Scalar.Logarithm.self) { logarithm, call in
      switch logarithm.base {
      case nil: call.logarithm("ln")
      case 10: call.logarithm("log10")
      case 2: call.logarithm("log2")
      case let base?: "(\(call.logarithm("ln")) / \(call.dialect.float(log(base))))"
      }
    },
    SQLRule(Scalar.RoundFloat.self) { round, call in try call.rounded(round) },
    SQLRule(Scalar.WithoutNoise.self) { _, call in try call.withoutNoise(call.operand) },
    SQLRule(Scalar.RoundExact.self) { round, call in
      let digits = max(round.digits, -ExactDecimal.maximumDigits - 1)
      return call.typed("round(\(call.wide(0)), \(digits))")
    },
  ]
}

extension SQLCall {
  /// `+ - * // %` on integers, decimals, and the counts that hold times.
  fileprivate func exact(_ symbol: BinaryOperator) throws -> SQL {
    let left = try dialect.number(of: wide(0), operandType)
    let right = try dialect.number(of: wide(1), formula.operands[1].type)
    guard symbol == .remainder || symbol == .floorDivide else {
      return typed("\(left) \(SQL(verbatim: symbol.rawValue)) \(right)")
    }
    // The engines round towards zero, and may fail on the lowest integer % -1.
    let divisor: SQL = "NULLIF(\(right), 0)"
    let isDecimal = operandType.name == "decimal"
    let rest: SQL =
      isDecimal
      ? "(\(left) % \(divisor))" : "(\(left) % CASE \(right) WHEN -1 THEN 1 ELSE \(divisor) END)"
    let roundsDown: SQL = "sign(\(rest)) * sign(\(right)) < 0"
    if symbol == .remainder {
      return typed("\(rest) + CASE WHEN \(roundsDown) THEN \(right) ELSE 0 END")
    }
    let quotient =
      try isDecimal
      ? dialect.quotient(decimals: left, divisor, remainder: rest) : dialect.quotient(left, divisor)
    return typed("\(quotient) - CASE WHEN \(roundsDown) THEN 1 ELSE 0 END")
  }

  fileprivate func floating(_ symbol: BinaryOperator) -> SQL {
    let (left, right) = (operands[0], operands[1])
    let quotient: SQL = "(\(left) / CASE WHEN \(right) <> 0 THEN \(right) END)"
    switch symbol {
    case .power: return "power(\(left), \(right))"
    case .divide: return quotient
    case .floorDivide: return "floor(\(quotient))"
    case .remainder: return "(\(left) - floor(\(quotient)) * \(right))"
    default: return "(\(left) \(SQL(verbatim: symbol.rawValue)) \(right))"
    }
  }

  fileprivate func withoutNoise(_ value: SQL) throws -> SQL {
    let isShort: SQL = "abs(\(value)) < \(dialect.float(.sixteenDigits))"
    return "CASE WHEN \(isShort) THEN \(try dialect.fifteenDigits(of: value)) ELSE \(value) END"
  }

  /// The steps of `Scalar.RoundFloat`.
  fileprivate func rounded(_ round: Scalar.RoundFloat) throws -> SQL {
    typealias Round = Scalar.RoundFloat
    let factor = dialect.float(round.factor)
    let (scale, unscale): (SQL, SQL) = round.digits >= 0 ? ("*", "/") : ("/", "*")
    func scaled(_ number: SQL) -> SQL { "(\(number) \(scale) \(factor))" }
    func whole(_ units: SQL) throws -> SQL { "\(try dialect.rounded(units)) \(unscale) \(factor)" }

    // The careful way names the operand, so that it is not repeated.
    let value: SQL = "unrounded"
    let snapped = try dialect.fifteenDigits(of: value)
    let nudged = try whole("(\(scaled(snapped)) * \(dialect.float(Round.nudge)))")
    let large = try round.digits > 0 ? value : whole(scaled(value))
    let careful: SQL = """
      CASE WHEN abs(\(scaled(value))) < \(dialect.float(Round.fifteenDigits)) THEN \(nudged) \
      WHEN abs(\(value)) < \(dialect.float(.sixteenDigits)) THEN \(snapped) ELSE \(large) END
      """
    // Only rounding to tens or more can pass the largest float.
    let finite: SQL =
      try round.digits >= 0
      ? careful : "CASE WHEN \(dialect.isFinite(careful)) THEN \(careful) ELSE \(value) END"
    let slow = try dialect.element(
      of: dialect.mapping("ARRAY[\(operand)]", value, to: finite), at: "1")

    let units = scaled(operand)
    let fromHalf: SQL = "abs(abs(\(dialect.fraction(of: units))) - \(dialect.float(0.5)))"
    let isClear: SQL = "abs(\(units)) * \(dialect.float(Round.noise)) - \(fromHalf) < 0"
    let isSafe: SQL =
      round.digits >= 0 ? isClear : "\(isClear) AND abs(\(operand)) < \(dialect.float(1e307))"
    return "(CASE WHEN \(isSafe) THEN \(try whole(units)) ELSE \(slow) END + 0e0)"
  }

  /// `result`, which an engine may refuse to compute below zero, and perhaps at zero.
  func aboveZero(_ result: SQL, atZero: Double) -> SQL {
    """
    CASE WHEN \(operand) < 0 THEN \(dialect.float(.nan)) \
    WHEN \(operand) = 0 THEN \(dialect.float(atZero)) ELSE \(result) END
    """
  }

  fileprivate func logarithm(_ function: SQL) -> SQL {
    aboveZero("\(function)(\(operand))", atZero: -.infinity)
  }
}
