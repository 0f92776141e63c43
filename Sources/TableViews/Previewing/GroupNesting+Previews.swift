import TableCore

/// What a preview asks of groups, each answered without ordering or listing the whole table.
extension GroupNesting {
  /// Enough rows to tell at once that a key such as an id makes too many groups.
  private static let sampleSize = 10_000
  /// Up to this many groups, a filter for each costs less than a sort of the table.
  private static let mostFilteredGroups = 25
  /// How many rows of a group are found at a time.
  private static let headLength = 100

  /// Whether the innermost level has more than `limit` groups. An engine sends none of them.
  func hasMoreGroups(than limit: Int) throws -> Bool {
    func count(in rows: Relation) throws -> Int {
      try rows.applying(.aggregate(keys: keys, results: [])).rowCount()
    }
    if try children(of: .root).count > limit { return true }
    if keys.count == 1 { return false }
    guard rows.unsorted.offers(.cheapSteps) else { return try count(in: rows.unsorted) > limit }
    let sample = try rows.unsorted.applying(.limit(offset: 0, count: Self.sampleSize))
    return try count(in: sample) > limit || level(innermost).parts.rowCount > limit
  }

  /// The data rows with these indices, if all are near the start of a few groups in memory.
  func rowsFromHeads(at indices: [Int32]) throws -> Table? {
    let comparesPlainly = keys.allSatisfy { ![.float, .json].contains($0.formula.type) }
    guard rowCount > Self.sampleSize, !keys.isEmpty, comparesPlainly else { return nil }
    let starts = try level(innermost).starts
    guard starts.count - 1 <= Self.mostFilteredGroups else { return nil }
    var wanted: [(group: Int32, offset: Int)] = []
    var group = 0
    for index in indices.lazy.map(Int.init) {
      while starts[group + 1] <= index { group += 1 }
      guard (0..<Self.headLength).contains(index - starts[group]) else { return nil }
      wanted.append((Int32(group), index - starts[group]))
    }
    return try rows.unsorted.table().taking(wanted.map { try head(of: $0.group)[$0.offset] })
  }

  /// Where a group's first rows are among the unsorted rows.
  private func head(of group: Int32) throws -> [Int32] {
    if let known = heads.withLock({ $0[group] }) { return known }
    let position = NamedFormula(Field.internalName("position"), .position)
    let positions = try rows.unsorted.deriving([position])
      .applying(.filter(isUnder([group], at: innermost))).applying(.sort(rows.keys))
      .table(rows: 0..<Self.headLength).column(named: position.name).integers.map(Int32.init)
    heads.withLock { $0[group] = positions }
    return positions
  }

  /// Aggregates of the rows under some groups of a level, given in ascending order, or under all.
  func aggregates(_ results: [NamedFormula], of groups: [Int32]?, at number: Int32) throws -> Table
  {
    if let groups, rows.unsorted.offers(.randomAccess) {
      let spans = try groups.map { [try span(of: Node(level: number, index: $0))] }
      return try TotalsPlan(results).totals(of: spans, parents: [], in: orderedRows())
    }
    let step = Step.aggregate(keys: internalKeys(through: number), results: results)
    var parts: [Relation] = []
    if let groups {
      for start in stride(from: 0, to: groups.count, by: Self.mostGroupsInQuery) {
        let batch = Array(groups.dropFirst(start).prefix(Self.mostGroupsInQuery))
        let batchRows = try rows.unsorted.applying(.filter(isUnder(batch, at: number)))
        parts.append(try batchRows.applying(step).collected())
      }
    } else {
      parts = [try rows.unsorted.applying(step).collected()]
    }
    let table = try parts.dropFirst().reduce(parts[0]) { try $0.applying(.union([$1])) }.table()
    guard try table.rowCount == groups?.count ?? level(number).parts.rowCount else {
      throw Self.changed
    }
    return table
  }

  /// How many rows of each innermost group pass `test`.
  func counts(passing test: Formula) throws -> [Int64] {
    let count = NamedFormula(
      Field.internalName("passing"), try .call("count", [], options: ["where": test]))
    return try aggregates([count], of: nil, at: innermost).column(named: count.name).integers
  }
}
