import TableCore

/// The nodes of one axis, level by level and in the keys' own order, whatever is sorted or open.
///
/// A node's place is its number within its level. Every data row belongs to one leaf: its innermost
/// group or, in a tree, itself. The leaves under a node are consecutive.
struct AxisLevels: Sendable {
  struct Level: Sendable {
    var leaves: [Range<Int32>] = []
    /// The place of each node's parent.
    var parents: [Int32] = []
    /// In a tree, the index of each node. A group's index is its place.
    var indices: [Int32]?

    var count: Int { leaves.count }
  }

  let nesting: any Nesting
  /// Empty for a tree.
  let keys: [NamedFormula]
  let leafCount: Int
  /// The root's comes first.
  private let levels: [Level]
  /// In a tree, the place of the node with each index.
  private let treePlaces: [Int32]?

  var depth: Int { levels.count - 1 }

  var groups: GroupNesting? { nesting as? GroupNesting }

  subscript(level: Int32) -> Level { levels[Int(level) + 1] }

  init(_ groups: GroupNesting) throws {
    nesting = groups
    keys = groups.keys
    treePlaces = nil
    let innermost = groups.innermost
    let leafStarts = keys.isEmpty ? [0, groups.rowCount] : try groups.level(innermost).starts
    leafCount = leafStarts.count - 1
    var levels = [Level(leaves: [0..<Int32(leafCount)], parents: [0])]
    for number in Int32(0)..<innermost + 1 {
      var leaf: Int32 = 0
      let leaves = try groups.level(number).starts.dropFirst().map { end in
        let first = leaf
        while leafStarts[Int(leaf)] < end { leaf += 1 }
        return first..<leaf
      }
      levels.append(Level(leaves: leaves, parents: try groups.parents(at: number)))
    }
    self.levels = levels
  }

  init(_ tree: TreeNesting) throws {
    nesting = tree
    keys = []
    leafCount = tree.span(of: .root).count
    var places = [Int32](repeating: 0, count: tree.shape.parents.count)
    var levels = [Level(leaves: [0..<Int32(leafCount)], parents: [0], indices: [Node.root.index])]
    while true {
      let number = Int32(levels.count - 1)
      var level = Level()
      var indices: [Int32] = []
      for (parent, index) in (levels[Int(number)].indices ?? []).enumerated() {
        try Job.checkCancellation()
        guard
          case .nodes(let children) = try tree.children(of: Node(level: number - 1, index: index))
        else { continue }
        for child in children {
          let span = tree.span(of: Node(level: number, index: child))
          places[Int(child)] = Int32(indices.count)
          indices.append(child)
          level.leaves.append(Int32(span.lowerBound)..<Int32(span.upperBound))
          level.parents.append(Int32(parent))
        }
      }
      if indices.isEmpty { break }
      level.indices = indices
      levels.append(level)
    }
    self.levels = levels
    treePlaces = places
  }

  func place(of node: Node) -> Int32 {
    node == .root ? 0 : treePlaces?[Int(node.index)] ?? node.index
  }

  func node(at place: Int32, level: Int32) -> Node {
    Node(level: level, index: self[level].indices?[Int(place)] ?? place)
  }

  func ancestor(of place: Int32, at level: Int32, atLevel outer: Int32) -> Int32 {
    stride(from: level, to: outer, by: -1).reduce(place) { self[$1].parents[Int($0)] }
  }

  /// A row for each node of a level: the keys of a group and its ancestors, or a tree's own row.
  func values(at level: Int32) throws -> Table {
    guard level >= 0 else { return Table([], rowCount: 1) }
    guard level < depth else { return Table([], rowCount: 0) }
    return try groups?.level(level).keys ?? nesting.dataRows(at: self[level].indices ?? [])
  }

  func members(passing test: Formula, at level: Int32) throws -> Partition.Members {
    let passes = try values(at: level).evaluate(test)?.truths() ?? []
    return Partition.Members(
      level: level, places: passes.indices.filter { passes[$0] }.map(Int32.init))
  }

  /// For each leaf, the place of the set that it is in, if any.
  func labels(of partition: Partition) -> [Int32] {
    var labels = [Int32](repeating: Slices.nowhere, count: leafCount)
    let level = partition.only?.level ?? partition.level
    func label(_ place: Int32) {
      let set = ancestor(of: place, at: level, atLevel: partition.level)
      for leaf in self[level].leaves[Int(place)] { labels[Int(leaf)] = set }
    }
    if let members = partition.only {
      members.places.forEach(label)
    } else {
      (0..<Int32(self[level].count)).forEach(label)
    }
    return labels
  }

  /// The parent of "Other" is the node whose children it folds, and the root is its own.
  func parents(of slices: Slices) -> Slices {
    let level = slices.partition.level
    guard slices.areNodes, level >= 0 else { return slices.moved(toLevel: level, Int32.init) }
    let parents = self[level].parents
    return slices.moved(toLevel: level - 1) { parents[$0] }
  }

  /// The place at `level` of each row of `table`, whose columns `names` hold the keys.
  func places(of table: Table, keysIn names: [String], at level: Int32) throws -> [Int32] {
    guard level >= 0 else { return Array(repeating: 0, count: table.rowCount) }
    let known = try values(at: level)
    let both = try zip(known.namedColumns(), names).map { own, name in
      let values = [own.column, try table.column(named: name)]
      return (own.name, try Column.concatenating(values, type: own.column.type))
    }
    let numbers = try Table(both).groupNumbers(by: keys.prefix(both.count).map(\.field))
    var places = [Int32](repeating: Slices.nowhere, count: known.rowCount)
    for place in 0..<known.rowCount {
      guard numbers[place] < known.rowCount else { throw GroupNesting.changed }
      places[Int(numbers[place])] = Int32(place)
    }
    return try numbers.dropFirst(known.rowCount).map { number in
      guard number < known.rowCount else { throw GroupNesting.changed }
      return places[Int(number)]
    }
  }
}
