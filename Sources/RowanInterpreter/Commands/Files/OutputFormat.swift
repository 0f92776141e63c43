import TableCore
import TableFormats
import TableRendering
import TableViews

/// A format that a table can be written in. Data formats get its rows, and the others its view.
package enum OutputFormat: String, CaseIterable, Sendable {
  case csv, tsv, json, jsonl, parquet, sqlite, xlsx, html, markdown, latex, text

  init?(path: String) {
    let others: [String: Self] = [
      "html": .html, "htm": .html, "md": .markdown, "markdown": .markdown, "tex": .latex,
      "latex": .latex, "txt": .text, "text": .text, "parquet": .parquet,
    ]
    let suffix = FileFormat.fileExtension(of: path)
    // Rowan reads these two, but what it writes would not be either.
    guard suffix != "xlsm", suffix != "geojson",
      let format = others[suffix] ?? FileFormat(path: path).flatMap({ Self(rawValue: $0.rawValue) })
    else { return nil }
    self = format
  }

  /// For every format but Parquet, SQLite and xlsx, which need a file. A note tells what data leaves out.
  package func write(_ view: TableView, raw: Bool, to sink: ByteSink) throws {
    func write(_ text: String) throws {
      try sink(Array(text.utf8) + (text.utf8.last == 10 ? [] : [10]))
    }
    switch self {
    case .html: try write(InteractiveHTML.document(view))
    case .markdown: try write(MarkdownRenderer.render(view.wholePage()))
    case .latex: try write(LaTeXRenderer.render(view.wholePage()))
    case .text: try write(TextRenderer.render(view.wholePage(), TextOptions()))
    default:
      let format = FileFormat(rawValue: rawValue) ?? .csv
      try TableWriter.write(view.dataTable(), as: format, raw: raw, to: sink)
      try view.noteWhatDataLeavesOut()
    }
  }
}

extension TableView {
  func noteWhatDataLeavesOut() throws {
    let hidden = hiddenNames.filter { schema[$0] != nil }
    if !hidden.isEmpty {
      Job.note(
        "left out the hidden \(hidden.count == 1 ? "column" : "columns") \(Wording.names(hidden)); "
          + "`show all`, or `hidden: true` on `save`, writes every column")
    }
    if hasTotals { Job.note("left out the totals; `flatten` makes them rows") }
    if try selectedCount() > 0 {
      Job.note("wrote every row, selected or not; `selected` keeps only the selection")
    }
  }
}
