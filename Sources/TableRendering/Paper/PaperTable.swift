import TableCore
import TableViews

/// A table laid out so that printing loses no cell. It shrinks a little, then turns the page, and
/// then continues in panels, each of which repeats the row headings.
///
/// The layout is made here from estimated widths, and not by a script, so that it is the same in a
/// PDF and in any browser's Print.
struct PaperTable {
  /// Of 13 pixels, these are 8.5, 7.3 and 6.8 points.
  private static let zoom = (usual: 0.87, panels: 0.75, least: 0.7)
  /// A table with no more lines is kept on one page.
  private static let shortLines = 24

  /// Chromium takes about a minute to print this many. A larger table is only shrunk.
  static let mostCells = 250_000

  let isTurned: Bool
  private let whole: Page
  private let panels: [Page]
  private let zoom: Double

  init(_ whole: Page) {
    var page =
      whole.style.compact == .always ? whole.compacted() : whole.elided()
    self.whole = whole
    let isPrintable = page.rows.count * page.columns.count <= Self.mostCells
    if !isPrintable { page.rows = Array(page.rows.prefix(1000)) }
    page.isOnPaper = true
    // Each panel lacks columns too, so those that all of them lack are told of here.
    if let omission = whole.omission {
      page.caption = (page.caption.map { $0 + ": " } ?? "") + omission
    }
    page.style.compact = .never
    page.style.height = .unlimited
    // These would cut values short.
    page.changeColumns {
      ($0.settings.width, $0.settings.idealWidth, $0.settings.lines) = (nil, nil, nil)
    }
    let widths = page.printedWidths
    let needed = widths.reduce(0, +)
    isTurned = needed * Self.zoom.panels > Paper.width.upright
    let room = isTurned ? Paper.width.turned : Paper.width.upright
    guard needed * Self.zoom.least > room, widths.count > 2, isPrintable else {
      (panels, zoom) = ([page], min(Self.zoom.usual, room / max(1, needed)))
      return
    }
    let groups = Self.columnGroups(of: page, widths: widths, room: room / Self.zoom.panels)
    let widest = groups.map { $0.reduce(0) { $0 + widths[$1] } }.max() ?? room
    zoom = min(Self.zoom.usual, room / widest)
    panels = groups.enumerated().map { number, columns in
      var panel = page.keeping(columns: columns)
      let part = "part \(number + 1) of \(groups.count)"
      panel.caption = page.caption.map { "\($0) (\(part))" } ?? "Table, \(part)"
      return panel
    }
  }

  /// The table as a screen shows it, and after it any panels that take its place in print.
  func html() throws -> String {
    func panel(_ page: Page) throws -> String {
      HTML.element(
        "div",
        ["class": "rowan-panel" + (page.allRows.count <= Self.shortLines ? " rowan-short" : "")],
        style: ["--zoom:\((zoom * 100).rounded(.down) / 100)"],
        try HTMLRenderer.root(page, longestText: nil))
    }
    guard panels.count > 1 else { return try panel(whole) }
    return HTML.element(
      "div", ["class": "rowan-on-screen"], try HTMLRenderer.root(whole, longestText: nil))
      + HTML.element("div", ["class": "rowan-on-paper"], try panels.map { try panel($0) }.joined())
  }

  /// The columns of each panel. They are as few as will fit, and about equally wide.
  private static func columnGroups(of page: Page, widths: [Double], room: Double) -> [[Int]] {
    var headingCount = max(1, page.columns.prefix(while: \.settings.isPinned).count)
    if headingCount == widths.count || widths.prefix(headingCount).reduce(0, +) > room / 2 {
      headingCount = 1
    }
    let free = room - widths.prefix(headingCount).reduce(0, +)
    func width(_ columns: [Int]) -> Double { columns.reduce(0) { $0 + widths[$1] } }

    // Columns under one heading stay together if they can.
    var runs: [[Int]] = []
    for index in headingCount..<widths.count {
      let (column, previous) = (page.columns[index], page.columns[index - 1])
      let sharesHeading =
        page.across == nil
        ? column.settings.heading != nil && column.settings.heading == previous.settings.heading
        : column.headings.first?.id == previous.headings.first?.id
      if sharesHeading, let run = runs.last, width(run + [index]) <= free {
        runs[runs.count - 1].append(index)
      } else {
        runs.append([index])
      }
    }
    func packed(within limit: Double) -> [[Int]] {
      runs.reduce(into: []) { groups, run in
        if let last = groups.last, width(last + run) <= limit {
          groups[groups.count - 1] += run
        } else {
          groups.append(run)
        }
      }
    }
    let fewest = packed(within: free)
    let even = (10..<20).lazy.map { packed(within: free * Double($0) / 20) }.first {
      $0.count == fewest.count
    }
    return (even ?? fewest).map { Array(0..<headingCount) + $0 }
  }
}

extension Page {
  private static let cellPadding = 14.0

  /// In pixels, in DejaVu Sans, which is about the widest font that a system has for its own.
  private static func printedWidth(of text: some StringProtocol, isBold: Bool) -> Double {
    let ems = text.reduce(0.0) { sum, character in
      if !character.isASCII {
        return sum + 0.62 * Double(TerminalText.width(of: String(character)))
      }
      if " .,:;()-/'ijlftrI".contains(character) { return sum + 0.36 }
      return sum + ("mwMW%@".contains(character) ? 0.95 : character.isUppercase ? 0.72 : 0.635)
    }
    return ems * 13 * (isBold ? 1.13 : 1)
  }

  /// A title can wrap between its words, and so can a long text.
  fileprivate var printedWidths: [Double] {
    func widestWord(_ text: String) -> Double {
      text.split(separator: " ").map { Self.printedWidth(of: $0, isBold: true) }.max() ?? 0
    }
    var widths = [Double](repeating: 0, count: columns.count)
    for cell in style.showsHeader ? Array(header.joined()) : [] {
      let share = (widestWord(cell.text) + 8) / Double(cell.columns.count)
      for index in cell.columns { widths[index] = max(widths[index], share) }
    }
    for row in allRows {
      for (index, cell) in row.cells.enumerated() where cell.span == 1 {
        let wraps = cell.text.utf8.count > 40 && cell.value?.type.isNumber != true
        var width =
          wraps
          ? 17 * 13
          : Self.printedWidth(of: cell.plainText + cell.padding, isBold: isBold(row, at: index))
        switch cell.decoration {
        case .sparkline: width = Sparkline.size.width
        case .bar: width += 6.6 * 13
        case .badge: width += 14
        default: break
        }
        if index == 0 {
          width +=
            Double(row.guides.count) * 17 + 7
            + (countText(of: row).map { Self.printedWidth(of: " (\($0))", isBold: false) } ?? 0)
        }
        widths[index] = max(
          widths[index], width + Double(columns[index].markWidth) * 6,
          cell.detail.map(widestWord) ?? 0)
      }
    }
    return widths.map { $0 + Self.cellPadding }
  }
}
