import TableViews

/// A table's `<thead>`, and the groups of columns that its headings refer to.
struct HTMLHeader {
  private let page: Page
  private let rows: [[HeaderCell]]

  init(_ page: Page) {
    self.page = page
    rows = page.header
  }

  /// In a cross-tab, one for the row headings and one for each outermost heading.
  var columnGroups: String? {
    guard page.across != nil else { return nil }
    let spans = [1] + rows.joined().filter(isOutermost).map(\.columns.count)
    return spans.map { HTML.element("colgroup", ["span": String($0)], "") }.joined()
  }

  var html: String {
    let lines = rows.map { HTML.element("tr", style: [Ink.clear], $0.map(cell).joined()) }
    return HTML.element("thead", style: ["border:none"], lines.joined(separator: "\n"))
  }

  private func isOutermost(_ cell: HeaderCell) -> Bool {
    cell.heading != nil && cell.heading?.id == column(of: cell).headings.first?.id
  }

  private func column(of cell: HeaderCell) -> PageColumn { page.columns[cell.columns.lowerBound] }

  private func rowSpan(of cell: HeaderCell) -> String? {
    cell.rowSpan > 1 ? String(cell.rowSpan) : nil
  }

  private func cell(_ cell: HeaderCell) -> String {
    let divider = page.dividerStyle(before: cell.columns.lowerBound)
    switch cell.role {
    case .blank:
      return HTML.element("td", style: divider + page.tintStyle(of: column(of: cell)), "")
    case .corner:
      let look = [
        "padding:6px 10px 0", "text-align:left", "vertical-align:top", "font-weight:bold",
      ]
      return HTML.element("td", style: look + ["white-space:nowrap"], HTML.escape(cell.text))
    case .heading:
      return heading(cell, divider: divider)
    case .title:
      return title(cell, divider: divider)
    }
  }

  private func heading(_ cell: HeaderCell, divider: [String]) -> String {
    var look = ["padding:6px 10px 0", "text-align:\(cell.alignment)", "font-weight:bold"] + divider
    if page.across != nil { look += ["vertical-align:top", "white-space:nowrap"] }
    if cell.heading != nil, cell.heading?.id == column(of: cell).headings.last?.id {
      look += page.tintStyle(of: column(of: cell))
    }
    // A `colgroup` heading names the whole of its group, which an inner heading is only part of.
    let scope = page.across == nil || isOutermost(cell) ? "colgroup" : "col"
    let underlined = HTML.element(
      "div", style: ["padding-bottom:4px", "border-bottom:\(Ink.frame)"], text(of: cell))
    return HTML.element(
      "th", ["scope": scope, "colspan": String(cell.columns.count), "rowspan": rowSpan(of: cell)],
      style: look, underlined)
  }

  private func title(_ cell: HeaderCell, divider: [String]) -> String {
    let column = column(of: cell)
    var look = [
      "padding:6px 10px", "text-align:\(column.headerAlignment)", "vertical-align:bottom",
      "font-weight:bold", "white-space:nowrap",
    ]
    if page.style.kind != .plain { look.append("border-bottom:\(Ink.rule)") }
    look += divider + page.stripeStyle(ofColumn: cell.columns.lowerBound)
    look += page.tintStyle(of: column)
    let order = column.sort.flatMap { sort in
      sort.rank ?? 1 == 1 ? (sort.isDescending ? "descending" : "ascending") : nil
    }
    let levels = column.levels.map { HTML.escape($0.title) + sortMark(of: $0) }
    let content =
      levels.isEmpty
      ? text(of: cell) + sortMark(of: column)
      : levels.joined(separator: HTML.element("span", style: [Ink.muted], " › "))
    return HTML.element(
      "th",
      [
        "scope": "col", "rowspan": rowSpan(of: cell), "title": column.type?.name,
        "aria-sort": order, "align": column.headerAlignment.attribute(isHeader: true),
      ], style: look, content)
  }

  private func text(of cell: HeaderCell) -> String {
    guard let isOpen = cell.heading?.isOpen else { return HTML.escape(cell.text) }
    let mark = HTML.foldMark(Page.foldMark(isOpen: isOpen))
    return mark + " " + HTML.escape(cell.text)
  }

  private func sortMark(of column: PageColumn) -> String {
    guard let sort = column.sort else { return "" }
    let accent = page.style.accent ?? .defaultAccent
    let rank = sort.rank.map { HTML.element("span", style: ["font-size:0.75em"], String($0)) } ?? ""
    return " "
      + HTML.element("span", style: ["color:\(accent.hex)"], (sort.isDescending ? "↓" : "↑") + rank)
  }
}

/// The styles that run down a column, through the header and the body alike.
extension Page {
  func dividerStyle(before index: Int) -> [String] {
    guard style.kind != .plain else { return [] }
    let boundary = boundary(before: index)
    if boundary == .outer { return ["border-left:\(Ink.frame)"] }
    let hasHairline = boundary == .inner || style.kind == .bordered && index > 0
    return hasHairline ? ["border-left:\(Ink.hairline)"] : []
  }

  func stripeStyle(ofColumn index: Int) -> [String] {
    style.stripes == .columns && index % 2 == 1 ? ["background-color:\(Ink.stripe)"] : []
  }

  func tintStyle(of column: PageColumn) -> [String] {
    style.kind != .plain && sumsUpColumns(column) ? ["background-color:\(Ink.stripe)"] : []
  }
}
