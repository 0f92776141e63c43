import TableCore
import TableViews

/// A page as plain text, fitted to a width.
package struct TextRenderer {
  private let page: Page
  private let widths: [Int]
  private let frame: TextFrame
  private var lines: [StyledLine] = []

  /// The text, without a final line break.
  package static func render(_ page: Page, _ options: TextOptions) throws -> String {
    var shown = page.style.compact == .always ? page.compacted() : page
    if page.style.compact == .whenNarrow, try !TextFit(page, width: options.width).isRoomy {
      shown = page.compacted()
    }
    if shown.across != nil {
      shown =
        try options.width.map { try TextFit.narrowing(crossTab: shown, to: $0) } ?? shown.elided()
    }
    let fit = try TextFit(shown, width: options.width)
    var table = TextRenderer(shown.keeping(columns: fit.kept), widths: fit.widths)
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
    lines += table.lines + page.footnotes.lines.flatMap { paragraph($0, []) }
    lines += paragraph(page.tally(page.summary), StyledLine.dim)
    lines += paragraph(shown.omission ?? page.omission, StyledLine.dim)
    if !dropped.isEmpty {
      lines += paragraph("\(Wording.count(dropped.count, "more column")): \(names)", StyledLine.dim)
    }
    return try lines.mapUntilCancelled { $0.text(colored: options.usesColor) }.joined(
      separator: "\n")
  }

  private init(_ page: Page, widths: [Int]) {
    self.page = page
    self.widths = widths
    frame = TextFrame(page)
  }

  private mutating func drawTable() throws {
    let corners = page.style.isRounded ? ["╭╮", "╰╯"] : ["┌┐", "└┘"]
    let header = page.style.showsHeader ? TextHeader(page) : nil
    if frame.hasBox {
      drawRule(ends: corners[0], crossing: "┬", spans: header?.headings.first?.map(\.columns))
    }
    if let header { draw(header) }
    for row in page.leadingRows { draw(row) }
    if !page.leadingRows.isEmpty { drawInnerRule() }
    for (index, row) in page.rows.enumerated() {
      try Job.checkCancellation()
      draw(row, isStriped: page.style.stripes == .rows && index % 2 == 1)
      let isLast = index == page.rows.count - 1
      if row.separator != nil || page.style.insistsOnSeparators && !isLast {
        drawRule(color: row.separator)
      } else if !isLast, row.isRuledOff(from: page.rows[index + 1]) {
        drawInnerRule()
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
      drawRule(ends: corners[1], crossing: "┴", spans: page.trailingRows.last.map(spans))
    }
  }

  private func width(of columns: Range<Int>) -> Int {
    widths[columns].reduce(0, +) + columns.dropFirst().map(frame.gap(before:)).reduce(0, +)
  }

  /// The columns of each cell that no other covers.
  private func spans(of row: PageRow) -> [Range<Int>] {
    row.visibleCells.map { $0..<$0 + row.cells[$0].span }
  }

  private mutating func draw(_ header: TextHeader) {
    for row in header.headings {
      add(row.map { header.heading($0, width: width(of: $0.columns)) }, spans: row.map(\.columns))
    }
    add(widths.enumerated().map(header.title))
    if header.showsTypes { add(widths.enumerated().map(header.type)) }
    drawInnerRule()
  }

  private mutating func drawInnerRule() {
    if page.style.kind != .plain { drawRule() }
  }

  private mutating func drawRule(
    ends: String = "├┤", crossing: String = "┼", spans: [Range<Int>]? = nil, color: Color? = nil
  ) {
    let stroke = color == nil ? "─" : "━"
    var rule = ""
    for span in spans ?? widths.indices.map({ $0..<$0 + 1 }) {
      if span.lowerBound > 0 {
        let undivided = frame.hasBox ? stroke + stroke : TextFrame.space
        rule += frame.hasDivider(before: span.lowerBound) ? stroke + crossing + stroke : undivided
      }
      rule += String(repeating: stroke, count: width(of: span))
    }
    if frame.hasGutter { rule = (frame.hasBox ? stroke + stroke : "  ") + rule }
    if frame.hasBox { rule = ends.prefix(1) + stroke + rule + stroke + ends.suffix(1) }
    lines.append(StyledLine(rule, color?.foregroundCodes ?? StyledLine.dim))
  }

  /// Both colours are given, as the terminal's own may be light or dark.
  private static let stripe = ["48;5;237", "38;5;252"]

  private mutating func draw(_ row: PageRow, isStriped: Bool = false) {
    let positions = row.visibleCells
    let cells = positions.map { TextCell(row, at: $0, of: page) }
    let spans = spans(of: row)
    let widths = spans.map(width)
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
        filled.map { $0[line] }, spans: spans, isMarked: row.isSelected && line == 0,
        over: isStriped ? Self.stripe : [])
    }
  }

  private mutating func add(
    _ cells: [StyledLine], spans: [Range<Int>]? = nil, isMarked: Bool = false,
    over codes: StyledLine.Codes = []
  ) {
    var line = StyledLine()
    if frame.hasGutter {
      line = StyledLine(
        isMarked ? "● " : "  ", (page.style.accent ?? .defaultAccent).foregroundCodes)
    }
    for (index, cell) in cells.enumerated() {
      if index > 0 {
        let isDivided = frame.hasDivider(before: spans?[index].lowerBound ?? index)
        line +=
          isDivided ? StyledLine(TextFrame.divider, StyledLine.dim) : StyledLine(TextFrame.space)
      }
      line += cell
    }
    line = line.over(codes)
    lines.append(
      frame.hasBox
        ? StyledLine("│ ", StyledLine.dim) + line + StyledLine(" │", StyledLine.dim) : line)
  }
}
