import TableCore
import TableViews

/// A page as a real `<table>`. Every style is inline and within what Jupyter's sanitizer keeps, and
/// text takes the colour of the page around it.
package struct HTMLRenderer {
  private let page: Page
  private let longestText: Int?

  private var style: TableStyle { page.style }
  private var accent: Color { style.accent ?? .defaultAccent }
  private var hasFrame: Bool { style.kind == .bordered || style.kind == .inset }

  /// For an output area. The root's classes keep MathJax away from dollar signs.
  package static func fragment(_ page: Page) throws -> String { try root(page, longestText: 1000) }

  static func root(_ page: Page, longestText: Int?) throws -> String {
    let whole = page.isOnPaper ? page : page.elided()
    let renderer = HTMLRenderer(
      page: page.style.compact == .always ? page.compacted() : whole, longestText: longestText)
    var scrolling = ["overflow:auto"]
    if case .rows(let count) = page.style.height {
      scrolling.append(
        "max-height:\(HTMLCell.ems(count, each: 2.2, plus: page.caption == nil ? 2.6 : 5))")
    }
    let small = ["font-size:0.9em", "padding:6px 10px"]
    let footnotes = page.footnotes.lines.map(HTML.escape).joined(separator: "<br>")
    let below = [
      footnotes.isEmpty
        ? nil
        : HTML.element(
          "div", ["class": "rowan-footnotes"], style: small + ["opacity:0.8"], footnotes),
      page.tally(page.fullSummary).map {
        HTML.element(
          "div",
          [
            "class": "rowan-summary",
            "data-whole": page.isPartial || page.omission != nil ? nil : "",
          ], style: [Ink.muted] + small, HTML.escape($0))
      },
    ]
    return HTML.element(
      "div", ["class": "rowan mathjax_ignore tex2jax_ignore"],
      style: ["font-size:13px", "print-color-adjust:exact"],
      HTML.element("div", style: scrolling, try renderer.table())
        + below.compactMap(\.self).joined())
  }

  private func table() throws -> String {
    var parts = [caption]
    if style.showsHeader {
      let header = HTMLHeader(page)
      parts += [header.columnGroups, header.html].compactMap { $0 }
    }
    let all = page.allRows
    var rows = try all.indices.mapUntilCancelled {
      row(all[$0], at: $0, next: $0 + 1 < all.count ? all[$0 + 1] : nil)
    }
    let foot = rows.suffix(page.trailingRows.count).joined()
    rows.removeLast(page.trailingRows.count)
    if page.window.upperBound < page.lineCount, !page.trailingRows.isEmpty {
      let gap = HTML.element(
        "td", ["colspan": String(page.columns.count)],
        style: [Ink.muted, "padding:0 10px", "text-align:left"], "⋮")
      rows.append(HTML.element("tr", style: [Ink.clear], gap))
    }
    parts.append("<tbody>\n\(rows.joined())</tbody>")
    if !foot.isEmpty { parts.append("<tfoot>\(foot)</tfoot>") }

    var look = [
      "border-collapse:separate", "border-spacing:0", "table-layout:auto", "margin:0",
      "font-size:13px", "line-height:1.4", "font-variant-numeric:tabular-nums",
    ]
    if hasFrame { look.append("border:\(Ink.frame)") }
    if style.isRounded { look.append("border-radius:8px") }
    // Each element around the rows copies them.
    try Memory.reserve(parts.reduce(0) { $0 + $1.utf8.count }, each: 3, for: "the HTML")
    return HTML.element("table", style: look, parts.joined(separator: "\n"))
  }

  private var caption: String {
    var content = page.caption.map(HTML.escape) ?? ""
    if let search = page.searchLine {
      content += HTML.element(
        "div", style: [Ink.muted, "font-size:13px", "font-weight:normal"], HTML.escape(search))
    }
    if content.isEmpty { return "" }
    // A short caption widens a narrow table, which looks better than wrapping.
    let isShort = page.caption?.utf8.count ?? 0 <= 50
    return HTML.element(
      "caption",
      style: [
        "caption-side:top", "text-align:left", "font-size:15px", "font-weight:bold",
        "padding:4px 10px 8px", "white-space:\(isShort ? "nowrap" : "normal")",
      ], content)
  }

  private func row(_ row: PageRow, at position: Int, next: PageRow?) -> String {
    let isOutsideBody = { (row: PageRow) in row.kind == .total || row.kind == .fixed }
    var line = style.showsSeparators && (next != nil || !hasFrame) ? Ink.hairline : nil
    if let next, style.kind != .plain,
      isOutsideBody(row) != isOutsideBody(next) || row.isRuledOff(from: next)
    {
      line = Ink.rule
    }
    if let color = row.separator { line = "2px solid \(color.hex)" }

    var background = Ink.clear
    let number = position - page.leadingRows.count
    let leadsSection =
      row.kind == .group && row.level == 0 && row.isOpen == true && style.kind != .plain
    if style.stripes == .rows ? number % 2 == 1 && !isOutsideBody(row) : leadsSection {
      background = "background-color:\(Ink.stripe)"
    }
    if row.isSelected { background = "background-color:\(accent.css(opacity: 0.16))" }

    let positions = row.visibleCells
    let cells = positions.map { index in
      var borders = (line.map { ["border-bottom:\($0)"] } ?? []) + page.dividerStyle(before: index)
      if row.cells[index].span == 1 {
        borders += page.stripeStyle(ofColumn: index) + page.tintStyle(of: page.columns[index])
      }
      if index == 0, page.selectedCount != nil {
        borders.append("border-left:3px solid \(accent.css(opacity: row.isSelected ? 1 : 0))")
      }
      if style.isRounded, next == nil {
        if index == 0 { borders.append("border-bottom-left-radius:7px") }
        if index == positions.last { borders.append("border-bottom-right-radius:7px") }
      }
      return HTMLCell(page: page, row: row, index: index, longestText: longestText).html(
        borders: borders)
    }
    let classes =
      "rowan-\(row.kind.rawValue)" + (row.isSelected ? " rowan-selected" : "")
    return HTML.element(
      "tr",
      [
        "class": classes, "title": row.isSelected ? "Selected" : nil,
        "data-open": row.isOpen == true ? "" : nil,
      ], style: [background],
      cells.joined()) + "\n"
  }
}
