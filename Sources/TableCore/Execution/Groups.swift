/// Which group each row is in. Groups are numbered from 0, in no particular order; null is a value.
struct Groups: Sendable {
  let rowCount: Int
  /// Nil when all rows are one group, which then exists even if there are no rows.
  let ids: [UInt32]?
  /// The first row of each group.
  let firstRows: [Int32]

  private let allSizes = Memo<[Int64]>()

  var count: Int { firstRows.count }

  init(whole rowCount: Int) {
    self.rowCount = rowCount
    ids = nil
    firstRows = [rowCount == 0 ? -1 : 0]
  }

  init(by keys: [Column], rowCount: Int) throws {
    var combined: GroupCodes?
    for key in keys {
      for next in try GroupCodes.of(key) { combined = try combined?.crossed(with: next) ?? next }
    }
    guard let (ids, firstRows) = try combined?.numbered() else {
      self.init(whole: rowCount)
      return
    }
    self.init(ids: ids, firstRows: firstRows)
  }

  init(ids: [UInt32], firstRows: [Int32]) {
    self.rowCount = ids.count
    self.ids = ids
    self.firstRows = firstRows
  }

  /// A value for each group, repeated in each of its rows.
  func spread(_ perGroup: Column) throws -> Column {
    guard let ids else { return perGroup }
    return try perGroup.taking(.generate(rowCount) { Int32(truncatingIfNeeded: ids[$0]) })
  }

  /// Folds each group's rows, in order, leaving out those marked in `nulls`.
  ///
  /// How rows are split between cores depends only on the data, so float results are the same on
  /// every machine.
  @inline(__always)
  func reduce<State>(
    skipping nulls: [Bool]?, from initial: State, add: (inout State, _ row: Int) -> Void,
    merge: (inout State, _ later: State) -> Void
  ) throws -> [State] {
    // Each block has a state for every group, so many groups mean few blocks.
    let blockCount = max(
      min(16, rowCount / max(65_536, 32 * count)), rowCount > max(131_072, 3 * count) ? 2 : 1)
    try Memory.reserve(count * blockCount, each: MemoryLayout<State>.stride)
    var blocks = try Parallel.map(blockCount) { block in
      let rows = rowCount * block / blockCount..<rowCount * (block + 1) / blockCount
      guard let ids else {
        var state = initial
        try Parallel.inOrder(rows) { if nulls?[$0] != true { add(&state, $0) } }
        return [state]
      }
      var states = [State](hugeRepeating: initial, count: count)
      try states.withUnsafeMutableBufferPointer { buffer in
        // Every id is below `count`, as `numbered` makes them.
        let states = buffer
        if let nulls {
          try Parallel.inOrder(rows) { if !nulls[$0] { add(&states[Int(ids[$0])], $0) } }
        } else {
          try Parallel.inOrder(rows) { add(&states[Int(ids[$0])], $0) }
        }
      }
      return states
    }
    var states = blocks.removeFirst()
    for block in blocks {
      for group in states.indices { merge(&states[group], block[group]) }
    }
    return states
  }

  /// How many rows of each group are not marked in `nulls`.
  func sizes(skipping nulls: [Bool]? = nil) throws -> [Int64] {
    if ids == nil, nulls == nil { return [Int64(rowCount)] }
    func tally() throws -> [Int64] {
      try reduce(skipping: nulls, from: UInt32(0), add: { size, _ in size &+= 1 }, merge: &+=)
        .mapOnAllCores { Int64($0) }
    }
    return nulls == nil ? try allSizes.value(tally) : try tally()
  }

  /// Rows gathered by group: group `g` has `rows[starts[g]..<starts[g + 1]]`.
  struct Members: Sendable {
    var rows: [Int32]
    var starts: [Int]

    subscript(group: Int) -> Range<Int> { starts[group]..<starts[group + 1] }
  }

  /// Each group's rows that are not marked in `nulls`, in the order of `sequence` or of the table.
  func members(skipping nulls: [Bool]? = nil, in sequence: [Int32]? = nil) throws -> Members {
    var starts = [0]
    for size in try sizes(skipping: nulls) { starts.append(starts[starts.count - 1] + Int(size)) }
    var next = starts
    var rows = try [Int32].generate(starts[count]) { _ in 0 }
    try Parallel.inOrder(0..<rowCount) { position in
      let row = sequence.map { Int($0[position]) } ?? position
      guard nulls?[row] != true else { return }
      let group = Int(ids?[row] ?? 0)
      rows[next[group]] = Int32(row)
      next[group] += 1
    }
    return Members(rows: rows, starts: starts)
  }
}

extension Column {
  /// For each row, the first position in `list` that holds its value, or -1. Null finds null.
  package func positions(in list: Column) throws -> [Int32] {
    let search = { (values: Column) throws -> Column in
      let both = try Column.concatenating([list, values], type: type)
      let groups = try Groups(by: [both], rowCount: both.count)
      let (ids, firstRows, listed) = (groups.ids ?? [], groups.firstRows, list.count)
      return Column(
        integers: try .generate(values.count) { row in
          let first = Int64(firstRows[Int(ids[listed + row])])
          return first < listed ? first : -1
        })
    }
    let found = try onDistinctTexts(search)
    let (places, nulls) = (found.integers, nulls)
    let placeOfNull = Int32(list.nulls?.firstIndex(of: true) ?? -1)
    return try .generate(count) { nulls?[$0] == true ? placeOfNull : Int32(places[$0]) }
  }
}
