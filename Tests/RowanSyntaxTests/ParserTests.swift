import Testing

@testable import RowanSyntax

/// The parser with a grammar of two made-up commands, so that nothing here depends on Rowan's own.
@Suite struct ParserTests {
  private let grammar = Grammar(
    commands: [
      "keep": [Grammar.Form([.expression("test")], options: ["most"], isSource: false)],
      "rank": [Grammar.Form([.sortKeys("key")], options: [], isSource: false)],
    ], nearest: { _, _ in nil })

  private func step(_ code: String) throws -> StepSyntax {
    let statements = try Parser.statements(in: SourceText(code), grammar: grammar)
    let steps = statements.flatMap { statement -> [StepSyntax] in
      if case .pipeline(let pipeline) = statement.body { pipeline.steps } else { [] }
    }
    return try #require(steps.first)
  }

  private func bracketed(_ expression: ExpressionSyntax) -> String {
    switch expression.kind {
    case .name(let text, _), .number(let text): text
    case .not(let operand): "(not \(bracketed(operand)))"
    case .negation(let operand): "(-\(bracketed(operand)))"
    case .binary(let symbol, let left, let right):
      "(\(bracketed(left)) \(symbol) \(bracketed(right)))"
    default: "?"
    }
  }

  @Test(arguments: [
    ("a + b * c", "(a + (b * c))"),
    ("a - b - c", "((a - b) - c)"),
    ("a ^ b ^ c", "(a ^ (b ^ c))"),
    ("-a ^ b", "(-(a ^ b))"),
    ("a or b and not c == d", "(a or (b and (not (c == d))))"),
    ("a not in b", "(not (a in b))"),
  ])
  func operatorsBindAsInArithmetic(code: String, expected: String) throws {
    let test = try #require(step("keep \(code)").slots["test"]?.first)
    #expect(bracketed(test.value) == expected)
  }

  @Test func aCommandsSlotsAndOptionsComeFromItsGrammar() throws {
    #expect(try step("keep a, most: 3").options.map(\.label.text) == ["most"])
    let keys = try #require(step("rank a desc, b nulls first").slots["key"])
    #expect(keys.map(\.isDescending) == [true, false])
    #expect(keys.map(\.nullsFirst) == [false, true])
  }

  @Test(arguments: [("rank\n  a, b", true), ("rank\n", false), ("rank; a", false)])
  func itemsOnTheNextLineAreToldWhyTheyAreNotRead(code: String, isTold: Bool) {
    let error = #expect(throws: Diagnostic.self) { try step(code) }
    #expect(error?.hint?.contains("a line goes on only") == isTold)
  }

  @Test(arguments: [("keep (a +", true), ("keep a |", true), ("keep a b", false)])
  func anErrorSaysWhetherMoreLinesCouldMendIt(code: String, isIncomplete: Bool) {
    let error = #expect(throws: Diagnostic.self) { try step(code) }
    #expect(error?.isIncomplete == isIncomplete)
  }
}
