/// Where a plan's rows start: a table in memory, or something an engine can read.
package protocol PlanSource: Sendable {
  var schema: Schema { get }
  /// The blocks of this process's memory that it keeps alive, with their sizes in bytes.
  var footprint: [UInt: Int] { get }
}

extension PlanSource {
  package var footprint: [UInt: Int] { [:] }
}

extension Table: PlanSource {}

/// A source and the steps still to be run on it.
package struct Plan: Sendable {
  package var source: any PlanSource
  package var steps: [Step]

  package init(source: any PlanSource, steps: [Step]) {
    self.source = source
    self.steps = steps
  }

  package var schema: Schema { steps.reduce(source.schema) { $1.schema(from: $0) } }
}

/// Runs plans: in memory, or as SQL in an engine.
package protocol PlanExecutor: Sendable {
  var capabilities: Capabilities { get }
  /// The plan that gives `plan`'s rows after `step`. An executor may run the step now.
  func extend(_ plan: Plan, with step: Step) throws -> Plan
  func rowCount(of plan: Plan) throws -> Int
  /// Nil if there are more rows than `limit`, and it would cost more to say how many.
  func rowCount(of plan: Plan, ifAtMost limit: Int) throws -> Int?
  /// The plan's rows, or those of them in `rows`. An engine gives only so many, and leaves out of
  /// a window the internal columns that number the rows.
  func fetch(_ plan: Plan, rows: Range<Int>?) throws -> Table
  /// All the rows, if they fit in memory.
  func collect(_ plan: Plan) throws -> Table
}

extension PlanExecutor {
  package var capabilities: Capabilities { [] }

  package func rowCount(of plan: Plan, ifAtMost limit: Int) throws -> Int? {
    try rowCount(of: plan)
  }

  package func collect(_ plan: Plan) throws -> Table { try fetch(plan, rows: nil) }
}

/// An immutable table, wherever its rows are.
package struct Relation: Sendable {
  package let schema: Schema
  package let plan: Plan
  package let executor: any PlanExecutor

  package init(_ plan: Plan, executor: any PlanExecutor) {
    self.schema = plan.schema
    self.plan = plan
    self.executor = executor
  }

  package init(_ table: Table) {
    self.init(Plan(source: table, steps: []), executor: MemoryExecutor())
  }

  package func offers(_ capability: Capabilities) -> Bool {
    executor.capabilities.contains(capability)
  }

  private var isInMemory: Bool { plan.source is Table }

  /// Rows in memory that meet an engine's go to the engine.
  package func applying(_ step: Step) throws -> Relation {
    // Completion works on tables without rows, and must ask no engine anything.
    if case .limit(_, 0) = step, !isInMemory {
      let empty = Table(schema.fields.map { ($0.name, Column(nulls: 0, type: $0.type)) })
      return try Relation(empty).applying(.project(schema.fields.map(NamedFormula.init)))
    }
    let executor = ([self] + step.relations).first { !$0.isInMemory }?.executor ?? executor
    return Relation(try executor.extend(plan, with: step), executor: executor)
  }

  /// The same rows, in memory.
  package func collected() throws -> Relation { Relation(try executor.collect(plan)) }

  /// The table itself, if it is in memory.
  package var inMemory: Table? { plan.steps.isEmpty ? plan.source as? Table : nil }

  package func rowCount() throws -> Int { try executor.rowCount(of: plan) }

  package func rowCount(ifAtMost limit: Int) throws -> Int? {
    try executor.rowCount(of: plan, ifAtMost: limit)
  }

  /// All rows, or a window of them, which is clamped to the table.
  package func table(rows: Range<Int>? = nil) throws -> Table {
    try executor.fetch(plan, rows: rows)
  }

  /// Adds these columns at the end, or replaces those of the same name where they stand.
  package func deriving(_ columns: [NamedFormula]) throws -> Relation {
    try applying(.project(schema.deriving(columns)))
  }

  /// The value of `formula` in every row.
  package func column(_ formula: Formula) throws -> Column {
    try applying(.project([NamedFormula("value", formula)])).table().column(at: 0)
  }

  /// Values of `formula` that settle a type which depends on them. An engine sends each only once.
  package func probe(_ formula: Formula) throws -> Column {
    if offers(.randomAccess) {
      let values = try column(formula)
      if let inMemory { ProbedJSON.remember(values, of: formula, in: inMemory) }
      return values
    }
    let value = NamedFormula("value", formula)
    return try applying(.project([value])).applying(
      .aggregate(keys: [NamedFormula(value.field)], results: [])
    )
    .table().column(at: 0)
  }

  /// The value of an aggregate over all rows.
  package func value(_ aggregate: Formula) throws -> Value {
    let step = Step.aggregate(keys: [], results: [NamedFormula("value", aggregate)])
    return try applying(step).table().column(at: 0)[0]
  }
}
