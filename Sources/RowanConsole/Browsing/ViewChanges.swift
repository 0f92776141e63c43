import RowanInterpreter
import TableCore
import TableRendering
import TableViews

/// What has been done in `browse` to one table: the one that it opened, or the rows behind a number.
/// It is kept as choices rather than keystrokes, so that its commands are the few that someone
/// would have typed.
struct ViewChanges {
  typealias Made = (click: Click, arguments: [String])

  enum Axis { case down, across }

  private struct Sort {
    var column: String
    /// In a cross-tab, the headings of the column that is sorted by.
    var address: [Value.Entry]
    var isDescending: Bool

    var key: String {
      isDescending ? Phrase.descending.code(Field.spelling(column)) : Field.spelling(column)
    }
  }

  var filters: [ValueFilter] = []
  /// All the keys of each axis whose keys are no longer the table's own.
  private(set) var keys: [Axis: [FieldItem]] = [:]
  private var ownKeyNames: [Axis: [String]] = [:]
  /// The options of the table's own `across`, which new keys would otherwise reset.
  private var acrossOptions: [String] = []
  private var isOwnCrossTab = false
  private(set) var totals: [FieldItem] = []
  /// The most significant first.
  private var sorts: [Sort] = []
  private var showsAll = false
  private var hidden: [String] = []
  var rowFolds = Folds()
  var headingFolds = Folds()
  /// Nil until the selection is touched.
  private var selection: [Value]?
  private var search = ""

  var commands: [String] {
    var clicks: [Made] = filters.map { (.filter, [$0.test]) }
    clicks += layoutClicks + sortClicks
    if showsAll { clicks.append((.showAll, [])) }
    if !hidden.isEmpty { clicks.append((.hide, [Phrase.list(hidden.map(Field.spelling))])) }
    if !search.isEmpty { clicks.append((.search, [Value.text(search).code])) }
    clicks += rowFolds.clicksDown + headingFolds.clicksAcross
    if let selection {
      clicks.append(selection.isEmpty ? (.selectNone, []) : (.selectIDs, [Phrase.ids(selection)]))
    }
    return Click.commands(for: clicks)
  }

  /// The commands that lead to the rows behind a number. What is open or selected has no part in it.
  func commands(drillingWhere test: String?) -> [String] {
    var kept = self
    kept.rowFolds = Folds()
    kept.headingFolds = Folds()
    kept.selection = nil
    return kept.commands + [test.map { Click.drill.code($0) } ?? Click.drillAll.code()]
  }

  // MARK: Keys and totals

  /// No key may be on both axes, so one that moves must leave its old axis first.
  private var keyClicks: [Made] {
    func click(_ axis: Axis, _ some: Click, _ none: Click, options: [String] = []) -> [Made] {
      guard let items = keys[axis]?.map(\.item) else { return [] }
      return [items.isEmpty ? (none, []) : (some, [Phrase.list(items + options)])]
    }
    func takes(_ axis: Axis, from other: Axis) -> Bool {
      keys[axis]?.contains { ownKeyNames[other]?.contains($0.name) == true } == true
    }
    let down = click(.down, .group, .ungroup)
    let across = click(.across, .across, .noAcross, options: acrossOptions)
    guard takes(.down, from: .across) else { return down + across }
    return takes(.across, from: .down) ? [(.noAcross, [])] + down + across : across + down
  }

  private var layoutClicks: [Made] {
    var clicks = keyClicks
    // A cross-tab names its periods by itself.
    for key in keys[.down] ?? [] where !(keys[.across].map { !$0.isEmpty } ?? isOwnCrossTab) {
      guard let format = key.step?.formatCode, key.name != key.column else { continue }
      clicks.append((.format, [Field.spelling(key.name), format]))
    }
    if !totals.isEmpty { clicks.append((.total, [Phrase.list(totals.map(\.item))])) }
    let shares = totals.filter { $0.shown?.isShare == true }.map { Field.spelling($0.name) }
    if !shares.isEmpty {
      clicks.append((.format, [Phrase.list(shares), FormatChoice.percent.code]))
    }
    return clicks
  }

