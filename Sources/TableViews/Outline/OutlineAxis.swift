import TableCore

/// How rows nest.
enum Hierarchy: Sendable {
  case groups([NamedFormula])
  case parents(id: String, parent: String)
  case paths(column: String, separator: String)

  var columnNames: Set<String> {
    switch self {
    case .groups(let keys): Set(keys.flatMap(\.formula.columnNames))
    case .parents(let id, let parent): [id, parent]
    case .paths(let column, _): [column]
    }
  }

  /// For a tree, the column that names each row.
  var idColumn: String? {
    switch self {
    case .groups: nil
    case .parents(let name, _), .paths(let name, _): name
    }
  }

  func following(_ change: ColumnChange) -> Hierarchy {
    switch self {
    case .groups(let keys):
      .groups(keys.map { NamedFormula(change.name($0.name), change.formula($0.formula)) })
    case .parents(let id, let parent):
      .parents(id: change.name(id), parent: change.name(parent))
    case .paths(let column, let separator):
      .paths(column: change.name(column), separator: separator)
    }
  }
}

/// Which nodes of a hierarchy are open.
struct Expansion: Sendable {
  struct Rule: Sendable {
    var test: Formula
    var opens: Bool
  }

  /// How many levels are open, or nil for all if they fit the display and else none.
  var depth: Int?
  /// Exceptions, of which the later win.
  var rules: [Rule] = []
  /// The preview that a command asked for.
  var preview: Preview?
  /// Whether groups get a preview without asking, as they do until something is opened or closed.
  var takesDefaultPreview = true

  /// Whether each node that a rule reaches is open. Opening a node opens its ancestors.
  func exceptions(in nesting: any Nesting) throws -> [Node: Bool] {
    var isOpen: [Node: Bool] = [:]
    for rule in rules {
      var reached: Set<Node> = []
      for var node in try nesting.nodes(matching: rule.test) {
        try Job.checkCancellation()
        while node != .root, reached.insert(node).inserted {
          isOpen[node] = rule.opens
          if rule.opens { node = try nesting.parent(of: node) }
        }
      }
    }
    return isOpen
  }
}

/// How many siblings are shown before the rest fold into "Other".
struct Cutoffs: Equatable, Sendable {
  var everywhere: Int?
  var byLevel: [Int: Int] = [:]

  var isEmpty: Bool { everywhere == nil && byLevel.isEmpty }

  subscript(level: Int) -> Int { byLevel[level] ?? everywhere ?? .max }
}

/// One direction of an outline: a hierarchy, what of it is open, and what is folded into "Other".
package struct OutlineAxis: Sendable {
  var hierarchy: Hierarchy? { didSet { hierarchyRevision = Revision() } }
  private(set) var expansion = Expansion() { didSet { foldingRevision = Revision() } }
  private(set) var cutoffs = Cutoffs() { didSet { foldingRevision = Revision() } }

  private(set) var hierarchyRevision = Revision()
  private(set) var foldingRevision = Revision()

  package var groupKeys: [NamedFormula] {
    if case .groups(let keys) = hierarchy { keys } else { [] }
  }

  /// The hierarchy, if it nests rows under other rows.
  var tree: Hierarchy? {
    if case .groups = hierarchy { nil } else { hierarchy }
  }

  // MARK: Changes

  mutating func removeHierarchy() {
    if hierarchy != nil { cutoffs = Cutoffs() }
    hierarchy = nil
    expansion = Expansion()
  }

  /// Opens this many levels and closes the rest.
  package mutating func expand(toDepth depth: Int, preview: Preview? = nil) throws {
    try requireHierarchy()
    if preview != nil, tree != nil {
      throw TableError(
        "only groups have a preview, and this is a tree", hint: "`top 5` shortens a tree")
    }
    expansion = Expansion(depth: depth, preview: preview, takesDefaultPreview: false)
  }

  mutating func dropPreview() {
    expansion.preview = nil
    expansion.takesDefaultPreview = false
  }

  mutating func setOpen(_ opens: Bool, where test: Formula) throws {
    try requireHierarchy()
    expansion.rules.append(Expansion.Rule(test: test, opens: opens))
    expansion.takesDefaultPreview = false
  }

  /// Shows the first `count` siblings, at one level or at all. Nil shows every sibling again.
  package mutating func keepTop(_ count: Int?, level: Int?) throws {
    guard let level else {
      cutoffs = Cutoffs(everywhere: count)
      return
    }
    if tree == nil, level > groupKeys.count {
      throw TableError(
        "there is no level \(level): the deepest is \(groupKeys.count)",
        hint: "levels are counted from 0")
    }
    cutoffs.byLevel[level] = count ?? .max
  }

  private func requireHierarchy() throws {
    guard hierarchy == nil else { return }
    throw TableError(
      "this table has no hierarchy to open or close", hint: "make one with `group` or `tree`")
  }

  func checkNeededColumns(survive projection: Projection) throws {
    let owner = "the hierarchy"
    let remedy = "`group none` undoes the hierarchy"
    if let tree {
      try projection.require(columns: tree.columnNames, for: owner, remedy: remedy)
    } else {
      try projection.require(groupKeys.map(\.formula), for: owner, remedy: remedy)
    }
  }

  mutating func follow(_ change: ColumnChange) {
    hierarchy = hierarchy?.following(change)
    expansion.rules = expansion.rules.map { rule in
      Expansion.Rule(test: change.formula(rule.test), opens: rule.opens)
    }
  }

  // MARK: Arranging rows

  /// The nodes that this axis makes of `rows`, whatever is open.
  func nesting(of rows: DataRows, totals: TotalsPlan) throws -> any Nesting {
    let siblingKeys = rows.siblingKeys(amongGroupsBy: groupKeys)
    if let tree {
      return try TreeNesting(TreeShape(rows, tree), totals: totals, siblingKeys: siblingKeys)
    }
    return try GroupNesting(rows.data, by: groupKeys, totals: totals, siblingKeys: siblingKeys)
  }

  /// The nodes that are in sight. Until a depth is chosen, all are open if that makes at most
  /// `room` lines, and otherwise groups without totals get a preview.
  func lines(of nesting: any Nesting, room: Int, fillsRoom: Bool = false) throws -> OutlineLines {
    var depth = try expansion.depth ?? (fitsFullyOpen(nesting, in: room) ? .max : 0)
    var preview = nesting.showsRows ? expansion.preview : nil
    if depth == 0, expansion.takesDefaultPreview, nesting.totals.isEmpty, !groupKeys.isEmpty,
      let groups = nesting as? GroupNesting
    {
      preview = try Preview(of: groups, cutoffs: cutoffs, room: room, fillsRoom: fillsRoom)
      if preview?.rows != nil { depth = .max }
    }
    try nesting.prepare(toDepth: depth)
    let exceptions = try expansion.exceptions(in: nesting)
    return try OutlineLines(
      nesting, cutoffs: cutoffs, preview: preview, isWhole: { node in exceptions[node] == true },
      isOpen: { node in exceptions[node] ?? (node.level < depth) })
  }

  private func fitsFullyOpen(_ nesting: any Nesting, in room: Int) throws -> Bool {
    guard hierarchy != nil else { return false }
    let leafCount =
      try nesting.gridAxis.flatMap { $0.showsRows ? nil : $0.levels.leafCount }
      ?? nesting.span(of: .root).count
    if cutoffs.isEmpty, leafCount > room { return false }
    return try OutlineLines(fullyOpen: nesting, cutoffs: cutoffs).lineCount <= room
  }
}
