/// What stands under a table. Headings' footnotes are numbered from the left, and then cells' in the
/// order in which they were added.
package struct Footnotes: Sendable {
  package static let superscripts = Array("⁰¹²³⁴⁵⁶⁷⁸⁹")
  /// Between two marks.
  package static let separator: Character = "˒"

  fileprivate var marked: [String] = []
  fileprivate var remarks: [String] = []

  package var lines: [String] { marked.map { "\(marks(for: [$0])) \($0)" } + remarks }

  /// Their numbers, as superscripts.
  package func marks(for texts: [String]) -> String {
    texts.compactMap(marked.firstIndex).sorted().map { place in
      String(String(place + 1).compactMap(\.wholeNumberValue).map { Self.superscripts[$0] })
    }.joined(separator: String(Self.separator))
  }
}

extension Page {
  /// Numbers the footnotes, and puts their marks after the titles.
  mutating func addFootnotes(of presentation: Presentation) {
    let titled =
      columns.prefix(1).flatMap(\.levels) + (across.map { $0.keys + $0.totals } ?? []) + columns
    let shown = Set(titled.compactMap(\.name))
    var onCells = presentation.highlights.filter {
      $0.columns?.contains(where: shown.contains) == true
    }
    .flatMap(\.look.footnotes)
    // A footnote that marks nothing is left out, if the page has every cell to know that by.
    if !onCells.isEmpty, window.count == lineCount, omittedColumnCount == 0 {
      let used = Set(allRows.flatMap(\.cells).flatMap(\.look.footnotes))
      onCells.removeAll { !used.contains($0) }
    }
    footnotes.marked = (titled.flatMap(\.settings.footnotes) + onCells).uniqued { $0 }
    footnotes.remarks = presentation.remarks
    guard !footnotes.marked.isEmpty else { return }
    changeColumns { [footnotes] in $0.title += footnotes.marks(for: $0.settings.footnotes) }
    for row in onCells.isEmpty ? [] : allRows {
      for (index, cell) in row.cells.enumerated() where !cell.isPlain {
        columns[index].markWidth = max(
          columns[index].markWidth, footnotes.marks(for: cell.look.footnotes).count)
      }
    }
    for index in columns.indices where !columns[index].levels.isEmpty {
      columns[index].title = columns[index].levels.map(\.title).joined(separator: " › ")
    }
  }
}
