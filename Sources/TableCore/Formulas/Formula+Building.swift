package enum BinaryOperator: String, CaseIterable, Sendable {
  case or, and
  case equal = "=="
  case notEqual = "!="
  case less = "<"
  case lessOrEqual = "<="
  case greater = ">"
  case greaterOrEqual = ">="
  case coalesce = "??"
  case add = "+"
  case subtract = "-"
  case multiply = "*"
  case divide = "/"
  case floorDivide = "//"
  case remainder = "%"
  case power = "^"
}

/// Computes a formula over the table that it is being built for. A few result types depend on the
/// values, such as what a JSON field holds.
package typealias Probe = (Formula) throws -> Column

extension Formula {
  package static func column(_ field: Field) -> Formula {
    Formula(.column(field.name), type: field.type, order: field.order)
  }

  package static func literal(_ value: Value) -> Formula {
    Formula(.literal(value), type: value.type)
  }

  package static func null(_ type: DataType) -> Formula { Formula(.literal(.null), type: type) }

  package static let position = Formula(.position, type: .integer)

  /// A number that looks random, and is the same for the same position and seed on every machine.
  package static func shuffledPosition(seed: Int) -> Formula {
    let salt = mix(mix(UInt64(truncatingIfNeeded: seed) ^ 0x5EED))
    return strict("shuffle", [position], type: .integer) { operands in
      let positions = operands.integers(0)
      return try operands.map(to: .integer) {
        Int64(mix(mix(mix(UInt64(positions[$0]) &+ salt))) >> 16)
      }
    }
    .inSQL { try $0.shuffled(salt: salt) }
  }

  package static func binary(
    _ symbol: BinaryOperator, _ left: Formula, _ right: Formula, probe: Probe? = nil
  ) throws -> Formula {
    switch symbol {
    case .and, .or:
      let operands = try [left, right].enumerated().map {
        try $1.asTest(for: "`\(symbol.rawValue)`", argument: $0)
      }
      return Formula(.logic(isAnd: symbol == .and), operands, type: .boolean).folded()
    case .equal, .notEqual, .less, .lessOrEqual, .greater, .greaterOrEqual:
      return try Comparison.formula(symbol, left, right)
    case .coalesce:
      let sides = try unify([left, right], for: "`??`")
      return try choice([(not(sides[0].isNull), sides[0])], otherwise: sides[1])
    default:
      return try Arithmetic.formula(symbol, left, right, probe: probe)
    }
  }

  package static func not(_ test: Formula) throws -> Formula {
    strict("not", [try test.asTest(for: "`not`", argument: 0)], type: .boolean) { operands in
      let values = operands[0].booleans
      return try operands.map(to: .boolean) { !values[$0] }
    }
    .inSQL { "(NOT \($0[0]))" }
  }

  package var isNull: Formula {
    Self.operation("is_null", [self], type: .boolean) { columns in
      Column(booleans: try columns[0].nulls ?? .generate(columns[0].count) { _ in false })
    }
    .inSQL { "(\($0[0]) IS NULL)" }
  }

  /// True where this test is true, and false where it is false or null.
  package var isTrue: Formula {
    Self.operation("is_true", [self], type: .boolean) { Column(booleans: try $0[0].truths()) }
      .inSQL { "(\($0[0]) AND \($0[0]) IS NOT NULL)" }
  }

  /// The result beside the first test that is true.
  package static func choice(_ cases: [(test: Formula, result: Formula)], otherwise: Formula) throws
    -> Formula
  {
    let results = try unify(cases.map(\.result) + [otherwise], for: "a choice")
    let tests = try cases.map { try $0.test.asTest(for: "a choice") }
    let operands = zip(tests, results).flatMap { [$0, $1] } + results.suffix(1)
    return Formula(
      .choice, operands, type: results[0].type, order: results.compactMap(\.order).first
    ).folded()
  }

