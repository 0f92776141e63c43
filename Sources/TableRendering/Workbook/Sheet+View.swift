import TableCore
import TableFormats
import TableViews

extension Sheet {
  /// A view as a worksheet. Rows in closed groups are there too, folded away in Excel's outline.
  package init(_ view: TableView) throws {
    var opened = view
    if view.hasHierarchy { try opened.expand(toDepth: .max) }
    let first = try opened.page(0..<1000)
    let header = first.columns.map { column in
      var style = Style()
      (style.isBold, style.hasLineBelow, style.background) = (true, true, "E7EAEE")
      style.alignment = column.headerAlignment.rawValue
      let title = [column.settings.heading, column.title].compactMap { $0 }.joined(separator: " ")
      return Cell(.text(title), style: style)
    }
    self.init(
      header: header, widths: first.columns.indices.map { Self.width(ofColumn: $0, in: first) },
      rowCount: first.leadingRows.count + first.lineCount + first.trailingRows.count
    ) { [opened] write in
      let maker = RowMaker(columns: first.columns, hasOutline: first.structure != .flat)
      for row in first.leadingRows { try write(maker.row(row)) }
      var (lines, linesInSight) = (LineCursor(opened), LineCursor(view))
      var closedLevel = Int.max
      while let line = try lines.next() {
        var row = maker.row(line)
        row.isHidden = line.level > closedLevel
        if view.hasHierarchy, !row.isHidden {
          row.isCollapsed = try linesInSight.next()?.isOpen == false
          closedLevel = row.isCollapsed ? line.level : .max
        }
        try write(row)
      }
      for row in first.trailingRows { try write(maker.row(row)) }
    }
    title = first.caption
    deepestLevel = max(first.columns.first?.levels.count ?? 0, first.rows.map(\.level).max() ?? 0)
    frozenColumnCount =
      first.columns.lastIndex { $0.settings.isPinned && $0.name != nil }.map { $0 + 1 } ?? 0
    // Excel's sorting and filtering would scramble an outline, and move fixed rows.
    if first.structure == .flat, first.leadingRows.isEmpty { filteredRowCount = first.lineCount }
  }

  /// Wide enough for the first rows and the totals, since Excel shows a number that does not fit as `###`.
  private static func width(ofColumn index: Int, in page: Page) -> Int {
    let column = page.columns[index]
    let lengths = page.allRows.map { row -> Int in
      let cell = row.cells[index]
      let length = TerminalText.width(of: String(cell.text.prefix(60)))
      let indent = index == 0 ? 2 * min(row.level, 15) : 0
      return switch cell.value?.type {
      case .datetime: max(length, 23)
      case .date: max(length, 10)
      case .decimal: length + length / 3
      default: cell.span > 1 ? 0 : length + indent
      }
    }
    // The header leaves room for its filter button.
    let natural = max(6, TerminalText.width(of: column.title) + 2, lengths.max() ?? 0)
    let allowed = column.settings.width ?? 1...60
    return min(max(column.settings.idealWidth ?? natural, allowed.lowerBound), allowed.upperBound)
      + 2
  }
}

/// Walks a view's lines, holding one page of them at a time.
private struct LineCursor {
  private let view: TableView
  private var rows: ArraySlice<PageRow> = []
  private var (position, pageSize) = (0, 64)

  init(_ view: TableView) { self.view = view }

  mutating func next() throws -> PageRow? {
    if rows.isEmpty {
      try Job.checkCancellation()
      let page = try view.page(position..<position + pageSize)
      Job.report("Saving", completed: position, of: page.lineCount, .rows)
      (rows, position) = (page.rows[...], page.window.upperBound)
      pageSize = max(16, 40_000 / max(1, page.columns.count))
    }
    return rows.popFirst()
  }
}

private struct RowMaker {
  let columns: [PageColumn]
  let hasOutline: Bool

  func row(_ line: PageRow) -> Sheet.Row {
    var row = Sheet.Row(columns.indices.map { cell($0, of: line) })
    row.level = line.level
    return row
  }

  private func cell(_ index: Int, of line: PageRow) -> Sheet.Cell {
    let cell = line.cells[index]
    let levels = columns[index].levels
    let settings = (line.level < levels.count ? levels[line.level] : columns[index]).settings
    var value = cell.value ?? .null
    let isLabel =
      cell.value == nil
      || (index == 0 && (line.kind == .total || line.kind == .other))
      || (index == 0 && hasOutline && (value.type == .text || value.isNull && line.kind == .group))
    if case .text = settings.format.kind, !value.isNull { value = .text(cell.text) }
    if isLabel, !cell.text.isEmpty { value = .text(cell.text) }

    var style = Sheet.Style()
    style.numberFormat = NumberFormatCode.code(settings.format.kind, for: value, shown: cell.text)
    style.isBold = cell.look.isBold ?? (line.kind == .total || line.kind == .group)
    style.isItalic = cell.look.isItalic ?? (line.kind == .other || line.kind == .context)
    style.color = cell.look.color.map { Self.hex($0, strength: 1) }
    style.background = cell.look.background.map { Self.hex($0, strength: $0.isNamed ? 0.2 : 1) }
    style.hasLineAbove = line.kind == .total
    style.alignment = index == 0 && hasOutline ? "left" : settings.alignment?.rawValue
    if index == 0, hasOutline { style.indent = min(line.level, 15) }
    return Sheet.Cell(value, style: style)
  }

  /// The colour mixed with white.
  private static func hex(_ color: Color, strength: Double) -> String {
    [color.red, color.green, color.blue].map { channel in
      let mixed = 255 - Int(Double(255 - channel) * strength)
      return String(String(256 + mixed, radix: 16, uppercase: true).dropFirst())
    }.joined()
  }
}
