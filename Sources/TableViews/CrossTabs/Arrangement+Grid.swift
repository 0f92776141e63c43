import TableCore

/// Both axes of an outline whose totals come from a `TotalGrid`.
extension Arrangement {
  func grid() throws -> TotalGrid {
    try cache.grid.value { try TotalGrid(rows, outline: outline, periods: periods) }
  }

  func nestingOnGrid() throws -> any Nesting {
    let grid = try grid()
    var axis = GridAxis(grid: grid, runsDown: true, showsRows: !outline.isCrossTab)
    axis.subtotals = try outline.subtotals.map { subtotal in
      GridAxis.SubtotalLine(
        subtotal: subtotal, members: try grid.down.members(passing: subtotal.test, at: 0),
        base: try subtotal.base.map { try grid.down.members(passing: $0, at: 0) })
    }
    var keys: [SortKey] = []
    for sort in rows.sorts where !sort.ordersColumns && !sort.key.formula.readsOtherRows {
      guard !sort.at.isEmpty else {
        keys.append(sort.key(amongGroupsBy: outline.groupKeys))
        continue
      }
      guard let column = try column(at: sort.at) else { continue }
      let totals = sort.key.formula.columnNames.intersection(grid.plan.names)
      let names = Dictionary(
        uniqueKeysWithValues: totals.map { ($0, Field.internalName("\($0) at \(keys.count)")) })
      axis.sortColumns.append(GridAxis.SortColumn(names: names, column: column))
      keys.append(SortKey(sort.key.formula.renamingColumns(names), sort.key.direction))
    }
    let known = axis.names.union(try grid.down.values(at: 0).schema.names)
    let deciding = keys.map(\.formula.columnNames).first { $0.isSubset(of: known) }
    axis.putsSubtotalsLast = deciding?.isDisjoint(with: axis.names) == false
    return try grid.down.nesting.arranged(on: axis, rows: rows.data, siblingKeys: keys)
  }

  /// The headings of a cross-tab, in their sorted order.
  func nestingAcross() throws -> any Nesting {
    try cache.nestingAcross.value {
      let grid = try grid()
      let keyNames = Set(outline.across.groupKeys.map(\.name))
      let sorts = rows.sorts.filter { sort in
        let formula = sort.key.formula
        return !formula.readsOtherRows
          && (sort.ordersColumns || formula.columnNames.isSubset(of: keyNames))
      }
      return try grid.across.nesting.arranged(
        on: GridAxis(grid: grid, runsDown: false), rows: rows.data,
        siblingKeys: sorts.map { $0.key(amongGroupsBy: outline.across.groupKeys) })
    }
  }

  /// The columns that are in sight.
  func columnLayout() throws -> ColumnLayout {
    try cache.columnLayout.value {
      try ColumnLayout(
        outline.across.lines(of: nestingAcross(), room: .max),
        endsInTotal: outline.crossing.hasRowTotals)
    }
  }

  /// The column that `at:` names in a sort, or nil if no rows are there. "Other" names the column
  /// of that title, unless a key has that value.
  func column(at wanted: [Value.Entry]) throws -> Slices? {
    let levels = try grid().across
    let outer = Array(wanted.dropLast())
    if let last = wanted.last, last.value == .text(ColumnLayout.otherTitle),
      (try? levels.members(having: wanted).places.isEmpty) != false,
      case let parents = try levels.members(having: outer), parents.places.count == 1,
      try levels.level(ofKey: last.key, for: "at") == parents.level + 1
    {
      let nesting = try nestingAcross()
      let folds = try OutlineLines(fullyOpen: nesting, cutoffs: outline.across.cutoffs).folds
      let parent = levels.node(at: parents.places[0], level: parents.level)
      return nesting.gridAxis?.others(under: [parent], among: folds)
    }
    let found = try levels.members(having: wanted)
    guard found.places.count <= 1 else {
      let unnamed = levels.keys.prefix(Int(found.level)).map(\.name).filter { name in
        !wanted.contains { $0.key == name }
      }
      throw TableError(
        "`at:` fits \(Wording.count(found.places.count, "column")), and a sort needs one",
        hint: "name \(Wording.names(unnamed)) too")
    }
    if found.places.isEmpty { levels.noteMissing(wanted, so: "nothing is sorted by it") }
    return found.places.isEmpty ? nil : Slices(Partition(level: found.level), found.places)
  }
}
