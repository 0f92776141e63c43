import RowanSyntax
import TableCore
import TableViews

/// Turns what was typed into a checked formula, and points each error at its cause.
struct Binder {
  let context: StatementContext
  var source: SourceText
  var scope: Scope
  /// Whether it is binding the body of one of the user's functions.
  var isInsideFunction = false
  /// An error that computing gave, while `tracingCalls` looks for the part that gives it.
  var soughtFailure: Diagnostic?

  /// For a part that must be a fixed value, whatever rows the rest is computed on.
  var constants: Binder { Binder(context: context, source: source, scope: .constant) }

  func formula(_ expression: ExpressionSyntax) throws -> Formula {
    try partitioned(bind(expression), at: expression.span)
  }

  /// Has the formula's aggregates and windows run within the scope's groups.
  func partitioned(_ formula: Formula, at span: Span) throws -> Formula {
    guard formula.spansRows, case .rows(let partition) = scope.level else { return formula }
    if partition == nil, let keys = scope.table?.outline.allKeys, !keys.isEmpty {
      let names = keys.map { Field.spelling($0.name) }.joined(separator: ", ")
      throw Diagnostic(
        "the table is grouped, so say which rows this is computed over", at: span,
        hint: "add `by \(names)` for each group, or `by none` for the whole table")
    }
    return formula.partitioned(by: partition ?? [])
  }

  func value(of expression: ExpressionSyntax) throws -> Value {
    let formula = try bind(expression)
    return try locating(expression.span) { try formula.constantValue() }
  }

  func bind(_ expression: ExpressionSyntax) throws -> Formula {
    try Job.checkCancellation()
    // A `define` can hold a deep expression with another `define` at the bottom of it.
    context.state.bindingDepth += 1
    defer { context.state.bindingDepth -= 1 }
    guard context.state.bindingDepth <= 5_000 else {
      throw Diagnostic("this is nested too deeply", at: expression.span)
    }
    let formula = try unmeasured(expression)
    // An earlier aggregate's name stands for its whole formula, so each can double the last.
    var budget = 1_000_000
    guard formula.fits(depth: 10_000, budget: &budget) else {
      throw Diagnostic(
        "this formula is too large", at: expression.span, hint: "split it into several steps")
    }
    if var failure = soughtFailure, reproduces(failure, with: formula) {
      failure.span = expression.span
      failure.source = nil
      throw failure
    }
    return formula
  }

  private func unmeasured(_ expression: ExpressionSyntax) throws -> Formula {
    let span = expression.span
    switch expression.kind {
    case .name(let name, _): return try reference(to: name, at: span)
    case .variable(let name):
      return .literal(try context.names.value(named: name, at: span, among: scope.schema))
    case .number(let digits): return .literal(try Self.number(digits, at: span))
    case .text(let text): return .literal(.text(text))
    case .boolean(let boolean): return .literal(.boolean(boolean))
    case .null: return .literal(.null)
    case .interpolation(let parts): return try interpolation(parts, at: span)
    case .list(let elements): return try collection(elements.map(bind), at: span)
    case .record(let entries):
      return try collection(
        entries.map { try bind($0.value) }, keys: entries.map(\.label.text), at: span)
    case .range(let low, let high): return try spelledOutRange(low, high, at: span)
    case .not(let test): return try combine([test], at: span) { try .not($0[0]) }
    case .negation(let number): return try combine([number], at: span) { try $0[0].negated() }
    case .binary(let symbol, let left, let right): return try binary(symbol, left, right, at: span)
    case .index(let list, let index):
      return try combine([list, index], at: span) {
        try $0[0].indexed(by: $0[1], probe: scope.probe)
      }
    case .call(let call): return try bind(call, at: span)
    case .pipeline(let pipeline):
      guard case .value(let value) = try context.run(pipeline) else {
        throw Diagnostic(
          "this is a table, where a value is needed", at: span, hint: "end it with `| value`")
      }
      return .literal(value)
    }
  }

  func combine(
    _ operands: [ExpressionSyntax], at span: Span, _ build: ([Formula]) throws -> Formula
  ) throws -> Formula {
    let formulas = try operands.map(bind)
    return try locating(span, operands: operands.map(\.span)) { try build(formulas) }
  }

