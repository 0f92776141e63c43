import JupyterKernel
import RowanInterpreter
import TableRendering
import TableViews

extension Output {
  /// This output as a notebook has it, whether a kernel sends it or `rowan run` stores it.
  /// `bundle` draws a table, which has the name that it is given, if any.
  package func cellOutput(bundle: (TableView, _ name: String?) throws -> MIMEBundle) rethrows
    -> CellOutput
  {
    func plain(_ text: String) -> JSON { .string(TerminalText.safeLines(text)) }
    switch self {
    case .table(let table, let name, isResult: true), .browse(let table, let name):
      return .result(try bundle(table, name))
    case .table(let table, let name, isResult: false): return .display(try bundle(table, name))
    case .value(let value): return .result(["text/plain": plain(value.plainText)])
    case .text(let text): return .stream(.stdout, TerminalText.safeLines(text))
    case .note(let note): return .stream(.stderr, "note: \(TerminalText.safe(note))\n")
    case .markdown(let text):
      return .display(["text/markdown": .string(text), "text/plain": plain(text)])
    case .bundle(let texts):
      var bundle = texts.mapValues(JSON.string)
      bundle["text/plain"] = plain(texts["text/plain"] ?? "")
      return .display(bundle)
    case .help(let text): return .page(["text/plain": plain(text)])
    case .clear: return .clear(wait: false)
    case .exit: return .exit
    }
  }
}

extension ExecutionError {
  package init(_ error: CellError) {
    self.init(name: error.kind.rawValue, message: error.message, traceback: error.lines)
  }
}
