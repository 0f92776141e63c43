import TableViews

extension Page {
  /// The compact form: one column, with the others as its details, a line for each.
  func compacted() -> Page {
    guard columns.count > 1 else { return self }
    var page = changingRows { row in
      let main = row.cells.firstIndex { !$0.text.isEmpty } ?? 0
      var cell = row.cells[main]
      let others = row.cells.indices.filter { $0 != main && row.cells[$0].value != nil }.map {
        let (cell, title) = (row.cells[$0], columns[$0].title)
        return (style.showsHeader ? "\(title): " : "") + cell.plainText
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
    return page
  }

}
