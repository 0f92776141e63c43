/// Puts row numbers in the order of some columns.
struct RowSorting: Sendable {
  struct Key: Sendable {
    var column: Column
    var direction: SortDirection
    var order: [Value]?

    func orderKeys() throws -> [OrderKey] { try column.orderKeys(direction, order: order) }
  }

  let count: Int
  let keys: [Key]

  /// Below this many rows, sorting all of them costs too little to avoid.
  private static let smallestDeferred = 16_384

  /// The sorted rows. A long table is only sorted once more than its first rows are wanted.
  func rowList() throws -> RowList {
    if count < Self.smallestDeferred { return RowList(try allRows()) }
    let leading = Locked<[Int32]>([])
    return RowList(
      count: count, all: allRows,
      part: { range in
        var rows = leading.withLock { $0 }
        if rows.count < range.upperBound {
          rows = try leadingRows(atLeast: range.upperBound)
          leading.withLock { $0 = rows }
        }
        return rows.count < range.upperBound ? nil : Array(rows[range])
      })
  }

  @Sendable func allRows() throws -> [Int32] {
    try Self.sortedRows(count: count, by: keys.flatMap { try $0.orderKeys() })
  }

  /// A stable sort.
  static func sortedRows(count: Int, by keys: [OrderKey]) throws -> [Int32] {
    if let first = keys.first, let rows = try rowsInPlaces(first, count: count) { return rows }
    return try SortedRuns(count: count, by: keys).rows
  }

  /// Where a key gives every row a place of its own, as the ranks of groups' names do, there is
  /// nothing to sort.
  private static func rowsInPlaces(_ key: OrderKey, count: Int) throws -> [Int32]? {
    guard count > 0, key.maximum == count - 1 else { return nil }
    var rows = [Int32](claimedRepeating: -1, count: count)
    try Parallel.inOrder(0..<count) { rows[Int(key.values[$0])] = Int32(truncatingIfNeeded: $0) }
    return rows.reduce(0, |) < 0 ? nil : rows
  }

  /// The start of the sorted order, or too few rows if there is no short cut.
  ///
  /// A sample gives a value of the first key that a little more than `wanted` rows come before.
  /// Only those rows are sorted.
  private func leadingRows(atLeast wanted: Int) throws -> [Int32] {
    guard let first = keys.first, wanted < count / 32 else { return [] }
    let sampleSize = 4096
    let sample = (0..<sampleSize).map { Int32(mix(mix(UInt64($0 + 1))) % UInt64(count)) }
    let sortedSample = try RowSorting(count: count, keys: [first]).sorting(sample)
    let boundary = Int(sortedSample[8 + 2 * wanted * sampleSize / count])
    let candidates = try RowList(passing: Self.test(first, upTo: boundary))
    return candidates.count > count / 2 ? [] : try sorting(candidates.all())
  }

  private func sorting(_ rows: [Int32]) throws -> [Int32] {
    let keys = try keys.map {
      Key(column: try $0.column.taking(rows), direction: $0.direction, order: $0.order)
    }
    return try RowSorting(count: rows.count, keys: keys).allRows().map { rows[Int($0)] }
  }

  /// Which rows do not come after the row `boundary`.
  private static func test(_ key: Key, upTo boundary: Int) throws -> RowTest {
    let (column, direction) = (key.column, key.direction)
    // Comparing each value with one is far cheaper than ranking them all.
    if key.order == nil,
      let test = try column.test(
        direction.isDescending ? .greaterOrEqual : .lessOrEqual, column.taking([Int32(boundary)]),
        direction.collation, ifNull: direction.nullsFirst)
    {
      return test
    }
    let values = try key.orderKeys()[0].values
    return RowTest(values, in: 0...values[boundary], is: true)
  }
}
