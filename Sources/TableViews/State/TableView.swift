import TableCore

/// A table together with how it is shown: its order, selection, hierarchy, columns and formats.
///
/// Copies share whatever has been worked out for them, until a change makes it stale. So a second
/// page of a view costs only its window, and selecting or hiding lays nothing out again.
package struct TableView: Sendable {
  /// A row's place in its source, from 0: its identity, and the order that `sort none` restores.
  static let place = Field(Field.internalName("place"), .integer)

  var rows: SortedRows { didSet { forgetSummaries() } }
  /// Rows that a filter removed from a tree and that still have descendants in it.
  var context: Relation? { didSet { forgetSummaries() } }
  var hierarchy: Hierarchy? { didSet { forgetSummaries() } }
  var totals: [Total] = [] { didSet { forgetSummaries() } }
  /// The keys that the rows are known to be sorted by, the most significant first.
  var sorting: [Sorting] = [] { didSet { forgetSummaries() } }

  var expansion = Expansion() { didSet { cachedOutline = Memo() } }
  var cutoffs = Cutoffs() { didSet { cachedOutline = Memo() } }
  var selection = Selection() { didSet { cachedSelectedCount = Memo() } }
  var settings: [String: ColumnSettings] = [:]

  /// The column that identifies rows, if not their place in the source.
  package internal(set) var key: String?
  package internal(set) var search: Search?
  package internal(set) var layoutFile: LayoutFile?
  package var highlights: [Highlight] = []
  package var fixedRows: [FixedRow] = []
  package var caption: String?
  package var style: TableStyle
  package var locale: String?
  /// How many rows a static display shows, if not the usual number.
  package var rowLimit: Int? { didSet { cachedOutline = Memo() } }

  /// What `style.kind`, `locale` and `rowLimit` are unless a command has chosen them.
  var defaults: ViewDefaults

  private(set) var cachedNesting = Memo<any Nesting>()
  private(set) var cachedGrandTotal = Memo<Table>()
  private(set) var cachedOutline = Memo<Outline>()
  private(set) var cachedSelectedCount = Memo<Int>()
  private(set) var profiles = ColumnProfiles()

  package init(_ relation: Relation, defaults: ViewDefaults = ViewDefaults()) throws {
    rows = try SortedRows(numbering: relation)
    style = defaults.style
    locale = defaults.locale
    rowLimit = defaults.rows
    self.defaults = defaults
  }

  /// Follows new defaults, in whatever the table's own commands have not chosen.
  package mutating func adopt(_ new: ViewDefaults) {
    if style.kind == defaults.style.kind { style.kind = new.style.kind }
    if locale == defaults.locale { locale = new.locale }
    if rowLimit == defaults.rows, rowLimit != new.rows { rowLimit = new.rows }
    defaults = new
  }

  /// The data rows, with Rowan's internal columns.
  package var relation: Relation { rows.sorted }

  /// The data's columns as users know them, hidden ones included.
  package var schema: Schema { relation.schema.withoutInternalFields }

  private mutating func forgetSummaries() {
    cachedNesting = Memo()
    cachedGrandTotal = Memo()
    cachedOutline = Memo()
    cachedSelectedCount = Memo()
    profiles = ColumnProfiles()
  }
}

/// What `set` gives to later tables.
package struct ViewDefaults: Sendable {
  package var style = TableStyle()
  package var locale: String?
  package var rows: Int?
  package var width: Int?

  package init() {}
}
