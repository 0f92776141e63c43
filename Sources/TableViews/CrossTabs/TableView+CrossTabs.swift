import TableCore

/// The steps that make a cross-tab, and undo one.
extension TableView {
  /// Nests columns under a heading for each key. A key with a new name becomes a column.
  package mutating func spread(across keys: [NamedFormula], _ crossing: Crossing) throws {
    if let twice = keys.first(where: { key in outline.groupKeys.contains { $0.name == key.name } })
    {
      throw Outline.keyOnBothAxes(
        twice.name, remedy: "take it out of `group`, or give it another name")
    }
    var view = self
    view.removeAcross()
    view.outline.across.hierarchy = .groups(try view.addColumns(for: keys))
    try view.outline.across.expand(toDepth: .max)
    view.outline.crossing = crossing
    try view.countRowsUnlessTotalled()
    try view.outline.checkTotalsFitCrossTab()
    view.inheritFormats(of: view.totalOnlyFormulas.map(NamedFormula.init))
    self = view
  }

  /// In a cross-tab, a total with a name of its own starts with the format of what it measures, as
  /// `sales = sum(price)` does with the prices' currency.
  mutating func inheritFormats(of totals: [NamedFormula]) {
    guard outline.isCrossTab else { return }
    let data = schema
    for total in totals
    where data[total.name] == nil && self[column: total.name].format.kind == .automatic {
      let source = total.formula.columnNames.sorted().compactMap { data[$0] }.first {
        presentation.format(of: $0, measures: total.formula)
      }
      guard let format = source.map({ self[column: $0.name].format }) else { continue }
      self[column: total.name].format.kind = format.kind
      self[column: total.name].format.scale = format.scale
      self[column: total.name].format.locale = format.locale
      self[column: total.name].formatSkipsTotal = false
    }
  }

  package mutating func removeAcross() {
    if outline.totals.areImplied { forgetTotals() }
    outline.across.removeHierarchy()
    outline.crossing = Crossing()
    rows.forgetCrossTabSorts()
  }

  mutating func countRowsUnlessTotalled() throws {
    guard outline.isCrossTab, !outline.hasTotals else { return }
    let data = schema
    let name = Schema.freeName("count") { data[$0] != nil }
    try outline.totals.imply(NamedFormula(name, .call("count", [])))
  }

  /// Orders the groups by their totals in one column or, with `ordersColumns`, the headings by
  /// their grand totals.
  package mutating func sort(by keys: [SortKey], at column: [Value.Entry], ordersColumns: Bool)
    throws
  {
    let option = ordersColumns ? "`across:`" : "`at:`"
    guard outline.isCrossTab else {
      throw TableError("\(option) is for a cross-tab", hint: "put `across` before this step")
    }
    let totals = Set(outline.totals.names)
    let known = totals.union(ordersColumns ? outline.across.groupKeys.map(\.name) : [])
    if let name = keys.flatMap(\.formula.columnNames).first(where: { !known.contains($0) }) {
      throw TableError(
        "\(option) sorts by a total, and `\(name)` is not one",
        hint: "use \(Wording.names(outline.totals.names, "or"))")
    }
    let isOther = column.last?.value == .text(ColumnLayout.otherTitle)
    _ = try outline.across.groupKeys.test(of: isOther ? column.dropLast() : column)
    try rows.sort(
      by: keys.map { key in
        var sort = presentation.sorting(by: key)
        (sort.at, sort.ordersColumns) = (column, ordersColumns)
        return sort
      })
  }

  /// Opens or closes the headings that pass `test`.
  package mutating func setOpenAcross(_ opens: Bool, where test: Formula) throws {
    try outline.requireCrossTab()
    let keys = outline.across.groupKeys.map(\.name)
    if let name = test.columnNames.subtracting(keys + outline.totals.names).min() {
      throw TableError(
        "a heading is found by its keys or its totals, and `\(name)` is neither",
        hint: "test \(Wording.names(keys, "or"))")
    }
    try outline.across.setOpen(opens, where: test)
  }

  /// Keeps the rows that pass `test`, as a plain table. A key's name means the key, and in a tree a
  /// test of the id or the path finds whole subtrees.
  package mutating func drill(where test: Formula?) throws {
    let keys = Dictionary(outline.allKeys.map { ($0.name, $0.formula) }) { first, _ in first }
    var tests = try (test?.conjuncts ?? []).map { part in
      try subtrees(passing: part) ?? part.replacing { $0.columnName.flatMap { keys[$0] } }
    }
    var view = self
    view.removeAcross()
    view.forgetTotals()
    view.ungroup()
    view.outline.down = OutlineAxis()
    if !tests.isEmpty {
      let first = tests.removeFirst()
      try view.filter(tests.reduce(first) { try .binary(.and, $0, $1) })
    }
    self = view
  }

  /// Whether a row is in the subtree of one that passes, if the test reads only the tree's ids.
  private func subtrees(passing test: Formula) throws -> Formula? {
    guard let id = outline.down.tree?.idColumn, test.columnNames == [id] else { return nil }
    let tree = try arrangement.nesting()
    let places = try tree.orderedRows().column(.column(DataRows.place)).integers
    var reached = 0
    var kept: [Int64] = []
    let spans = try tree.nodes(matching: test).map(tree.span)
    for span in spans.sorted(by: { $0.lowerBound < $1.lowerBound }) where span.upperBound > reached
    {
      kept += places[max(reached, span.lowerBound)..<span.upperBound]
      reached = span.upperBound
    }
    return try Formula.column(DataRows.place).isAmong(kept.map(Value.integer))
  }
}

extension Formula {
  /// The tests that it joins with `and`.
  fileprivate var conjuncts: [Formula] {
    guard case .logic(isAnd: true) = node else { return [self] }
    return operands.flatMap(\.conjuncts)
  }
}
