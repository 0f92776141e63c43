import TableCore

/// Rows nested under groups. Each level is one aggregation, run when the level is first needed.
///
/// Aggregations and `orderedRows` all come in ascending order of the keys, so running row counts
/// are enough to find a group's rows and its parent. No key is ever compared here.
struct GroupNesting: Nesting {
  struct Level: Sendable {
    var keys: Table
    var parts: Table
    /// Group `i` has the rows `starts[i]..<starts[i + 1]`.
    var starts: [Int]
    let parents = Memo<[Int32]>()
    let values = Memo<Table>()
    let siblings = Memo<SiblingLists>()
  }

  let totals: TotalsPlan
  let rows: SortedRows
  let rowCount: Int
  let keys: [NamedFormula]
  let siblingKeys: [SortKey]
  let gridAxis: GridAxis?
  /// The innermost keys and counts, in one row or more for each group, if they are known already.
  private let summary: Table?
  /// The root's level comes first.
  private let levels: [Memo<Level>]
  private let ordered = Memo<Relation>()
  /// By innermost group, where its first rows are among the unsorted ones.
  let heads = Locked<[Int32: [Int32]]>([:])
  /// The rows that an engine sent last, since one display draws the same page several times.
  private let lastFetched = Locked<(indices: [Int32], rows: Table)?>(nil)

  init(
    _ rows: SortedRows, by keys: [NamedFormula], totals: TotalsPlan, siblingKeys: [SortKey],
    summary: Table? = nil, gridAxis: GridAxis? = nil
  ) throws {
    self.totals = totals
    self.rows = rows
    self.summary = summary
    self.gridAxis = gridAxis
    let counts = try summary?.column(named: Self.countPart().name).integers
    rowCount = try counts.map { Int($0.reduce(0, +)) } ?? rows.unsorted.rowCount()
    guard rowCount < Column.maximumRowCount else {
      throw TableError(
        "the table has \(Wording.count(rowCount, "row")), and a display can scroll through \(Wording.grouped(Column.maximumRowCount - 1))",
        hint: "`head`, `where` or `summarize` makes it smaller")
    }
    self.keys = keys
    self.siblingKeys = siblingKeys
    levels = (0...keys.count).map { _ in Memo() }
  }

  func arranged(on axis: GridAxis, rows: SortedRows, siblingKeys: [SortKey]) throws -> Self {
    try GroupNesting(
      rows, by: keys, totals: axis.grid.plan, siblingKeys: siblingKeys,
      summary: level(innermost).parts, gridAxis: axis)
  }

  /// The level of the last key, or the root's if there are no keys.
  var innermost: Int32 { Int32(keys.count - 1) }

  static func keyName(_ level: Int) -> String { Field.internalName("key \(level)") }

  static func countPart() throws -> NamedFormula {
    NamedFormula(Field.internalName("count"), try .call("count", []))
  }

  func orderedRows() throws -> Relation {
    if keys.isEmpty { return rows.sorted }
    return try ordered.value { try rows.sorting(by: keys.map { SortKey($0.formula) }).sorted }
  }

  func level(_ number: Int32) throws -> Level {
    try levels[Int(number) + 1].value {
      let keys = keys.prefix(Int(number) + 1)
      let renamed = internalKeys(through: number)
      let count = try Self.countPart()
      let parts = (gridAxis == nil ? totals.parts : []) + [count]
      let table = try rolledUp(parts, by: renamed) ?? aggregated(parts, by: renamed)
      let starts = try table.column(named: count.name).integers.runStarts
      guard starts.last == rowCount else { throw Self.changed }

      let keyColumns = try keys.enumerated().map { ($1.name, try table.column(at: $0)) }
      return Level(
        keys: Table(keyColumns, rowCount: table.rowCount), parts: table, starts: starts)
    }
  }

  /// The keys down to a level, under names that no aggregate has.
  func internalKeys(through number: Int32) -> [NamedFormula] {
    keys.prefix(Int(number) + 1).enumerated().map { index, key in
      NamedFormula(Self.keyName(index), key.formula)
    }
  }

  /// For each group of a level, its parent's index.
  func parents(at number: Int32) throws -> [Int32] {
    let own = try level(number)
    return try own.parents.value {
      var parents = [Int32](repeating: 0, count: own.parts.rowCount)
      guard number > 0 else { return parents }
      let outer = try level(number - 1).starts
      var parent = 0
      try Parallel.inOrder(parents.indices) { group in
        while outer[parent + 1] <= own.starts[group] { parent += 1 }
        parents[group] = Int32(parent)
      }
      return parents
    }
  }

  private func aggregated(_ parts: [NamedFormula], by renamed: [NamedFormula]) throws -> Table {
    let groups = try rows.input(for: parts).applying(.aggregate(keys: renamed, results: parts))
    return try Self.table(of: groups, by: keys.prefix(renamed.count).map(\.name))
  }

  /// The result of an aggregation by the keys `names`, in memory.
  static func table(of groups: Relation, by names: [String]) throws -> Table {
    try groups.offers(.randomAccess) ? groups.table() : fetch(groups, by: names)
  }

  /// Counts and exact sums, from those of an inner level that is known already, and not from the rows.
  private func rolledUp(_ parts: [NamedFormula], by renamed: [NamedFormula]) throws -> Table? {
    let known = levels.dropFirst(renamed.count + 1).lazy.compactMap(\.existing).first?.parts
    guard summary != nil || rows.unsorted.offers(.nativeFormulas), rowCount > 0,
      parts.allSatisfy(\.formula.addsUp), let inner = known ?? summary
    else { return nil }
    let sums = try parts.map { NamedFormula($0.name, try .call("sum", [.column($0.field)])) }
    do {
      let keys = renamed.map { NamedFormula($0.field) }
      return try Relation(inner).applying(.aggregate(keys: keys, results: sums)).table()
    } catch is TableError {
      // Only the rows can say where a sum overflows.
      return nil
    }
  }

