import CByteScan

/// Which group each row is in. Groups are numbered from 0, and null is a value.
package struct Groups: Sendable {
  let rowCount: Int
  /// Nil when all rows are one group, which then exists even if there are no rows.
  let ids: [UInt32]?
  /// The first row of each group.
  let firstRows: [Int32]

  private var allSizes = Memo<[Int64]>()

  let count: Int
  /// Whether the rows of each group are together, and the groups in the order of their numbers.
  var areRuns = false
  /// How many of the keys, from the first, are known to put the groups in the order of their numbers.
  var orderedKeyCount = 0

  init(whole rowCount: Int) {
    self.rowCount = rowCount
    ids = nil
    firstRows = [rowCount == 0 ? -1 : 0]
    count = 1
  }

  /// Without `firstRows`, a group may be empty.
  init(ids: [UInt32], count: Int, firstRows: [Int32] = []) {
    self.count = count
    self.rowCount = ids.count
    self.ids = ids
    self.firstRows = firstRows
  }

  /// A value for each group, repeated in each of its rows.
  func spread(_ perGroup: Column) throws -> Column {
    guard let ids else { return perGroup }
    return try perGroup.taking(codes: ids)
  }

  /// Some consecutive rows, and a state for each group to fold them into.
  struct Block<State> {
    let rows: Range<Int>
    let ids: [UInt32]?
    /// Every id is below its count.
    let states: UnsafeMutableBufferPointer<State>

    /// Adds each row that is not marked in `nulls` to its group's state, in order.
    @inline(__always)
    func fold(skipping nulls: [Bool]?, _ add: (inout State, _ row: Int) -> Void) {
      guard let ids else {
        var state = states[0]
        for row in rows where nulls?[row] != true { add(&state, row) }
        states[0] = state
        return
      }
      let (rows, states) = (rows, states)
      ids.withUnsafeBufferPointer { ids in
        if let nulls {
          for row in rows where !nulls[row] { add(&states[Int(ids[row])], row) }
        } else if states.count > 1 << 16, let first = states.baseAddress {
          // So many states do not fit the cache.
          for row in rows {
            prefetch(first + Int(ids[min(row &+ 48, ids.count &- 1)]))
            add(&states[Int(ids[row])], row)
          }
        } else {
          for row in rows { add(&states[Int(ids[row])], row) }
        }
      }
    }
  }

  /// Folds each group's rows, in order, leaving out those marked in `nulls`.
  @inline(__always)
  func reduce<State>(
    skipping nulls: [Bool]?, from initial: State, add: (inout State, _ row: Int) -> Void,
    merge: (inout State, _ later: State) -> Void
  ) throws -> [State] {
    try reduce(from: initial, merge: merge) { $0.fold(skipping: nulls, add) }
  }

  /// The rows that are folded apart, and then merged. They depend only on the data, so float results
  /// are the same on every machine.
  var shares: [Range<Int>] {
    // Each share has a state for every group, so many groups mean few shares.
    let shareCount = max(
      min(16, rowCount / max(65_536, 32 * count)), rowCount > max(131_072, 3 * count) ? 2 : 1)
    return (0..<shareCount).map { (0..<rowCount).share($0, of: shareCount) }
  }

  /// Folds a block of rows at a time, for the hottest loops: what the caller passes to `fold` is
  /// compiled into it.
  @inline(__always)
  func reduce<State>(
    from initial: State, merge: (inout State, _ later: State) -> Void, fold: (Block<State>) -> Void
  ) throws -> [State] {
    let ranges = self.shares
    try Memory.reserve(count * ranges.count, each: MemoryLayout<State>.stride)
    var shares = try Parallel.map(ranges.count) { share in
      var states = [State](claimedRepeating: initial, count: count)
      try states.withUnsafeMutableBufferPointer { states in
        for rows in ranges[share].pieces {
          try Job.checkCancellation()
          fold(Block(rows: rows, ids: ids, states: states))
        }
      }
      return states
    }
    var states = shares.removeFirst()
    try states.withUnsafeMutableBufferPointer { buffer in
      let states = buffer
      try Parallel.forEachChunk(of: shares.isEmpty ? 0 : count) { groups in
        for share in shares {
          for group in groups { merge(&states[group], share[group]) }
        }
      }
    }
    return states
  }

  /// How many rows of each group are not marked in `nulls`.
  func sizes(skipping nulls: [Bool]? = nil) throws -> [Int64] {
    if ids == nil, nulls == nil { return [Int64(rowCount)] }
    func tally() throws -> [Int64] {
      let sizes = try reduce(from: UInt32(0), merge: &+=) {
        $0.fold(skipping: nulls) { size, _ in size &+= 1 }
      }
      return try .filling(count) { for group in $0 { $1[group] = Int64(sizes[group]) } }
    }
    return nulls == nil ? try allSizes.value(tally) : try tally()
  }
}
