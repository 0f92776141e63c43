import TableViews

/// A page drawn one line to a row, in columns that the caller chooses, as scrolling needs.
package struct TextGrid {
  package typealias Column = (index: Int, width: Int)

  /// What stands before the first column, and between two.
  package static let gap = 2

  private let page: Page
  private let usesColor: Bool

  package init(_ page: Page, usesColor: Bool) {
    self.page = page
    self.usesColor = usesColor
  }

  /// The width at which nothing in a column is cut.
  package func naturalWidth(ofColumn index: Int) -> Int {
    let cells = page.allRows.filter { $0.cells[index].span == 1 }.map { row in
      var row = row
      row.cells[index].detail = nil
      return TextCell(row, at: index, of: page).naturalWidth
    }
    return (cells + page.columns[index].headerLines.map { TerminalText.width(of: $0) }).max() ?? 0
  }

  /// Titles, types and a rule.
  package func header(_ columns: [Column], current: Int) -> [String] {
    let texts = [StyledLine.bold, StyledLine.dim].enumerated().map { line, codes in
      join(columns) { index, width in
        let column = page.columns[index]
        let text = StyledLine(TerminalText.truncated(column.headerLines[line], to: width))
        return text.aligned(column.headerAlignment, in: width)
          .over(codes + (index == current && line == 0 ? Self.inverse : []))
      }
    }
    return texts + [join(columns) { StyledLine(repeating: "─", $1, StyledLine.dim) }]
  }

  /// `current` is the column that the cursor is in, if it is in this row.
  package func line(_ row: PageRow, _ columns: [Column], current: Int? = nil) -> String {
    join(columns, mark: row.isSelected ? "● " : "  ", isCurrent: current != nil) { index, width in
      let cell = TextCell(row, at: index, of: page)
      let drawn = cell.lines(width: width)[0].over(cell.backgroundCodes)
      // The cursor must show even where colour is refused.
      let line =
        usesColor ? drawn : StyledLine(drawn.text(colored: false)).aligned(.left, in: width)
      return line.over(index == current ? Self.inverse : [])
    }
  }

  private static let inverse = ["7"]

  private func join(
    _ columns: [Column], mark: String = "  ", isCurrent: Bool = false,
    cell: (_ index: Int, _ width: Int) -> StyledLine
  ) -> String {
    var line = StyledLine(mark)
    for (place, column) in columns.enumerated() {
      line +=
        StyledLine(repeating: " ", place == 0 ? 0 : Self.gap) + cell(column.index, column.width)
    }
    return line.over(isCurrent ? StyledLine.bold : []).text(colored: true)
  }
}
