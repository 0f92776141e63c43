import TableCore
import TableViews

/// A displayed table, as text, HTML and LaTeX.
package struct TableOutput: Sendable {
  /// Unless `show rows:` asks for more, a very wide table's static HTML has fewer rows, so that it
  /// can't swell a notebook by megabytes.
  private static let usualStaticCells = 10_000

  /// LaTeX shrinks a table to fit the page, and with more columns nothing could be read.
  private static let mostLaTeXColumns = 40

  package let text: String
  package let html: String
  package let latex: String?

  package init(_ view: TableView, text options: TextOptions, isInteractive: Bool = true) throws {
    let view = try view.displayed().withoutCounting()
    let page = try view.firstPage()
    let wanted = view.presentation.rowLimit == nil ? 0 : page.rows.count
    let shown = try Self.staticPart(of: page, in: view, wantedRows: wanted)
    let (snapshot, drawn) = try Parallel.both {
      try isInteractive ? Snapshot(view, wantedRows: wanted).json(longestText: 1000) : nil
    } aside: {
      (
        text: try TextRenderer.render(page, options), table: try HTMLRenderer.fragment(shown),
        latex: try shown.columns.count > Self.mostLaTeXColumns ? nil : LaTeXRenderer.output(shown)
      )
    }
    text = drawn.text
    html = snapshot.map { InteractiveHTML.wrapping(drawn.table, snapshot: $0) } ?? drawn.table
    latex = drawn.latex
  }

  private static func staticPart(of page: Page, in view: TableView, wantedRows: Int) throws -> Page
  {
    // A cross-tab has left out columns instead.
    if page.across != nil { return page }
    let rowLimit = max(wantedRows, 5, usualStaticCells / max(1, page.columns.count))
    return page.rows.count > rowLimit ? try view.page(0..<rowLimit) : page
  }
}
