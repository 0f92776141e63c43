import Foundation

/// `+ - * / // % ^` on numbers.
enum Arithmetic {
  static func formula(_ symbol: BinaryOperator, _ left: Formula, _ right: Formula, probe: Probe?)
    throws -> Formula
  {
    if let temporal = try TemporalArithmetic.formula(symbol, left, right, probe: probe) {
      return temporal
    }
    guard let type = left.type.common(with: right.type), type.isNumber || type == .null else {
      throw mismatch(symbol, left, right)
    }
    if type == .null { return .null(.null) }
    if symbol == .power, left.type == .integer, let exponent = right.literal?.integer, exponent >= 0
    {
      return integerPower(left, exponent)
    }
    if type == .float || symbol == .divide || symbol == .power {
      return try floating(symbol, left.converted(to: .float), right.converted(to: .float))
    }
    if symbol == .multiply, type != .integer, let leftScale = left.type.exactScale,
      let rightScale = right.type.exactScale
    {
      guard leftScale + rightScale <= ExactDecimal.maximumDigits else {
        throw tooManyDigits("this product, with \(leftScale + rightScale) decimals,", row: nil)
      }
      return exact(symbol, left, right, type: .decimal(scale: leftScale + rightScale))
    }
    let result = symbol == .floorDivide && type != .integer ? .decimal(scale: 0) : type
    return try exact(symbol, left.converted(to: type), right.converted(to: type), type: result)
  }

  /// Works on the stored units, whose scales the caller has aligned.
  static func exact(_ symbol: BinaryOperator, _ left: Formula, _ right: Formula, type: DataType)
    -> Formula
  {
    .strict(symbol.rawValue, [left, right], type: type) { operands in
      let describe = { (row: Int) in
        "\(operands.quoted(0, row)) \(symbol.rawValue) \(operands.quoted(1, row))"
      }
      if !operands[0].isWide, !operands[1].isWide {
        do {
          return try run(symbol, operands, operands.integers(0), operands.integers(1), type: type) {
            _ in true
          }
        } catch let overflow as Overflow {
          guard case .decimal = type else {
            throw overflowError(describe(overflow.row), type: type, row: overflow.row)
          }
        }
      }
      do {
        return try run(
          symbol, operands, operands.units(0), operands.units(1), type: type,
          fits: ExactDecimal.fits)
      } catch let overflow as Overflow {
        throw tooManyDigits(describe(overflow.row), row: overflow.row)
      }
    }
    .inSQL { $0.exact(symbol) }
  }

  @inline(__always)
  private static func run<Units: FixedWidthInteger & SignedInteger & Stored>(
    _ symbol: BinaryOperator, _ operands: Operands, _ a: Broadcast<Units>, _ b: Broadcast<Units>,
    type: DataType, fits: (Units) -> Bool
  ) throws -> Column {
    @inline(__always) func checked(_ result: (partialValue: Units, overflow: Bool), _ row: Int)
      throws -> Units
    {
      if result.overflow || !fits(result.partialValue) { throw Overflow(row: row) }
      return result.partialValue
    }
    switch symbol {
    case .add:
      return try operands.map(to: type) { try checked(a[$0].addingReportingOverflow(b[$0]), $0) }
    case .subtract:
      return try operands.map(to: type) {
        try checked(a[$0].subtractingReportingOverflow(b[$0]), $0)
      }
    case .multiply:
      return try operands.map(to: type) {
        try checked(a[$0].multipliedReportingOverflow(by: b[$0]), $0)
      }
    default:
      let wantsRemainder = symbol == .remainder
      return try operands.mapOrNull(to: type) { row -> Units? in
        let (dividend, divisor) = (a[row], b[row])
        if divisor == 0 { return nil }
        let remainder = divisor == -1 ? 0 : dividend % divisor
        let roundsDown = remainder != 0 && (remainder < 0) != (divisor < 0)
        if wantsRemainder { return roundsDown ? remainder + divisor : remainder }
        return try checked(dividend.dividedReportingOverflow(by: divisor), row)
          - (roundsDown ? 1 : 0)
      }
    }
  }

