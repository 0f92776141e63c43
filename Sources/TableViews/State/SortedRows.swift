import TableCore

/// Rows, and the same rows before their latest sorts.
///
/// Counting, filtering and totalling don't depend on order, so they read `unsorted` and never pay
/// for a sort of which only a page is wanted.
struct SortedRows: Sendable {
  let unsorted: Relation
  let keys: [SortKey]
  let sorted: Relation

  init(_ relation: Relation) {
    (unsorted, keys, sorted) = (relation, [], relation)
  }

  private init(_ unsorted: Relation, keys: [SortKey]) throws {
    self.unsorted = unsorted
    self.keys = keys
    sorted = keys.isEmpty ? unsorted : try unsorted.applying(.sort(keys))
  }

  /// The users' columns of `relation`, with a fresh identity for each row.
  init(numbering relation: Relation) throws {
    let columns = relation.schema.withoutInternalFields.fields.map(NamedFormula.init)
    let place = NamedFormula(TableView.place.name, .position)
    self.init(try relation.applying(.project(columns + [place])))
  }

  func sorting(by newKeys: [SortKey]) throws -> SortedRows {
    if newKeys.contains(where: \.formula.readsOtherRows) {
      return SortedRows(try sorted.applying(.sort(newKeys)))
    }
    let named = Set(newKeys.compactMap(\.formula.columnName))
    let tieBreaks = keys.filter { !($0.formula.columnName.map(named.contains) ?? false) }
    return try SortedRows(unsorted, keys: newKeys + tieBreaks)
  }

  func filtering(_ test: Formula) throws -> SortedRows {
    try changing(using: test) { try $0.applying(.filter(test)) }
  }

  /// Adds or replaces a column that no sort key reads.
  func deriving(_ column: NamedFormula) throws -> SortedRows {
    try changing(using: column.formula) { try $0.deriving([column]) }
  }

  /// The rows in whichever order is cheapest and gives these aggregates their right values.
  func input(for aggregates: [NamedFormula]) -> Relation {
    aggregates.contains(where: \.formula.dependsOnOrder) ? sorted : unsorted
  }

  private func changing(using formula: Formula, _ change: (Relation) throws -> Relation) throws
    -> SortedRows
  {
    formula.dependsOnOrder
      ? SortedRows(try change(sorted)) : try SortedRows(change(unsorted), keys: keys)
  }
}
