import TableViews

extension Page {
  /// The compact form: one column, with the others as its details, a line for each.
  func compacted() -> Page {
    guard columns.count > 1 else { return self }
    let titles = columns.map(pathTitle)
    var page = changingRows { row in
      let main = row.cells.firstIndex { !$0.text.isEmpty } ?? 0
      var cell = row.cells[main]
      let others = row.cells.indices.filter { $0 != main && isWorthALine(row.cells[$0]) }.map {
        let cell = row.cells[$0]
        return (style.showsHeader ? "\(titles[$0]): " : "") + cell.plainText + marks(of: cell)
          + (cell.detail.map { " (\($0))" } ?? "")
      }
      let details = (cell.detail.map { [$0] } ?? []) + others
      cell.detail = details.isEmpty ? nil : details.joined(separator: "\n")
      (cell.span, cell.padding) = (1, "")
      row.cells = [cell]
    }
    page.columns = [columns[0]]
    page.columns[0].alignment = .left
    page.columns[0].settings.width = nil
    page.columns[0].settings.idealWidth = nil
    page.columns[0].settings.heading = nil
    page.across?.depth = 0
    page.across?.columnCount = 0
    return page
  }

  private func isWorthALine(_ cell: PageCell) -> Bool {
    cell.hasContent && (across == nil || !cell.text.isEmpty)
  }
}
