import TableCore
import TableViews

/// The words and marks that every renderer shares.
extension Page {
  package var isPartial: Bool { window.count < lineCount || isUncounted }

  var rowTally: String {
    isUncounted
      ? "more than \(Wording.count(TableView.mostCountedRows, "row"))"
      : Wording.count(dataRowCount, "row")
  }

  /// Such as `25 of 344 rows, 1 column hidden`.
  package var summary: String {
    var rows = rowTally
    if structure == .groups { rows += " in \(Wording.count(groupCount, "group"))" }
    var parts = [rows]
    if isPartial {
      let shown = Wording.grouped(window.count)
      let showsOnlyData = structure == .flat && across == nil && lineCount == dataRowCount
      parts =
        showsOnlyData
        ? ["\(shown) of \(rows)"] : [rows, "\(shown) of \(Wording.count(lineCount, "line")) shown"]
    }
    if let selectedCount {
      parts.append("\(Wording.grouped(selectedCount)) of \(Wording.grouped(dataRowCount)) selected")
    }
    if !hiddenColumns.isEmpty {
      parts.append("\(Wording.count(hiddenColumns.count, "column")) hidden")
    }
    return parts.joined(separator: ", ")
  }

  /// The summary, for an output that has no line of its own on the columns that were left out.
  var fullSummary: String {
    if let omission { return "\(summary), \(omission)" }
    guard !emptyColumns.isEmpty else { return summary }
    return "\(summary), \(Wording.count(emptyColumns.count, "more column")) inside"
  }

  /// For a cross-tab that is not whole, such as `56 of 68 columns left out`.
  var omission: String? {
    guard let across, omittedColumnCount > 0 else { return nil }
    let all = Wording.count(across.columnCount, "column")
    return "\(Wording.grouped(omittedColumnCount)) of \(all) left out"
  }

  /// The summary, for a document that needs one only if the table doesn't speak for itself.
  var necessarySummary: String? {
    isPartial || selectedCount != nil || !emptyColumns.isEmpty || omission != nil
      ? fullSummary : nil
  }

  /// Whether it is to be read as it is, with no fold marks and no tally of its rows.
  var isFinal: Bool { isOnPaper || style.kind == .report }

  /// What stands last, if anything.
  func tally(_ usual: String) -> String? {
    isFinal ? (isPartial || (omission != nil && !isOnPaper) ? usual : nil) : usual
  }

  func disclosureMark(of row: PageRow) -> String? { isFinal ? nil : row.isOpen.map(Page.foldMark) }

  func marks(of cell: PageCell) -> String {
    cell.isPlain ? "" : footnotes.marks(for: cell.look.footnotes)
  }

  /// Such as `Search: “cat”`.
  var searchLine: String? {
    guard let search, !search.text.isEmpty else { return nil }
    return "\(search.title ?? "Search"): “\(search.text)”"
  }

  static func foldMark(isOpen: Bool) -> String { isOpen ? "▾" : "▸" }

  /// How many rows a line stands for, where the reader can't see that. Among a cross-tab's amounts,
  /// a number in brackets would read as a negative one.
  func countText(of row: PageRow) -> String? {
    let hidesRows = row.kind == .group || row.kind == .other || row.isOpen == false
    return hidesRows && across == nil && style.kind != .report ? Wording.grouped(row.rowCount) : nil
  }
}

extension PageColumn {
  /// The title with its sort mark, such as `price ↓2`.
  package var heading: String {
    if !levels.isEmpty { return levels.map(\.heading).joined(separator: " › ") }
    return sortMark.map { "\(title) \($0)" } ?? title
  }

  var sortMark: String? {
    sort.map { ($0.isDescending ? "↓" : "↑") + ($0.rank.map(String.init) ?? "") }
  }
}

extension PageRow {
  /// The level, for a row too deep for its indentation to tell.
  var depthText: String? { level > guides.count ? "…\(Wording.grouped(level))" : nil }

  /// The positions of the cells that no other covers.
  var visibleCells: [Int] { cells.indices.filter { $0 == 0 || $0 >= cells[0].span } }
}

extension PageCell {
  /// The text with its icon, and a mark in place of a checked value.
  package var plainText: String {
    let shown =
      switch decoration {
      case .check(let isOn): isOn ? "✓" : "·"
      case .toggle(let isOn): isOn ? "☑" : "☐"
      default: text
      }
    return look.icon.map { "\($0) \(shown)" } ?? shown
  }
}
