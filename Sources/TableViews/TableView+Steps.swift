import TableCore

/// Where `move` puts columns.
package enum ColumnPlace: Sendable {
  case first, last
  case before(String)
  case after(String)

  /// The order of `names` once `moved` are put here.
  func reordering(_ names: [String], moving moved: [String]) throws -> [String] {
    let isMoved = Set(moved).contains
    var order = names.filter { !isMoved($0) }
    func position(of anchor: String) throws -> Int {
      guard let index = order.firstIndex(of: anchor) else {
        throw TableError("`\(anchor)` can't be moved next to itself")
      }
      return index
    }
    let index =
      switch self {
      case .first: 0
      case .last: order.count
      case .before(let anchor): try position(of: anchor)
      case .after(let anchor): try position(of: anchor) + 1
      }
    order.insert(contentsOf: moved.uniqued { $0 }, at: index)
    return order
  }
}

/// The changes that concern more than one part of a view. Each says only what one part must be told
/// of another, and leaves the view as it was if it fails.
extension TableView {
  // MARK: Fewer or reordered rows

  /// Keeps the rows where `test` is true. In a tree, their ancestors stay as context.
  package mutating func filter(_ test: Formula) throws {
    try cut(to: rows.data.filtering(test))
  }

  /// Runs a step that gives fewer or reordered rows, with the same columns.
  package mutating func keepRows(after step: Step) throws {
    try cut(to: SortedRows(relation.applying(step)))
  }

  private mutating func cut(to kept: SortedRows) throws {
    let tree = try arrangement.treeShape()
    let fixedRows = try presentation.fixedRows.map { try $0.following(kept.unsorted) }
    try rows.keep(kept, withAncestorsIn: tree)
    presentation.fixedRows = fixedRows
  }

  /// Keeps the rows whose visible, formatted text contains `text`, ignoring case and accents.
  package mutating func search(for text: String, title: String?) throws {
    if let test = try SearchTest(for: text, in: self)?.formula() {
      try filter(test)
    }
    rows.search = Search(text: text, title: title ?? rows.search?.title)
  }

  /// Sorts stably, so earlier keys stay on as tie-breaks. Keys may read names that only `total`
  /// defines, and a column with `sortBy` is sorted by that instead.
  package mutating func sort(by keys: [SortKey]) throws {
    let acrossNames = Set(outline.across.groupKeys.map(\.name))
    let sorts = keys.map { key in
      var sort = presentation.sorting(by: key)
      let names = key.formula.columnNames
      sort.ordersColumns = !names.isEmpty && names.isSubset(of: acrossNames)
      return sort
    }
    try rows.sort(by: sorts)
  }

  /// Moves data rows, counted from 0 in display order, in front of the row at `destination`.
  package mutating func moveRows(_ moved: [Range<Int>], before destination: Int) throws {
    try rows.requireRandomAccess(for: "move rows")
    let displayed = try arrangement.rowsInDisplayOrder()
    try rows.move(moved, of: displayed, before: destination)
  }

  package mutating func select(_ choice: RowChoice, adding: Bool, mode: SelectionMode?) throws {
    var view = self
    try view.rows.select(choice, adding: adding, mode: mode, displayedAs: arrangement)
    if view.rows.selectionMode == .single, case let count = try view.selectedCount(), count > 1 {
      throw TableError(
        "this selects \(Wording.count(count, "row")), and `mode: single` allows one",
        hint: "select one row, or add `mode: multiple`")
    }
    self = view
  }

  // MARK: Other columns

  /// Adds these columns at the end, or replaces those of the same name where they stand.
  ///
  /// `keepingTotals` says that the new values mean what the old did, so a pivot's totals stand.
  package mutating func derive(_ columns: [NamedFormula], keepingTotals: Bool = false) throws {
    let fixedRows = presentation.fixedRows
    if columns.count == 1, let column = columns.first, rows.canSetInPlace(column.name),
      !outline.mentions(column.name), !presentation.reads(column.name)
    {
      try rows.setInPlace(column)
      presentation.followNewValues(of: columns)
    } else {
      try project(schema.deriving(columns))
    }
    if keepingTotals {
      presentation.fixedRows = fixedRows
    } else {
      let totalled = Set(fixedRows.first(where: \.isPivotTotal)?.values.map(\.key) ?? [])
      let replaced = columns.filter { $0.formula.columnName != $0.name }.map(\.name)
      lostTotals += replaced.filter(totalled.contains)
    }
  }

