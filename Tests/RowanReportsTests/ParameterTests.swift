import TableCore
import Testing

@testable import RowanReports

@Suite struct ParameterTests {
  private func read(_ text: String, like standard: Value) throws -> Value {
    try Parameter(name: "p", text: text).value(like: standard)
  }

  @Test func itTakesTheTypeOfItsDefault() throws {
    #expect(try read("007", like: .text("")) == .text("007"))
    #expect(try read("007", like: .integer(1)) == .integer(7))
    #expect(try read("TRUE", like: .boolean(false)) == .boolean(true))
    #expect(try read("[1]", like: .list([])) == .list([.integer(1)]))
  }

  @Test func withoutATypeItIsTextUnlessNothingIsLost() throws {
    #expect(try read("7", like: .null) == .integer(7))
    #expect(try read("007", like: .null) == .text("007"))
  }

  @Test(arguments: ["1.5", "1 | save \"x.csv\"", ""])
  func whatIsNotOfThatTypeIsRefused(text: String) {
    #expect(throws: Refusal.self) { try read(text, like: .integer(1)) }
  }
}
