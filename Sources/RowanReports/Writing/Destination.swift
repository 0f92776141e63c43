import Foundation
import JupyterKernel
import RowanInterpreter
import TableCore
import TableFormats
import TableRendering
import TableViews

/// A file that a report is written to, in the format that its extension names.
package struct Destination {
  private enum Format { case notebook, html, pdf, markdown }

  /// How tables are drawn for it.
  enum Medium {
    case jupyter, document, markdown

    func bundle(for table: TableView, in session: Session) throws -> MIMEBundle {
      switch self {
      case .jupyter: return try session.bundle(for: table)
      case .document:
        let drawn = try DocumentTable(
          inReport: table, isInteractive: session.defaults.isInteractive)
        return ["text/html": .string(drawn.html), HTMLReport.turnsPage: .bool(drawn.isTurned)]
      case .markdown:
        return ["text/markdown": .string(try MarkdownRenderer.render(table.firstPage()))]
      }
    }
  }

  private let path: String
  private let file: URL
  private let format: Format

  package init(path: String) throws(Refusal) {
    self.path = path
    file = URL(filePath: path).absoluteURL
    switch file.pathExtension.lowercased() {
    case "ipynb": format = .notebook
    case "html", "htm": format = .html
    case "pdf": format = .pdf
    case "md", "markdown": format = .markdown
    case "xlsx", "csv", "parquet":
      throw Refusal(
        "can't write \(path): an output ends in .ipynb, .html, .pdf or .md; "
          + "to write a table, end its cell with `| save \(Value.text(path).code)`")
    default: throw Refusal("can't write \(path): an output ends in .ipynb, .html, .pdf or .md")
    }
  }

  var medium: Medium {
    format == .markdown ? .markdown : format == .notebook ? .jupyter : .document
  }

  var needsBrowser: Bool { format == .pdf }

  func check(against input: URL) throws(Refusal) {
    var (mine, other) = (stat(), stat())
    if stat(file.path, &mine) == 0, stat(input.path, &other) == 0,
      (mine.st_dev, mine.st_ino) == (other.st_dev, other.st_ino)
    {
      throw Refusal("writing \(path) would overwrite the input; give the output another name")
    }
  }

  func write(
    _ notebook: Notebook, from input: URL, options: ReportRun.Options, failure: String?,
    warn: @escaping (String) -> Void
  ) throws {
    let outline = ReportOutline(notebook.cells, showsCode: options.showsCode)
    switch format {
    case .notebook:
      try Self.write(notebook.bytes, to: file)
    case .html, .pdf:
      var report = HTMLReport(
        folder: input.deletingLastPathComponent(), paper: options.paper, warn: warn)
      let page = report.page(
        outline, title: notebook.metadata["title"].string,
        name: input.deletingPathExtension().lastPathComponent, failure: failure)
      try Self.write(format == .pdf ? HTMLPrinter.pdf(of: page) : Array(page.utf8), to: file)
    case .markdown:
      var report = MarkdownReport()
      try Self.write(Array(report.text(outline, failure: failure).utf8), to: file)
      for (path, svg) in report.figures {
        try Self.write(Array(svg.utf8), to: file.deletingLastPathComponent().appending(path: path))
      }
    }
  }

  private static func write(_ bytes: [UInt8], to file: URL) throws {
    // If the folder can't be made, writing says why.
    try? FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    do {
      try AtomicFile.write(to: file.path) { try $0(bytes) }
    } catch let error as TableError {
      throw TableError("can't write \(file.path): \(error.message)")
    }
  }
}
