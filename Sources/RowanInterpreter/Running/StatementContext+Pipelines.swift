import RowanSyntax
import TableCore
import TableViews

extension StatementContext {
  /// A `define` can call on itself through a pipeline in brackets.
  private static let deepestNesting = 64

  func run(_ pipeline: PipelineSyntax) throws -> Outcome {
    guard state.pipelineDepth < Self.deepestNesting else {
      throw Diagnostic(
        "pipelines are nested too deeply here", at: pipeline.span,
        hint: "does a `define` use itself?")
    }
    if session.isConfined, state.pipelineDepth > 0 {
      throw Diagnostic(
        "a click can't read another table or a file", at: pipeline.span,
        hint: "write this step in a cell")
    }
    state.pipelineDepth += 1
    defer { state.pipelineDepth -= 1 }
    switch pipeline.start {
    case .table(let name):
      return try run(pipeline.steps, on: .table(standingIn(for: names.table(named: name))))
    case .brackets(let inner):
      return try run(pipeline.steps, on: run(inner))
    case .command, .pipe:
      return try run(pipeline.steps, on: nil)
    }
  }

  /// With no `input`, the first step is a source or works on the current table.
  func run(_ steps: [StepSyntax], on input: Outcome?) throws -> Outcome {
    var outcome = input
    for (index, step) in steps.enumerated() {
      try run(step, calling: nil, on: &outcome, isLast: index == steps.count - 1)
    }
    return outcome ?? .nothing
  }

  /// Without a `callee`, a step that is no command calls the `define` that has its name now.
  private func run(
    _ step: StepSyntax, calling callee: Definition?, on outcome: inout Outcome?, isLast: Bool
  ) throws {
    try Job.checkCancellation()
    do {
      if let command = Registry.command(for: step) {
        try run(command, step, on: &outcome, isLast: isLast)
        if let table = outcome?.table { state.heldNotes.follow(table) }
      } else {
        let definition = try callee ?? names.definition(named: step.name)
        try run(definition, calledBy: step, on: &outcome, isLast: isLast)
      }
    } catch var error as Diagnostic {
      error.source = error.source ?? step.source
      throw error
    }
  }

  private func run(
    _ definition: Definition, calledBy call: StepSyntax, on outcome: inout Outcome?, isLast: Bool
  ) throws {
    var invocation = try Invocation(
      of: definition.signature, call.arguments, labelled: call.options, at: call.span)
    try state.definitionLimits.enter(at: call.span)
    defer { state.definitionLimits.leave() }
    let hasParameters = definition.signature.parameters != nil
    for (index, step) in definition.steps.enumerated() {
      do {
        var syntax = step.syntax
        if hasParameters, step.seesParameters {
          syntax = try invocation.fillIn(within: &state.definitionLimits) {
            try $0.apply(to: step.syntax)
          }
        }
        let endsPipeline = isLast && index == definition.steps.count - 1
        try run(syntax, calling: step.callee, on: &outcome, isLast: endsPipeline)
      } catch var error as Diagnostic {
        error.source = error.source ?? step.syntax.source
        throw invocation.tracing(error)
      }
    }
  }

  /// The table moves from `outcome` to the command, so that a step copies nothing that it keeps.
  private func run(
    _ command: any Command.Type, _ step: StepSyntax, on outcome: inout Outcome?, isLast: Bool
  ) throws {
    if case .chart(let chart) = outcome, command is Save.Type {
      let arguments = Arguments(context: self, step: step)
      return try locating(step.span) { try Save.save(chart, arguments) }
    }
    let isFirst = outcome == nil
    var table = outcome.take()?.table
    if !isFirst { try Registry.check(step, followsTable: table != nil) }
    if table == nil, command.role.takesTable {
      table = try session.workspace.current.map(standingIn)
    }
    let arguments = Arguments(context: self, step: step, isWholeStatement: isFirst && isLast)
    if isDryRun, !command.manual.traits.contains(.runsStatements) {
      outcome = dryRun(command, arguments, on: table)
      return
    }
    if !command.manual.traits.contains(.passesTableOn) { state.hasDisplayedTable = false }
    outcome = try tracingCalls {
      try locating(step.span) {
        try session.emittingNotes { try command.init().run(arguments, on: &table) }
      }
    }
  }

  // MARK: Dry runs

  /// In a dry run, the same columns without rows.
  private func standingIn(for table: TableView) throws -> TableView {
    guard isDryRun else { return table }
    var empty = table
    try empty.keepRows(after: .limit(offset: 0, count: 0))
    return empty
  }

  /// Steps on no rows cost nothing and tell what columns come out. One that fails is passed over.
  private func dryRun(_ command: any Command.Type, _ arguments: Arguments, on table: TableView?)
    -> Outcome
  {
    if let source = command.init() as? any SourceCommand {
      return (try? source.preview(arguments).map(standingIn)).map(Outcome.table) ?? .nothing
    }
    guard let table, command.role == .step else { return .nothing }
    if command.manual.traits.contains(.passesTableOn) { return .table(table) }
    var input: TableView? = table
    return (try? command.init().run(arguments, on: &input)) ?? .table(table)
  }
}