  private static func number(_ digits: String, at span: Span) throws -> Value {
    guard let value = Value(numeral: digits),
      value.type != .float || digits.lowercased().contains("e")
    else {
      throw Diagnostic(
        "this number has more than 38 digits", at: span,
        hint: "add `e0` for an approximate number, or put it in quotes to keep it as text")
    }
    return value
  }

  private func binary(
    _ symbol: String, _ left: ExpressionSyntax, _ right: ExpressionSyntax, at span: Span
  ) throws -> Formula {
    if ["==", "!=", "<", "<=", ">", ">=", "in"].contains(symbol), left.isLiteral, right.isLiteral,
      let quoted = [left, right].first(where: {
        $0.textLiteral.flatMap(scope.schema.resolve) != nil
      })
        ?? [left, right].first(where: { $0.textLiteral != nil })
    {
      throw Self.quotedColumn(quoted, problem: "so this compares two fixed values")
    }
    if symbol == "-", span.count == 10, source[span].wholeMatch(of: /\d{4}-\d\d-\d\d/) != nil {
      throw Diagnostic(
        "without quotes, this date is a subtraction", at: span, hint: "write \"\(source[span])\"")
    }
    noteColumnsReadAsNumbers([left, right])
    guard let operation = BinaryOperator(rawValue: symbol) else {
      return try membership(left, in: right, at: span)
    }
    if operation == .equal || operation == .notEqual, let word = right.bareWord, isUnknown(word),
      try bind(left).type == .text, Wording.nearest(to: word, among: scope.schema.names) == nil
    {
      throw Diagnostic(
        "no column named `\(word)`", at: right.span, hint: "text goes in quotes: \"\(word)\"",
        kind: .unknownColumn)
    }
    return try combine([left, right], at: span) {
      try .binary(operation, $0[0], $0[1], probe: scope.probe)
    }
  }

  static func quotedColumn(_ literal: ExpressionSyntax, problem: String) -> Diagnostic {
    let text = literal.textLiteral ?? ""
    return Diagnostic(
      "\(Value.text(text).quoted) is text, not a column, \(problem)", at: literal.span,
      hint: "a column's name goes in backticks: `` `\(text)` ``")
  }

  /// A null makes the whole text null in a column, and reads "null" in a single text.
  private func interpolation(_ parts: [ExpressionSyntax.Part], at span: Span) throws -> Formula {
    let pieces = try parts.map { part -> Formula in
      let value = try bind(part.value)
      guard let format = part.format else { return value }
      guard let name = format.call?.name.text ?? format.bareWord else {
        throw Diagnostic(
          "`as` needs a format", at: format.span, hint: "such as `number(2)` or `percent(1)`")
      }
      let arguments = try format.call?.arguments.map(bind) ?? []
      for option in format.call?.options ?? [] where option.label.text != "locale" {
        Job.note("`\(option.label.text):` changes nothing here, as a format takes only `locale:`")
      }
      let locale = try format.call?.options.first { $0.label.text == "locale" }.flatMap {
        try self.value(of: $0.value).text
      }
      return try locating(format.span) {
        try ColumnFormat(named: name, arguments: arguments).text(
          of: value, locale: locale ?? context.session.defaults.locale)
      }
    }
    return try locating(span) {
      guard pieces.allSatisfy(\.isConstant) else { return try .concatenation(pieces) }
      let texts = try pieces.map { try $0.constantValue().plainText }
      try Memory.reserve(texts.reduce(0) { $0 + $1.utf8.count }, each: 4)
      return .literal(.text(texts.joined()))
    }
  }
}

extension ExpressionSyntax {
  /// Whether it was typed here as a fixed value.
  var isLiteral: Bool {
    switch kind {
    case _ where isArgument: false
    case .text, .number, .boolean, .null: true
    case .list(let elements): elements.allSatisfy(\.isLiteral)
    case .range(let low, let high): low.isLiteral && high.isLiteral
    default: false
    }
  }
}

extension Formula {
  fileprivate func fits(depth: Int, budget: inout Int) -> Bool {
    budget -= 1
    return budget > 0 && depth > 0
      && operands.allSatisfy { $0.fits(depth: depth - 1, budget: &budget) }
  }
}
