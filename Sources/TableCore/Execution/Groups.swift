/// Which group each row is in. Groups are numbered from 0 as they first appear; null is a value.
struct Groups: Sendable {
  let rowCount: Int
  /// Nil when all rows are one group, which then exists even if there are no rows.
  let ids: [UInt32]?
  /// The first row of each group.
  let firstRows: [Int32]

  var count: Int { firstRows.count }

  init(whole rowCount: Int) {
    self.rowCount = rowCount
    ids = nil
    firstRows = [rowCount == 0 ? -1 : 0]
  }

  init(by keys: [Column], rowCount: Int) throws {
    var combined: Codes?
    for key in keys {
      for next in try Codes.of(key) { combined = try combined?.crossed(with: next) ?? next }
    }
    guard let combined else {
      self.init(whole: rowCount)
      return
    }
    try self.init(numbering: combined)
  }

  fileprivate init(numbering codes: Codes) throws {
    let values = codes.values
    var firstRows: [Int32] = []
    var ids = try [UInt32].generate(values.count) { _ in 0 }
    if codes.maximum < max(1024, 2 * UInt64(values.count)) {
      var idsByCode = try [UInt32].generate(Int(codes.maximum) + 1) { _ in .max }
      try Parallel.inOrder(values.indices) { row in
        let code = Int(truncatingIfNeeded: values[row])
        if idsByCode[code] == .max {
          idsByCode[code] = UInt32(firstRows.count)
          firstRows.append(Int32(row))
        }
        ids[row] = idsByCode[code]
      }
    } else {
      var table = IdTable()
      try Parallel.inOrder(values.indices) { row in
        ids[row] = try table.id(of: values[row])
        if ids[row] == firstRows.count { firstRows.append(Int32(row)) }
      }
    }
    self.rowCount = values.count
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
    let blockCount = max(1, min(16, rowCount / max(65_536, 8 * count)))
    try Memory.reserve(count * blockCount, each: MemoryLayout<State>.stride)
    let blocks = try Parallel.map(blockCount) { block in
      let rows = rowCount * block / blockCount..<rowCount * (block + 1) / blockCount
      guard let ids else {
        var state = initial
        try Parallel.inOrder(rows) { if nulls?[$0] != true { add(&state, $0) } }
        return [state]
      }
      var states = [State](repeating: initial, count: count)
      try Parallel.inOrder(rows) { if nulls?[$0] != true { add(&states[Int(ids[$0])], $0) } }
      return states
    }
    var states = blocks[0]
    for block in blocks.dropFirst() {
      for group in states.indices { merge(&states[group], block[group]) }
    }
    return states
  }

  /// How many rows of each group are not marked in `nulls`.
  func sizes(skipping nulls: [Bool]? = nil) throws -> [Int64] {
    if ids == nil, nulls == nil { return [Int64(rowCount)] }
    return try reduce(skipping: nulls, from: 0, add: { size, _ in size &+= 1 }, merge: +=)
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

/// Numbers, one a row, that are equal exactly where the values are.
private typealias Codes = OrderKey

extension Codes {
  fileprivate static func of(_ column: Column) throws -> [Codes] {
    guard case .text(let codes, let dictionary) = try column.compacted().storage else {
      return try column.orderKeys(SortDirection())
    }
    // Text needs no ranks to be told apart.
    let (canonical, nulls, forNull) = (
      try dictionary.canonicalCodes(), column.nulls, UInt64(dictionary.count)
    )
    let values = try [UInt64].generate(codes.count) { row in
      nulls?[row] == true ? forNull : UInt64(canonical?[Int(codes[row])] ?? codes[row])
    }
    return [Codes(values: values, maximum: forNull)]
  }

  fileprivate func crossed(with other: Codes) throws -> Codes {
    if bitWidth + other.bitWidth > 62 {
      return try bitWidth > other.bitWidth
        ? renumbered().crossed(with: other) : crossed(with: other.renumbered())
    }
    let radix = other.maximum + 1
    return Codes(
      values: try .generate(values.count) { values[$0] &* radix &+ other.values[$0] },
      maximum: maximum * radix + other.maximum)
  }

  private func renumbered() throws -> Codes {
    let groups = try Groups(numbering: self)
    let ids = groups.ids ?? []
    return Codes(
      values: try .generate(ids.count) { UInt64(ids[$0]) }, maximum: UInt64(groups.count))
  }
}

/// Hands out 0, 1, 2, … to numbers as they are first seen.
private struct IdTable {
  private var slots = [(key: UInt64, id: UInt32)](repeating: (0, .max), count: 1024)
  private var count: UInt32 = 0

  @inline(__always)
  mutating func id(of key: UInt64) throws -> UInt32 {
    let slot = find(key)
    if slots[slot].id != .max { return slots[slot].id }
    slots[slot] = (key, count)
    count += 1
    if Int(count) * 2 > slots.count { try grow() }
    return count - 1
  }

  @inline(__always)
  private func find(_ key: UInt64) -> Int {
    let mask = slots.count - 1
    var slot = Int(truncatingIfNeeded: mix(mix(key))) & mask
    while slots[slot].id != .max, slots[slot].key != key { slot = (slot + 1) & mask }
    return slot
  }

  private mutating func grow() throws {
    let old = slots
    try Memory.reserve(old.count * 2, each: 16)
    slots = Array(repeating: (0, .max), count: old.count * 2)
    try Parallel.inOrder(old.indices) {
      if old[$0].id != .max { slots[find(old[$0].key)] = old[$0] }
    }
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
