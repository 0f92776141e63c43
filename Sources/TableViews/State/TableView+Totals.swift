extension TableView {
  /// The columns that have a total, whether or not the data has them too.
  package var totalNames: [String] { totals.map(\.name) }
}
