import TableViews

/// A cell of a page's header, which may span several columns and rows.
struct HeaderCell {
  enum Role {
    case blank
    /// The title of a cross-tab's only total, above the row headings.
    case corner
    /// Stands above other cells.
    case heading
    /// The lowest cell above one column, which shows that column's sort.
    case title
  }

  var role: Role
  var text = ""
  var columns: Range<Int>
  var rowSpan = 1
  /// Set if it is a heading of a cross-tab.
  var heading: PageHeading?

  /// Over more columns than fit a screen, a centred heading would be out of sight.
  private static let widestCentered = 20

  /// For a cell that is not a title.
  var alignment: Alignment {
    role == .corner || heading != nil && columns.count > Self.widestCentered ? .left : .center
  }

  /// The text, after the mark of a heading that folds.
  var markedText: String { heading?.isOpen.map { "\(Page.foldMark(isOpen: $0)) \(text)" } ?? text }

  static func blank(_ column: Int) -> HeaderCell {
    HeaderCell(role: .blank, columns: column..<column + 1)
  }
}

extension Page {
  /// The header's rows, from the top: a cross-tab's keys and headings, the words of `under:`, and
  /// the titles. As in HTML, a row leaves out the places that a cell above it spans.
  ///
  /// A cross-tab with one total has no row of titles. Its lowest headings serve, and the total is
  /// named in the corner.
  var header: [[HeaderCell]] {
    guard !columns.isEmpty else { return [[]] }
    var rows = (0..<(across?.depth ?? 0)).map { [HeaderCell.blank(0)] + headings(atLevel: $0) }
    // With one row only, the corner would have no room for both of its titles.
    if namesKeys || onlyTotal != nil && rows.count == 1 { rows.insert(keyRow, at: 0) }
    if let onlyTotal {
      let words = [onlyTotal.settings.heading, onlyTotal.title].compactMap(\.self)
      rows[0][0] = HeaderCell(role: .corner, text: words.joined(separator: " › "), columns: 0..<1)
      rows[rows.count - 1][0] = title(ofColumn: 0)
      return rows
    }
    if columns.contains(where: { $0.settings.heading != nil }) { rows.append(underWords) }
    return rows + [columns.indices.map(title(ofColumn:))]
  }

  /// The header for an output whose cells can't span rows. Every row covers every column, and the
  /// last has the titles.
  var headerWithoutRowSpans: [[HeaderCell]] {
    let header = header
    var rows = [[HeaderCell]](repeating: [], count: header.count)
    for (top, cells) in header.enumerated() {
      for var cell in cells {
        let covered = top..<min(top + cell.rowSpan, rows.count)
        let written = cell.role == .title ? covered.upperBound - 1 : top
        cell.rowSpan = 1
        for row in covered {
          rows[row].append(row == written ? cell : HeaderCell(role: .blank, columns: cell.columns))
        }
      }
    }
    return rows.map { row in row.sorted { $0.columns.lowerBound < $1.columns.lowerBound } }
  }

  /// A cell's text with its sort mark, such as `price ↓2`.
  func label(of cell: HeaderCell, marksFolding: Bool) -> String {
    let text = marksFolding ? cell.markedText : cell.text
    guard cell.role == .title else { return text }
    let column = columns[cell.columns.lowerBound]
    if cell.heading == nil { return column.heading }
    return column.sortMark.map { "\(text) \($0)" } ?? text
  }

  /// All that the header says of a column, on one line: `Q1 2024 › Jan 2024 › actual`.
  package func pathTitle(of column: PageColumn) -> String {
    guard let across, !column.headings.isEmpty else { return column.title }
    let path = column.headings.enumerated().map { level, heading in
      guard heading.kind == .group, let key = across.keys.dropFirst(level).first, key.needsNaming
      else { return heading.title }
      return "\(key.title) \(heading.title)"
    }
    let total = onlyTotal == nil ? [column.settings.heading, column.title].compactMap { $0 } : []
    return (path + total).joined(separator: " › ")
  }

  /// The total of a cross-tab that has headings and just one total.
  var onlyTotal: PageColumn? {
    guard let across, across.depth > 0, across.totals.count == 1 else { return nil }
    return across.totals[0]
  }

  private var shownKeys: ArraySlice<PageColumn> { across.map { $0.keys.prefix($0.depth) } ?? [] }

  private var namesKeys: Bool {
    shownKeys.contains { $0.needsNaming || !$0.settings.footnotes.isEmpty }
  }

  private var keyRow: [HeaderCell] {
    let end = max(1, grandTotalColumns.lowerBound)
    let names = shownKeys.map(\.heading).joined(separator: " › ")
    let keys = end > 1 ? [HeaderCell(role: .heading, text: names, columns: 1..<end)] : []
    return [.blank(0)] + keys + (end..<columns.count).map(HeaderCell.blank)
  }

  private func title(ofColumn index: Int) -> HeaderCell {
    HeaderCell(role: .title, text: columns[index].title, columns: index..<index + 1)
  }

  private func headings(atLevel level: Int) -> [HeaderCell] {
    var cells: [HeaderCell] = []
    for (index, column) in columns.enumerated() where level < column.headings.count {
      var heading = column.headings[level]
      if isFinal { heading.isOpen = nil }
      if let last = cells.last, last.heading?.id == heading.id {
        cells[cells.count - 1].columns = last.columns.lowerBound..<index + 1
        continue
      }
      let isLowest = level == column.headings.count - 1
      cells.append(
        HeaderCell(
          role: isLowest && onlyTotal != nil ? .title : .heading, text: heading.title,
          columns: index..<index + 1, rowSpan: isLowest ? (across?.depth ?? 1) - level : 1,
          heading: heading))
    }
    return cells
  }

  private var underWords: [HeaderCell] {
    var cells: [HeaderCell] = []
    for (index, column) in columns.enumerated() {
      guard let words = column.settings.heading else {
        cells.append(.blank(index))
        continue
      }
      if let last = cells.last, last.role == .heading, last.text == words,
        columns[index - 1].isUnderSameHeadings(as: column)
      {
        cells[cells.count - 1].columns = last.columns.lowerBound..<index + 1
      } else {
        cells.append(HeaderCell(role: .heading, text: words, columns: index..<index + 1))
      }
    }
    return cells
  }
}

extension PageColumn {
  /// Of a key across. `Europe` and `Apr 2024` say what they are, but `3` and `true` don't.
  fileprivate var needsNaming: Bool { type.map { $0 != .text && !$0.isOnCalendar } ?? false }
}
