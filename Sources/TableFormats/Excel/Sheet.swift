import TableCore

/// A worksheet to be written: a frozen header, then rows.
package struct Sheet {
  package struct Style: Hashable, Sendable {
    /// Excel's code, such as `#,##0.00`. Dates and times get a suitable one if this is nil.
    package var numberFormat: String?
    package var isBold = false
    package var isItalic = false
    /// As `RRGGBB`.
    package var color: String?
    package var background: String?
    /// `left`, `center` or `right`.
    package var alignment: String?
    package var indent = 0
    package var hasLineAbove = false
    package var hasLineBelow = false
    package var hasLineAtLeft = false

    package init() {}
  }

  package struct Cell {
    package var value: Value
    package var style: Style

    package init(_ value: Value, style: Style = Style()) {
      (self.value, self.style) = (value, style)
    }
  }

  package struct Row {
    package var cells: [Cell]
    /// Its depth in the outline, of which Excel shows seven levels.
    package var level = 0
    package var isHidden = false
    /// Whether the rows under it are hidden.
    package var isCollapsed = false
    /// The rows that have the same number measure their data bars together. Nil for no bar.
    package var barScale: Int?

    package init(_ cells: [Cell]) { self.cells = cells }
  }

  package struct Column {
    /// In characters.
    package var width: Int
    /// Its depth in the outline. The column that sums up deeper ones stands after them.
    package var level = 0
    package var isHidden = false
    /// Whether the columns that it sums up are hidden.
    package var isCollapsed = false

    package init(width: Int) { self.width = width }
  }

  /// Cells that are shown as one. Rows and columns count from 0.
  package struct Merge {
    package var rows: Range<Int>
    package var columns: Range<Int>

    package init(rows: Range<Int>, columns: Range<Int>) {
      self.rows = rows
      self.columns = columns
    }
  }

  /// Columns whose data bars have one scale.
  package struct DataBars {
    package var columns: [Int]
    /// As `RRGGBB`.
    package var color: String

    package init(columns: [Int], color: String) { (self.columns, self.color) = (columns, color) }
  }

  /// One row or more. `load` names each column by the texts above it, so a heading is written in
  /// every column that it is merged over.
  package var header: [[Cell]]
  package var merges: [Merge] = []
  package var dataBars: [DataBars] = []
  /// A line each, after a blank row.
  package var footnotes: [String] = []
  package var columns: [Column]
  /// Not counting the header.
  package var rowCount: Int
  /// How many of the rows the header's filter buttons cover. None if 0.
  package var filteredRowCount = 0
  package var deepestLevel = 0
  package var frozenColumnCount = 0
  /// Printed at the top of each page.
  package var title: String?
  package var isLandscape = false
  /// How many pages wide it is printed.
  package var pagesAcross = 1
  /// Calls its argument with each row in turn.
  package var forEachRow: ((Row) throws -> Void) throws -> Void

  /// Of the header, the rows and the footnotes.
  var lineCount: Int { header.count + rowCount + (footnotes.isEmpty ? 0 : 1 + footnotes.count) }

  package init(
    header: [[Cell]], columns: [Column], rowCount: Int,
    forEachRow: @escaping ((Row) throws -> Void) throws -> Void
  ) {
    self.header = header
    self.columns = columns
    self.rowCount = rowCount
    self.forEachRow = forEachRow
  }
}
