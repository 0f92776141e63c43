import TableCore
import TableFormats
import TableViews

/// Turns the lines of a view into the rows of a worksheet.
struct RowMaker {
  private static let tint = "F4F5F7"

  /// The first rows, and all that holds for the whole view.
  private let page: Page
  /// For each column, the format that shows its floats as the first page does.
  private let floatFormats: [String?]

  private var columns: [PageColumn] { page.columns }
  private var hasOutline: Bool { page.structure != .flat }
  private var accent: Color { page.style.accent ?? .defaultAccent }

  init(firstPage page: Page) {
    self.page = page
    // In a cross-tab, the columns of one total have one name and share their format.
    var floatTexts: [String?: [String]] = [:]
    for row in page.allRows where row.format == nil {
      for (column, cell) in zip(page.columns, row.cells) where cell.value?.type == .float {
        floatTexts[column.name, default: []].append(cell.text)
      }
    }
    let formats = floatTexts.compactMapValues(NumberFormatCode.code(forFloatsShownAs:))
    floatFormats = page.columns.map { formats[$0.name] }
  }

  /// With no hierarchy, highlight or "Other" row, a cell's style follows from its column and its type. Such
  /// rows are taken straight from the columns, since formatting their text is most of a page's
  /// cost. Returns false, having written nothing, for any other view.
  func writePlainRows(of view: TableView, lineCount: Int, to write: (Sheet.Row) throws -> Void)
    throws -> Bool
  {
    guard !hasOutline, page.across == nil, view.presentation.highlights.isEmpty,
      view.presentation.comparison == nil,
      !columns.contains(where: \.needsPage),
      try view.page(max(0, lineCount - 1)..<lineCount).rows.last?.kind == .row
    else { return false }
    let data = try view.dataRelation()
    let sources = columns.compactMap { $0.name.flatMap(data.schema.names.firstIndex(of:)) }
    guard sources.count == columns.count else { return false }
    var styles = [(type: DataType, style: Sheet.Style)?](repeating: nil, count: columns.count)
    var row = Sheet.Row(columns.map { _ in Sheet.Cell(.null) })
    row.barScale = -1
    try data.table().forEachBatch { batch, range in
      for position in 0..<range.count {
        for index in sources.indices {
          let value = batch[sources[index]][position]
          let style =
            styles[index].flatMap { $0.type == value.type ? $0.style : nil }
            ?? self.style(of: value, shown: "", at: index, in: columns[index])
          styles[index] = (value.type, style)
          row.cells[index] = Sheet.Cell(value, style: style)
        }
        try write(row)
      }
    }
    return true
  }

  /// Writes every line of `opened`, hiding those that are out of sight in `view`.
  func writeLines(
    of opened: TableView, foldedAs view: TableView, to write: (Sheet.Row) throws -> Void
  ) throws {
    var (lines, linesInSight) = (LineCursor(opened), LineCursor(view, columns: 0..<0))
    var closedLevel = Int.max
    while let line = try lines.next() {
      var row = self.row(line)
      row.isHidden = line.level > closedLevel
      if view.outline.hasHierarchy, !row.isHidden {
        row.isCollapsed = try linesInSight.next()?.isOpen == false
        closedLevel = row.isCollapsed ? line.level : .max
      }
      try write(row)
    }
  }

  func row(_ line: PageRow) -> Sheet.Row {
    var row = Sheet.Row(columns.indices.map { cell($0, of: line) })
    row.level = line.level
    // Data rows are measured together, and so are the groups of each level.
    if line.kind == .row || line.kind == .group {
      row.barScale = line.kind == .row ? -1 : line.level
    }
    return row
  }

