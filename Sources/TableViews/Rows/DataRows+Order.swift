import TableCore

/// A sort key, and the column whose header shows it.
struct Sorting: Sendable {
  var key: SortKey
  var column: String?
  /// In a cross-tab, the keys of the column whose totals it reads. None means the grand total.
  var at: [Value.Entry] = []
  /// Whether it orders a cross-tab's headings, and not its groups.
  var ordersColumns = false

  var needsCrossTab: Bool { ordersColumns || !at.isEmpty }

  /// The key as it orders groups. Where a group key's `sort_by:` reads other columns, a group goes
  /// by the least of its rows' values, which is written as `min(…) by` that key.
  func key(amongGroupsBy groupKeys: [NamedFormula]) -> SortKey {
    guard let sorted = groupKeys.first(where: { $0.name == column }),
      key.formula.columnNames != [sorted.name], let least = try? Formula.call("min", [key.formula])
    else { return key }
    return SortKey(least.partitioned(by: [.column(sorted.field)]), key.direction)
  }
}

extension DataRows {
  /// The sorted columns, the most significant first.
  package var sortedColumns: [(name: String, direction: SortDirection)] {
    sorts.filter { !$0.ordersColumns }.compactMap { sort in
      sort.column.map { name in (name, sort.key.direction) }
    }
  }

  /// The keys that order group rows and tree nodes. One that reads other rows has done its work
  /// on the data, and means nothing among totals.
  func siblingKeys(amongGroupsBy groupKeys: [NamedFormula]) -> [SortKey] {
    sorts.filter { !$0.key.formula.readsOtherRows }.map { $0.key(amongGroupsBy: groupKeys) }
  }

  /// A key that reads a name which the rows lack is kept too, since it may order groups.
  mutating func sort(by added: [Sorting]) throws {
    let known = relation.schema
    let dataKeys = try added.filter { !$0.needsCrossTab }.compactMap {
      try $0.key.adapted(to: known)
    }
    if !dataKeys.isEmpty { reorder(as: try data.sorting(by: dataKeys)) }
    var seen: [Bool: Set<String>] = [:]
    sorts = (added + sorts).filter { sort in
      guard let column = sort.column else { return true }
      return seen[sort.ordersColumns, default: []].insert(column).inserted
    }
  }

  /// Restores the source's order.
  package mutating func clearSort() throws {
    reorder(as: SortedRows(try data.unsorted.applying(.sort([SortKey(.column(Self.place))]))))
    sorts = []
  }

  mutating func forgetCrossTabSorts() {
    sorts.removeAll(where: \.needsCrossTab)
  }

  mutating func forgetSorts(reading names: Set<String>) {
    sorts.removeAll { !$0.key.formula.columnNames.isDisjoint(with: names) }
  }

  /// Takes the order of `displayed`, with some of its rows moved in front of the one at
  /// `destination`.
  mutating func move(_ moved: [Range<Int>], of displayed: Table, before destination: Int) throws {
    let rowCount = displayed.rowCount
    try Self.check(moved, within: rowCount)
    // The new order is built from parts, and each of those grows by doubling.
    try Memory.reserve(rowCount, each: 4 * MemoryLayout<Int>.stride)
    var isMoved = [Bool](repeating: false, count: rowCount)
    var block: [Int32] = []
    for range in moved {
      try Parallel.inOrder(range) { row in
        if !isMoved[row] { block.append(Int32(row)) }
        isMoved[row] = true
      }
    }
    func staying(in range: Range<Int>) -> [Int32] {
      range.filter { !isMoved[$0] }.map(Int32.init)
    }
    let split = min(max(0, destination), rowCount)
    let order = staying(in: 0..<split) + block + staying(in: split..<rowCount)
    data = SortedRows(Relation(try displayed.taking(order)))
    sorts = []
  }
}
