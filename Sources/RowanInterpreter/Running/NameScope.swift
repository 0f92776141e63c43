import RowanSyntax
import TableCore
import TableViews

/// The session's names, as running code sees them. Parameters are not among them: `Substitution`
/// has put arguments in their place by then.
struct NameScope {
  private let session: Session

  init(of session: Session) { self.session = session }

  func hasValue(named name: String) -> Bool { session.workspace.values[name] != nil }

  func hasTable(named name: String) -> Bool {
    session.workspace.tables[name] != nil || session.lentTableNames.contains(name)
  }

  func table(named name: Name) throws -> TableView {
    try session.lentTable(named: name.text) ?? session.workspace.table(named: name)
  }

  func value(named name: String, at span: Span, among columns: Schema) throws -> Value {
    let isKnown = hasValue(named: name) || hasTable(named: name)
    if !isKnown, let lent = try session.lender?.value(name) { return lent }
    return try session.workspace.value(named: name, at: span, among: columns)
  }

  func function(named name: String) -> UserFunction? { session.workspace.functions[name] }

  func definition(named name: Name) throws(Diagnostic) -> Definition {
    try session.workspace.definition(named: name)
  }
}
