import TableCore

extension TableView {
  /// Up to this many rows are counted for a display, even where that means reading them.
  package static let mostCountedRows = 100_000
  /// As many as a snapshot holds.
  private static let firstRowCount = 1000

  /// This view or, if only counting its rows would make a display read them all, its first rows.
  /// The pages of those say that they are uncounted.
  package func withoutCounting() throws -> TableView {
    guard relation.offers(.cheapFirstRows), showsOnlyItsRows, !presentation.isUncounted,
      presentation.rowLimit ?? 0 <= Self.firstRowCount,
      try rows.unordered.rowCount(ifAtMost: Self.mostCountedRows) == nil
    else { return self }
    var first = self
    try first.keepRows(after: .limit(offset: 0, count: Self.firstRowCount))
    first.presentation.isUncounted = true
    return first
  }

  /// Whether its first lines look the same whatever rows follow them.
  private var showsOnlyItsRows: Bool {
    !outline.hasHierarchy && !outline.isCrossTab && !outline.hasTotals && !rows.hasSelection
      && outline.down.cutoffs.isEmpty && presentation.fixedRows.isEmpty
      && presentation.comparison == nil
      && schema.names.allSatisfy { self[column: $0].format.decoration?.measuresColumn != true }
  }
}
