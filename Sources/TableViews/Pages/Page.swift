import TableCore

/// A window of a view, formatted: all that a renderer needs, and no value of a hidden column.
package struct Page: Sendable {
  package enum Structure: Sendable { case flat, groups, tree }

  package var caption: String?
  package var style: TableStyle
  package var search: Search?
  /// In a hierarchy the first column holds the outline.
  package var structure: Structure
  package var columns: [PageColumn]
  /// Nil unless it is a cross-tab.
  package var across: Across?
  package var hiddenColumns: [String]
  /// The titles of the columns that a display left out, since only rows that are out of sight have values there.
  package var emptyColumns: [String] = []

  /// Fixed rows, which stand above every window.
  package var leadingRows: [PageRow]
  package var rows: [PageRow]
  /// The grand total and fixed rows, which stand below every window.
  package var trailingRows: [PageRow]

  /// Which of the view's lines `rows` are. A line is a row in sight, of any kind.
  package var window: Range<Int>
  package var lineCount: Int
  package var dataRowCount: Int
  /// How many groups the top level has, folded ones included.
  package var groupCount: Int
  /// Nil if no row is selected.
  package var selectedCount: Int?
  /// Nil if open groups show all of their rows, and closed ones no summary.
  package var preview: Preview?
  /// Whether the counts are only of the first rows. See `TableView.withoutCounting`.
  package var isUncounted = false
  package var footnotes = Footnotes()
  /// Whether it will be printed, where nothing can be opened.
  package var isOnPaper = false

  package var allRows: [PageRow] { leadingRows + rows + trailingRows }
}

package struct PageColumn: Sendable {
  package struct Sort: Sendable {
    package var isDescending: Bool
    /// The key's number, from 1, when there are several.
    package var rank: Int?
  }

  /// The column's name in the view. Nil for the column that holds the keys of groups.
  package var name: String?
  package var title: String
  /// Nil for the column that holds the keys of groups.
  package var type: DataType?
  package var alignment: Alignment
  package var sort: Sort?
  package var settings: ColumnSettings
  /// For the column that holds the keys of groups, each level's name, title and sort.
  package var levels: [PageColumn] = []

  /// In a cross-tab, the headings above it, the outermost first.
  package var headings: [PageHeading] = []
  /// In a cross-tab, its place among all the columns beside the row headings, from 0.
  package var place: Int?
  /// In a cross-tab, what `at:` names its headings by. It is empty for the grand total.
  package var address: [Value.Entry] = []

  /// The most characters that the footnote marks of one of its cells take, on this page.
  package var markWidth = 0

  package var headerAlignment: Alignment { settings.headerAlignment ?? alignment }
}

package struct PageRow: Sendable {
  /// What names a row in a command, whatever is sorted, filtered or open.
  package enum Identity: Hashable, Sendable {
    /// What `select ids` takes: the key's value or, without a key, the place in the source from 1.
    case row(Value)
    /// The keys of a group and its ancestors, or the path of a folder that has no row.
    case group([Value.Entry])
    case none
  }

  /// The most levels for which guides are given. Deeper rows show the innermost ones.
  package static let deepestGuide = 12

  package var kind: RowKind
  package var identity = Identity.none
  /// Columns and values that `expand where` and `collapse where` find this row by.
  package var address: [Value.Entry] = []
  package var level = 0
  /// For each level below the top, down to this row's: whether more siblings follow there.
  package var guides: [Bool] = []
  /// Nil if there is nothing to open.
  package var isOpen: Bool?
  /// How many data rows are under it, or folded into it.
  package var rowCount = 0
  package var isSelected = false
  /// For a subtotal, the format of its totals if it has one of its own.
  package var format: ColumnFormat?
  /// For a subtotal among groups, the keys of those that it covers.
  package var covered: [Value] = []
  /// The colour of the line under it, if it is tinted.
  package var separator: Color?
  /// One for each column. Those that an earlier cell spans are empty.
  package var cells: [PageCell]
}
