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

    package init(_ cells: [Cell]) { self.cells = cells }
  }

  package var header: [Cell]
  /// In characters.
  package var widths: [Int]
  /// Not counting the header.
  package var rowCount: Int
  /// How many of the rows the header's filter buttons cover. None if 0.
  package var filteredRowCount = 0
  package var deepestLevel = 0
  package var frozenColumnCount = 0
  /// Printed at the top of each page.
  package var title: String?
  /// Calls its argument with each row in turn.
  package var forEachRow: ((Row) throws -> Void) throws -> Void

  package init(
    header: [Cell], widths: [Int], rowCount: Int,
    forEachRow: @escaping ((Row) throws -> Void) throws -> Void
  ) {
    (self.header, self.widths, self.rowCount, self.forEachRow) = (
      header, widths, rowCount, forEachRow
    )
  }
}
