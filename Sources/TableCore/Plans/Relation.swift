/// Where a plan's rows start: a table in memory, or something an engine can read.
package protocol PlanSource: Sendable {
  var schema: Schema { get }
}

extension Table: PlanSource {}

/// A source and the steps still to be run on it.
package struct Plan: Sendable {
  package var source: any PlanSource
  package var steps: [Step]

  package var schema: Schema { steps.reduce(source.schema) { $1.schema(from: $0) } }
}

/// Runs plans: in memory, or as SQL in an engine.
package protocol PlanExecutor: Sendable {
  /// The plan that gives `plan`'s rows after `step`. An executor may run the step now.
  func extend(_ plan: Plan, with step: Step) throws -> Plan
  func rowCount(of plan: Plan) throws -> Int
  /// The plan's rows, or those of them in `rows`.
  func fetch(_ plan: Plan, rows: Range<Int>?) throws -> Table
}

/// An immutable table, wherever its rows are.
package struct Relation: Sendable {
  package let schema: Schema
  private let plan: Plan
  private let executor: any PlanExecutor

  package init(_ plan: Plan, executor: any PlanExecutor) {
    self.schema = plan.schema
    self.plan = plan
    self.executor = executor
  }

  package init(_ table: Table) {
    self.init(Plan(source: table, steps: []), executor: MemoryExecutor())
  }

  package func applying(_ step: Step) throws -> Relation {
    Relation(try executor.extend(plan, with: step), executor: executor)
  }

  /// The table itself, if it is in memory.
  var inMemory: Table? { plan.steps.isEmpty ? plan.source as? Table : nil }

  package func rowCount() throws -> Int { try executor.rowCount(of: plan) }

  /// All rows, or a window of them, which is clamped to the table.
  package func table(rows: Range<Int>? = nil) throws -> Table {
    try executor.fetch(plan, rows: rows)
  }

  /// Adds these columns at the end, or replaces those of the same name where they stand.
  package func deriving(_ columns: [NamedFormula]) throws -> Relation {
    var all = schema.fields.map(NamedFormula.init)
    for column in columns {
      if let index = schema.index(of: column.name) {
        all[index] = column
      } else {
        all.append(column)
      }
    }
    return try applying(.project(all))
  }

  /// The value of `formula` in every row.
  package func column(_ formula: Formula) throws -> Column {
    try applying(.project([NamedFormula("value", formula)])).table().column(at: 0)
  }

  /// The value of an aggregate over all rows.
  package func value(_ aggregate: Formula) throws -> Value {
    let step = Step.aggregate(keys: [], results: [NamedFormula("value", aggregate)])
    return try applying(step).table().column(at: 0)[0]
  }
}
