import TableCore

/// Groups of rows that an engine holds. A group's rows are asked for by its keys, since counting
/// through all the rows before them would cost a sort of the table.
extension GroupNesting {
  /// Groups that are smaller than this share a query.
  private static let smallGroup = 1_000
  static let mostGroupsInQuery = 250
  private static let mostGroupsUnnoted = 50_000
  private static let mostGroups = 2_000_000

  static let changed = TableError(
    "the table's rows have changed since they were counted",
    hint: "run its `scan` or `connect` again")

  /// A level's keys and totals come whole, as siblings are sorted and counted here.
  static func fetch(_ groups: Relation, by names: [String]) throws -> Table {
    let first = try groups.table(rows: 0..<mostGroupsUnnoted)
    if first.rowCount < mostGroupsUnnoted { return first }
    let count = try groups.rowCount()
    let fact = "there are \(Wording.count(count, "group")) by \(Wording.names(names))"
    let advice = "`summarize` and `count by` give a table that is fetched by the page"
    guard count <= mostGroups else { throw TableError(fact + ", too many to fetch", hint: advice) }
    Job.note("\(fact), and all their totals were fetched; \(advice)")
    return try groups.collected().table()
  }

  func fetchDataRows(at indices: [Int32]) throws -> Table {
    if indices.isEmpty {
      return try orderedRows().applying(.limit(offset: 0, count: 0)).table()
    }
    if keys.isEmpty || rowCount <= Self.smallGroup {
      return try Self.rows(indices.map(Int.init), of: orderedRows())
    }
    // A page this long is a download, which the engine refuses if it is large.
    if indices.count > Self.mostGroupsUnnoted {
      let all = try orderedRows().table()
      guard all.rowCount == rowCount else { throw Self.changed }
      return try all.taking(indices)
    }
    let starts = try level(innermost).starts
    let order = indices.indices.sorted { indices[$0] < indices[$1] }

    // Each batch is some groups, and the wanted rows' places among those groups' rows.
    var batches: [(groups: [Int32], size: Int, rows: [Int])] = []
    var group = 0
    for index in order.map({ Int(indices[$0]) }) {
      while starts[group + 1] <= index { group += 1 }
      let size = starts[group + 1] - starts[group]
      if batches.last?.groups.last != Int32(group) {
        let hasRoom = batches.last.map {
          $0.groups.count < Self.mostGroupsInQuery && $0.size < 20 * Self.smallGroup
        }
        if hasRoom != true || size > Self.smallGroup { batches.append(([], 0, [])) }
        batches[batches.count - 1].groups.append(Int32(group))
        batches[batches.count - 1].size += size
      }
      let end = batches[batches.count - 1].size
      batches[batches.count - 1].rows.append(end - (starts[group + 1] - index))
    }
    let parts = try batches.map { batch in
      let source = batch.groups.count == 1 ? rows.sorted : try orderedRows()
      let test = try isUnder(batch.groups, at: innermost)
      return Relation(try Self.rows(batch.rows, of: source.applying(.filter(test))))
    }
    var places = [Int32](repeating: 0, count: order.count)
    for (place, index) in order.enumerated() { places[index] = Int32(place) }
    return try parts[0].applying(.union(Array(parts.dropFirst()))).table().taking(places)
  }

  /// The innermost groups that hold a row which passes `test`.
  func groups(holding test: Formula) throws -> [Node] {
    guard let test = try test.adapted(to: rows.sorted.schema) else { return [] }
    let holds = NamedFormula(Field.internalName("holds"), try .call("any", [test]))
    let groups = try rows.input(for: [holds]).applying(.aggregate(keys: keys, results: [holds]))
    let matches = try Self.fetch(groups, by: keys.map(\.name)).column(named: holds.name).truths()
    guard try matches.count == level(innermost).parts.rowCount else { throw Self.changed }
    return matches.indices.filter { matches[$0] }.map { Node(level: innermost, index: Int32($0)) }
  }

  /// The totals of "Other" rows.
  func fetchTotals(_ totals: TotalsPlan, of folds: [OutlineLines.Fold]) throws -> Table {
    if totals.isEmpty { return Table([], rowCount: folds.count) }
    func parts(of sets: [Relation]) throws -> Table {
      let each = try sets.map {
        try $0.applying(.aggregate(keys: [], results: totals.parts)).collected()
      }
      return try each[0].applying(.union(Array(each.dropFirst()))).table()
    }
    func rows(under node: Node) throws -> Relation {
      try orderedRows().applying(.filter(isUnder([node.index], at: node.level)))
    }
    let folded = try folds.map { fold in
      let siblings = try children(of: fold.parent)
      let shown = siblings.count - fold.siblingCount
      guard case .nodes(let groups) = siblings else {
        return try rows(under: fold.parent).applying(.limit(offset: shown, count: .max))
      }
      let isShown = try isUnder(Array(groups.prefix(shown)), at: fold.parent.level + 1)
      return try rows(under: fold.parent).applying(.filter(.not(isShown)))
    }
    return try totals.finish(parts(of: folded)) {
      try parts(of: folds.map { try rows(under: $0.parent) })
    }
  }

  /// Whether a row is in one of these groups.
  func isUnder(_ groups: [Int32], at level: Int32) throws -> Formula {
    let values = try keys(of: groups.map { Node(level: level, index: $0) }).columns()
    return try .any(
      groups.indices.map { group in
        try zip(keys, values).reduce(.literal(.boolean(true))) { test, pair in
          let value = Formula(.literal(pair.1[group]), type: pair.0.formula.type)
          return try .binary(.and, test, .binary(.equal, pair.0.formula, value))
        }
      })
  }

  private static func rows(_ wanted: [Int], of relation: Relation) throws -> Table {
    let covering = (wanted.min() ?? 0)..<(wanted.max() ?? -1) + 1
    let table = try relation.table(rows: covering)
    guard table.rowCount == covering.count else { throw changed }
    return try table.taking(wanted.map { Int32($0 - covering.lowerBound) })
  }
}