  /// Call it when a step ends, so that one note names all of its columns.
  package mutating func noteLostTotals() {
    if lostTotals.isEmpty { return }
    Job.note(
      "the Total row no longer covers \(Wording.names(lostTotals)), whose values have changed; "
        + "change them before `pivot`, or add up the new ones with `total`")
    lostTotals = []
  }

  /// Gives the rows exactly these of the users' columns. They keep their identity.
  package mutating func project(_ listed: [NamedFormula], renames: [String: String] = [:]) throws {
    var projection = Projection(listed, of: relation.schema, renames: renames)
    try outline.checkNeededColumns(survive: projection)
    try rows.checkKey(survives: projection)
    projection.carryAlong(columnsReadBy: presentation.formulas + outline.tests)

    let unchanged = projection.unchangedNames.union(totalOnlyNames)
    var view = self
    try view.rows.apply(projection, leaving: unchanged)
    let change = ColumnChange(projection, giving: view.relation.schema)
    view.rows.follow(change)
    view.outline.follow(change)
    view.presentation.followNewValues(of: projection.computedColumns)
    view.presentation.follow(change, keepingColumnsOf: view.viewSchema)
    change.noteMisfits(among: view.presentation.formulas + view.outline.tests)

    // New values must still make a key, and a tree.
    if let key = rows.key, !unchanged.contains(key) {
      try view.rows.setKey(view.rows.key)
    }
    if let tree = outline.down.tree, !tree.columnNames.isSubset(of: unchanged) {
      _ = try view.arrangement.nesting()
    }
    self = view
  }

  package mutating func moveColumns(_ names: [String], to place: ColumnPlace) throws {
    let order = try place.reordering(viewSchema.names, moving: names)
    let data = schema
    try project(order.compactMap { data[$0].map(NamedFormula.init) })
    outline.totals.arrange(in: order)
  }

  // MARK: New rows

  /// Takes new rows. Only the look of the table, and of the columns that survive, is kept.
  /// `origins` says what each new column that is not an old one was computed from.
  package mutating func replaceRows(
    with relation: Relation, origins: [NamedFormula] = [], renames: [String: String] = [:],
    adopting other: (view: TableView, renames: [String: String])? = nil
  ) throws {
    let newRows = try DataRows(relation)
    var looks = presentation.withoutColumnLooks
    if let other {
      looks.adoptColumnLooks(
        of: other.view.presentation, renames: other.renames, in: newRows.schema)
    }
    var own = presentation
    own.followNewValues(of: origins)
    looks.adoptColumnLooks(of: own, renames: renames, in: newRows.schema)
    self = TableView(rows: newRows, presentation: looks)
  }

  package mutating func replaceRows(with pivot: PivotTable, showingColumnTotals: Bool) throws {
    var view = self
    view.forgetRepeats()
    try view.replaceRows(with: pivot.grid(), origins: pivot.origins)
    if showingColumnTotals, !pivot.keys.isEmpty {
      let totals = ColumnTotals(of: pivot)
      for key in totals.carriedKeys {
        view.rows.data = try view.rows.data.deriving(key)
      }
      view.presentation.fixedRows.append(try FixedRow(totals, span: pivot.keys.count))
    }
    self = view
  }

  /// Replaces the rows with every line of the hierarchy, open or not, as a plain table.
  package mutating func flatten(onlyInSight: Bool = false) throws {
    let flat =
      try outline.isCrossTab
      ? FlatOutline(crossTab: arrangement, treeFields: treeFields)
      : FlatOutline(arrangement, columns: viewSchema, onlyInSight: onlyInSight)
    presentation.fixedRows = []
    presentation.dropFormatsThatSkip(
      totals: outline.totals.names, keys: outline.allKeys.map(\.name))
    forgetRepeats()
    try replaceRows(with: flat.relation, renames: flat.renames)
  }

  /// The columns that place a row in its tree, and the one that a cross-tab heads it with.
  private var treeFields: [Field] {
    guard let names = outline.down.tree?.columnNames else { return [] }
    let heading = PageColumnMaker(self).columns.first?.name
    return schema.fields.filter { names.contains($0.name) || $0.name == heading }
  }

  // MARK: Hierarchies and totals

