import TableCore

/// The data rows of a view, without its groups, totals and formats.
extension TableView {
  /// The data rows with their internal columns, as the fully open hierarchy lists them.
  func rowsInDisplayOrder() throws -> Table {
    guard hierarchy != nil else { return try relation.table() }
    if !relation.isInMemory {
      // An engine refuses this if there are too many rows.
      var view = self
      view.rows = SortedRows(Relation(try relation.table()))
      return try view.rowsInDisplayOrder()
    }
    let nesting = try nesting()
    let outline = try Outline(nesting, cutoffs: Cutoffs()) { _ in true }
    return try nesting.dataRows(at: outline.dataRowIndices())
  }

  /// What a data file gets: every data row in display order, with unformatted values.
  package func dataTable() throws -> Table {
    try dataRelation().table()
  }

  /// The same, left in the engine that holds the rows unless a hierarchy orders them.
  package func dataRelation() throws -> Relation {
    let fields = schema.fields.filter { !self[column: $0.name].isHidden }
    let ordered = hierarchy == nil ? relation : Relation(try rowsInDisplayOrder())
    return try ordered.applying(.project(fields.map(NamedFormula.init)))
  }
}
