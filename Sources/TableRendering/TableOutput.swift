import TableViews

/// The static layers of a displayed table.
package struct TableOutput: Sendable {
  package let text: String
  package let html: String

  package init(_ view: TableView, text options: TextOptions) throws {
    let page = try view.firstPage()
    text = TextRenderer.render(page, options)
    html = HTMLRenderer.fragment(page)
  }
}
