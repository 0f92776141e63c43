import TableViews

/// One cell as terminal text: measured first, and then drawn in the width that its column gets.
struct TextCell {
  private static let barWidth = 10

  /// Tree guides before the first line, and before any others.
  private var guide = ""
  private var laterGuide = ""
  private var paragraphs: [String]
  private var details: [String]
  /// What follows the text and is never cut: a count, padding, a bar.
  private var tail = StyledLine()
  private var codes: StyledLine.Codes = []
  private let lineLimit: Int
  private let alignment: Alignment
  private let verticalAlignment: VerticalAlignment
  private(set) var backgroundCodes: StyledLine.Codes = []

  init(_ row: PageRow, at index: Int, of page: Page) {
    let (cell, column) = (row.cells[index], page.columns[index])
    lineLimit = column.settings.lines ?? 1
    let isLabel = !cell.hasContent && column.settings.alignment == nil
    alignment = isLabel ? .left : column.alignment
    verticalAlignment = column.settings.verticalAlignment ?? .top
    var text = cell.plainText
    if case .badge = cell.decoration { text = "[\(text)]" }
    paragraphs = (lineLimit > 1 ? TerminalText.lines(of: text) : [text]).map(TerminalText.safe)
    details = (cell.detail.map(TerminalText.lines) ?? []).map(TerminalText.safe)
    let marks = page.marks(of: cell)
    // The other numbers of the column leave room for marks, and so stay in line.
    let room = alignment == .right ? column.markWidth - marks.count : 0
    tail = StyledLine(marks + String(repeating: " ", count: cell.padding.count + max(0, room)))
    chooseCodes(of: row, at: index, in: page)

    let accent = page.style.accent ?? .defaultAccent
    if case .bar = column.settings.format.decoration, cell.value != nil {
      tail += StyledLine(" " + Self.bar(cell.decoration), accent.foregroundCodes)
    }
    if case .heat = column.settings.format.decoration, cell.value != nil {
      tail += StyledLine(" " + Self.shade(cell.decoration), accent.foregroundCodes)
    }
    guard index == 0 else { return }
    // Dimming is lost without colour.
    if row.kind == .context { paragraphs = paragraphs.map { "(\($0))" } }
    if let count = page.countText(of: row) { tail += StyledLine(" (\(count))", StyledLine.dim) }
    if page.structure != .flat, row.isInOutline {
      // The rows of a group have no branches, so neither has the "Other" that ends them.
      let isAmongRows = page.structure == .groups && row.level == column.levels.count
      drawGuides(
        of: row, mark: page.disclosureMark(of: row),
        pointsAtText: page.structure == .tree || !isAmongRows && !cell.text.isEmpty)
      if isAmongRows, !cell.text.isEmpty { guide += "    " }
    }
  }

  private mutating func chooseCodes(of row: PageRow, at index: Int, in page: Page) {
    let cell = row.cells[index]
    if page.isBold(row, at: index) { codes += StyledLine.bold }
    if cell.isNull || row.kind == .context || row.isRemark(at: index) { codes += StyledLine.dim }
    if cell.look.isItalic == true { codes.append("3") }
    if case .link = cell.decoration { codes.append("4") }
    if case .badge(let color) = cell.decoration { codes += color.foregroundCodes }
    codes += cell.look.color?.foregroundCodes ?? []
    backgroundCodes = cell.look.background?.backgroundCodes ?? []
  }

  private mutating func drawGuides(of row: PageRow, mark: String?, pointsAtText: Bool) {
    let depth = row.depthText.map { $0 + " " } ?? ""
    let outer = depth + row.guides.dropLast().map { $0 ? "│ " : "  " }.joined()
    guard pointsAtText else {
      (guide, laterGuide) = (outer, outer)
      return
    }
    let branch = row.guides.last.map { $0 ? "├─" : "└─" } ?? ""
    guide = outer + branch + (mark ?? (branch.isEmpty ? " " : "─")) + " "
    laterGuide =
      outer + (row.guides.last.map { $0 ? "│ " : "  " } ?? "") + (row.isOpen == true ? "│ " : "  ")
  }

  private static func bar(_ decoration: PageCell.Decoration?) -> String {
    var bar = ""
    if case .bar(let part, _) = decoration {
      let start = Int((part.lowerBound * Double(barWidth)).rounded())
      let eighths = max(0, Int((part.upperBound * Double(barWidth) * 8).rounded()) - start * 8)
      bar = String(repeating: " ", count: start) + String(repeating: "█", count: eighths / 8)
      bar += ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
    }
    return bar + String(repeating: " ", count: max(0, barWidth - bar.count))
  }

  private static func shade(_ decoration: PageCell.Decoration?) -> String {
    guard case .heat(let heat) = decoration else { return " " }
    return ["·", "░", "▒", "▓", "█"][Int((heat * 4).rounded())]
  }

  var naturalWidth: Int {
    let text = (paragraphs.map { TerminalText.width(of: $0) }.max() ?? 0) + tail.width
    let detail = details.map { TerminalText.width(of: $0) + detailIndent }.max() ?? 0
    return guide.count + max(text, detail)
  }

  /// What the guides and the tail take, which shrinking the column can't free.
  var fixedWidth: Int { guide.count + tail.width }

  private var detailIndent: Int { details.count > 1 ? 2 : 0 }

  /// The lines, each exactly `width` wide.
  func lines(width: Int) -> [StyledLine] {
    // In a very narrow column the text matters more than what is around it.
    let isCramped = width - fixedWidth < min(3, naturalWidth - fixedWidth)
    let tail = isCramped ? StyledLine() : tail
    let guideWidth = isCramped ? min(guide.count, width / 2) : guide.count
    let room = width - guideWidth
    var texts: [String] = []
    for (index, paragraph) in paragraphs.enumerated() where texts.count < lineLimit {
      let left = lineLimit - texts.count
      let isCut = index < paragraphs.count - 1 && left == 1
      texts += TerminalText.wrapped(
        paragraph + (isCut ? "…" : ""), to: room - tail.width, maximum: left)
    }
    var lines = texts.map { StyledLine($0, codes) }
    lines[lines.count - 1] += tail
    let indent = room > 8 ? detailIndent : 0
    lines += details.map {
      StyledLine(repeating: " ", indent)
        + StyledLine(TerminalText.truncated($0, to: room - indent), StyledLine.dim)
    }
    return lines.enumerated().map { index, line in
      StyledLine(String((index == 0 ? guide : laterGuide).suffix(guideWidth)), StyledLine.dim)
        + line.aligned(alignment, in: room)
    }
  }

  /// The same lines, set at the top, middle or bottom of a taller row.
  func filling(_ lines: [StyledLine], height: Int, width: Int) -> [StyledLine] {
    let free = height - lines.count
    let isTop = verticalAlignment == .top || !guide.isEmpty
    let above = isTop ? 0 : verticalAlignment == .bottom ? free : free / 2
    let blank = StyledLine(String(laterGuide.prefix(width)), StyledLine.dim).aligned(
      .left, in: width)
    return Array(repeating: blank, count: above) + lines
      + Array(repeating: blank, count: free - above)
  }
}
