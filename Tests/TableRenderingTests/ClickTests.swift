import Testing

@testable import TableRendering

@Suite struct ClickTests {
  /// A click without one would be left out of the commands.
  @Test(arguments: [false, true])
  func everyClickHasOneStage(isSearching: Bool) {
    let staged = Click.stages(isSearching: isSearching).joined().map(\.rawValue)
    #expect(staged.sorted() == Click.allCases.map(\.rawValue).sorted())
  }
}
