import TableCore

/// What passes down a pipeline: rows, how they nest and add up, and how they look.
///
/// Each part looks after itself, and can be changed directly. A change that concerns several parts
/// is a method of the view, in `TableView+Steps.swift`. Whatever is worked out for display lives in
/// the cache, which follows every change by itself.
package struct TableView: Sendable {
  package var rows: DataRows { didSet { noteChange() } }
  package var outline = Outline() { didSet { noteChange() } }
  package var presentation: Presentation { didSet { noteChange() } }
  private(set) var cache: ViewCache
  private var revision = Revision()
  /// The columns that the running step has taken out of a pivot's Total row.
  var lostTotals: [String] = []

  package init(_ relation: Relation, defaults: ViewDefaults = ViewDefaults()) throws {
    self.init(rows: try DataRows(relation), presentation: Presentation(defaults: defaults))
  }

  init(rows: DataRows, outline: Outline = Outline(), presentation: Presentation) {
    self.rows = rows
    self.outline = outline
    self.presentation = presentation
    cache = ViewCache(for: ViewCache.Inputs(rows, outline, presentation))
  }

  private mutating func noteChange() {
    revision = Revision()
    cache.follow(ViewCache.Inputs(rows, outline, presentation))
  }

  /// Whether one is a copy of the other, and neither has been changed since.
  package func isCopy(of other: TableView) -> Bool { revision == other.revision }

  var arrangement: Arrangement {
    Arrangement(
      rows: rows, outline: outline, rowLimit: presentation.rowLimit,
      periods: outline.allKeys.map(presentation.period), cache: cache)
  }

  // MARK: Columns

  /// The data rows, with Rowan's internal columns.
  package var relation: Relation { rows.relation }

  /// The data's columns as users know them, hidden ones included.
  package var schema: Schema { rows.schema }

  /// The columns that sorting and view settings see, in display order: the data's, and those that
  /// only `total` defines.
  package var viewSchema: Schema { outline.totals.placed(among: schema) }

  /// The names that only `total` defines.
  package var totalOnlyNames: [String] { outline.totals.names(missingFrom: schema) }

  /// What each of those names stands for, but for the count that a cross-tab implies.
  package var totalOnlyFormulas: [String: Formula] {
    let names = outline.totals.areImplied ? [] : totalOnlyNames
    return Dictionary(
      uniqueKeysWithValues: names.compactMap { outline.totals[$0] }.map { ($0.name, $0.formula) })
  }

  package var hiddenNames: [String] { viewSchema.names.filter { self[column: $0].isHidden } }

  package subscript(column name: String) -> ColumnSettings {
    get { presentation[column: name] }
    set { presentation[column: name] = newValue }
  }

  /// The types of what a column shows: its values, its total, or both.
  package func shownTypes(of name: String) -> [DataType] {
    [schema[name]?.type, outline.totals[name]?.type].compactMap { $0 }
  }

  // MARK: Data

  /// The blocks of memory that it keeps alive, with their sizes in bytes.
  package var footprint: [UInt: Int] {
    let held = [relation] + presentation.fixedRows.compactMap(\.source)
    return held.reduce(into: [:]) { blocks, rows in
      blocks.merge(rows.plan.source.footprint) { size, _ in size }
    }
  }

  /// What a data file gets: every data row in display order, with unformatted values.
  package func dataTable() throws -> Table {
    try dataRelation().table()
  }

  /// The same, left in the engine that holds the rows unless a hierarchy orders them.
  package func dataRelation() throws -> Relation {
    let visible = schema.fields.filter { !self[column: $0.name].isHidden }
    let ordered = outline.hasHierarchy ? Relation(try arrangement.rowsInDisplayOrder()) : relation
    return try ordered.applying(.project(visible.map(NamedFormula.init)))
  }

  package func selectedCount() throws -> Int {
    try cache.selectedCount.value(rows.countSelected)
  }

  // MARK: Pages

  /// The view as a reader sees it, with its layout file applied. Later steps and saved data use
  /// the view itself. Keep the result to ask it for several pages.
  package func displayed() throws -> TableView {
    guard let layout = presentation.layoutFile?.pending else { return self }
    var view = self
    view.presentation.layoutFile?.pending = nil
    try layout.apply(to: &view)
    return view
  }

  /// The lines in `window`, which is clamped to the view. After the first page it costs only the
  /// window. In a cross-tab, `columns` is a window too, of the columns beside the row headings.
  package func page(_ window: Range<Int>, columns: Range<Int> = 0..<Int.max) throws -> Page {
    try PageBuilder(displayed()).page(window, across: columns)
  }

  /// What a static display shows: a short table whole, and the start of a long one.
  package func firstPage() throws -> Page {
    let view = try displayed().withoutCounting()
    return try PageBuilder(view).page(0..<view.arrangement.staticLineCount(), across: nil)
      .withoutEmptyColumns()
  }

  /// Every line, for a document that spells out all of their text.
  package func wholePage() throws -> Page {
    let page = try page(0..<Int.max)
    try page.reserveRoomForDocument()
    return page
  }
}