  /// Calls one of the language's functions.
  package static func call(_ name: String, _ arguments: [Formula], options: [String: Formula] = [:])
    throws -> Formula
  {
    guard let function = Function.named(name) else {
      throw TableError("no function named `\(name)`")
    }
    return try function.call(arguments, options: options)
  }

  /// The same, with aggregates and windows computed within each group of rows that share `keys`.
  package func partitioned(by keys: [Formula]) -> Formula {
    keys.isEmpty || !spansRows
      ? self : Formula(.partitioned, [self] + keys, type: type, order: order)
  }

  /// This formula as a boolean, or an error that says what `user` needs.
  package func asTest(for user: String, argument: Int? = nil) throws -> Formula {
    if type == .boolean || type == .null { return try converted(to: .boolean) }
    let example = type == .text ? "!= \"\"" : type.isNumber ? "> 0" : "!= null"
    throw TableError(
      "\(user) needs a true-or-false test, but \(subject) is \(type.phrase)",
      hint: "compare it, as in `\(columnName.map(Field.spelling) ?? "x") \(example)`",
      argument: argument)
  }

  /// How a message refers to this formula.
  package var subject: String { columnName.map { "`\($0)`" } ?? literal?.quoted ?? "this" }

  /// How an example in a hint spells this formula.
  package var spelling: String {
    guard let literal else { return columnName.map(Field.spelling) ?? "…" }
    return type.isOnCalendar || type == .time
      ? "\(type.name)(\"\(literal.quoted)\")" : literal.quoted
  }

  package var isConstant: Bool {
    switch node {
    case .literal, .call, .choice, .logic: operands.allSatisfy(\.isConstant)
    default: false
    }
  }

  /// The value of a formula that reads no column.
  package func constantValue() throws -> Value {
    try literal ?? Evaluator(Table([], rowCount: 1)).evaluate(self)[0]
  }

  /// A literal, if all operands are. A failure is left for later, as its row may never need it.
  func folded() -> Formula {
    guard operands.allSatisfy({ $0.literal != nil }), let value = try? constantValue() else {
      return self
    }
    return Formula(.literal(value), type: type)
  }

  /// An operation that handles nulls itself.
  package static func operation(
    _ name: String, _ operands: [Formula], type: DataType,
    run: @escaping @Sendable ([Column]) throws -> Column
  ) -> Formula {
    Formula(.call(RowOperation(name, run: run)), operands, type: type).folded()
  }

  /// An operation that gives null wherever an operand is null. If its only varying operand is
  /// text, it runs once for each distinct text.
  static func strict(
    _ name: String, _ operands: [Formula], type: DataType,
    run: @escaping @Sendable (Operands) throws -> Column
  ) -> Formula {
    operation(name, operands, type: type) { columns in
      let varying = columns.indices.filter { columns[$0].count != 1 }
      guard varying.count == 1, let index = varying.first else { return try run(Operands(columns)) }
      return try columns[index].onDistinctTexts { distinct in
        var columns = columns
        columns[index] = distinct
        return try run(Operands(columns))
      }
    }
  }
}

extension Field {
  private static let keywords: Set = [
    "and", "or", "not", "in", "true", "false", "null", "True", "False", "None",
  ]

  /// A column's name as it is typed: in backticks unless it is a plain word.
  package static func spelling(_ name: String) -> String {
    // Unicode's tables are slow to ask, and most names are letters alone.
    let isPlain =
      !name.isEmpty && name.utf8.allSatisfy { ($0 | 32) &- 97 < 26 || $0 == UInt8(ascii: "_") }
      || name.unicodeScalars.split(separator: ".", omittingEmptySubsequences: false)
        .allSatisfy { part in
          part.first.map { $0 == "_" || $0.properties.isXIDStart } == true
            && part.allSatisfy(\.properties.isXIDContinue)
        }
    return isPlain && !keywords.contains(name) ? name : "`\(name.replacing("`", with: "``"))`"
  }
}