  private static func floating(_ symbol: BinaryOperator, _ left: Formula, _ right: Formula)
    -> Formula
  {
    .strict(symbol.rawValue, [left, right], type: .float) { operands in
      let (a, b) = (operands.floats(0), operands.floats(1))
      switch symbol {
      case .add: return try operands.map(to: .float) { a[$0] + b[$0] }
      case .subtract: return try operands.map(to: .float) { a[$0] - b[$0] }
      case .multiply: return try operands.map(to: .float) { a[$0] * b[$0] }
      case .power: return try operands.map(to: .float) { pow(a[$0], b[$0]) }
      case .divide: return try operands.mapOrNull(to: .float) { b[$0] == 0 ? nil : a[$0] / b[$0] }
      case .floorDivide:
        return try operands.mapOrNull(to: .float) { b[$0] == 0 ? nil : floor(a[$0] / b[$0]) }
      default:
        return try operands.mapOrNull(to: .float) {
          b[$0] == 0 ? nil : a[$0] - floor(a[$0] / b[$0]) * b[$0]
        }
      }
    }
    .inSQL { $0.floating(symbol) }
  }

  private static func integerPower(_ base: Formula, _ exponent: Int) -> Formula {
    // Past 64, only the parity of the exponent matters: the base is 0 or ±1, or the result overflows.
    let factors = min(exponent, 64 + exponent % 2)
    return .strict("^", [base, .literal(.integer(Int64(exponent)))], type: .integer) { operands in
      let bases = operands.integers(0)
      return try operands.map(to: .integer) { row in
        try (0..<factors).reduce(Int64(1)) { product, _ in
          let next = product.multipliedReportingOverflow(by: bases[row])
          guard !next.overflow else {
            throw TableError(
              "\(bases[row]) ^ \(exponent) is too large for an integer",
              hint: "for an approximate result, write `float(\(base.spelling)) ^ \(exponent)`",
              row: row)
          }
          return next.partialValue
        }
      }
    }
    .inSQL {
      "(\(["(\($0[0]) * 0 + 1)"] + repeatElement($0[0], count: factors), separator: " * "))"
    }
  }

  private struct Overflow: Error { var row = 0 }

  /// For the fast path inside `unlessOverflowing`.
  @inline(__always)
  static func exact(_ result: (partialValue: Int64, overflow: Bool)) throws -> Int64 {
    if result.overflow { throw Overflow() }
    return result.partialValue
  }

  static func unlessOverflowing(_ attempt: () throws -> Column) throws -> Column? {
    do { return try attempt() } catch is Overflow { return nil }
  }

  static func overflowError(_ what: String, type: DataType, row: Int?) -> TableError {
    TableError(
      "\(what) is too large for \(type.phrase)",
      hint: type == .integer ? "convert with `decimal(…)` first, which holds 38 digits" : nil,
      row: row)
  }

  static func tooManyDigits(_ what: String, row: Int?) -> TableError {
    TableError(
      "\(what) needs more than the 38 digits that a decimal holds",
      hint: "`round` the numbers first, or convert with `float(…)` for an approximate result",
      row: row)
  }

  private static func mismatch(_ symbol: BinaryOperator, _ left: Formula, _ right: Formula)
    -> TableError
  {
    let sides = [left, right]
    var hint: String?
    if symbol == .add, sides.allSatisfy({ $0.type == .text }) {
      hint = "join text with `concat(\(left.spelling), \(right.spelling))`"
    } else if sides.contains(where: { $0.type.isOnCalendar }),
      let number = sides.first(where: { $0.type.isNumber })
    {
      hint = "give the number a unit, as in `days(\(number.spelling))`"
    } else if let text = sides.first(where: { $0.type == .text }) {
      let conversion = sides.contains { $0.type.isOnCalendar } ? "date" : "decimal"
      hint = "convert the text first: `\(conversion)(\(text.spelling))`"
    } else if let boolean = sides.first(where: { $0.type == .boolean }) {
      hint = "for 1 and 0, write `integer(\(boolean.spelling))`"
    } else if sides.allSatisfy({ $0.type.isDatetime }), symbol == .subtract {
      hint = Formula.mixingHint(left, right)
    }
    return TableError(
      "`\(symbol.rawValue)` doesn't work on \(left.type.phrase) and \(right.type.phrase)",
      hint: hint)
  }
}

extension Formula {
  package func negated() throws -> Formula {
    guard type.isNumber || type == .null || type.name == "duration" else {
      throw TableError(
        "`-` needs a number, but \(subject) is \(type.phrase)",
        hint: "to sort from the largest, write `sort \(spelling) desc`")
    }
    return try .binary(.multiply, .literal(.integer(-1)), self)
  }
}
