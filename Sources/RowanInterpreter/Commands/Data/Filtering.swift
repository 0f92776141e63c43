import RowanSyntax
import TableCore
import TableViews

struct Where: StepCommand {
  static let manual = Manual(
    name: "where", syntax: [.expression("test"), .by],
    summary: "Keep the rows for which the test is true.",
    details:
      "A row where the test is null is not kept. `by` says which rows an aggregate or a window in the test runs over.",
    example: "orders | where price > mean(price) by region")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let before = table.relation
    try table.filter(arguments["test"].test(in: arguments.rowScope(of: table)))
    guard before.offers(.randomAccess) else { return }
    // If `==` leaves any rows, its text is there.
    let test = arguments["test"].expression
    if case .binary("==", _, _) = test.kind, try table.relation.rowCount() > 0 { return }
    try test.noteNearMisses(among: before)
  }
}

struct DeleteWhere: StepCommand {
  static let manual = Manual(
    name: "delete", syntax: ["where", .expression("test"), .by],
    summary: "Remove exactly the rows that `where` would keep.",
    example: "orders | delete where returned")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.filter(.not(arguments["test"].test(in: arguments.rowScope(of: table)).isTrue))
  }
}

struct DeleteSelected: StepCommand {
  static let manual = Manual(
    name: "delete", syntax: ["selected"],
    summary: "Remove the selected rows.",
    example: "people | select rows 1, 2 | delete selected")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let before = try table.relation.rowCount()
    try table.filter(.not(table.rows.isSelected))
    if try table.relation.rowCount() == before {
      Job.note("no rows are selected, so none were deleted; `select where` selects some")
    }
  }
}
