import Foundation
import JupyterKernel
import RowanInterpreter
import TableCore
import TableRendering

/// Runs a report's cells in order, as nbclient would, and keeps what they show.
package final class ReportRun {
  package struct Options {
    package var parameters: [Parameter] = []
    package var destinations: [Destination] = []
    package var allowsErrors = false
    package var showsCode = false
    package var paper = Paper.a4
    /// Seconds that one cell may take.
    package var timeout: Double?

    package init() {}
  }

  /// What happens, for the caller to tell the user.
  package enum Event {
    case output(Output)
    /// `place` names the file and the cell.
    case failure(ExecutionError, place: String)
  }

  package enum Ending { case finished, failed, interrupted }

  private struct Exit: Error {}
  private static let injectedTag = "injected-parameters"

  package let session = Session()
  private let report: Report
  private let options: Options
  /// One for each way of drawing tables that the destinations need.
  private var recorders: [Destination.Medium: NotebookRecorder] = [:]
  private var hasExited = false
  private var stopNotice: String?

  package init(_ report: Report, options: Options) throws(Refusal) {
    try report.check(options.parameters)
    for destination in options.destinations { try destination.check(against: report.file) }
    self.report = report
    self.options = options
  }

  /// Runs in the report's folder, which stays the working folder afterwards.
  package func run(newJob: () -> Job, observe: @escaping (Event) throws -> Void) throws -> Ending {
    let folder = report.file.deletingLastPathComponent().path
    guard FileManager.default.changeCurrentDirectoryPath(folder) else {
      throw Refusal("can't work in \(folder)")
    }
    var notebook = report.notebook
    // Messages count the cells of the input, where the user will look for them.
    var numbers = Array(1..<notebook.cells.count + 1)
    var injected: Int?
    if !report.isScript, !options.parameters.isEmpty, let parameterCell = report.parameterCell {
      let kept = notebook.cells.indices.filter {
        !notebook.cells[$0].tags.contains(Self.injectedTag)
      }
      let place = kept.count { $0 <= parameterCell }
      (notebook.cells, numbers) = (kept.map { notebook.cells[$0] }, kept.map { $0 + 1 })
      notebook.cells.insert(try injectedCell(), at: place)
      numbers.insert(parameterCell + 1, at: place)
      injected = place
    }
    for destination in options.destinations {
      recorders[destination.medium] = NotebookRecorder(notebook)
    }

    for (index, cell) in notebook.cells.enumerated() where !hasExited {
      var cell = cell
      if index == injected { cell = try injectedCell(typedBy: session) }
      guard cell.kind == .code, !cell.source.trimmed.isEmpty, !cell.isSkipped
      else { continue }
      record { $0.beginCell(cell, at: index) }
      let job = newJob()
      guard let error = try execute(cell.source, job: job, observe: observe) else { continue }
      record { $0.record(error) }
      if cell.tags.contains("raises-exception"), !job.isCancelled { continue }

      let name = report.file.lastPathComponent
      try observe(
        .failure(error, place: report.isScript ? name : "\(name), cell \(numbers[index])"))
      if options.allowsErrors, !job.isCancelled { continue }
      stopNotice =
        "This report is incomplete: it stopped at cell \(numbers[index]), with the error: \(error.message)"
      return error.name == CellError.Kind.interrupted.rawValue ? .interrupted : .failed
    }
    return .finished
  }

  /// Writes every destination, however the run ended.
  package func write(warn: @escaping (String) -> Void) throws {
    // A PDF may fail for want of a browser, which must not cost the other files.
    for destination in options.destinations.sorted(by: { !$0.needsBrowser && $1.needsBrowser }) {
      guard let notebook = recorders[destination.medium]?.notebook else { continue }
      try destination.write(
        notebook, from: report.file, options: options, failure: stopNotice, warn: warn)
    }
  }

  /// The cell that papermill would add. The defaults' types are known only once their cell has
  /// run; until then, and if it never does, the values are text.
  private func injectedCell(typedBy session: Session? = nil) throws(Refusal) -> NotebookCell {
    var code = "# Parameters\n"
    for parameter in options.parameters {
      let standard = session.map { $0.value(named: parameter.name) } ?? .text("")
      code += "\(parameter.name) = \(try parameter.value(like: standard).code)\n"
    }
    return NotebookCell(code: code, tags: [Self.injectedTag])
  }

  private func execute(_ code: String, job: Job, observe: @escaping (Event) throws -> Void)
    throws(Refusal) -> ExecutionError?
  {
    var pending = report.isScript ? options.parameters : []
    var refusal: Refusal?
    session.willAssign = { name, standard in
      guard let parameter = pending.last(where: { $0.name == name }) else { return standard }
      pending.removeAll { $0.name == name }
      do throws(Refusal) { return try parameter.value(like: standard) } catch {
        refusal = error
        throw error
      }
    }
    let deadline = options.timeout.map { DispatchTime.now() + $0 }
    let timer = DispatchWorkItem { job.cancel() }
    if let deadline {
      DispatchQueue(label: "timeout").asyncAfter(deadline: deadline, execute: timer)
    }
    defer { timer.cancel() }

    do {
      try session.run(code, job: job) { [self] in try take($0, observe: observe) }
    } catch {
      if let refusal { throw refusal }
      guard error.kind == .interrupted, let deadline, let limit = options.timeout,
        .now() >= deadline
      else { return hasExited ? nil : ExecutionError(error) }
      let message = "the cell took longer than \(String(format: "%g", limit)) s"
      return ExecutionError(name: "Timeout", message: message, traceback: ["error: \(message)"])
    }
    // What was never assigned a value was assigned a table.
    for parameter in pending { _ = try parameter.value(like: nil) }
    return nil
  }

  private func take(_ output: Output, observe: (Event) throws -> Void) throws {
    if case .exit = output {
      hasExited = true
      throw Exit()
    }
    for medium in recorders.keys {
      let shown = try output.cellOutput { table, _ in try medium.bundle(for: table, in: session) }
      recorders[medium]?.record(shown)
    }
    try observe(.output(output))
  }

  private func record(_ change: (inout NotebookRecorder) -> Void) {
    for index in recorders.indices { change(&recorders.values[index]) }
  }
}
