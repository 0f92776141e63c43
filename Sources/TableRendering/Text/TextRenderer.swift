import TableCore
import TableViews

/// A page as plain text, fitted to a width.
package struct TextRenderer {
  private let page: Page
  private let widths: [Int]
  private let frame: Frame
  private var lines: [StyledLine] = []

  /// What stands around and between the columns.
  private struct Frame {
    var hasBox: Bool
    var hasDividers: Bool
    /// Whether there is a margin for the marks of selected rows.
    var hasGutter: Bool

    init(_ page: Page) {
      hasDividers = page.style.kind == .bordered
      hasBox = hasDividers || page.style.kind == .inset
      hasGutter = page.selectedCount != nil
    }

    var gap: Int { hasDividers ? 3 : 2 }
    var overhead: Int { (hasBox ? 4 : 0) + (hasGutter ? 2 : 0) }
  }

  /// The text, without a final line break.
  package static func render(_ page: Page, _ options: TextOptions) throws -> String {
    let frame = Frame(page)
    func fitting(_ page: Page) throws -> TextFit {
      try TextFit(page, width: options.width, overhead: frame.overhead, gap: frame.gap)
    }
    var (shown, fit) = (page, try fitting(page))
    if page.style.compact == .always || page.style.compact == .whenNarrow && !fit.isRoomy {
      shown = page.compacted()
      fit = try fitting(shown)
    }
    var table = TextRenderer(
      page: shown.keeping(columns: fit.kept), widths: fit.widths, frame: frame)
    if !fit.kept.isEmpty { try table.drawTable() }

    func paragraph(_ text: String?, _ codes: StyledLine.Codes) -> [StyledLine] {
      guard let text = text.map(TerminalText.safe) else { return [] }
      return TerminalText.wrapped(text, to: options.width ?? .max).map { StyledLine($0, codes) }
    }
    let kept = Set(fit.kept)
    let dropped =
      page.emptyColumns
      + shown.columns.indices.filter { !kept.contains($0) }.map { shown.columns[$0].title }
    let names = Wording.list(dropped.map { TerminalText.truncated($0, to: 40) }, limit: 20)
    var lines = paragraph(page.caption, StyledLine.bold) + paragraph(page.searchLine, [])
    lines += table.lines + paragraph(page.summary, StyledLine.dim)
    if !dropped.isEmpty {
      lines += paragraph("\(Wording.count(dropped.count, "more column")): \(names)", StyledLine.dim)
    }
    return try lines.mapUntilCancelled { $0.text(colored: options.usesColor) }.joined(
      separator: "\n")
  }

  private mutating func drawTable() throws {
    let corners = page.style.isRounded ? ["╭╮", "╰╯"] : ["┌┐", "└┘"]
    let headings = page.style.showsHeader ? page.headings : []
    if frame.hasBox {
      drawRule(
        ends: corners[0], crossing: "┬", spans: headings.isEmpty ? nil : headings.map(\.span))
    }
    if page.style.showsHeader { drawHeader(headings) }
    for row in page.leadingRows { draw(row) }
    if !page.leadingRows.isEmpty { drawInnerRule() }
    for (index, row) in page.rows.enumerated() {
      try Job.checkCancellation()
      draw(row, isStriped: page.style.stripes == .rows && index % 2 == 1)
      let isLast = index == page.rows.count - 1
      if row.separator != nil || page.style.insistsOnSeparators && !isLast {
        drawRule(color: row.separator)
      }
    }
    if page.window.upperBound < page.lineCount {
      add(
        widths.indices.map {
          StyledLine($0 == 0 ? "…" : "", StyledLine.dim).aligned(
            page.columns[$0].alignment, in: widths[$0])
        })
    }
    if !page.trailingRows.isEmpty, !page.rows.isEmpty { drawInnerRule() }
    for row in page.trailingRows { draw(row) }
    if frame.hasBox {
      let last = page.trailingRows.last
      drawRule(
        ends: corners[1], crossing: "┴",
        spans: last.map { row in row.visibleCells.map { row.cells[$0].span } })
    }
  }

  private func width(of columns: Range<Int>) -> Int {
    widths[columns].reduce(-frame.gap) { $0 + $1 + frame.gap }
  }

  /// The widths of neighbouring runs of columns.
  private func widths(ofSpans spans: [Int]) -> [Int] {
    var start = 0
    return spans.map { span in
      start += span
      return width(of: start - span..<start)
    }
  }

  private mutating func drawHeader(_ headings: [(text: String?, span: Int)]) {
    if !headings.isEmpty {
      let cells = zip(headings, widths(ofSpans: headings.map(\.span))).map { heading, width in
        guard let text = heading.text else { return StyledLine(repeating: " ", width) }
        let title = StyledLine(
          TerminalText.truncated(TerminalText.safe(text), to: width), StyledLine.bold)
        let free = width - title.width - 2
        guard free >= 2 else { return title.aligned(.center, in: width) }
        return StyledLine(repeating: "─", free / 2, StyledLine.dim) + StyledLine(" ") + title
          + StyledLine(" ") + StyledLine(repeating: "─", free - free / 2, StyledLine.dim)
      }
      add(cells)
    }
    for (index, codes) in [StyledLine.bold, StyledLine.dim].enumerated() {
      add(
        zip(page.columns, widths).map { column, width in
          var text = TerminalText.truncated(column.headerLines[index], to: width)
          // A title gives way before its sort mark does.
          if index == 0, text != column.headerLines[0], let mark = column.sortMark,
            width > mark.count + 1
          {
            text =
              TerminalText.truncated(TerminalText.safe(column.title), to: width - mark.count) + mark
          }
          return StyledLine(text, codes).aligned(column.headerAlignment, in: width)
        })
    }
    drawInnerRule()
  }

  private mutating func drawInnerRule() {
    if page.style.kind != .plain { drawRule() }
  }

  private mutating func drawRule(
    ends: String = "├┤", crossing: String = "┼", spans: [Int]? = nil, color: Color? = nil
  ) {
    let stroke = color == nil ? "─" : "━"
    let joint =
      frame.hasDividers ? stroke + crossing + stroke : frame.hasBox ? stroke + stroke : "  "
    var rule = (spans.map(widths(ofSpans:)) ?? widths).map { String(repeating: stroke, count: $0) }
      .joined(separator: joint)
    if frame.hasGutter { rule = (frame.hasBox ? stroke + stroke : "  ") + rule }
    if frame.hasBox { rule = ends.prefix(1) + stroke + rule + stroke + ends.suffix(1) }
    lines.append(StyledLine(rule, color?.foregroundCodes ?? StyledLine.dim))
  }

  /// Both colours are given, as the terminal's own may be light or dark.
  private static let stripe = ["48;5;237", "38;5;252"]

  private mutating func draw(_ row: PageRow, isStriped: Bool = false) {
    let positions = row.visibleCells
    let cells = positions.map { TextCell(row, at: $0, of: page) }
    let widths = widths(ofSpans: positions.map { row.cells[$0].span })
    let drawn = zip(cells, widths).map { $0.lines(width: $1) }
    let height = drawn.map(\.count).max() ?? 1
    let filled = cells.indices.map { index in
      let isInStripe = page.style.stripes == .columns && positions[index] % 2 == 1
      return cells[index].filling(drawn[index], height: height, width: widths[index]).map {
        $0.over((isInStripe ? Self.stripe : []) + cells[index].backgroundCodes)
      }
    }
    for line in 0..<height {
      add(
        filled.map { $0[line] }, isMarked: row.isSelected && line == 0,
        over: isStriped ? Self.stripe : [])
    }
  }

  private mutating func add(
    _ cells: [StyledLine], isMarked: Bool = false, over codes: StyledLine.Codes = []
  ) {
    var line = StyledLine()
    if frame.hasGutter {
      line = StyledLine(
        isMarked ? "● " : "  ", (page.style.accent ?? .defaultAccent).foregroundCodes)
    }
    for (index, cell) in cells.enumerated() {
      if index > 0 {
        line += frame.hasDividers ? StyledLine(" │ ", StyledLine.dim) : StyledLine("  ")
      }
      line += cell
    }
    line = line.over(codes)
    lines.append(
      frame.hasBox
        ? StyledLine("│ ", StyledLine.dim) + line + StyledLine(" │", StyledLine.dim) : line)
  }
}
