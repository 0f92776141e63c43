/// The same rows in fewer columns.
extension Page {
  private static let fewEmptyColumns = 3

  /// While the groups are closed only totals have anything to show, and more than a few empty
  /// columns would push them out of sight.
  package func withoutEmptyColumns() -> Page {
    guard structure == .groups, across == nil, !rows.isEmpty,
      !rows.contains(where: { $0.kind == .row })
    else { return self }
    let all = allRows
    let kept = columns.indices.filter { index in
      index == 0 || columns[index].sort != nil
        || all.contains { $0.cells[index].value != nil || $0.cells[index].isSummary }
    }
    guard columns.count - kept.count > Self.fewEmptyColumns else { return self }
    var page = keeping(columns: kept)
    page.emptyColumns = Set(columns.indices).subtracting(kept).sorted().map { columns[$0].title }
    return page
  }

  /// The page with only these of its columns.
  package func keeping(columns kept: [Int]) -> Page {
    var page = changingRows { row in
      let span = row.cells.first?.span ?? 1
      row.cells = kept.map { row.cells[$0] }
      if !kept.isEmpty { row.cells[0].span = max(1, kept.count { $0 < span }) }
    }
    page.columns = kept.map { columns[$0] }
    return page
  }

  /// Reaches the keys of groups and headings too.
  package mutating func changeColumns(_ change: (inout PageColumn) -> Void) {
    func changeAll(_ columns: inout [PageColumn]) {
      for index in columns.indices {
        change(&columns[index])
        changeAll(&columns[index].levels)
      }
    }
    changeAll(&columns)
    guard var changed = across else { return }
    changeAll(&changed.keys)
    changeAll(&changed.totals)
    across = changed
  }

  package func changingRows(_ change: (inout PageRow) -> Void) -> Page {
    var page = self
    for part in [\Page.leadingRows, \.rows, \.trailingRows] {
      for index in page[keyPath: part].indices { change(&page[keyPath: part][index]) }
    }
    return page
  }
}
