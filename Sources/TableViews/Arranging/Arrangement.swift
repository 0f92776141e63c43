import TableCore

/// A view's rows as its outline arranges them. Each result is worked out when it is first wanted,
/// and kept in the view's cache.
struct Arrangement {
  /// A static display shows this many lines whole, and otherwise the first half as many.
  static let wholeDisplayLimit = 50

  let rows: DataRows
  let outline: Outline
  /// How many lines a static display shows, if not the usual number.
  let rowLimit: Int?
  /// For each key of the outline, the period that its dates were truncated to.
  let periods: [Period?]
  let cache: ViewCache

  func nesting() throws -> any Nesting {
    try cache.nesting.value {
      try outline.needsGrid
        ? nestingOnGrid() : outline.down.nesting(of: rows, totals: outline.totals.plan())
    }
  }

  /// The same, with the data rows that a cross-tab does not show.
  private func nestingOfRows() throws -> any Nesting {
    let nesting = try nesting()
    guard var axis = nesting.gridAxis, !axis.showsRows else { return nesting }
    axis.showsRows = true
    return try nesting.arranged(on: axis, rows: rows.data, siblingKeys: nesting.siblingKeys)
  }

  /// Nil unless rows are nested under other rows.
  func treeShape() throws -> TreeShape? {
    guard outline.down.tree != nil else { return nil }
    return try (nesting() as? TreeNesting)?.shape
  }

  /// The lines that are in sight.
  func lines() throws -> OutlineLines {
    try cache.lines.value {
      try outline.down.lines(
        of: nesting(), room: rowLimit ?? Self.wholeDisplayLimit, fillsRoom: rowLimit != nil)
    }
  }

  /// The most lines that a static display shows.
  func staticLineCount() throws -> Int {
    if let rowLimit { return max(0, rowLimit) }
    let whole = Self.wholeDisplayLimit
    return try lines().lineCount <= whole ? whole : whole / 2
  }

  /// One row, with each total over all data rows.
  func grandTotal() throws -> Table {
    try cache.grandTotal.value {
      let nesting = try nesting()
      if let axis = nesting.gridAxis { return try axis.totals(of: [.root]) }
      let plan = nesting.totals
      // With `??` here, Swift 6.3 frees an error from its right side twice.
      if let parts = try nesting.rootParts() { return try plan.finish(parts) { parts } }
      let parts = try rows.data.input(for: plan.parts)
        .applying(.aggregate(keys: [], results: plan.parts)).table()
      return try plan.finish(parts) { parts }
    }
  }

  /// The data rows with their internal columns, as the fully open hierarchy lists them.
  func rowsInDisplayOrder() throws -> Table {
    guard outline.hasHierarchy else { return try rows.relation.table() }
    let nesting = try rows.relation.offers(.randomAccess) ? nestingOfRows() : nestingOfDownload()
    return try nesting.dataRows(at: OutlineLines(fullyOpen: nesting).dataRowIndices())
  }

  /// An engine refuses this if there are too many rows.
  private func nestingOfDownload() throws -> any Nesting {
    var downloaded = rows
    downloaded.data = SortedRows(Relation(try rows.relation.table()))
    let cache = ViewCache(for: cache.inputs)
    return try Arrangement(
      rows: downloaded, outline: outline, rowLimit: rowLimit, periods: periods, cache: cache
    ).nestingOfRows()
  }

  /// The values of `formula` in some data rows, counted from 0 in display order. No other row is
  /// fetched.
  func values(of formula: Formula, inDataRows ranges: [Range<Int>]) throws -> [Value] {
    let nesting = try nestingOfRows()
    try DataRows.check(ranges, within: nesting.span(of: .root).count)
    let runs = try OutlineLines(fullyOpen: nesting).entries.filter { $0.kind == .row }
    return try ranges.flatMap { range -> [Value] in
      var indices: [Int32] = []
      var runStart = 0
      for run in runs {
        let runEnd = runStart + Int(run.length)
        let wanted = range.clamped(to: runStart..<runEnd)
        try Memory.reserve(indices.count + wanted.count, each: 2 * MemoryLayout<Value>.stride)
        indices += wanted.map { row in run.node.index + Int32(row - runStart) }
        runStart = runEnd
      }
      return try nesting.dataRows(at: indices).evaluate(formula)?.values ?? []
    }
  }

  /// The decimals of a data column of floats.
  func digits(of field: Field) throws -> FloatDigits? {
    guard field.type == .float, rows.schema[field.name]?.type == .float else { return nil }
    return try cache.profiles.digits(of: field.name, in: rows.data.unsorted)
  }
}
