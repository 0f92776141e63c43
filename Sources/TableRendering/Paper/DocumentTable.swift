import TableCore
import TableViews

/// A table in a document of ours, which is read on screen and may be printed.
package struct DocumentTable {
  /// A report prints a table whole if it is within both of these, and otherwise as it is displayed.
  private static let mostReportLines = 1000
  private static let mostReportCells = 100_000
  /// A document with more lines stays static, since it would hold every row twice.
  private static let mostInteractiveLines = 100_000

  package let html: String
  /// Whether it needs the page on its side.
  package let isTurned: Bool

  /// One of a report's outputs.
  package init(inReport table: TableView, isInteractive: Bool) throws {
    var view = try table.displayed().withoutCounting()
    // Row headings stay in sight while a wide table scrolls.
    let frame = try view.withoutPreview.page(0..<0)
    if frame.across == nil, !frame.columns.contains(where: \.settings.isPinned),
      let first = frame.columns.first?.name
    {
      view[column: first].isPinned = true
    }
    let isWhole =
      view.presentation.rowLimit == nil && frame.lineCount <= Self.mostReportLines
      && frame.lineCount * frame.columns.count <= Self.mostReportCells
    let page =
      try isWhole ? view.withoutPreview.wholePage().withoutEmptyColumns() : view.firstPage()
    let wanted = view.presentation.rowLimit == nil ? 0 : page.rows.count
    try self.init(
      page,
      snapshot: isInteractive ? Snapshot(view, wantedRows: wanted).json(longestText: 1000) : nil)
  }

  /// With every row, as a file of its own has it.
  init(whole table: TableView) throws {
    let view = try table.displayed()
    let page = try view.wholePage()
    guard page.lineCount <= Self.mostInteractiveLines else {
      try self.init(page, snapshot: nil)
      return
    }
    let snapshot = try Snapshot(view, wantedRows: Self.mostInteractiveLines, holdsAllColumns: true)
    try self.init(page, snapshot: snapshot.json(longestText: .max))
  }

  /// The interactive table draws over the static one, which is what is printed.
  init(_ page: Page, snapshot: [UInt8]?) throws {
    let paper = PaperTable(page)
    let table = try paper.html()
    isTurned = paper.isTurned
    html = snapshot.map { InteractiveHTML.wrapping(table, snapshot: $0) } ?? table
  }

  /// A file that needs nothing else.
  func document(titled title: String?, on paper: Paper) -> String {
    HTML.document(html, title: title ?? "Table", style: paper.style(isTurned: isTurned))
  }
}

extension HTML {
  static func document(_ body: String, title: String, style: String) -> String {
    """
    <!DOCTYPE html>
    <html>
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>\(escape(title))</title>
    <style>
    :root { color-scheme: light dark; }
    body { margin: 2rem; font-family: system-ui, sans-serif; }
    @media print { :root { color-scheme: light; } body { margin: 0; } }
    \(style)</style>
    </head>
    <body>
    \(body)
    </body>
    </html>
    """
  }
}
