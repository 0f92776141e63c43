import RowanInterpreter
import TableCore
import TableRendering
import TableViews

/// What has been done in `browse`. It is kept as choices rather than keystrokes, so that its
/// commands are the few that someone would have typed.
struct ViewChanges {
  /// The most significant first.
  private var sorts: [(column: String, isDescending: Bool)] = []
  private var showsAll = false
  private var hidden: [String] = []
  private var foldAll: String?
  private var folds: [(test: String, opens: Bool)] = []
  /// Nil until the selection is touched.
  private var selection: [Value]?
  var search = ""

  /// Searching comes last, so that clearing the search loses nothing else.
  var commands: [String] {
    func command(_ name: String, _ items: [String]) -> [String] {
      items.isEmpty ? [] : ["\(name) \(items.joined(separator: ", "))"]
    }
    var commands = command(
      "sort", sorts.map { Field.code(for: $0.column) + ($0.isDescending ? " desc" : "") })
    if showsAll { commands.append("show all") }
    commands += command("hide", hidden.map(Field.code))
    if let foldAll { commands.append(foldAll) }
    commands += folds.map { "\($0.opens ? "expand" : "collapse") where \($0.test)" }
    if let selection {
      commands += selection.isEmpty ? ["select none"] : command("select ids", selection.map(\.code))
    }
    return commands + command("search", search.isEmpty ? [] : [Value.text(search).code])
  }

  /// Ascending, then descending, then as the table was.
  mutating func cycleSort(by column: PageColumn) throws {
    guard let name = column.name, column.settings.isSortable else {
      throw TableError("this column can't be sorted")
    }
    let isLeading = column.sort.map { $0.rank ?? 1 == 1 } ?? false
    let isDescending = isLeading && column.sort?.isDescending == true
    let wasChosen = sorts.contains { $0.column == name }
    sorts.removeAll { $0.column == name }
    if !(isDescending && wasChosen) { sorts.insert((name, isLeading && !isDescending), at: 0) }
  }

  mutating func hide(_ column: PageColumn, among count: Int) throws {
    guard let name = column.name, !column.settings.isLocked, count > 1 else {
      throw TableError("this column can't be hidden")
    }
    hidden.append(name)
  }

  mutating func showColumns(of original: TableView) {
    hidden = []
    showsAll = !original.hiddenNames.isEmpty
  }

  mutating func toggleFold(of row: PageRow) throws {
    guard let isOpen = row.isOpen, !row.address.isEmpty else {
      throw TableError("this row has nothing to fold")
    }
    let test = row.address.equalityTest
    folds.removeAll { $0.test == test }
    folds.append((test, !isOpen))
  }

  mutating func foldEverything(open: Bool) {
    (foldAll, folds) = (open ? "expand all" : "collapse all", [])
  }

  mutating func toggleSelection(of row: PageRow, in original: TableView) throws {
    guard case .row(let identity) = row.identity, row.kind == .row else {
      throw TableError("only data rows can be selected")
    }
    var identities = try selection ?? Self.selectedIdentities(in: original)
    if row.isSelected {
      identities.removeAll { $0 == identity }
    } else {
      identities = (original.selectionMode == .single ? [] : identities) + [identity]
    }
    selection = identities.isEmpty && !original.hasSelection ? nil : identities
  }

  mutating func clearSelection(in original: TableView) {
    selection = original.hasSelection ? [] : nil
  }

  private static func selectedIdentities(in table: TableView) throws -> [Value] {
    guard try table.selectedCount() <= 1_000 else {
      throw TableError("too many rows are selected to change them one by one: `n` selects none")
    }
    return try table.selectedIdentities()
  }
}
