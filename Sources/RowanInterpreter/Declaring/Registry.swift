import RowanSyntax
import TableCore

/// Every command, found by name.
enum Registry {
  /// As the manual groups them.
  static let sections: [(title: String, commands: [any Command.Type])] = {
    let others =
      sourceCommands + fileCommands + engineCommands + liveCommands + reportCommands
      + housekeepingCommands
    let isSource = { (command: any Command.Type) in
      command.role == .source && !command.manual.traits.contains(.onlyLooks)
    }
    return [
      ("Sources", others.filter(isSource)),
      ("Commands that change the data", dataCommands),
      ("Commands that change the view", viewCommands),
      ("Output and housekeeping", others.filter { !isSource($0) }),
    ]
  }()

  /// The forms of each command.
  static let commands = Dictionary(grouping: sections.flatMap(\.commands)) { $0.manual.name }

  static let grammar = Grammar(
    commands: commands.mapValues { forms in
      forms.map {
        Grammar.Form(
          $0.manual.syntax, options: $0.manual.options.map(\.name), isSource: $0.role == .source,
          takesEach: $0.manual.traits.contains(.takesEach))
      }
    },
    nearest: { Wording.nearest(to: $0, among: $1) })

  /// Nil for a `define`.
  static func command(for step: StepSyntax) -> (any Command.Type)? {
    step.form.flatMap { commands[step.name.text]?[$0] }
  }

  /// Checks, before anything runs, that each step can follow the one before it.
  static func checkOrder(of statement: StatementSyntax) throws(Diagnostic) {
    let steps: [StepSyntax]
    var followsTable: Bool?
    switch statement.body {
    case .definition(_, let defined): steps = defined
    case .pipeline(let pipeline):
      steps = pipeline.steps
      if case .command = pipeline.start {} else { followsTable = true }
    default: return
    }
    var followsChart = false
    for step in steps {
      // Only `save` takes a chart. Whether a `define` holds one is known when it runs.
      if followsChart, step.form == nil || command(for: step) is Save.Type { continue }
      followsChart = command(for: step) is DrawChart.Type
      if let followsTable { try check(step, followsTable: followsTable) }
      followsTable = command(for: step)?.role.givesTable ?? true
    }
  }

  /// Checks a step that comes after `|`.
  static func check(_ step: StepSyntax, followsTable: Bool) throws(Diagnostic) {
    let name = step.name
    guard followsTable else {
      throw Diagnostic(
        "`\(name.text)` needs a table, and the step before it gives none", at: name.span,
        hint: "move it earlier in the pipeline")
    }
    guard let role = command(for: step)?.role, !role.takesTable else { return }
    let hint =
      role == .source
      ? "to add its rows, write `append (\(name.text) …)`"
      : name.text == "print" ? "to display the table, write `show`" : "put it on a line of its own"
    throw Diagnostic("`\(name.text)` can't come after `|`", at: name.span, hint: hint)
  }
}
