import Foundation
import RowanSyntax
import TableCore
import TableViews

/// The names and columns that would exist at the cursor, found by running what comes before it on
/// tables without rows.
struct DryRun {
  let session: Session
  /// Nil if its columns can't be known.
  let table: TableView?

  /// Nothing can interrupt a completion, and even without rows a step can be endless, as when
  /// `matching` backtracks.
  private static let patience = DispatchTimeInterval.seconds(5)

  /// For running more of the statement at the cursor.
  var context: StatementContext { StatementContext(in: session, isDryRun: true) }

  init(of real: Session, upTo context: CursorContext, in source: SourceText) {
    let session = real.copy()
    self.session = session
    table = Self.quietly(within: Self.patience) { Self.run(context, in: source, session: session) }
  }

  /// Runs `work` without its notes, and interrupts it once `limit` has passed.
  private static func quietly<Found>(within limit: DispatchTimeInterval, _ work: () -> Found?)
    -> Found?
  {
    let job = Job()
    DispatchQueue.global().asyncAfter(deadline: .now() + limit) { job.cancel() }
    return job.perform { Job.collectingNotes(work).result }
  }

  private static func run(_ context: CursorContext, in source: SourceText, session: Session)
    -> TableView?
  {
    for statement in context.statements { session.rehearse(statement, in: source) }
    guard let pipeline = context.pipeline else { return session.workspace.current }
    switch pipeline.start {
    case .command where pipeline.steps.isEmpty, .pipe where pipeline.steps.isEmpty:
      return session.workspace.current
    default: return try? StatementContext(in: session, isDryRun: true).run(pipeline).table
    }
  }
}

extension Session {
  /// Runs a statement on tables without rows. If it fails, what it names is still a name to offer.
  func rehearse(_ statement: StatementSyntax, in source: SourceText) {
    guard (try? execute(statement, in: source, isLast: false, isDryRun: true)) == nil,
      let name = statement.name
    else { return }
    let unknown = (try? view(of: Table([]))).map(Outcome.table) ?? .nothing
    workspace.assign(statement.givesValue ? .value(.null) : unknown, to: name.text)
  }
}

extension StatementSyntax {
  fileprivate var givesValue: Bool {
    if case .pipeline(let pipeline) = body {
      pipeline.steps.last?.name.text == "value"
    } else {
      true
    }
  }
}

extension DryRun {
  /// How long the steps before the cursor may run for real, between two keys.
  private static let patienceWithRows = DispatchTimeInterval.seconds(1)

  /// A column as the steps before the cursor leave it. Nil unless its rows are in memory, or at the
  /// head of a file, and those steps are quick and read nothing else.
  func remainingValues(of name: String, at cursor: CursorContext) -> Column? {
    Self.quietly(within: Self.patienceWithRows) { () -> Column? in
      guard let rows = try? remainingRows(at: cursor), rows.schema[name]?.type == .text else {
        return nil
      }
      return try? rows.rows.unordered.table().column(named: name)
    }
  }

  /// What a source offers for one of its options. A server that is slow to answer offers nothing.
  func completions(forOption label: String, at cursor: CursorContext) -> [String] {
    guard let step = cursor.step,
      let source = Registry.command(for: step)?.init() as? any SourceCommand
    else { return [] }
    let offered: [String]? = Self.quietly(within: Self.patience) {
      try? source.completions(forOption: label, Arguments(context: context, step: step))
    }
    return offered ?? []
  }

  private func remainingRows(at cursor: CursorContext) throws -> TableView? {
    var steps = cursor.pipeline?.steps[...] ?? []
    var start = session.workspace.current
    if case .table(let name) = cursor.pipeline?.start {
      start = try session.workspace.table(named: name)
    } else if case .brackets = cursor.pipeline?.start {
      return nil
    } else if let step = steps.first,
      let source = Registry.command(for: step)?.init() as? any SourceCommand
    {
      start = try source.preview(Arguments(context: context, step: step))
      steps.removeFirst()
    }
    guard let start, start.relation.offers(.cheapSteps), try start.relation.rowCount() > 0,
      steps.allSatisfy({ Registry.command(for: $0)?.role == .step })
    else { return nil }
    // These save or display.
    steps.removeAll { Registry.command(for: $0)?.manual.traits.contains(.passesTableOn) == true }
    let confined = StatementContext(in: session.confined(to: start))
    confined.state.pipelineDepth = 1
    return try confined.run(Array(steps), on: .table(start)).table
  }
}

extension Workspace {
  /// The table that the pipeline at the cursor starts from, if it exists already.
  func startingTable(of context: CursorContext) -> TableView? {
    guard let pipeline = context.pipeline else { return nil }
    if case .table(let name) = pipeline.start { return try? table(named: name) }
    return pipeline.steps.first.flatMap(Registry.command)?.role == .source ? nil : current
  }
}
