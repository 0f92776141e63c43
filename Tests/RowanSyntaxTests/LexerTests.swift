import Testing

@testable import RowanSyntax

@Suite struct LexerTests {
  private func kinds(_ code: String) -> [Token.Kind] {
    Lexer.tokens(of: SourceText(code)).significant().dropLast().map(\.kind)
  }

  @Test func eachKindOfTokenIsToldApart() {
    #expect(
      kinds(#"where `unit price` >= $least * 1_000.5 or name == "a\tb" # why"#) == [
        .word("where"), .quotedName("unit price"), .symbol(">="), .variable("least"), .symbol("*"),
        .number("1000.5"), .word("or"), .word("name"), .symbol("=="), .text("a\tb"),
      ])
  }

  @Test func aRangeIsNotADecimal() {
    #expect(kinds("1..2") == [.number("1"), .symbol(".."), .number("2")])
  }

  @Test(arguments: ["a |\nb", "a\n| b", "a and\nb", "(a\nb)", "a # note\n\n| b"])
  func aStatementGoesOnOverALineEnd(code: String) {
    #expect(!kinds(code).contains(.newline))
  }

  @Test func otherwiseALineEndsAStatementOnce() {
    #expect(kinds("\na\n\n\nb") == [.word("a"), .newline, .word("b")])
  }

  /// Highlighting and completion lex whatever has been typed so far.
  @Test func everyPrefixHasTokensInOrderUpToItsEnd() {
    let code = #"t = table """é,😀""" | derive `a b` = f"{x as number(2)}\u00e9" + r"\d" ?? 1e3"#
    for length in 0...code.unicodeScalars.count {
      let source = SourceText(String(code.unicodeScalars.prefix(length)))
      let spans = Lexer.tokens(of: source).map(\.span)
      #expect(zip(spans, spans.dropFirst()).allSatisfy { $0.upperBound <= $1.lowerBound })
      #expect(spans.last?.upperBound == length)
    }
  }
}
