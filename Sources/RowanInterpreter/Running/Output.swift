import TableCore
import TableRendering
import TableViews

/// Something that a cell shows. The host decides how.
package enum Output: Sendable {
  /// `isResult` is true for the cell's last statement, and false for `show`.
  case table(TableView, name: String?, isResult: Bool)
  /// The cell's result, when that is not a table.
  case value(Value)
  /// Standard output, with its line ends. It is users' text: make it safe for a terminal.
  case text(String)
  /// One line on what was guessed, skipped or left unmatched, without the word "note".
  case note(String)
  case markdown(String)
  /// Something already drawn, by MIME type. It always has `text/plain`.
  case bundle([String: String])
  /// A page of the manual.
  case help(String)
  /// A request to show the table full-screen.
  case browse(TableView, name: String?)
  case clear
  case exit
}

/// What a command or a statement gives.
enum Outcome {
  case table(TableView)
  case value(Value)
  /// It has been displayed, and only `save` can take it.
  case chart(Chart)
  case nothing

  var table: TableView? {
    if case .table(let table) = self { table } else { nil }
  }

  func output(named name: String?) -> Output? {
    switch self {
    case .table(let table): .table(table, name: name, isResult: true)
    case .value(let value): .value(value)
    case .chart, .nothing: nil
    }
  }
}