  func prepare(toDepth depth: Int) throws {
    guard rows.unsorted.offers(.cheapSteps), rowCount > 0, !keys.isEmpty else { return }
    for number in (0...min(depth, keys.count - 1)).reversed() { _ = try level(Int32(number)) }
  }

  func rootParts() throws -> Table? { try rolledUp(totals.parts, by: []) }

  /// The keys and totals of every group at a level.
  private func values(at number: Int32) throws -> Table {
    let own = try level(number)
    return try own.values.value {
      if totals.isEmpty { return own.keys }
      if let gridAxis {
        let all = Slices(Partition(level: number), Array(0..<Int32(own.keys.rowCount)))
        return try own.keys.overlaid(with: gridAxis.totals(of: all))
      }
      return try own.keys.overlaid(
        with: totals.finish(own.parts) { try level(number - 1).parts.taking(parents(at: number)) })
    }
  }

  func span(of node: Node) throws -> Range<Int> {
    if node == .root { return 0..<rowCount }
    let starts = try level(node.level).starts
    return starts[Int(node.index)]..<starts[Int(node.index) + 1]
  }

  func children(of node: Node) throws -> Children {
    let number = node.level + 1
    guard number < keys.count else { return .rows(showsRows ? try span(of: node) : 0..<0) }
    let inner = try level(number)
    let siblings = try inner.siblings.value {
      // An outer key is the same for all siblings, so it orders nothing here.
      let order = siblingKeys.isEmpty ? nil : try order(at: number)
      let parents = try parents(at: number)
      return try SiblingLists(
        order: order ?? Array(0..<Int32(parents.count)),
        parentCount: number == 0 ? 1 : level(node.level).parts.rowCount
      ) { Int(parents[Int($0)]) }
    }
    return .nodes(siblings[Int(node.index)])
  }

  /// All of a level's groups, as `siblingKeys` orders them. Nil if no key applies there.
  private func order(at number: Int32) throws -> [Int32]? {
    var leastValues: [NamedFormula] = []
    let sortKeys = siblingKeys.compactMap { key -> SortKey? in
      guard case .partitioned = key.formula.node else { return key }
      guard key.formula.operands[1].columnName == keys[Int(number)].name,
        let least = try? key.formula.operands[0].adapted(to: rows.unsorted.schema)
      else { return nil }
      let named = NamedFormula(Field.internalName("least \(leastValues.count)"), least)
      leastValues.append(named)
      return SortKey(.column(named.field), key.direction)
    }
    var values = try values(at: number)
    if !leastValues.isEmpty {
      values = try values.overlaid(with: aggregated(leastValues, by: internalKeys(through: number)))
    }
    return try values.order(by: sortKeys)
  }

  func parent(of node: Node) throws -> Node {
    Node(level: node.level - 1, index: try parents(at: node.level)[Int(node.index)])
  }

  func kind(of node: Node) -> RowKind { .group }

  /// A test of keys applies at the level of the innermost one, and a test of totals at every
  /// level. A test of other columns finds the innermost groups that hold a matching row.
  func nodes(matching test: Formula) throws -> [Node] {
    let names = test.columnNames
    guard names.isSubset(of: totals.names.union(keys.map(\.name))) else {
      guard rows.sorted.offers(.randomAccess) else { return try groups(holding: test) }
      guard let matches = try orderedRows().table().evaluate(test)?.truths() else { return [] }
      let starts = try level(innermost).starts
      return (0..<starts.count - 1).filter { matches[starts[$0]..<starts[$0 + 1]].contains(true) }
        .map { Node(level: innermost, index: Int32($0)) }
    }
    let named = keys.lastIndex { names.contains($0.name) }
    return try (named.map { [$0] } ?? Array(keys.indices)).map(Int32.init).flatMap { number in
      let matches = try values(at: number).evaluate(test)?.truths() ?? []
      return matches.indices.filter { matches[$0] }.map { Node(level: number, index: Int32($0)) }
    }
  }

  func blocks(at positions: [Int], of lines: [Line]) throws -> [Block] {
    try Dictionary(grouping: positions) { lines[$0].node.level }.map { number, positions in
      let indices = positions.map { lines[$0].node.index }
      guard number < keys.count else {
        return Block(positions: positions, values: try dataRows(at: indices))
      }
      return Block(
        positions: positions, values: try values(at: number).taking(indices),
        totalNames: totals.names, keys: try level(number).keys.taking(indices),
        peers: Block.Peers(level: Int(number)) { try values(at: number) })
    }
  }

  /// The keys of these groups, which are all at one level.
  func keys(of nodes: [Node]) throws -> Table {
    guard let number = nodes.first?.level, number >= 0 else {
      return Table([], rowCount: nodes.count)
    }
    return try level(number).keys.taking(nodes.map(\.index))
  }

  func dataRows(at indices: [Int32]) throws -> Table {
    guard rows.sorted.offers(.randomAccess) else {
      if let last = lastFetched.withLock({ $0 }), last.indices == indices { return last.rows }
      let fetched = try fetchDataRows(at: indices)
      if !indices.isEmpty { lastFetched.withLock { $0 = (indices, fetched) } }
      return fetched
    }
    if let rows = try rowsFromHeads(at: indices) { return rows }
    let first = indices.min() ?? 0
    let covering = Int(first)..<Int(indices.max() ?? -1) + 1
    let ordered = try orderedRows()
    guard covering.count <= 4 * indices.count else { return try ordered.table().taking(indices) }
    return try ordered.table(rows: covering).taking(indices.map { $0 - first })
  }
}
