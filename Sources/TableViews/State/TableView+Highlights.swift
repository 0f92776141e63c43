import TableCore

extension TableView {
  /// A test that means the same on every page. One that reads other rows, such as
  /// `score == max(score)`, is worked out now, and its answers travel with the rows.
  package mutating func settled(_ test: Formula) throws -> Formula {
    guard test.readsOtherRows else { return test }
    guard let adapted = try test.adapted(to: relation.schema) else {
      throw TableError(
        "an aggregate or a window can't be taken of totals here",
        hint: "`flatten` first, to make them rows")
    }
    let name = Schema.freeName(Field.internalName("test")) { relation.schema[$0] != nil }
    try addInternalColumn(NamedFormula(name, adapted.isTrue))
    return .column(Field(name, .boolean))
  }

  /// Adds or replaces a boolean column, which is false in context rows.
  mutating func addInternalColumn(_ column: NamedFormula) throws {
    rows = try rows.deriving(column)
    context = try context?.deriving([NamedFormula(column.name, .literal(.boolean(false)))])
  }
}
