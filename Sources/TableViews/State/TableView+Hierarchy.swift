import TableCore

/// How rows nest.
enum Hierarchy: Sendable {
  case groups([NamedFormula])
  case parents(id: String, parent: String)
  case paths(column: String, separator: String)

  var isTree: Bool {
    if case .groups = self { false } else { true }
  }

  var columnNames: Set<String> {
    switch self {
    case .groups(let keys): Set(keys.flatMap(\.formula.columnNames))
    case .parents(let id, let parent): [id, parent]
    case .paths(let column, _): [column]
    }
  }

  func rewritten(rename: (String) -> String, _ update: (Formula) -> Formula) -> Hierarchy {
    switch self {
    case .groups(let keys): .groups(keys.map { NamedFormula(rename($0.name), update($0.formula)) })
    case .parents(let id, let parent): .parents(id: rename(id), parent: rename(parent))
    case .paths(let column, let separator): .paths(column: rename(column), separator: separator)
    }
  }
}

/// An aggregate that is computed for every group or subtree, and for the whole table.
struct Total: Sendable {
  var name: String
  var formula: Formula
  /// The column that it was moved in front of, if it has no data column of its own.
  var before: String?

  var type: DataType { formula.type }
}

/// Which rows of a hierarchy are open.
struct Expansion: Sendable {
  /// How many levels are open, or nil for all if they fit the display and else none.
  var depth: Int?
  /// Exceptions, of which the later win.
  var rules: [(test: Formula, opens: Bool)] = []
}

/// How many siblings are shown before the rest fold into an "Other" row.
struct Cutoffs: Sendable {
  var everywhere: Int?
  var byLevel: [Int: Int] = [:]

  var isEmpty: Bool { everywhere == nil && byLevel.isEmpty }

  subscript(level: Int) -> Int { byLevel[level] ?? everywhere ?? .max }
}

extension TableView {
  package var groupKeys: [NamedFormula] {
    if case .groups(let keys) = hierarchy { keys } else { [] }
  }

  package var hasHierarchy: Bool { hierarchy != nil }

  package var hasTotals: Bool { !totals.isEmpty }

  /// Nests rows under a group row for each key. A key with a new name becomes a column.
  package mutating func group(by keys: [NamedFormula]) throws {
    var view = self
    view.ungroup()
    let existing = schema
    let isNew = keys.map { existing[$0.name] == nil }
    let added = zip(keys, isNew).filter(\.1).map(\.0)
    if !added.isEmpty { try view.derive(added) }
    view.hierarchy = .groups(zip(keys, isNew).map { $1 ? NamedFormula($0.field) : $0 })
    self = view
  }

  package mutating func ungroup() {
    if hierarchy != nil { cutoffs = Cutoffs() }
    hierarchy = nil
    context = nil
    expansion = Expansion()
  }

  /// Nests each row under the row whose `id` is its `parent`.
  package mutating func nest(id: String, parent: String) throws {
    let orphans = try plant(.parents(id: id, parent: parent)).orphans
    guard let example = orphans.first else { return }
    let rows = orphans.count == 1 ? "1 row has" : "\(Wording.count(orphans.count, "row")) have"
    Job.note(
      "\(rows) a `\(parent)` that is no row's `\(id)`, such as \(example.quoted), and "
        + "\(orphans.count == 1 ? "is" : "are") shown at the top level")
  }

  /// Nests rows by their paths. A folder that has no row of its own is shown as a group.
  package mutating func nest(byPath column: String, separator: String) throws {
    guard !separator.isEmpty else { throw TableError("a path's separator can't be empty") }
    try plant(.paths(column: column, separator: separator))
  }

  /// Makes a row of each record in the lists of a JSON column, and of the records in those.
  package mutating func nest(children column: String) throws {
    try requireMemory(for: "tree")
    let nested = try NestedRecords(rowsInDisplayOrder(), children: column)
    var view = self
    try view.replaceRows(with: Relation(nested.table))
    let parent = Field.internalName("parent")
    let table = try view.relation.table().overlaid(with: Table([(parent, nested.parents)]))
    view.rows = SortedRows(Relation(table))
    try view.plant(.parents(id: Self.place.name, parent: parent))
    self = view
  }

  @discardableResult
  private mutating func plant(_ tree: Hierarchy) throws -> TreeShape {
    try requireMemory(for: "tree")
    var view = self
    view.ungroup()
    view.hierarchy = tree
    let shape = try TreeShape(view, tree)
    _ = try view.cachedNesting.value { try TreeNesting(view, shape) }
    self = view
    return shape
  }

  /// Adds totals, or replaces those of the same name.
  package mutating func addTotals(_ added: [NamedFormula]) throws {
    _ = try TotalsPlan(added)
    for total in added {
      if let index = totals.firstIndex(where: { $0.name == total.name }) {
        totals[index].formula = total.formula
      } else {
        totals.append(Total(name: total.name, formula: total.formula))
      }
    }
  }

  package mutating func removeTotals() {
    let gone = Set(totalOnlyNames)
    sorting.removeAll { !$0.key.formula.columnNames.isDisjoint(with: gone) }
    settings = settings.filter { !gone.contains($0.key) }
    totals = []
  }

  /// Opens this many levels and closes the rest.
  package mutating func expand(toDepth depth: Int) throws {
    try requireHierarchy()
    expansion = Expansion(depth: depth)
  }

  /// Opens or closes the rows that pass `test`. Opening a row opens its ancestors.
  package mutating func setOpen(_ opens: Bool, where test: Formula) throws {
    try requireHierarchy()
    let names = test.columnNames
    let ofGroups = Set(groupKeys.map(\.name) + totals.map(\.name))
    if !groupKeys.isEmpty, let total = totalOnlyNames.first(where: names.contains),
      let column = names.subtracting(ofGroups).min()
    {
      throw TableError(
        "`\(total)` belongs to groups and `\(column)` to rows, so one test can't read both")
    }
    expansion.rules.append((test, opens))
  }

  /// Shows the first `count` siblings, at one level or at all. Nil shows every sibling again.
  package mutating func keepTop(_ count: Int?, level: Int?) throws {
    guard let level else {
      cutoffs = Cutoffs(everywhere: count)
      return
    }
    if hierarchy?.isTree != true, level > groupKeys.count {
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
}
