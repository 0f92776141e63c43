import RowanSyntax
import TableCore
import TableViews

/// One user's tables and values: a cell goes in, and outputs come out.
///
/// It belongs to one thread, which needs a stack of several megabytes. To stop a cell from another
/// thread, cancel its `Job`.
package final class Session {
  /// What the session needs to know of the program around it.
  package struct Environment: Sendable {
    /// Characters on a line of output, if that is known.
    package var width: Int?
    /// Whether a cell that starts with `|` continues the statement before it, as at a console,
    /// which also has `undo`.
    package var continuesStatements: Bool

    package init(width: Int? = nil, continuesStatements: Bool = false) {
      self.width = width
      self.continuesStatements = continuesStatements
    }
  }

  package var environment: Environment
  /// What `set` has chosen.
  package internal(set) var defaults = ViewDefaults()
  /// Called before a value is named, and may give another. It is how parameters are overridden.
  package var willAssign: ((_ name: String, _ value: Value) throws -> Value)?

  package var lender: Lender?

  var workspace = Workspace()
  /// Files that `save` must not replace unless it is told to.
  var loadedFiles: Set<String> = []
  var usedFiles = Use.Files()
  /// Whether its code comes from clicks, and not from the user's keyboard.
  private(set) var runsClicks = false
  package private(set) var displays = DisplayHistory()

  /// Where outputs go while a cell runs.
  private var sink: ((Output) throws -> Void)?
  /// The cell that last set `_`, and the table that it started from.
  private var lastSetter: (cellID: String, before: TableView?)?
  /// Whether a pipeline inside an expression is refused.
  private(set) var isConfined = false
  var lastStatement: FinishedStatement?
  /// Nil unless this is a console's own session.
  var undoHistory: UndoHistory?

  package init(environment: Environment = Environment()) {
    self.environment = environment
    undoHistory = environment.continuesStatements ? UndoHistory() : nil
  }

  package func value(named name: String) -> Value? { workspace.values[name] }

  /// Runs a cell. `emit` runs inside `job`, so rendering a table there can be interrupted, and an
  /// error that it throws fails the statement.
  package func run(
    _ code: String, cellID: String? = nil, job: Job = Job(), emit: @escaping (Output) throws -> Void
  ) throws(CellError) {
    defer {
      // The allocator would keep the memory of released tables, where no other program can use it.
      if displays.hasReleasedMemory { Memory.releaseUnused() }
      displays.hasReleasedMemory = false
    }
    try runStatements(of: code, cellID: cellID, job: job, emit: emit)
  }

  private func runStatements(
    of code: String, cellID: String?, job: Job, emit: @escaping (Output) throws -> Void
  ) throws(CellError) {
    let source = SourceText(code)
    var queue = StatementQueue(source)
    func nextStatement() throws(CellError) -> StatementSyntax? {
      do { return try queue.next(in: self) } catch { throw CellError(.syntax, error, in: source) }
    }
    var next = try nextStatement()
    let original = workspace.current
    let originalVersion = workspace.currentVersion
    // Running a cell again starts from where it started before.
    if let lastSetter, lastSetter.cellID == cellID { workspace.current = lastSetter.before }
    let before = workspace.current
    sink = emit
    displays.beginCell(cellID)
    defer {
      sink = nil
      if workspace.currentVersion == originalVersion {
        workspace.current = original
      } else if workspace.current == nil {
        // After `forget _`, nothing may keep the old table alive.
        lastSetter = nil
      } else if !workspace.hasCurrent(before) {
        // A cell that only shows, saves or names `_` does not take an earlier cell's place.
        lastSetter = cellID.map { ($0, before) }
      }
    }
    while let statement = next {
      try reporting(in: source, at: statement.span, job: job) {
        try execute(statement, in: source, isLast: queue.isEmpty)
      }
      next = try nextStatement()
    }
  }

  /// The result of one statement, which changes nothing: a table or a value.
  package func evaluate(_ code: String, job: Job = Job()) throws(CellError) -> Output {
    let source = SourceText(code)
    let statements = try parse(source)
    return try reporting(in: source, at: source.scalars.indices, job: job) {
      guard statements.count == 1, let statement = statements.first, statement.name == nil,
        let output = try StatementContext(for: statement, in: copy())
          .outcome(of: statement, in: source).output(named: nil)
      else { throw TableError("this must be one expression, such as `$total`, or one pipeline") }
      return output
    }
  }

  /// `table` after some commands, one a line or joined by `|`. The session does not change.
  /// It is how clicks and keys reach a table.
  package func applying(_ code: String, to table: TableView, job: Job = Job()) throws(CellError)
    -> TableView
  {
    let scratch = confined(to: table)
    try scratch.run(code + ";", job: job) { _ in }
    return scratch.workspace.current ?? table
  }

  /// A copy whose current table is `table`, and whose expressions reach no other table or file.
  func confined(to table: TableView) -> Session {
    let scratch = copy()
    scratch.isConfined = true
    // A name that the user has defined must not take the place of a command here.
    scratch.workspace.definitions = [:]
    scratch.runsClicks = true
    scratch.workspace.tables = scratch.workspace.tables.filter { Registry.commands[$0.key] == nil }
    scratch.workspace.current = table
    scratch.displays = DisplayHistory()
    return scratch
  }

  /// The names that a cell gives to values or tables, in order. Empty if it has a syntax error.
  package func assignedNames(in code: String) -> [String] {
    ((try? parse(SourceText(code))) ?? []).compactMap { statement in
      if case .function = statement.body { nil } else { statement.name?.text }
    }
  }

  // MARK: For commands

  func emit(_ output: Output) throws {
    guard let sink else { return }
    switch output {
    case .note:
      try sink(output)
    case _ where usedFiles.isRunning:
      return
    case .table(var table, let name, let isResult):
      // `set` also reaches tables that were made before it.
      table.presentation.adopt(defaults)
      try record(table, name: name, isResult: isResult) {
        try sink(.table(table, name: name, isResult: isResult))
      }
    case .browse(let table, let name):
      try record(table, name: name, isResult: true) { try sink(output) }
    default:
      try sink(output)
    }
  }

  private func record(_ table: TableView, name: String?, isResult: Bool, show: () throws -> Void)
    throws
  {
    try displays.record(
      table.displayed(), name: name, isResult: isResult, named: Array(workspace.tables.values),
      show: show)
  }

  /// A new table, with the session's defaults.
  func view(of table: Table) throws -> TableView {
    try TableView(Relation(table), defaults: defaults)
  }

  /// A session with the same names, whose outputs and changes go nowhere.
  func copy() -> Session {
    let copy = Session(environment: environment)
    copy.workspace = workspace
    copy.undoHistory = nil
    copy.defaults = defaults
    copy.loadedFiles = loadedFiles
    copy.displays = displays
    return copy
  }

  var grammar: Grammar {
    var grammar = Registry.grammar
    grammar.tables = Set(workspace.tables.keys).union(lentTableNames)
    grammar.values = Set(workspace.values.keys)
    grammar.definitions = Set(workspace.definitions.keys)
    grammar.definitionsWithBrackets = Set(
      workspace.definitions.filter { $0.value.signature.parameters != nil }.keys)
    grammar.functions = Set(workspace.functions.keys)
    return grammar
  }

  func statements(in source: SourceText, from start: Int = 0) throws(Diagnostic)
    -> [StatementSyntax]
  {
    let statements = try Parser.statements(in: source, from: start, grammar: grammar)
    for statement in statements {
      try Registry.checkOrder(of: statement)
      // What the steps after it are is not known yet.
      if statement.isUse { break }
    }
    return statements
  }

  private func parse(_ source: SourceText) throws(CellError) -> [StatementSyntax] {
    do throws(Diagnostic) {
      return try statements(in: source)
    } catch {
      throw CellError(.syntax, error, in: source)
    }
  }

  private func reporting<Result>(
    in source: SourceText, at span: Span, job: Job, _ work: () throws -> Result
  ) throws(CellError) -> Result {
    do {
      return try job.perform { try locating(span) { try emittingNotes(work) } }
    } catch let diagnostic as Diagnostic {
      throw CellError(.failure, diagnostic, in: source)
    } catch {
      throw .interrupted
    }
  }

  /// Notes are passed on even if the work then fails, since they may say why.
  func emittingNotes<Result>(_ work: () throws -> Result) throws -> Result {
    let (result, notes) = Job.collectingNotes { Swift.Result { try work() } }
    for note in notes { try emit(.note(note)) }
    return try result.get()
  }
}
