import TableCore
import TableViews

/// A page as a table in GitHub's Markdown, which has no colours and no spanning cells.
package enum MarkdownRenderer {
  package static func render(_ page: Page) throws -> String {
    let page = page.style.compact == .always ? page.compacted() : page
    let paragraphs = [
      page.caption.map { emphasized(escape($0), "**") },
      page.searchLine.map { emphasized(escape($0), "*") },
      page.columns.isEmpty ? nil : try table(page), page.necessarySummary,
    ]
    return paragraphs.compactMap { $0 }.joined(separator: "\n\n")
  }

  private static func table(_ page: Page) throws -> String {
    let titles = page.columns.map { column in
      let heading = column.settings.heading.map { $0 + "\n" } ?? ""
      return page.style.showsHeader ? escape(heading + column.heading) : ""
    }
    let rows =
      try [titles]
      + page.allRows.mapUntilCancelled { row in row.cells.indices.map { cell(row, at: $0) } }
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

  private static func cell(_ row: PageRow, at index: Int) -> String {
    let cell = row.cells[index]
    var text = escape(cell.plainText)
    if case .link(let address) = cell.decoration {
      text = "[\(text)](\(address.replacing("&", with: "&amp;")))"
    }
    if cell.look.isItalic ?? (row.kind == .context) { text = emphasized(text, "*") }
    if cell.look.isBold ?? row.isSummary { text = emphasized(text, "**") }
    if index == 0, !text.isEmpty {
      let marks = [row.depthText, row.disclosureMark].compactMap { $0.map { $0 + " " } }
      text = String(repeating: "&emsp;", count: row.guides.count) + marks.joined() + text
      if let count = row.countText { text += " (\(count))" }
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
