extension Table {
  func joining(_ join: Join) throws -> Table {
    let right = try join.right.table()
    let matches = try Matches(left: self, right: right, keys: join.keys)
    if join.kind.filtersOnly {
      let wantsMatch = join.kind == .semi
      return try taking([Bool].generate(rowCount) { matches[$0].isEmpty != wantsMatch }.trueRows())
    }
    let keepsLeft = join.kind == .left || join.kind == .full
    let keepsRight = join.kind == .right || join.kind == .full
    let unmatchedRight = try matches.unmatchedRightRows()
    var (pairCount, unmatchedLeft) = (0, 0)
    try Parallel.inOrder(0..<rowCount) { row in
      if case let found = matches[row].count, found > 0 {
        pairCount += found
      } else {
        unmatchedLeft += 1
      }
    }
    let count =
      pairCount + (keepsLeft ? unmatchedLeft : 0) + (keepsRight ? unmatchedRight.count : 0)
    try Self.checkJoinFits(count)

    var (leftRows, rightRows) = ([Int32](), [Int32]())
    leftRows.reserveCapacity(count)
    rightRows.reserveCapacity(count)
    try Parallel.inOrder(0..<rowCount) { row in
      let found = matches[row]
      if found.count > 256 { try Job.checkCancellation() }
      for position in found {
        leftRows.append(Int32(row))
        rightRows.append(matches.rightRow(at: position))
      }
      if found.isEmpty, keepsLeft {
        leftRows.append(Int32(row))
        rightRows.append(-1)
      }
    }
    if keepsRight {
      leftRows += repeatElement(-1, count: unmatchedRight.count)
      rightRows += unmatchedRight
    }
    join.report?(
      Join.Matching(
        unmatchedLeft: unmatchedLeft, unmatchedRight: unmatchedRight.count,
        manyToManyKeys: matches.manyToManyKeyCount, resultRows: count))
    return Table(
      schema: Schema(schema.fields + right.schema.fields),
      slots: try taking(leftRows).slots + right.taking(rightRows).slots, rowCount: count)
  }

  private static func checkJoinFits(_ count: Int) throws {
    do {
      try checkRowCount(count)
      // Two row numbers a row, and room to work on a column of the result.
      try Memory.reserve(count, each: 32)
    } catch is TableError {
      throw TableError(
        "this join would give \(Wording.count(count, "row")), too many for memory",
        hint:
          "its keys repeat on both sides: join on more columns, or use `distinct` on one side first"
      )
    }
  }
}

/// The right rows that each left row matches. Both sides' keys are numbered together.
private struct Matches {
  private let leftCount: Int
  private let ids: [UInt32]
  private let rightMembers: Groups.Members
  private let leftSizes: [Int64]

  init(left: Table, right: Table, keys: [(left: Formula, right: Formula)]) throws {
    let (leftSide, rightSide) = (Evaluator(left), Evaluator(right))
    let columns = try keys.map {
      try Column.concatenating(
        [leftSide.column($0.left), rightSide.column($0.right)], type: $0.left.type)
    }
    let (leftCount, total) = (left.rowCount, left.rowCount + right.rowCount)
    let groups = try Groups(by: columns, rowCount: total)
    let nulls = try Operands(columns).nulls
    self.leftCount = leftCount
    ids = groups.ids ?? Array(repeating: 0, count: total)
    rightMembers = try groups.members(
      skipping: .generate(total) { $0 < leftCount || nulls?[$0] == true })
    leftSizes = try groups.sizes(
      skipping: .generate(total) { $0 >= leftCount || nulls?[$0] == true })
  }

  /// Positions for `rightRow(at:)`.
  subscript(leftRow: Int) -> Range<Int> { rightMembers[Int(ids[leftRow])] }

  func rightRow(at position: Int) -> Int32 { rightMembers.rows[position] - Int32(leftCount) }

  func unmatchedRightRows() throws -> [Int32] {
    try [Bool].generate(ids.count - leftCount) { leftSizes[Int(ids[leftCount + $0])] == 0 }
      .trueRows()
  }

  var manyToManyKeyCount: Int {
    leftSizes.indices.count { leftSizes[$0] > 1 && rightMembers[$0].count > 1 }
  }
}
