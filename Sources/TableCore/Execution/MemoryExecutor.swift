/// Runs each step as soon as it is added, so that its errors belong to the statement that wrote it.
struct MemoryExecutor: PlanExecutor {
  var capabilities: Capabilities {
    [.randomAccess, .cheapSteps, .nativeFormulas, .concurrentReads]
  }

  func extend(_ plan: Plan, with step: Step) throws -> Plan {
    Plan(source: try fetch(plan, rows: nil).applying(step), steps: [])
  }

  func rowCount(of plan: Plan) throws -> Int { try fetch(plan, rows: nil).rowCount }

  func fetch(_ plan: Plan, rows: Range<Int>?) throws -> Table {
    guard let source = plan.source as? Table else {
      throw TableError("this table is not in memory")
    }
    let table = try plan.steps.reduce(source) { try $0.applying($1) }
    return try rows.map(table.rows) ?? table
  }
}

extension Table {
  fileprivate func applying(_ step: Step) throws -> Table {
    try Job.checkCancellation()
    switch step {
    case .filter(let test):
      let rows = try Evaluator(self).rows(passing: test)
      return rows.count == rowCount ? self : try taking(rows)
    case .project(let columns):
      return try projecting(columns)
    case .sort(let keys):
      return try sorted(by: keys, isAskedFor: true)
    case .aggregate(let keys, let results):
      return try aggregating(results, by: keys)
    case .limit(let offset, let count):
      let start = min(max(0, offset), rowCount)
      return try rows(start..<start + min(max(0, count), rowCount - start))
    case .join(let join):
      return try joining(join)
    case .union(let others):
      return try appending(others.map { try $0.table() })
    case .unnest(let name):
      return try unnesting(name)
    }
  }

  func projecting(_ columns: [NamedFormula]) throws -> Table {
    let evaluator = Evaluator(self)
    let slots = try columns.map { column in
      if let index = column.formula.columnName.flatMap(schema.index) { return self.slots[index] }
      if case .position = column.formula.node { return Slot(source: .rowNumbers) }
      return Slot(try evaluator.column(column.formula))
    }
    return Table(schema: Schema(columns.map(\.field)), slots: slots, rowCount: rowCount)
  }

  /// Groups are sorted only to be tidy, so their order is worth no note.
  func sorted(by keys: [SortKey], isAskedFor: Bool = false) throws -> Table {
    guard !keys.isEmpty, rowCount > 1 else { return self }
    let evaluator = Evaluator(self)
    let keys = try keys.map { key in
      let values = try evaluator.column(key.formula)
      if isAskedFor { key.formula.noteIfNumbersOrderAsText(values, key.direction.collation) }
      return RowSorting.Key(column: values, direction: key.direction, order: key.formula.order)
    }
    return try taking(RowSorting(count: rowCount, keys: keys).rowList())
  }

  private func appending(_ others: [Table]) throws -> Table {
    let tables = [self] + others
    let count = tables.reduce(0) { $0 + $1.rowCount }
    try Self.checkRowCount(count)
    let slots = try schema.fields.enumerated().map { index, field in
      Slot(try Column.stacking(tables.map { try $0.column(at: index) }, type: field.type))
    }
    return Table(schema: schema, slots: slots, rowCount: count)
  }

  /// An empty list keeps its row, with null, and a value that is no list stays as it is.
  private func unnesting(_ name: String) throws -> Table {
    let (column, rows) = try column(named: name).unnested()
    let (elements, count) = (Slot(column), rows.count)
    let slots = zip(schema.fields, try taking(rows).slots).map { $0.name == name ? elements : $1 }
    return Table(schema: schema, slots: slots, rowCount: count)
  }
}
