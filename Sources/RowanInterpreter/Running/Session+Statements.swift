import RowanSyntax
import TableCore
import TableViews

/// The last statement that ran, kept so that a console line starting with `|` can continue it.
struct FinishedStatement {
  var name: Name?
  var isDefinition: Bool
  var table: TableView?
  /// What `_` was before it.
  var currentBefore: TableView?
}

extension Session {
  /// Nothing is changed until all that can fail, the display included, has been done.
  func execute(
    _ statement: StatementSyntax, in source: SourceText, isLast: Bool, isDryRun: Bool = false
  ) throws {
    try Job.checkCancellation()
    var statement = statement
    var continued: FinishedStatement?
    if environment.continuesStatements, case .pipeline(let pipeline) = statement.body,
      case .pipe = pipeline.start,
      let last = lastStatement, last.isDefinition || last.table != nil
    {
      continued = last
      statement.name = last.name
      if last.isDefinition, let name = last.name, var extended = workspace.definitions[name.text] {
        try extended.append(pipeline.steps, in: workspace)
        workspace.definitions[name.text] = extended
        return
      }
    }
    if try declare(statement, in: source) { return }

    let currentBefore = continued.map(\.currentBefore) ?? workspace.current
    let context = StatementContext(for: statement, in: self, isDryRun: isDryRun)
    let outcome = try context.tracingCalls {
      try locating(statement.span) {
        var outcome = try self.outcome(
          of: statement, in: source, context, continuing: continued?.table)
        if let name = statement.name { outcome = try assignable(outcome, to: name) }
        let isShown = statement.name == nil || outcome.table != nil
        if isLast, isShown, !statement.isQuiet, !context.state.hasDisplayedTable,
          let output = outcome.output(named: context.displayName)
        {
          try emit(output)
        }
        return outcome
      }
    }

    // A fallback may have swallowed an interrupt or a shortage of memory.
    try Job.checkCancellation()
    if let name = statement.name { workspace.assign(outcome, to: name.text) }
    if context.state.undoes {
      undoHistory?.removeLatest()
      workspace.setCurrent(outcome.table)
      // A `|` now continues from `_`, and not from the statement that was undone.
      lastStatement = nil
      return
    }
    if let table = outcome.table, try !onlyLooks(statement) {
      setCurrent(table)
    } else if continued != nil {
      setCurrent(currentBefore)
    }
    // Only a table can be continued, and after `forget _` nothing may keep the old one alive.
    lastStatement = FinishedStatement(
      name: statement.name, isDefinition: false, table: outcome.table,
      currentBefore: outcome.table == nil ? nil : currentBefore)
  }

  private func outcome(
    of statement: StatementSyntax, in source: SourceText, _ context: StatementContext,
    continuing table: TableView?
  ) throws -> Outcome {
    do {
      return try emittingNotes { try context.outcome(of: statement, in: source, continuing: table) }
    } catch let error as Diagnostic where error.kind == .unknownName && error.trace.isEmpty {
      // `ls` and `df.head()` are well formed, as a table's name and a call.
      let start = statement.span.lowerBound
      throw ForeignCode.diagnostic(at: start, in: source, grammar: grammar) ?? error
    }
  }

  private func assignable(_ outcome: Outcome, to name: Name) throws -> Outcome {
    switch outcome {
    case .chart, .nothing:
      throw TableError(
        "this gives nothing to call `\(name.text)`", hint: "leave out `\(name.text) =`")
    case .value where name.text == "_":
      throw Diagnostic("`_` is the current table, so it can't be a value", at: name.span)
    case .value(let value): return .value(try willAssign?(name.text, value) ?? value)
    case .table: return outcome
    }
  }

  /// Whether it ends in a command that leaves `_` alone, apart from any that only pass the table on.
  private func onlyLooks(_ statement: StatementSyntax) throws -> Bool {
    guard case .pipeline(let pipeline) = statement.body else { return false }
    let commands = try pipeline.steps.flatMap { step in
      step.form == nil ? try workspace.definition(named: step.name).commands : [step]
    }
    let manuals = commands.compactMap { Registry.command(for: $0)?.manual }
    return manuals.last { !$0.traits.contains(.passesTableOn) }?.traits.contains(.onlyLooks)
      ?? false
  }

  /// Keeps the function or the `define` that the statement makes. False if it makes neither.
  private func declare(_ statement: StatementSyntax, in source: SourceText) throws -> Bool {
    guard let name = statement.name else { return false }
    func taken(by kind: String) -> Diagnostic {
      Diagnostic(
        "`\(name.text)` is already \(kind)", at: name.span,
        hint: "choose another name, or first `forget \(name.text)`")
    }
    switch statement.body {
    case .function(let parameters, let body):
      guard workspace.definitions[name.text] == nil else { throw taken(by: "a `define`") }
      let signature = Signature(name: name, parameters: parameters, of: statement, in: source)
      workspace.functions[name.text] = try UserFunction(signature, body: body, in: workspace)
      lastStatement = nil
    case .definition(let parameters, let steps):
      guard workspace.functions[name.text] == nil else { throw taken(by: "a function") }
      var definition = Definition(
        Signature(name: name, parameters: parameters, of: statement, in: source))
      try definition.append(steps, in: workspace)
      workspace.definitions[name.text] = definition
      lastStatement = FinishedStatement(name: name, isDefinition: true)
    default: return false
    }
    return true
  }
}
