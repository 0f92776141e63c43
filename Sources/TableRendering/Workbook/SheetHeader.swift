import TableFormats
import TableViews

/// A page's header as the first rows of a worksheet.
struct SheetHeader {
  private static let background = "E7EAEE"

  private(set) var rows: [[Sheet.Cell]]
  private(set) var merges: [Sheet.Merge] = []

  init(_ page: Page) {
    let header = page.header
    let blanks = page.columns.indices.map { index in
      var style = Sheet.Style()
      style.isBold = true
      style.background = Self.background
      style.hasLineAtLeft = page.boundary(before: index) == .outer
      return Sheet.Cell(.null, style: style)
    }
    rows = Array(repeating: blanks, count: header.count)
    for (top, cells) in header.enumerated() {
      for cell in cells where cell.role != .blank { write(cell, inRow: top, of: page) }
    }
  }

  private mutating func write(_ cell: HeaderCell, inRow top: Int, of page: Page) {
    let first = cell.columns.lowerBound
    let covered = top..<min(top + cell.rowSpan, rows.count)
    if covered.count > 1 || cell.columns.count > 1 {
      merges.append(Sheet.Merge(rows: covered, columns: cell.columns))
    }
    var style = rows[top][first].style
    style.hasLineBelow = cell.role != .corner
    style.hasLineAtLeft = page.boundary(before: first) != nil
    let alignment = cell.role == .title ? page.columns[first].headerAlignment : cell.alignment
    style.alignment = alignment.rawValue
    if cell.role == .title, alignment == .left, page.followsNumbers(first) { style.indent = 1 }
    // The marks of footnotes are part of the format, so that the column keeps its name.
    var text = cell.text
    let column =
      cell.role == .corner
      ? page.onlyTotal : cell.role == .title && cell.heading == nil ? page.columns[first] : nil
    if case let marks = page.footnotes.marks(for: column?.settings.footnotes ?? []), !marks.isEmpty
    {
      text = String(text.dropLast(marks.count))
      style.numberFormat = NumberFormatCode.code(nil, for: .text(text), markedWith: marks)
    }
    // A merged cell takes its borders from the cells along its edges.
    for row in covered {
      for column in cell.columns {
        rows[row][column] = Sheet.Cell(row == top ? .text(text) : .null, style: style)
      }
    }
  }
}

extension Page {
  /// A sheet's cells have no padding, so such a column would run into the one before it.
  func followsNumbers(_ index: Int) -> Bool {
    index > 0 && columns[index].alignment == .left && columns[index - 1].alignment == .right
  }
}