  private func cell(_ index: Int, of line: PageRow) -> Sheet.Cell {
    let cell = line.cells[index]
    let levels = columns[index].levels
    var column = line.level < levels.count ? levels[line.level] : columns[index]
    if cell.skipsFormat { column.settings.format = ColumnFormat() }
    if index > 0, let own = line.format { column.settings.format = own }
    var value = cell.value ?? .null
    let isLabel =
      cell.value == nil
      || (index == 0 && (line.kind == .total || line.kind == .other))
      || (index == 0 && hasOutline && (value.type == .text || value.isNull && line.kind == .group))
      // A date that heads a line of a cross-tab may stand for a whole period, such as `Q2 2024`.
      || (index == 0 && page.across != nil && value.type.isOnCalendar)
    if case .text = column.settings.format.kind, !value.isNull { value = .text(cell.text) }
    if case .sparkline = cell.decoration { value = .text(cell.text) }
    if isLabel, !cell.text.isEmpty { value = .text(cell.text) }

    var style = style(of: value, shown: cell.text, at: index, in: column)
    // A format shows the mark, and leaves the value as it is for formulas and filters.
    if let mark = cell.look.icon, value.text.flatMap(Change.init)?.mark == mark {
      style.numberFormat = "\"\(mark) \"@"
    }
    if case let marks = page.marks(of: cell), !marks.isEmpty {
      if value.isNull || value.type == .boolean { value = .text(value.isNull ? "" : cell.text) }
      style.numberFormat = NumberFormatCode.code(style.numberFormat, for: value, markedWith: marks)
    }
    style.isBold = page.isBold(line, at: index)
    style.isItalic = cell.look.isItalic ?? (line.kind == .other || line.kind == .context)
    style.color = cell.look.color.map { $0.excelCode(strength: 1) }
    style.background = background(of: line, at: index)
    style.hasLineAbove = line.kind == .total || line.kind == .subtotal
    style.hasLineBelow = line.kind == .subtotal
    style.hasLineAtLeft = page.boundary(before: index) == .outer
    if index == 0, hasOutline { (style.alignment, style.indent) = ("left", min(line.level, 15)) }
    return Sheet.Cell(value, style: style)
  }

  private func style(of value: Value, shown: String, at index: Int, in column: PageColumn)
    -> Sheet.Style
  {
    var style = Sheet.Style()
    style.numberFormat =
      NumberFormatCode.code(column.settings.format, for: value, shown: shown)
      ?? (value.type == .float ? floatFormats[index] : nil)
    // Excel's own choice for these is not under their titles.
    let needsAlignment = value.type.isOnCalendar || value.type == .time || value.type == .boolean
    style.alignment = (needsAlignment ? column.alignment : column.settings.alignment)?.rawValue
    if page.followsNumbers(index) { (style.alignment, style.indent) = ("left", 1) }
    return style
  }

  private func background(of line: PageRow, at index: Int) -> String? {
    let cell = line.cells[index]
    if let color = cell.look.background {
      return color.excelCode(strength: color.isNamed ? 0.2 : 1)
    }
    if case .heat(let heat) = cell.decoration {
      // In twenty steps, since each shade is a style and a workbook has only so many.
      return accent.excelCode(strength: 0.04 + 0.56 * (heat * 20).rounded() / 20)
    }
    let leadsSection = line.kind == .group && line.level == 0 && page.sumsUpRows(line)
    return leadsSection || page.sumsUpColumns(columns[index]) ? Self.tint : nil
  }
}

/// Walks a view's lines, holding one page of them at a time.
private struct LineCursor {
  private let view: TableView
  private let columns: Range<Int>
  private var rows: ArraySlice<PageRow> = []
  private var (position, pageSize) = (0, 64)

  /// `columns` are those of a cross-tab that are wanted.
  init(_ view: TableView, columns: Range<Int> = 0..<Int.max) {
    self.view = view
    self.columns = columns
  }

  mutating func next() throws -> PageRow? {
    if rows.isEmpty {
      try Job.checkCancellation()
      let page = try view.page(position..<position + pageSize, columns: columns)
      Job.report("Saving", completed: position, of: page.lineCount, .rows)
      (rows, position) = (page.rows[...], page.window.upperBound)
      pageSize = max(16, 40_000 / max(1, page.columns.count))
    }
    return rows.popFirst()
  }
}

extension PageColumn {
  /// Whether a cell's value, number format or shade is read from the formatted cell.
  fileprivate var needsPage: Bool {
    switch (settings.format.kind, settings.format.decoration) {
    case (.text, _), (.currency, _), (.compact, _), (_, .heat), (_, .sparkline): true
    default: false
    }
  }
}

extension Color {
  func excelCode(strength: Double) -> String {
    channels(strength: strength).map {
      String(String(256 + $0, radix: 16, uppercase: true).dropFirst())
    }
    .joined()
  }
}