  /// Gives an axis these keys, in place of the table's `own`.
  mutating func setKeys(_ new: [FieldItem], of axis: Axis, own: [FieldItem], in base: TableView)
    throws
  {
    if let key = new.first(where: { !$0.isWritable }) {
      throw TableError("the key `\(key.name)` is a formula, so change the keys in the code")
    }
    let gone = (keys[axis] ?? []).map(\.name).filter { name in
      base.schema[name] == nil && !new.contains { $0.name == name }
    }
    for name in gone { forget(name) }
    keys[axis] = new.map(\.item) == own.map(\.item) ? nil : new
    ownKeyNames[axis] = own.map(\.name)
    isOwnCrossTab = base.outline.isCrossTab
    acrossOptions = base.outline.crossing.optionsCode
    if axis == .down || rowFolds.holdsPreview { rowFolds = Folds() }
    if axis == .across {
      headingFolds = Folds()
      sorts.removeAll { !$0.address.isEmpty }
    }
  }

  mutating func addTotal(_ total: FieldItem) {
    totals.append(total)
    if rowFolds.holdsPreview { rowFolds = Folds() }
  }

  /// Drops whatever names a column that is no longer made.
  private mutating func forget(_ name: String) {
    totals.removeAll { $0.name == name }
    sorts.removeAll { $0.column == name }
    hidden.removeAll { $0 == name }
  }

  /// Drops the sorts by names that `columns` lack, such as a cross-tab's count of rows.
  mutating func keepSorts(by columns: Schema) {
    let made = Set((totals + keys.values.joined()).map(\.name))
    sorts.removeAll { columns[$0.column] == nil && !made.contains($0.column) }
  }

  // MARK: Sorting, searching and hiding

  /// `at:` holds for a whole command, so each such sort is one, and the most significant runs last.
  private var sortClicks: [Made] {
    if sorts.isEmpty { return [] }
    if sorts.allSatisfy(\.address.isEmpty) { return [(.sort, [Phrase.list(sorts.map(\.key))])] }
    return sorts.reversed().map { sort in
      let place = sort.address.isEmpty ? [] : [Phrase.at.code(sort.address.recordCode)]
      return (.sort, [Phrase.list([sort.key] + place)])
    }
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
    if isDescending && wasChosen { return }
    sorts.insert(
      Sort(column: name, address: column.address, isDescending: isLeading && !isDescending), at: 0)
  }

  /// As in a live table, a hierarchy opens to show what was found.
  mutating func search(for text: String, in table: TableView) {
    if text == search { return }
    search = text
    guard table.outline.hasHierarchy else { return }
    rowFolds = Folds(from: text.isEmpty ? nil : .allOpen)
  }

  /// A total that was added here is taken away instead.
  mutating func hide(_ column: PageColumn, among count: Int) throws {
    if let total = totals.first(where: { $0.name == column.name }) { return forget(total.name) }
    guard let name = column.name, !column.settings.isLocked, count > 1 else {
      throw TableError("this column can't be hidden")
    }
    hidden.append(name)
  }

  mutating func showColumns(of original: TableView) {
    hidden = []
    showsAll = !original.hiddenNames.isEmpty
  }

  // MARK: Folding

  mutating func toggleFold(of row: PageRow, preview: Preview?) throws {
    let start = preview.flatMap { $0.isDefault ? Folds.Start.preview(rows: $0.rows) : nil }
    if row.kind == .more { return rowFolds.openRest(row.address.equalityTest, from: start) }
    guard let isOpen = row.isOpen, !row.address.isEmpty else {
      throw TableError("this row has nothing to fold")
    }
    rowFolds.toggle(row.address.equalityTest, opens: !isOpen, from: start)
  }

  // MARK: Selecting

  mutating func toggleSelection(of row: PageRow, in original: TableView) throws {
    guard case .row(let identity) = row.identity, row.kind == .row else {
      throw TableError("only data rows can be selected")
    }
    var identities = try selection ?? Self.selectedIdentities(in: original)
    if row.isSelected {
      identities.removeAll { $0 == identity }
    } else {
      identities = (original.rows.selectionMode == .single ? [] : identities) + [identity]
    }
    selection = identities.isEmpty && !original.rows.hasSelection ? nil : identities
  }

  mutating func clearSelection(in original: TableView) {
    selection = original.rows.hasSelection ? [] : nil
  }

  private static func selectedIdentities(in table: TableView) throws -> [Value] {
    guard try table.selectedCount() <= 1_000 else {
      throw TableError("too many rows are selected to change them one by one: `n` selects none")
    }
    return try table.rows.selectedIdentities()
  }
}
