import TableCore
import TableViews

/// What a program needs that runs cells on tables of its own.
extension Session {
  /// The host's tables and values, for names that the session lacks. They are fetched when a
  /// statement uses them, and are not kept, so each cell sees them as they are then.
  package struct Lender {
    let tableNames: Set<String>
    let table: (String) throws -> Table
    let value: (String) throws -> Value?

    /// A command or a keyword keeps its meaning, whatever the host calls its tables.
    package init(
      tableNames: [String], table: @escaping (String) throws -> Table,
      value: @escaping (String) throws -> Value?
    ) {
      self.tableNames = Set(
        tableNames.filter { Registry.commands[$0] == nil && Field.spelling($0) == $0 })
      self.table = table
      self.value = value
    }
  }

  /// The lender's tables that nothing in the session hides.
  var lentTableNames: Set<String> {
    lender?.tableNames.filter { name in
      name != "_" && workspace.tables[name] == nil && workspace.values[name] == nil
        && workspace.definitions[name] == nil
    } ?? []
  }

  func lentTable(named name: String) throws -> TableView? {
    guard let lender, lentTableNames.contains(name) else { return nil }
    return try view(of: lender.table(name))
  }

  /// Names a table, which also becomes `_`.
  package func assign(_ table: Table, to name: String) throws {
    let view = try view(of: table)
    workspace.assign(.table(view), to: name)
    workspace.setCurrent(view)
  }

  /// The table that the last statement gave, whether or not it was displayed.
  package var lastTable: TableView? { lastStatement?.table }

  /// A view's rows in memory, as a format for data would get them.
  package static func rows(of view: TableView) throws -> Table {
    var view = view
    try view.flattenTotals()
    let rows = try view.dataRelation().collected().table()
    try view.noteWhatDataLeavesOut()
    return rows
  }
}
