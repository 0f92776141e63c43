import Foundation
import JupyterKernel
import RowanInterpreter
import RowanReports
import TableCore
import TableRendering
import TableViews

/// The interpreter, as a kernel needs it.
final class RowanLanguage: Language {
  private let session = Session()

  func execute(_ code: String, cellID: String?, frontend: Frontend) throws(ExecutionError) {
    let outputs = ProgressOutput(frontend.outputs, id: UUID().uuidString)
    defer { outputs.removeProgress() }
    // Only notebooks name their cells, and only they can take a line back.
    let meter = cellID.map { _ in ProgressMeter { outputs.show(progress: $0) } }
    let job = Job(frontend.interruption) { meter?.report($0) }
    do {
      try session.run(code, cellID: cellID, job: job) { [self] output in
        outputs.send(
          try output.cellOutput { table, _ in try session.liveBundle(for: table, madeBy: code) })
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

  func withoutSecrets(_ code: String) -> String { Wording.hidingPasswords(code) }

  func accept(_ comm: Comm, opening message: CommMessage) -> (any CommHandler)? {
    comm.target == Payload.commTarget ? TableComm(session: session) : nil
  }
}

extension Job {
  /// A job that is cancelled when the user interrupts the kernel.
  convenience init(_ interruption: Interruption, onProgress: (@Sendable (Progress) -> Void)? = nil)
  {
    self.init(onProgress: onProgress)
    interruption.onFire { self.cancel() }
  }
}
