import JupyterKernel
import RowanInterpreter
import RowanReports
import TableCore
import TableRendering

/// Serves the extension. A request has a `number`, which its answer repeats beside a `reply` (JSON,
/// as text) or an `error`. `gone` says that the table has been released. A download's
/// bytes are the answer's buffer.
final class TableComm: CommHandler {
  private let session: Session

  init(session: Session) { self.session = session }

  func receive(_ message: CommMessage, on comm: Comm) {
    let (answer, buffers) = answer(to: message.data, job: Job(message.interruption))
    comm.send(answer, buffers: buffers)
  }

  func answer(to request: JSON, job: Job) -> (answer: JSON, buffers: [Frame]) {
    var answer: JSON = ["number": request["number"]]
    var buffers: [Frame] = []
    do {
      let found: any PayloadField =
        try request["ask"] == "process"
        ? Session.stampedProcess
        : job.perform { try reply(to: request, on: display(request["display"]), buffers: &buffers) }
      answer["reply"] = .string(found.payload.jsonText)
    } catch let gone as Gone {
      answer["error"] = .string(gone.description)
      answer["gone"] = true
    } catch let error as TableError {
      answer["error"] = .string(error.fullMessage + (error.hint.map { "\n" + $0 } ?? ""))
    } catch {
      answer["error"] = .string(error is Interrupted ? "interrupted" : "\(error)")
    }
    return (answer, buffers)
  }

  private struct Gone: Error, CustomStringConvertible {
    let description: String
  }

  /// By the key in its stamp, or by its number among the tables displayed.
  func display(_ name: JSON) throws -> Display {
    let history = session.displays
    if let found = name.string.flatMap(history.display(key:))
      ?? name.integer.flatMap(history.display(id:))
    {
      return found
    }
    throw Gone(
      description: name.string.map(history.hasIssued) == false
        ? "This output is from an earlier kernel." : "The kernel has released this table.")
  }

  private func reply(to request: JSON, on display: Display, buffers: inout [Frame]) throws
    -> any PayloadField
  {
    func text(_ field: String) -> String { request[field].string ?? "" }
    func texts(_ field: String) -> [String] { request[field].array?.map { $0.string ?? "" } ?? [] }
    let commands = texts("commands")
    let table = try ClickedTable(display, after: commands, in: session)
    let (column, ids) = (text("column"), text("ids"))
    switch text("ask") {
    case "clicks": return display.browserState.flatMap { Value(json: $0) } ?? Value.null
    case "page":
      let columns = request["columns"]
      let page = try table.page(
        start: request["start"].integer ?? 0, count: request["count"].integer ?? 0,
        columns: (columns["start"].integer ?? 0, columns["count"].integer ?? .max),
        cutsText: request["isWhole"].bool != true)
      if let state = request["clicks"].string {
        try session.remember(commands, browserState: state, for: display)
      }
      return page
    case "selection": return try table.selection()
    case "fields": return try table.fields()
    case "key": return try table.key(column: column, by: text("by"))
    case "total": return try table.total(text("aggregate"), of: column, shown: text("shown"))
    case "name": return Field.spelling(text("text"))
    case "formula": return try table.check(formula: text("text"))
    case "complete": return table.completions(in: text("text"), at: request["cursor"].integer ?? 0)
    case "cheap": return table.isCheapToProfile
    case "profiles":
      return try table.histograms(of: texts("columns"), against: texts("unfiltered"), on: display)
    case "values":
      let unfiltered = try ClickedTable(display, after: texts("unfiltered"), in: session)
      return try table.choices(of: column, containing: text("text"), unfiltered: unfiltered)
    case "ends": return try table.ends(of: column)
    case "range":
      return try table.rangeTest(
        of: column, from: text("low"), to: text("high"),
        excludingHigh: request["excludesHigh"].bool ?? false)
    case "contains": return try table.containmentTest(of: column, part: text("text"))
    case "held": return try table.cell(line: request["line"].integer ?? 0, column: column)
    case "drill":
      return try table.drillTest(
        line: request["line"].integer ?? 0, place: request["place"].integer)
    case "chart": return try table.chart(of: column, kind: text("kind"))
    case "download":
      buffers = [try table.file(as: text("format"))]
      return "\(display.name ?? "table").\(text("format"))"
    case "value": return try table.text(of: column, inRow: ids)
    case "update": return try table.commands(setting: column, to: text("text"), inRow: ids)
    case "delete": return try table.commands(deleting: ids)
    case "cell":
      let chart = request["chart"].string.map { [$0] } ?? []
      return try session.cell(text("text"), adding: commands + chart, to: display)
    default: throw TableError("this kernel is older than the extension: run `rowan install` again")
    }
  }
}
