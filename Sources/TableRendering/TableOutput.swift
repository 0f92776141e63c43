import TableViews

/// A displayed table, as text and as HTML.
package struct TableOutput: Sendable {
  package let text: String
  package let html: String

  package init(_ view: TableView, text options: TextOptions) throws {
    let view = try view.displayed()
    let page = try view.firstPage()
    text = try TextRenderer.render(page, options)
    html = try InteractiveHTML.fragment(page, of: view)
  }
}
