import Foundation
import TableCore

/// What `set` gives to later tables.
package struct ViewDefaults: Sendable {
  package var style = TableStyle()
  package var locale: String?
  package var rows: Int?
  package var width: Int?
  /// Whether outputs carry a snapshot and its script.
  package var isInteractive = true

  package init() {}
}

/// How a view looks. None of it changes a value, a total or the order of the rows.
package struct Presentation: Sendable {
  private var columns: [String: ColumnSettings] = [:]
  /// False only if no column's settings have ever read a column, which spares a search of them all.
  private var settingsReadColumns = false
  package var highlights: [Highlight] = []
  package var fixedRows: [FixedRow] = []
  package var caption: String?
  /// The footnotes that have no mark.
  package var remarks: [String] = []
  package var comparison: Comparison?
  package var style: TableStyle
  package var locale: String?
  /// How many rows a static display shows, if not the usual number.
  package var rowLimit: Int?
  /// Whether the rows are only the first of a table whose length is not known.
  var isUncounted = false
  package internal(set) var layoutFile: LayoutFile?

  /// What `style.kind`, `locale` and `rowLimit` are unless a command has chosen them.
  private var defaults: ViewDefaults

  init(defaults: ViewDefaults) {
    style = defaults.style
    locale = defaults.locale
    rowLimit = defaults.rows
    self.defaults = defaults
  }

  /// Follows new defaults, in whatever the table's own commands have not chosen.
  package mutating func adopt(_ new: ViewDefaults) {
    if style.kind == defaults.style.kind { style.kind = new.style.kind }
    if locale == defaults.locale { locale = new.locale }
    if rowLimit == defaults.rows { rowLimit = new.rows }
    defaults = new
  }

  /// Makes a static display show this many rows, or more if it would anyway.
  package mutating func showAtLeast(rows count: Int) {
    rowLimit = max(count, rowLimit ?? Arrangement.wholeDisplayLimit)
  }

  package mutating func useLayout(at url: URL) throws {
    layoutFile = LayoutFile(url: url, pending: try StoredLayout(contentsOf: url))
  }

  // MARK: Columns

  subscript(column name: String) -> ColumnSettings {
    get { columns[name] ?? ColumnSettings() }
    set {
      columns[name] = newValue
      if newValue.formulas.contains(where: { !$0.isConstant }) { settingsReadColumns = true }
    }
  }

  /// Shows each column as `column …, hidden:` declared it.
  package mutating func showDefaultColumns() {
    for (name, column) in columns {
      columns[name]?.isHidden = column.isHiddenByDefault
    }
  }

  mutating func forgetColumns(_ names: Set<String>) {
    columns = columns.filter { name, _ in !names.contains(name) }
  }

  /// What sorting by `key` means: a column with `sortBy` is sorted by that instead.
  func sorting(by key: SortKey) -> Sorting {
    let name = key.formula.columnName
    let formula = name.flatMap { columns[$0]?.sortBy } ?? key.formula
    return Sorting(key: SortKey(formula, key.direction), column: name)
  }

  // MARK: Following the rows

  /// The formulas of formats, details and highlights, or at least those that read a column.
  var formulas: [Formula] {
    (settingsReadColumns ? columns.values.flatMap(\.formulas) : []) + highlights.map(\.test)
  }

  func reads(_ name: String) -> Bool { formulas.contains { $0.columnNames.contains(name) } }

  /// Whether the format of the column that `values` names was chosen for such values. It was if
  /// they come from the old ones, or from columns formatted alike, and numbers keep their unit.
  package func formatFits(_ values: NamedFormula) -> Bool {
    guard let kind = columns[values.name]?.format.kind else { return true }
    func isAlike(_ name: String) -> Bool {
      name == values.name || (kind != .automatic && columns[name]?.format.kind == kind)
    }
    guard values.formula.type.isNumber else {
      return values.formula.columnNames.contains(where: isAlike)
    }
    // A typed number is meant in the column's unit, and a count of digits suits any fraction.
    if values.formula.isConstant { return true }
    if case .number = kind, values.formula.type != .integer { return true }
    let isRatio = if case .percent = kind { true } else { false }
    return values.formula.isMeasured(in: Formula.Unit(isRatio: isRatio, ofColumns: isAlike))
  }

  /// Whether a column has a format for numbers that surely suits `values` too, on any row.
  func format(of field: Field, measures values: Formula) -> Bool {
    // A factor may be a rate of exchange, and euros must not be shown as dollars unasked.
    let hasFactor = values.contains {
      [.multiply, .divide, .floorDivide, .power].contains(
        ($0.primitive as? any InfixFunction)?.symbol)
    }
    let settings = self[column: field.name]
    guard values.type.isNumber, !hasFactor, settings.formulas.allSatisfy(\.isConstant)
    else { return false }
    switch settings.format.kind {
    case .automatic, .date, .relative, .text: return false
    // The digits that suit whole numbers would round their mean.
    case .number, .pattern: if field.type == .integer, values.type != .integer { return false }
    case .percent, .currency, .bytes, .compact: break
    }
    let unit = Formula.Unit(isRatio: false) { columns[$0]?.format.kind == settings.format.kind }
    return values.isMeasured(in: unit)
  }

  /// Drops what spoke of these columns' old values: a format that doesn't fit, a pivot's total.
  mutating func followNewValues(of computed: [NamedFormula]) {
    let replaced = computed.filter { $0.formula.columnName != $0.name }
    for (column, period) in replaced.map({ ($0.name, period(of: $0)) })
    where self[column: column].period != period {
      self[column: column].period = period
    }
    for (column, join) in replaced.map({ ($0.name, join(repeating: $0.formula)) })
    where self[column: column].repeatedBy != join {
      self[column: column].repeatedBy = join
    }
    for column in replaced.filter({ !formatFits($0) }) {
      neutralizeFormat(of: column.name)
    }
    dropPivotTotals(where: Set(replaced.map(\.name)).contains)
    if replaced.contains(where: { $0.name == comparison?.changeName }) { comparison = nil }
  }

  /// For a table in which totals and keys are about to become values like any others.
  mutating func dropFormatsThatSkip(totals: [String], keys: [String]) {
    let skipping =
      totals.filter { self[column: $0].formatSkipsTotal }
      + keys.filter { self[column: $0].formatSkipsKey }
    for name in skipping {
      neutralizeFormat(of: name)
    }
  }

  private mutating func neutralizeFormat(of name: String) {
    let neutral = self[column: name].neutralFormat
    columns[name]?.choose(neutral)
  }

  private mutating func dropPivotTotals(where isGone: (_ column: String) -> Bool) {
    for index in fixedRows.indices {
      let hadValues = !fixedRows[index].values.isEmpty
      fixedRows[index].dropTotals(where: isGone)
      if hadValues, fixedRows[index].values.isEmpty {
        fixedRows.remove(at: index)
        return
      }
    }
  }

  mutating func follow(_ change: ColumnChange, keepingColumnsOf schema: Schema) {
    rewrite(renames: change.renames, change.formula)
    columns = columns.filter { name, _ in schema[name] != nil }
    dropPivotTotals { schema[$0] == nil }
    comparison = comparison?.following { schema[change.name($0)]?.name }
  }

  /// The look of the table as a whole.
  var withoutColumnLooks: Presentation {
    var bare = self
    bare.columns = [:]
    bare.highlights = []
    bare.fixedRows = []
    bare.comparison = nil
    return bare
  }

  /// Takes on the looks of another table's columns, for new rows that have the columns `schema`.
  mutating func adoptColumnLooks(
    of source: Presentation, renames: [String: String], in schema: Schema
  ) {
    var source = source
    source.rewrite(renames: renames) { $0.renamingColumns(renames) }
    for (name, column) in source.columns where schema[name] != nil {
      self[column: name] = column
    }
    // A test that was settled for the old rows means nothing for the new.
    highlights += source.highlights.filter { !$0.test.inputs.contains(where: \.isInternal) }
    fixedRows = source.fixedRows.filter { !$0.isTotal && !$0.isPivotTotal }
  }

  private mutating func rewrite(renames: [String: String], _ update: (Formula) -> Formula) {
    func renamed(_ name: String) -> String { renames[name] ?? name }
    let takenOver = Set(renames.values)
    var rewritten: [String: ColumnSettings] = [:]
    for (name, column) in columns where renames[name] != nil || !takenOver.contains(name) {
      rewritten[renamed(name)] = column.rewritten(update)
    }
    columns = rewritten
    for index in highlights.indices {
      highlights[index].test = update(highlights[index].test)
      highlights[index].columns = highlights[index].columns?.map(renamed)
    }
    for index in fixedRows.indices {
      fixedRows[index].renameColumns(renamed)
    }
  }
}
