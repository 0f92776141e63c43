import TableCore
import TableViews

/// A page as a table in GitHub's Markdown, which has no colours and no spanning cells.
package enum MarkdownRenderer {
  package static func render(_ page: Page) throws -> String {
    let summary = page.necessarySummary
    let page = page.style.compact == .always ? page.compacted() : page.elided()
    let paragraphs =
      [
        page.caption.map { emphasized(escape($0), "**") },
        page.searchLine.map { emphasized(escape($0), "*") },
        page.columns.isEmpty ? nil : try table(page),
      ] + page.footnotes.lines.map(MarkdownProse.plain) + [summary]
    return paragraphs.compactMap { $0 }.joined(separator: "\n\n")
  }

  private static func table(_ page: Page) throws -> String {
    let titles = page.columns.map { page.style.showsHeader ? escape(title(of: $0, in: page)) : "" }
    let rows =
      try [titles]
      + page.allRows.mapUntilCancelled { row in
        row.cells.indices.map { cell(row, at: $0, of: page) }
      }
    // Padding makes the source readable too, unless a cell is very long.
    let widths = try page.columns.indices.mapUntilCancelled { index in
      min(40, rows.reduce(3) { max($0, TerminalText.width(of: $1[index])) })
    }
    var lines = try rows.mapUntilCancelled { cells in
      cells.indices.map {
        let room = String(
          repeating: " ", count: max(0, widths[$0] - TerminalText.width(of: cells[$0])))
        return page.columns[$0].alignment == .right ? room + cells[$0] : cells[$0] + room
      }
    }
    let rules = zip(page.columns, widths).map { column, width in
      (column.alignment == .center ? ":" : "-") + String(repeating: "-", count: width - 2)
        + (column.alignment == .left ? "-" : ":")
    }
    lines.insert(rules, at: 1)
    return lines.map { "| \($0.joined(separator: " | ")) |" }.joined(separator: "\n")
  }

  /// There is one row of titles, so each says all that would stand above it.
  private static func title(of column: PageColumn, in page: Page) -> String {
    if !column.headings.isEmpty {
      return page.pathTitle(of: column) + (column.sortMark.map { " " + $0 } ?? "")
    }
    let above = page.onlyTotal?.title ?? column.settings.heading
    guard let above else { return column.heading }
    return page.across != nil && column.heading.isEmpty ? above : above + "\n" + column.heading
  }

  private static func cell(_ row: PageRow, at index: Int, of page: Page) -> String {
    let cell = row.cells[index]
    var text = escape(cell.plainText)
    if case .link(let address) = cell.decoration {
      text = "[\(text)](\(address.replacing("&", with: "&amp;")))"
    }
    if cell.look.isItalic ?? (row.kind == .context || row.isRemark(at: index)) {
      text = emphasized(text, "*")
    }
    if page.isBold(row, at: index) { text = emphasized(text, "**") }
    text += page.marks(of: cell)
    if index == 0, !text.isEmpty {
      let marks = [row.depthText, page.disclosureMark(of: row)].compactMap { $0.map { $0 + " " } }
      text = String(repeating: "&emsp;", count: row.guides.count) + marks.joined() + text
      if let count = page.countText(of: row) { text += " (\(count))" }
    }
    if index == 0, row.isSelected { text = "● " + text }
    return text + (cell.detail.map { "<br>" + escape($0) } ?? "")
  }

  /// Emphasis can't begin or end with a space.
  private static func emphasized(_ text: String, _ mark: String) -> String {
    var core = text.drop(while: \.isWhitespace)
    while core.last?.isWhitespace == true { core.removeLast() }
    return core.isEmpty ? text : mark + core + mark
  }

  /// Text that stays text within a line.
  package static func escape(_ text: String) -> String {
    TerminalText.lines(of: text).map { line in
      let scalars = Array(TerminalText.safe(line).unicodeScalars)
      func isInWord(_ index: Int) -> Bool {
        scalars.indices.contains(index)
          && (scalars[index].properties.isAlphabetic || ("0"..."9").contains(scalars[index]))
      }
      var result = ""
      for (index, scalar) in scalars.enumerated() {
        switch scalar {
        case "<": result += "&lt;"
        case ">": result += "&gt;"
        case "&": result += "&amp;"
        case "_" where isInWord(index - 1) && isInWord(index + 1): result += "_"
        case "\\", "`", "*", "_", "[", "]", "|", "~", "$": result += "\\\(scalar)"
        default: result.unicodeScalars.append(scalar)
        }
      }
      return result
    }.joined(separator: "<br>")
  }
}
