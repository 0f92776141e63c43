import Foundation
import TableCore

/// Runs plans as SQL. Steps only pile up; a query is sent when rows or a count are wanted.
struct SQLExecutor: PlanExecutor {
  /// The most rows that come from an engine without `collect`.
  static let mostRows = 100_000
  /// Windows are fetched in blocks of this many rows, so that most scrolling needs no query.
  private static let blockSize = 1_000
  private static let mostSteps = 1_000

  let engine: any Engine
  private let counts = Recent<Int>(limit: 256)
  private let blocks = Recent<Table>(limit: 32)

  init(engine: any Engine) { self.engine = engine }

  var name: String { engine.dialect.name }
  var capabilities: Capabilities { engine.capabilities }

  func extend(_ plan: Plan, with step: Step) throws -> Plan {
    guard plan.steps.count < Self.mostSteps else {
      throw TableError("this is too many steps for one query", hint: Wording.collectHint)
    }
    var plan = try adopting(plan)
    switch step {
    case .join(var join):
      join.right = Relation(try adopting(join.right.plan), executor: self)
      plan.steps += try join.steps(after: plan.schema)
    case .union(let others):
      plan.steps.append(.union(try others.map { Relation(try adopting($0.plan), executor: self) }))
    default: plan.steps.append(step)
    }
    // What the engine can't do is an error of the step that asks for it.
    _ = try compile(plan)
    return plan
  }

  func rowCount(of plan: Plan) throws -> Int {
    let query = try compile(plan)
    return try counts.value(for: query.key(query.count)) {
      let answer = try run(query.count, of: query, fields: [Field("count", .integer)])
      guard answer.rowCount == 1, let count = try answer.column(at: 0)[0].integer, count >= 0
      else { throw TableError("\(name) answered a count with no number") }
      return count
    }
  }

  func rowCount(of plan: Plan, ifAtMost limit: Int) throws -> Int? {
    let query = try compile(plan)
    if let known = counts[query.key(query.count)] { return known }
    let first = Plan(source: plan.source, steps: plan.steps + [.limit(offset: 0, count: limit + 1)])
    guard case let count = try rowCount(of: first), count <= limit else { return nil }
    return counts.value(for: query.key(query.count)) { count }
  }

  func fetch(_ plan: Plan, rows: Range<Int>?) throws -> Table {
    let query = try compile(plan)
    let fields = rows == nil ? plan.schema.fields : query.withoutPositions(plan.schema.fields)
    let wanted = (rows ?? 0..<Int.max).clamped(to: 0..<Int.max)
    if wanted.isEmpty { return try RowDecoder(fields).finish() }
    guard wanted.count <= Self.mostRows, wanted.upperBound < Int.max / 2 else {
      let all = query.select(fields, rows: wanted.prefix(Self.mostRows + 1))
      try query.checkFilesUnchanged()
      let table = try engine.wholeTable(all, fields: fields, expectedRows: nil)
      guard table.rowCount <= Self.mostRows else {
        throw TableError(
          "this needs more than \(Wording.count(Self.mostRows, "row")) from \(name)",
          hint: "`collect` brings the table into memory; `where` or `summarize` makes it smaller")
      }
      return table
    }
    let start = wanted.lowerBound / Self.blockSize * Self.blockSize
    let end = max(start + 1, wanted.upperBound).roundedUp(toMultipleOf: Self.blockSize)
    return try block(start..<end, of: query, fields: fields)
      .rows(wanted.lowerBound - start..<wanted.upperBound - start)
  }

  func collect(_ plan: Plan) throws -> Table {
    let (count, fields) = (try rowCount(of: plan), plan.schema.fields)
    try Table.checkRowCount(count)
    try Memory.reserve(count, each: 9 * fields.count, for: Wording.count(count, "row"))
    let query = try compile(plan)
    try query.checkFilesUnchanged()
    return try engine.wholeTable(query.select(fields), fields: fields, expectedRows: count)
  }

  func compile(_ plan: Plan) throws -> Query { try PlanCompiler(engine: engine).compile(plan) }

  /// The plan, with rows that are in memory made readable by the engine.
  func adopting(_ plan: Plan) throws -> Plan {
    guard let table = plan.source as? Table else { return plan }
    return Plan(source: try engine.source(for: table), steps: plan.steps)
  }

  private func run(_ sql: SQL, of query: Query, fields: [Field]) throws -> Table {
    try query.checkFilesUnchanged()
    return try engine.table(sql, fields: fields)
  }

  /// An engine holds every row up to a window's end, so a late window is counted from the back.
  private func block(_ rows: Range<Int>, of query: Query, fields: [Field]) throws -> Table {
    let forwards = query.select(fields, rows: rows)
    return try blocks.value(for: query.key(forwards, fields)) {
      guard !query.isInSourceOrder, let count = counts[query.key(query.count)],
        rows.lowerBound > count / 2, rows.lowerBound < count
      else { return try run(forwards, of: query, fields: fields) }
      var reversed = query
      reversed.order = query.order.map(\.reversed)
      let window = max(0, count - rows.upperBound)..<count - rows.lowerBound
      let table = try run(reversed.select(fields, rows: window), of: query, fields: fields)
      return try table.taking((0..<Int32(table.rowCount)).reversed())
    }
  }
}

extension Int {
  fileprivate func roundedUp(toMultipleOf unit: Int) -> Int { (self + unit - 1) / unit * unit }
}

/// The latest answers, by their queries.
private struct Recent<Answer: Sendable>: Sendable {
  let limit: Int
  private let entries = Locked<[(key: Query.Key, answer: Answer)]>([])

  init(limit: Int) { self.limit = limit }

  subscript(key: Query.Key) -> Answer? { entries.withLock { $0.last { $0.key == key }?.answer } }

  func value(for key: Query.Key, _ ask: () throws -> Answer) rethrows -> Answer {
    let answer = try self[key] ?? ask()
    entries.withLock { $0 = $0.filter { $0.key != key }.suffix(limit - 1) + [(key, answer)] }
    return answer
  }
}