  /// Nests rows under a group row for each key. A key with a new name becomes a column.
  package mutating func group(by keys: [NamedFormula]) throws {
    let across = outline.across.groupKeys.map(\.name)
    if let twice = keys.first(where: { across.contains($0.name) }) {
      throw Outline.keyOnBothAxes(twice.name, remedy: "put `across none` before this step")
    }
    var view = self
    view.ungroup()
    view.outline.down.hierarchy = .groups(try view.addColumns(for: keys))
    // Subtotals stay if the same groups are still at the top.
    if outline.groupKeys.first == view.outline.groupKeys.first {
      view.outline.subtotals = outline.subtotals
    }
    self = view
  }

  /// Gives the keys as an axis holds them. One with a new name is then a column.
  mutating func addColumns(for keys: [NamedFormula]) throws -> [NamedFormula] {
    let (existing, looks) = (schema, presentation)
    let added = keys.filter { existing[$0.name] == nil }
    if !added.isEmpty { try derive(added) }
    let levels = keys.map { key in existing[key.name] == nil ? NamedFormula(key.field) : key }
    for key in levels {
      self[column: key.name].formatSkipsKey = !looks.formatFits(key)
    }
    return levels
  }

  package mutating func ungroup() {
    outline.down.removeHierarchy()
    outline.removeSubtotals()
    rows.dropContext()
  }

  /// Nests each row under the row whose `id` is its `parent`.
  /// Gives the values of `parent` that are no row's `id`, one for each row that has one.
  package mutating func nest(id: String, parent: String) throws -> [Value] {
    try plant(.parents(id: id, parent: parent))
    return try arrangement.treeShape()?.orphans ?? []
  }

  /// Nests rows by their paths. A folder that has no row of its own is shown as a group.
  package mutating func nest(byPath column: String, separator: String) throws {
    guard !separator.isEmpty else { throw TableError("a path's separator can't be empty") }
    try plant(.paths(column: column, separator: separator))
  }

  /// Makes a row of each record in the lists of a JSON column, and of the records in those.
  package mutating func nest(children column: String) throws {
    try rows.requireRandomAccess(for: "tree")
    let nested = try NestedRecords(arrangement.rowsInDisplayOrder(), children: column)
    var view = self
    try view.replaceRows(with: Relation(nested.table))
    let parent = Field.internalName("parent")
    try view.rows.attach(nested.parents, named: parent)
    try view.plant(.parents(id: DataRows.place.name, parent: parent))
    self = view
  }

  /// The tree is built at once, so that a cycle is the error of the step that asks for it.
  private mutating func plant(_ tree: Hierarchy) throws {
    try rows.requireRandomAccess(for: "tree")
    var view = self
    view.ungroup()
    view.outline.down.hierarchy = tree
    _ = try view.arrangement.nesting()
    self = view
  }

  /// Opens or closes the rows that pass `test`. Opening a row opens its ancestors.
  package mutating func setOpen(_ opens: Bool, where test: Formula) throws {
    let data = schema
    try outline.setOpen(opens, where: test, data: data)
  }

  /// Adds totals, or replaces those of the same name.
  package mutating func addTotals(_ added: [NamedFormula]) throws {
    var view = self
    if outline.totals.areImplied { view.forgetTotals() }
    try view.outline.totals.add(added)
    try view.outline.checkTotalsFitCrossTab()
    for total in added {
      view[column: total.name].formatSkipsTotal = !view.presentation.formatFits(total)
    }
    view.inheritFormats(of: added)
    self = view
  }

  /// A format that is chosen now is meant for all that the column shows now, but for a count under
  /// values that have a unit.
  package mutating func setFormat(_ format: ColumnFormat, ofColumn name: String) {
    var settings = self[column: name]
    settings.choose(format)
    switch format.kind {
    case .currency, .percent, .bytes:
      settings.formatSkipsTotal = schema[name] != nil && outline.totals[name]?.isCount == true
    default: break
    }
    self[column: name] = settings
  }

  /// An empty one removes it.
  package mutating func setCaption(_ text: String) {
    presentation.caption = text.isEmpty ? nil : text
  }

  /// A cross-tab then counts its rows.
  package mutating func removeTotals() throws {
    forgetTotals()
    try countRowsUnlessTotalled()
  }

  mutating func forgetTotals() {
    let gone = Set(totalOnlyNames)
    rows.forgetSorts(reading: gone)
    presentation.forgetColumns(gone)
    outline.totals = Totals()
  }
}
