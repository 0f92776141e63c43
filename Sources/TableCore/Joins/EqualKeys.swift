/// A number for each row of a join's two sides, the same exactly where their equal keys are.
///
/// The numbers are below `count`, so they can index an array of groups, as `RangeSearch` needs. That
/// costs a grouping of both sides together, so a join on equal keys alone uses `JoinKeys`.
struct EqualKeys {
  let left: [UInt32]
  let right: [UInt32]
  let count: Int
  /// True for the right rows whose key has a null. Without those, a left row with such a key finds
  /// no match.
  let rightNulls: [Bool]?

  init(_ keys: [(left: Formula, right: Formula)], left leftTable: Table, right rightTable: Table)
    throws
  {
    guard !keys.isEmpty else {
      try self.init(leftCount: leftTable.rowCount, rightCount: rightTable.rowCount)
      return
    }
    let (leftSide, rightSide) = (Evaluator(leftTable), Evaluator(rightTable))
    let theirs = try keys.map { try rightSide.column($0.right) }
    try self.init(zip(keys, theirs).map { (try leftSide.column($0.left), $1) })
  }

  /// Without keys, all rows are equal.
  private init(leftCount: Int, rightCount: Int) throws {
    left = try .repeating(0, count: leftCount)
    right = try .repeating(0, count: rightCount)
    count = 1
    rightNulls = nil
  }

  /// There is at least one key.
  init(_ keys: [(left: Column, right: Column)]) throws {
    let columns = try keys.map {
      try Column.concatenating([$0.right, $0.left], type: $0.left.type)
    }
    let rightCount = keys[0].right.count
    let groups = try Groups(by: columns, rowCount: columns[0].count)
    let ids = groups.ids ?? []
    try Memory.reserve(ids.count, each: 4)
    left = Array(ids[rightCount...])
    right = Array(ids[..<rightCount])
    count = groups.count
    rightNulls = rightCount == 0 ? nil : try Operands(keys.map(\.right)).nulls
  }
}
