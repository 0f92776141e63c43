import Foundation
import JupyterKernel
import RowanInterpreter
import RowanReports
import TableCore
import TableRendering
import TableViews

/// `rowan serve`, which the Python module drives. The two come in one wheel, so what they say to
/// each other may change with any release.
///
/// A request has an `ask`, and gets one message that has `done`. Before that may come `output`s,
/// and `need`s for the host's frames and values, each of which the host must answer.
final class ServeMode {
  private let channel = HostChannel()
  private var frames = FrameExchange()
  private var sessions: [Int: Session] = [:]

  func run() -> Never {
    while true {
      let (request, interruption) = channel.next()
      var answer: JSON
      do {
        answer = try self.answer(request, job: Job(interruption))
      } catch {
        answer = ["error": Self.describe(error)]
      }
      answer["done"] = true
      answer["frames"] = frames.framesInUse()
      channel.send(answer)
    }
  }

  private func answer(_ request: JSON, job: Job) throws -> JSON {
    adoptSurroundings(of: request)
    for number in request["released"].array ?? [] { sessions[number.integer ?? 0] = nil }
    let number = request["session"].integer
    let session = number.flatMap { sessions[$0] } ?? Session()
    if let number { sessions[number] = session }
    let comm = TableComm(session: session)
    switch request["ask"].string {
    case "run": return try run(request, in: session, job: job)
    case "browser":
      let (answer, buffers) = comm.answer(to: request["request"], job: job)
      return [
        "answer": answer, "buffers": JSON(strings: buffers.map { Data($0).base64EncodedString() }),
      ]
    case "clicks": return ["commands": JSON(strings: try comm.display(request["display"]).commands)]
    case "clicked":
      let display = try comm.display(request["display"])
      return try noting(in: job) {
        try handOver(Session.rows(of: session.view(of: display, after: display.commands)), request)
      }
    case "widget": return ["script": .string(BrowserCode.widget)]
    default: throw TableError("this `rowan` program is of another release than the Python module")
    }
  }

  /// The host may have changed its folder or its variables since it started this program.
  private func adoptSurroundings(of request: JSON) {
    if let folder = request["folder"].string { chdir(folder) }
    guard let variables = request["variables"].object else { return }
    for name in ProcessInfo.processInfo.environment.keys where variables[name] == nil {
      unsetenv(name)
    }
    for (name, value) in variables { setenv(name, value.string ?? "", 1) }
  }

  /// With a `path`, the result is written there. With `draws`, tables are drawn as the kernel would.
  private func run(_ request: JSON, in session: Session, job: Job) throws -> JSON {
    let code = request["code"].string ?? ""
    for name in request["given"].array?.compactMap(\.string) ?? [] {
      try noting(in: job) { try session.assign(borrowTable(name), to: name) }
    }
    var borrowed: [String: Table] = [:]
    session.lender = Session.Lender(
      tableNames: request["lent"].array?.compactMap(\.string) ?? [],
      table: { [self] name in
        let table = try borrowed[name] ?? borrowTable(name)
        borrowed[name] = table
        return table
      }, value: borrowValue)
    defer { session.lender = nil }

    var result: Output?
    try session.run(code, cellID: request["cell"].string, job: job) { [self] output in
      switch output {
      case .table(_, _, isResult: true), .value: result = output
      default: break
      }
      try forward(output, drawing: request["draws"] == true ? session : nil, code: code)
    }
    guard request["path"] != .null else { return [:] }
    return try noting(in: job) {
      if case .value(let value) = result {
        var answer = try handOver(Table([("value", Column([value]))]), request)
        answer["isValue"] = true
        return answer
      }
      return try session.lastTable.map { try handOver(Session.rows(of: $0), request) } ?? [:]
    }
  }

  private func handOver(_ table: Table, _ request: JSON) throws -> JSON {
    ["columns": try frames.send(table, to: request["path"].string ?? "")]
  }

  private func forward(_ output: Output, drawing session: Session?, code: String) throws {
    switch output {
    case .note(let note): return channel.send(["output": "note", "text": .string(note)])
    case .text(let text), .help(let text):
      return channel.send(["output": "text", "text": .string(TerminalText.safeLines(text))])
    default: break
    }
    guard let session else { return }
    switch try output.cellOutput(bundle: { table, _ in
      try session.liveBundle(for: table, madeBy: code)
    }) {
    case .result(let bundle), .display(let bundle, _):
      channel.send(["output": "display", "bundle": .object(bundle)])
    case .clear: channel.send(["output": "clear"])
    default: break
    }
  }

  /// Runs work outside a cell, and passes on its notes.
  private func noting<Result>(in job: Job, _ work: () throws -> Result) throws -> Result {
    let (result, notes) = try job.perform { try Job.collectingNotes(work) }
    for note in notes { try forward(.note(note), drawing: nil, code: "") }
    return result
  }

  // MARK: The host's names

  private func borrow(_ kind: JSON, _ name: String) throws -> JSON {
    channel.send(["need": kind, "name": .string(name)])
    let answer = channel.next().message
    try Job.checkCancellation()
    if let refusal = answer["error"].string { throw TableError(refusal) }
    return answer
  }

  private func borrowTable(_ name: String) throws -> Table {
    try frames.receive(borrow("frame", name)) { try borrow("file", name)["path"].string ?? "" }
  }

  /// The host spells it as a literal.
  private func borrowValue(_ name: String) throws -> Value? {
    guard let code = try borrow("value", name)["code"].string else { return nil }
    do {
      guard case .value(let value) = try Session().evaluate(code, job: Job.current ?? Job()) else {
        return nil
      }
      return value
    } catch let error {
      throw TableError("Python's `\(name)` can't be a value here: \(error.message)")
    }
  }

  private static func describe(_ error: any Error) -> JSON {
    switch error {
    case let error as CellError: .string(error.lines.joined(separator: "\n"))
    case let error as TableError:
      .string(error.fullMessage + (error.hint.map { "\n  " + $0 } ?? ""))
    default: .string("\(error)")
    }
  }
}
