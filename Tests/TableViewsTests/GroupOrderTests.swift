import TableCore
import Testing

@testable import TableViews

@Suite struct GroupOrderTests {
  private let account = Field("account", .text)

  private func ledger() throws -> TableView {
    var view = try TableView(
      Relation(
        Table([
          ("account", Column(texts: ["Sales", "Rent", "Fees", "Rent"])),
          ("code", Column(integers: [20, 40, 30, 10])),
        ])))
    try view.group(by: [NamedFormula(account)])
    try view.outline.down.expand(toDepth: 0)
    return view
  }

  private func headings(of view: TableView) throws -> [String] {
    try view.page(0..<10).rows.map { $0.cells[0].text }
  }

  @Test func groupsStartInTheOrderOfTheirKeys() throws {
    #expect(try headings(of: ledger()) == ["Fees", "Rent", "Sales"])
  }

  @Test(arguments: [(false, ["Rent", "Sales", "Fees"]), (true, ["Fees", "Sales", "Rent"])])
  func aGroupIsSortedByTheLeastOfItsSortBy(isDescending: Bool, expected: [String]) throws {
    var view = try ledger()
    view[column: account.name].sortBy = .column(Field("code", .integer))
    try view.sort(by: [SortKey(.column(account), SortDirection(isDescending: isDescending))])
    #expect(try headings(of: view) == expected)
  }

  @Test func aCopyKeepsItsOwnOrder() throws {
    let original = try ledger()
    let before = try headings(of: original)
    var copy = original
    try copy.sort(by: [SortKey(.column(account), SortDirection(isDescending: true))])
    #expect(try headings(of: copy) == before.reversed())
    #expect(try headings(of: original) == before)
  }
}
