import Foundation
import JupyterKernel
import RowanInterpreter
import TableCore
import TableFormats
import TableRendering
import TableViews

/// A file that a report is written to, in the format that its extension names.
package struct Destination {
  private enum Format { case notebook, html, markdown }

  /// How tables are drawn for it.
  enum Medium {
    case jupyter, markdown

    func bundle(for table: TableView, in session: Session) throws -> MIMEBundle {
      switch self {
      case .jupyter: try session.bundle(for: table)
      case .markdown: ["text/markdown": .string(try MarkdownRenderer.render(table.firstPage()))]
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
    case "md", "markdown": format = .markdown
    default: throw Refusal("can't write \(path): an output ends in .ipynb, .html or .md")
    }
  }

  var medium: Medium { format == .markdown ? .markdown : .jupyter }

  func check(against input: URL) throws(Refusal) {
    var (mine, other) = (stat(), stat())
    if stat(file.path, &mine) == 0, stat(input.path, &other) == 0,
      (mine.st_dev, mine.st_ino) == (other.st_dev, other.st_ino)
    {
      throw Refusal("writing \(path) would overwrite the input; give the output another name")
    }
  }

  func write(
    _ notebook: Notebook, from input: URL, showsCode: Bool, failure: String?,
    warn: @escaping (String) -> Void
  ) throws {
    let outline = ReportOutline(notebook.cells, showsCode: showsCode)
    switch format {
    case .notebook:
      try Self.write(notebook.bytes, to: file)
    case .html:
      var report = HTMLReport(folder: input.deletingLastPathComponent(), warn: warn)
      let page = report.page(
        outline, title: notebook.metadata["title"].string,
        name: input.deletingPathExtension().lastPathComponent, failure: failure)
      try Self.write(Array(page.utf8), to: file)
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
