import JupyterKernel
import RowanInterpreter
import RowanReports
import TableCore

/// The interpreter, as a kernel needs it.
final class RowanLanguage: Language {
  private let session = Session()

  func execute(_ code: String, cellID: String?, frontend: Frontend) throws(ExecutionError) {
    do {
      try session.run(code, cellID: cellID, job: Job(frontend.interruption)) { [self] output in
        frontend.outputs.send(try output.cellOutput { table, _ in try session.bundle(for: table) })
      }
    } catch {
      throw ExecutionError(error)
    }
  }

  func evaluate(_ expression: String, interruption: Interruption) throws(ExecutionError)
    -> MIMEBundle
  {
    let job = Job(interruption)
    do {
      let output = try session.evaluate(expression, job: job)
      let shown = try job.perform {
        try output.cellOutput { table, _ in try session.bundle(for: table) }
      }
      guard case .result(let bundle) = shown else { throw TableError("this has no result") }
      return bundle
    } catch let error as CellError {
      throw ExecutionError(error)
    } catch {
      let message = (error as? TableError)?.fullMessage ?? "interrupted"
      throw ExecutionError(name: "Error", message: message, traceback: ["error: \(message)"])
    }
  }

  func complete(_ code: String, cursor: Int) -> CompletionList {
    let found = session.complete(code, at: cursor)
    return CompletionList(
      matches: found.items.map { ($0.text, $0.kind.rawValue) }, replacing: found.span)
  }

  func inspect(_ code: String, cursor: Int, interruption: Interruption) -> MIMEBundle? {
    session.inspect(code, at: cursor, job: Job(interruption)).map { ["text/plain": .string($0)] }
  }

  func completeness(of code: String) -> CodeCompleteness {
    switch session.completeness(of: code) {
    case .complete: .complete
    case .incomplete: .incomplete(indent: "")
    case .invalid: .invalid
    }
  }

  func accept(_ comm: Comm, opening message: CommMessage) -> (any CommHandler)? { nil }
}

extension Job {
  /// A job that is cancelled when the user interrupts the kernel.
  convenience init(_ interruption: Interruption) {
    self.init()
    interruption.onFire { self.cancel() }
  }
}
