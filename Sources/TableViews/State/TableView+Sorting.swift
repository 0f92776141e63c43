import TableCore

/// A sort key, and the column whose header shows it.
struct Sorting: Sendable {
  var key: SortKey
  var column: String?
}

extension TableView {
  /// Sorts stably, so earlier keys stay on as tie-breaks. Keys may read names that only `total`
  /// defines, and a column with `sortBy` is sorted by that instead.
  package mutating func sort(by keys: [SortKey]) throws {
    let added = keys.map { key in
      let name = key.formula.columnName
      let formula = name.flatMap { settings[$0]?.sortBy } ?? key.formula
      return Sorting(key: SortKey(formula, key.direction), column: name)
    }
    let dataKeys = try added.compactMap { try $0.key.adapted(to: relation.schema) }
    if !dataKeys.isEmpty { rows = try rows.sorting(by: dataKeys) }
    var seen: Set<String> = []
    sorting = (added + sorting).filter { $0.column.map { seen.insert($0).inserted } ?? true }
  }

  /// Restores the source's order.
  package mutating func clearSort() throws {
    let inOrder = try rows.unsorted.applying(.sort([SortKey(.column(Self.place))]))
    rows = SortedRows(inOrder)
    sorting = []
  }

  /// The sorted columns, the most significant first.
  package var sortedColumns: [(name: String, direction: SortDirection)] {
    sorting.compactMap { sort in sort.column.map { ($0, sort.key.direction) } }
  }

  /// The keys that order group rows and tree nodes. One that reads other rows has done its work
  /// on the data, and means nothing among totals.
  var siblingKeys: [SortKey] { sorting.map(\.key).filter { !$0.formula.readsOtherRows } }

  /// Moves data rows, counted from 0 in display order, in front of the row at `destination`.
  package mutating func moveRows(_ moved: [Range<Int>], before destination: Int) throws {
    try requireMemory(for: "move rows")
    let ordered = try rowsInDisplayOrder()
    try Self.check(moved, within: ordered.rowCount)
    try Memory.reserve(ordered.rowCount, each: 32)
    var isMoved = [Bool](repeating: false, count: ordered.rowCount)
    var block: [Int32] = []
    for range in moved {
      try Parallel.inOrder(range) { row in
        if !isMoved[row] { block.append(Int32(row)) }
        isMoved[row] = true
      }
    }
    let split = min(max(0, destination), ordered.rowCount)
    func staying(_ range: Range<Int>) -> [Int32] { range.filter { !isMoved[$0] }.map(Int32.init) }
    let order = staying(0..<split) + block + staying(split..<ordered.rowCount)
    rows = SortedRows(Relation(try ordered.taking(order)))
    sorting = []
  }

  static func check(_ ranges: [Range<Int>], within rowCount: Int) throws {
    for range in ranges where !range.isEmpty {
      guard range.lowerBound < 0 || range.upperBound > rowCount else { continue }
      let row = range.lowerBound < 0 ? range.lowerBound + 1 : range.upperBound
      throw TableError(
        "there is no row \(row): the table has \(Wording.count(rowCount, "row"))",
        hint: row < 1 ? "rows are counted from 1" : nil)
    }
  }
}
