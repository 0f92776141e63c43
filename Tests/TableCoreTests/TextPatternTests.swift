import Testing

@testable import TableCore

@Suite struct TextPatternTests {
  private func letters(_ count: Int) -> String { String(repeating: "a", count: count) }

  @Test func `a match that ICU gives up on is an error, not a miss`() throws {
    let pattern = try TextPattern("^(?:(a+)+b|a+!)$")
    #expect(try pattern.firstMatch(in: letters(12) + "!") == letters(12) + "!")
    #expect(throws: TableError.self) { try pattern.firstMatch(in: letters(59) + "!") }
  }

  @Test func `a match that overflows ICU's stack is an error, not a miss`() throws {
    #expect(throws: TableError.self) {
      try TextPattern("^(a|b)*$").firstMatch(in: letters(3_000_000))
    }
  }

  /// These are slow enough for the second look, which must find nothing wrong.
  @Test func `a slow match that ends keeps its answer`() throws {
    let text = "😀" + letters(22) + "😀!"
    #expect(try TextPattern("(a+)+b").firstMatch(in: text) == nil)
    #expect(try TextPattern("(a+)+b|!").firstMatch(in: text) == "!")
    #expect(
      try TextPattern("(a+)+b|😀").replacingMatches(in: text, with: "-") == "-\(letters(22))-!")
  }

  @Test func `empty text is matched`() throws {
    #expect(try TextPattern("^$").firstMatch(in: "") == "")
    #expect(try TextPattern("a").firstMatch(in: "") == nil)
  }
}
