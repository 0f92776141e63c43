/// Writes outputs into a notebook as a client would show them: streams joined, clears and display
/// updates applied, and what only an interactive client could use left out.
package struct NotebookRecorder {
  package private(set) var notebook: Notebook
  private var index = 0
  private var executionCount = 0
  private var clearsBeforeNextOutput = false

  package init(_ notebook: Notebook) { self.notebook = notebook }

  /// Puts the cell that is about to run at `index`, numbers it, and sends outputs to it.
  package mutating func beginCell(_ cell: NotebookCell, at index: Int) {
    notebook.cells[index] = cell
    self.index = index
    executionCount += 1
    clearsBeforeNextOutput = false
    notebook.cells[index].executionCount = executionCount
  }

  package mutating func record(_ error: ExecutionError) { append(.error(error)) }

  package mutating func record(_ output: CellOutput) {
    switch output {
    case .stream, .result, .display: append(.shown(output))
    case .update(let bundle, let id): replaceDisplays(id: id, with: bundle)
    case .clear(wait: true): clearsBeforeNextOutput = true
    case .clear(wait: false): notebook.cells[index].outputs = []
    case .page, .nextInput, .exit: break
    }
  }

  private mutating func append(_ output: NotebookOutput) {
    if clearsBeforeNextOutput { notebook.cells[index].outputs = [] }
    clearsBeforeNextOutput = false
    var output = output
    if case .shown(.stream(let stream, let text)) = output,
      case .shown(.stream(stream, let earlier)) = notebook.cells[index].outputs.last
    {
      notebook.cells[index].outputs.removeLast()
      output = .shown(.stream(stream, earlier + text))
    }
    notebook.cells[index].outputs.append(output)
  }

  private mutating func replaceDisplays(id: String, with bundle: MIMEBundle) {
    for cell in notebook.cells.indices {
      notebook.cells[cell].outputs = notebook.cells[cell].outputs.map { output in
        guard case .shown(.display(_, id: id)) = output else { return output }
        return .shown(.display(bundle, id: id))
      }
    }
  }
}
