import TableCore
import TableFormats
import TableViews

extension Sheet {
  /// Widths and the decimals of floats come from the first rows: as many as stay within both limits.
  private static let sampleRows = 1000
  private static let sampleCells = 200_000
  /// In characters. More than this on a landscape page is too small to read.
  private static let widestPrintedPage = 230
  private static let widestUprightPage = 110

  /// A view as a worksheet. Rows in closed groups are there too, folded away in Excel's outline, and
  /// so are the columns under closed headings.
  package init(_ view: TableView) throws {
    var view = try view.displayed().withoutPreview
    view.presentation.comparison?.isSideBySide = true
    let closedHeadings = view.outline.isCrossTab ? try view.page(0..<0).closedHeadings : []
    var opened = closedHeadings.isEmpty ? view : try Self.openingHeadings(of: view)
    if view.outline.hasHierarchy { try opened.outline.down.expand(toDepth: .max) }
    let first = try Self.sample(of: opened)
    let maker = RowMaker(firstPage: first)
    let header = SheetHeader(first)
    self.init(
      header: header.rows, columns: first.sheetColumns(closing: closedHeadings),
      rowCount: first.leadingRows.count + first.lineCount + first.trailingRows.count
    ) { [opened, view] write in
      for row in first.leadingRows { try write(maker.row(row)) }
      if try !maker.writePlainRows(of: view, lineCount: first.lineCount, to: write) {
        try maker.writeLines(of: opened, foldedAs: view, to: write)
      }
      for row in first.trailingRows { try write(maker.row(row)) }
    }
    merges = header.merges
    title = first.caption
    footnotes = first.footnotes.lines
    dataBars = first.dataBars
    first.noteWhatSheetsCannotShow()
    let width = columns.filter { !$0.isHidden }.map(\.width).reduce(0, +)
    isLandscape = first.across != nil || width > Self.widestUprightPage
    pagesAcross = 1 + width / Self.widestPrintedPage
    let keyCount = first.columns.first?.levels.count ?? 0
    let deepestSampled = first.rows.map(\.level).max() ?? 0
    if first.across != nil {
      // Its innermost groups have no rows under them.
      deepestLevel = max(keyCount - 1, deepestSampled)
      frozenColumnCount = 1
      return
    }
    deepestLevel = max(keyCount, deepestSampled)
    frozenColumnCount =
      first.columns.lastIndex { $0.settings.isPinned && $0.name != nil }.map { $0 + 1 } ?? 0
    // Excel's sorting and filtering would scramble an outline, and move fixed rows.
    if first.structure == .flat, first.leadingRows.isEmpty { filteredRowCount = first.lineCount }
  }

  private static func sample(of view: TableView) throws -> Page {
    guard view.outline.isCrossTab else { return try view.page(0..<sampleRows) }
    let width = try view.page(0..<0).columns.count
    return try view.page(0..<min(sampleRows, sampleCells / width))
  }

  /// The view with every heading open, unless that makes too many columns.
  private static func openingHeadings(of view: TableView) throws -> TableView {
    var opened = view
    try opened.outline.across.expand(toDepth: .max)
    do {
      _ = try opened.page(0..<0, columns: 0..<0)
      return opened
    } catch let error as TableError where error.kind == .tooManyColumns {
      Job.note("left out the columns under closed headings, since there are too many")
      return view
    }
  }
}

extension Page {
  fileprivate var dataBars: [Sheet.DataBars] {
    var scales: [String: [Int]] = [:]
    for (index, column) in columns.enumerated() {
      guard case .bar = column.settings.format.decoration, let name = column.name else { continue }
      // In a cross-tab, a total's columns are measured with those at the same depth.
      let depth = column.headings.count { $0.kind == .group || $0.kind == .other }
      scales["\(depth) \(column.settings.format.sharedRange?.uuidString ?? name)", default: []]
        .append(index)
    }
    let color = (style.accent ?? .defaultAccent).excelCode(strength: 0.4)
    return scales.values.sorted { $0[0] < $1[0] }.map { Sheet.DataBars(columns: $0, color: color) }
  }

  fileprivate func noteWhatSheetsCannotShow() {
    func names(where test: (ColumnFormat) -> Bool) -> [String] {
      columns.filter { $0.type?.isNumber == true && test($0.settings.format) }.compactMap(\.name)
        .uniqued { $0 }
    }
    if case let texts = names(where: { if case .text = $0.kind { true } else { false } }),
      !texts.isEmpty
    {
      Job.note(
        "wrote the numbers of \(Wording.names(texts)) as text, since the format is a text expression; "
          + "`format … as pattern(…)` keeps them numbers")
    }
    if case let unscaled = names(where: { $0.scale % 3 != 0 }), !unscaled.isEmpty {
      Job.note(
        "wrote \(Wording.names(unscaled)) without its `scale:`, since a workbook scales only by thousands"
      )
    }
  }

  /// The addresses of the headings that are closed.
  fileprivate var closedHeadings: Set<[Value.Entry]> {
    Set(columns.compactMap(\.headings.last).filter { $0.isOpen == false }.map(\.address))
  }
}
