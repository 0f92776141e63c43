import RowanSyntax
import TableCore
import TableViews

extension Session {
  /// A `define` can call on itself through a pipeline in brackets.
  private static let deepestNesting = 64
  @TaskLocal private static var nesting = 0

  func run(_ pipeline: PipelineSyntax) throws -> Outcome {
    guard Self.nesting < Self.deepestNesting else {
      throw Diagnostic(
        "pipelines are nested too deeply here", at: pipeline.span,
        hint: "does a `define` use itself?")
    }
    return try Self.$nesting.withValue(Self.nesting + 1) {
      switch pipeline.start {
      case .table(let name):
        return try run(pipeline.steps, on: .table(standingIn(for: workspace.table(named: name))))
      case .brackets(let inner):
        return try run(pipeline.steps, on: run(inner))
      case .command, .pipe:
        return try run(pipeline.steps, on: nil)
      }
    }
  }

  /// With no `input`, the first step is a source or works on the current table.
  func run(_ steps: [StepSyntax], on input: Outcome?, endsPipeline: Bool = true) throws -> Outcome {
    var outcome = input
    for (index, step) in steps.enumerated() {
      try Job.checkCancellation()
      let isLast = endsPipeline && index == steps.count - 1
      if let command = Registry.command(for: step) {
        outcome = try run(command, step, on: outcome, isLast: isLast)
        continue
      }
      let defined = try definition(step.name)
      do {
        outcome = try run(defined, on: outcome, endsPipeline: isLast)
      } catch let error as Diagnostic {
        // Its own span is in the cell that defined it.
        let prefix = "in `\(step.name.text)`: "
        throw Diagnostic(
          (error.message.hasPrefix(prefix) ? "" : prefix) + error.message, at: step.span,
          hint: error.hint)
      }
    }
    return outcome ?? .nothing
  }

  private func run(
    _ command: any Command.Type, _ step: StepSyntax, on input: Outcome?, isLast: Bool
  ) throws -> Outcome {
    if let input {
      try Registry.check(step, followsTable: input.table != nil)
    }
    let table =
      try input?.table ?? (command.role.takesTable ? workspace.current.map(standingIn) : nil)
    let arguments = Arguments(session: self, step: step, isWholeStatement: input == nil && isLast)
    if isDryRun { return dryRun(command, arguments, on: table) }
    if !command.manual.traits.contains(.passesTableOn) { hasDisplayedTable = false }
    return try locating(step.span) {
      try emittingNotes { try command.init().run(arguments, on: table) }
    }
  }

  // MARK: Dry runs

  /// In a dry run, the same columns without rows.
  private func standingIn(for table: TableView) throws -> TableView {
    guard isDryRun else { return table }
    var empty = table
    try empty.transform(.limit(offset: 0, count: 0))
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
    return (try? command.init().run(arguments, on: table)) ?? .table(table)
  }
}
