import TableViews

/// A page's header as terminal text: measured first, and then drawn in the widths that it gets.
struct TextHeader {
  /// What a heading needs beside its text to show how far it reaches: `─ Q1 ─`.
  private static let leastRules = 4

  private let page: Page
  /// The rows above the titles. Each covers every column.
  let headings: [[HeaderCell]]
  /// One for each column.
  private let titles: [HeaderCell]

  init(_ page: Page) {
    let rows = page.headerWithoutRowSpans
    self.page = page
    headings = rows.dropLast()
    titles = rows.last ?? []
  }

  /// A cross-tab would repeat the same few types under every heading.
  var showsTypes: Bool { page.across == nil && !page.isFinal }

  private func label(of cell: HeaderCell) -> String {
    TerminalText.safe(page.label(of: cell, marksFolding: true))
  }

  private func typeName(ofColumn index: Int) -> String {
    showsTypes ? page.columns[index].type?.name ?? "" : ""
  }

  /// What the title and the type take.
  func width(ofColumn index: Int) -> Int {
    max(TerminalText.width(of: label(of: titles[index])), typeName(ofColumn: index).count)
  }

  func width(of heading: HeaderCell) -> Int {
    let needsRules = page.across != nil && heading.role == .heading && heading.columns.count > 1
    return TerminalText.width(of: label(of: heading)) + (needsRules ? Self.leastRules : 0)
  }

  func heading(_ cell: HeaderCell, width: Int) -> StyledLine {
    let text = StyledLine(TerminalText.truncated(label(of: cell), to: width), StyledLine.bold)
    guard cell.role == .heading, width - text.width >= Self.leastRules else {
      return text.aligned(cell.alignment, in: width)
    }
    let free = width - text.width - 2
    let before = cell.alignment == .left ? 1 : free / 2
    return StyledLine(repeating: "─", before, StyledLine.dim) + StyledLine(" ") + text
      + StyledLine(" ") + StyledLine(repeating: "─", free - before, StyledLine.dim)
  }

  func title(ofColumn index: Int, width: Int) -> StyledLine {
    let column = page.columns[index]
    let whole = label(of: titles[index])
    var text = TerminalText.truncated(whole, to: width)
    // A title gives way before its sort mark does.
    if text != whole, let mark = column.sortMark, width > mark.count + 1 {
      let title = TerminalText.safe(titles[index].markedText)
      text = TerminalText.truncated(title, to: width - mark.count) + mark
    }
    return StyledLine(text, StyledLine.bold).aligned(column.headerAlignment, in: width)
  }

  func type(ofColumn index: Int, width: Int) -> StyledLine {
    StyledLine(TerminalText.truncated(typeName(ofColumn: index), to: width), StyledLine.dim)
      .aligned(page.columns[index].headerAlignment, in: width)
  }
}
