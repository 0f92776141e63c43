import RowanSyntax
import TableCore
import TableViews

/// What was typed after a command's name, found by the names in its manual.
struct Arguments {
  let context: StatementContext
  var step: StepSyntax
  /// Whether the command is a statement all by itself.
  var isWholeStatement = false

  var session: Session { context.session }

  /// A slot that the syntax requires.
  subscript(slot: String) -> Argument { argument(step.slots[slot] ?? []) }

  /// A slot inside `.optional`.
  func optional(_ slot: String) -> Argument? { step.slots[slot].map { argument($0) } }

  func option(_ label: String) -> Argument? {
    step.options.first { $0.label.text == label }.map {
      argument([ItemSyntax($0.value)], label: label)
    }
  }

  /// The slot declared as `.columns`.
  func columns(in schema: Schema) throws -> [Field] { try self["columns"].columns(in: schema) }

  /// The keys after `by`: nil without it, and none for `by none`.
  func groupKeys(of table: TableView) throws -> [NamedFormula]? {
    guard let keys = optional("keys") else { return nil }
    return keys.bareWord == "none" ? [] : try keys.keys(of: table)
  }

  /// The table's rows, with aggregates and windows computed within the groups that `by` names.
  func rowScope(of table: TableView) throws -> Scope {
    .rows(of: table, by: try groupKeys(of: table)?.map(\.formula))
  }

  func require(_ table: TableView?) throws -> TableView {
    guard let table else { throw Workspace.noCurrentTable(at: step.name.span) }
    return table
  }

  /// An error under the whole step.
  func error(_ message: String, hint: String? = nil) -> Diagnostic {
    Diagnostic(message, at: step.span, hint: hint)
  }

  private func argument(_ items: [ItemSyntax], label: String? = nil) -> Argument {
    Argument(context: context, step: step, syntax: items, label: label)
  }
}
