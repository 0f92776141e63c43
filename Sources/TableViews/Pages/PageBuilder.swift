import TableCore

/// Turns a window of a view's outline into a page.
struct PageBuilder {
  private let view: TableView
  private let nesting: any Nesting
  private let outline: OutlineLines
  private let columns: [PageColumn]
  private let emptyCells: [PageCell]

  init(_ view: TableView) throws {
    self.view = view
    nesting = try view.arrangement.nesting()
    outline = try view.arrangement.lines()
    columns = PageColumnMaker(view).columns
    emptyCells = Array(repeating: PageCell(), count: columns.count)
  }

  /// In a cross-tab, `across` is a window of the columns, or nil for those of a static display.
  func page(_ requested: Range<Int>, across: Range<Int>?) throws -> Page {
    let window = requested.clamped(to: 0..<outline.lineCount)
    let crossTab = view.outline.isCrossTab ? try CrossTabColumns(view, window: across) : nil
    let allColumns = columns + (crossTab?.columns ?? [])
    try Memory.reserve(
      window.count, each: (allColumns.count + 1) * (MemoryLayout<PageCell>.stride + 48),
      for: "showing \(Wording.count(window.count, "row"))")
    let lines = try outline.lines(in: window)
    var blocks = try outline.blocks(of: lines, in: nesting)
    var rows = try lines.mapUntilCancelled(emptyRow)
    let leading = view.presentation.fixedRows.filter(\.isFirst)
    if view.outline.hasTotalLine {
      blocks.append(
        Block(
          positions: [rows.count], values: try view.arrangement.grandTotal(),
          totalNames: nesting.totals.names))
      rows.append(PageRow(kind: .total, cells: emptyCells))
    }
    let totalDigits = try view.digitsOfTotals(in: blocks)
    for block in blocks {
      try fill(&rows, from: CellMaker(view: view, block: block, totalDigits: totalDigits))
    }
    try Parallel.inOrder(rows.indices) { index in
      try label(&rows[index], line: index < lines.count ? lines[index] : nil)
    }
    try PreviewWriter(view, nesting: nesting, outline: outline)?
      .write(into: &rows, lines: lines, columns: columns)
    if let crossTab {
      let all = lines + (view.outline.hasTotalLine ? [.grandTotal] : [])
      try CrossTabWriter(view: view, columns: crossTab).write(into: &rows, lines: all, of: outline)
    }
    let trailing = view.presentation.fixedRows.filter { !$0.isFirst }
    rows =
      try leading.map { try fixedRow($0, in: allColumns) } + rows
      + trailing.map { try fixedRow($0, in: allColumns) }
    rows.alignDecimals(in: allColumns)

    let body = leading.count..<leading.count + lines.count
    let selectedCount = try view.selectedCount()
    let isGrouped = !view.outline.groupKeys.isEmpty
    var page = Page(
      caption: try view.fullCaption(), style: view.presentation.style, search: view.rows.search,
      structure: isGrouped ? .groups : view.outline.hasHierarchy ? .tree : .flat,
      columns: allColumns, across: crossTab?.across,
      hiddenColumns: view.hiddenNames, leadingRows: Array(rows[..<body.lowerBound]),
      rows: Array(rows[body]), trailingRows: Array(rows[body.upperBound...]), window: window,
      lineCount: outline.lineCount, dataRowCount: try nesting.span(of: .root).count,
      groupCount: isGrouped ? try nesting.children(of: .root).count : 0,
      selectedCount: selectedCount > 0 ? selectedCount : nil, preview: outline.preview,
      isUncounted: view.presentation.isUncounted)
    page.addFootnotes(of: view.presentation)
    if page.style.kind == .report { page.changeColumns { $0.sort = nil } }
    return page
  }

  private func emptyRow(_ line: Line) -> PageRow {
    var guides: [Bool] = []
    var step = line
    while step.parent >= 0, guides.count < PageRow.deepestGuide {
      guides.append(!step.isLast)
      step = outline.entries[Int(step.parent)]
    }
    return PageRow(
      kind: line.kind, level: Int(line.node.level), guides: guides.reversed(), isOpen: line.isOpen,
      rowCount: Int(line.rowCount), cells: emptyCells)
  }

  private func fill(_ rows: inout [PageRow], from maker: CellMaker) throws {
    let block = maker.block
    let kinds = rows.map { $0.kind }
    let hasGroups = kinds.contains(.group)
    // The column that each cell shows. A group's key stands in the first.
    var names = columns.map(\.name)
    func cells(ofColumn index: Int) throws -> [PageCell] {
      try Job.checkCancellation()
      // Only totals stand beside a group's key.
      guard let name = names[index], block.keys == nil || block.totalNames.contains(name)
      else { return [] }
      let cells = try maker.cells(of: name) ?? []
      guard hasGroups, !block.totalNames.contains(name) else { return cells }
      // A folder that a path implies has no values of its own.
      return zip(block.positions, cells).map { $1.isNull && kinds[$0] == .group ? PageCell() : $1 }
    }
    let isWorthSharing =
      view.relation.offers(.concurrentReads) && block.positions.count * names.count > 2000
    func each<Result>(_ count: Int, _ make: (Int) throws -> Result) throws -> [Result] {
      try isWorthSharing ? Parallel.map(count, make) : (0..<count).map(make)
    }
    let byColumn = try each(names.count, cells)
    let shares = try each(block.positions.count / 64 + 1) { share in
      block.positions.indices.dropFirst(64 * share).prefix(64).map { row in
        byColumn.map { row < $0.count ? $0[row] : PageCell() }
      }
    }
    for (position, cells) in zip(block.positions, shares.joined()) { rows[position].cells = cells }
    if let label = block.label, !columns.isEmpty {
      rows[block.positions[0]].cells[0] = PageCell(text: label)
      rows[block.positions[0]].format = block.format
    }
    if kinds[block.positions[0]] == .group, let keys = block.keys, let name = keys.schema.names.last
    {
      names[0] = name
      let keyBlock = Block(positions: block.positions, values: keys)
      let keyMaker = CellMaker(view: view, block: keyBlock, totalDigits: [:], showsKeys: true)
      let cells = try keyMaker.cells(of: name)
      for (position, cell) in zip(block.positions, cells ?? []) { rows[position].cells[0] = cell }
    }
    try identify(&rows, in: block)
    try ChangeWriter(maker)?.write(into: &rows, names: names)
    try highlight(&rows, in: block, names: names)
  }

  private func identify(_ rows: inout [PageRow], in block: Block) throws {
    func entries(_ columns: [Table.NamedColumn], _ row: Int) -> [Value.Entry] {
      columns.map { Value.Entry($0.name, $0.column[row]) }
    }
    let keys = try block.keys?.namedColumns() ?? []
    var address = keys
    switch view.outline.down.hierarchy {
    case .parents(DataRows.place.name, _):
      // Nested records have no id, so they go by their key or their values.
      let own = columns.filter { $0.type != .json }.compactMap(\.name)
      address = try block.values.namedColumns(
        view.rows.key.map { [$0] } ?? Set(own).subtracting(nesting.totals.names))
    case .parents(let name, _), .paths(let name, _): address = try block.values.namedColumns([name])
    case .groups, nil: break
    }
    let place = try block.values.evaluate(.column(DataRows.place))
    let key = try view.rows.key.flatMap { try block.values.namedColumns([$0]).first?.column }
    let selected =
      view.rows.hasSelection ? try block.values.evaluate(view.rows.isSelected)?.truths() : nil
    for (row, position) in block.positions.enumerated() {
      switch rows[position].kind {
      case .row, .context:
        // An engine's rows come without their places.
        let number = place.map { Value.integer($0.integers[row] + 1) }
        rows[position].identity = (key?[row] ?? number).map { .row($0) } ?? .none
        rows[position].isSelected = rows[position].kind == .row && selected?[row] == true
      case .group: rows[position].identity = .group(entries(address, row))
      case .other, .subtotal, .more, .total, .fixed: continue
      }
      if view.outline.hasHierarchy { rows[position].address = entries(address, row) }
    }
  }

  private func highlight(_ rows: inout [PageRow], in block: Block, names: [String?]) throws {
    let firstColumn = block.keys == nil ? names.firstIndex { $0 != nil } : 0
    for highlight in view.presentation.highlights {
      guard let matches = try highlight.matches(in: block) else { continue }
      let wanted = highlight.columns.map(Set.init)
      let targets = names.indices.filter { index in
        wanted.map { names[index].map($0.contains) ?? false } ?? true
      }
      for (row, position) in block.positions.enumerated() where matches[row] {
        // Looks take memory beyond what the page reserved, which this also watches.
        try Job.checkCancellation()
        rows[position].separator = highlight.separator ?? rows[position].separator
        for index in targets {
          var look = highlight.look
          let isEmpty = rows[position].cells[index].value == nil
          if wanted == nil ? index != firstColumn : isEmpty { look.icon = nil }
          if wanted == nil || !isEmpty { rows[position].cells[index].look.overlay(look) }
        }
      }
    }
  }

  /// Writes what the first cell says of rows that have no value for it.
  private func label(_ row: inout PageRow, line: Line?) throws {
    guard !row.cells.isEmpty else { return }
    if let line, line.kind == .subtotal, let axis = nesting.gridAxis,
      let groups = axis.levels.groups
    {
      let places = axis.subtotals[Int(line.node.index)].members.places
      row.covered = try groups.level(0).keys.column(at: 0).taking(places).values
    }
    if case .paths(let column, let separator) = view.outline.down.hierarchy,
      let path = row.address.first?.value.text
    {
      let showsPath = columns[0].name == column && row.cells[0].text == path
      if view[column: column].isHidden {
        if row.kind == .group, row.cells[0].value == nil { row.cells[0].text = "(folder)" }
      } else if showsPath || row.cells[0].value == nil {
        row.cells[0].text = PathSyntax(separator: separator).name(in: path)
      }
    }
    if row.kind == .other { row.cells[0].text = "Other" }
    if row.kind == .total { row.cells[0].text = "Total" }
  }

  private func fixedRow(_ fixed: FixedRow, in columns: [PageColumn]) throws -> PageRow {
    let values = Table(fixed.values.map { ($0.key, Column([$0.value])) }, rowCount: 1)
    // Like totals, its values are not measured against the data's.
    let block = Block(positions: [0], values: values, totalNames: Set(values.schema.names))
    let maker = CellMaker(view: view, block: block, totalDigits: [:])
    var cells = try columns.map { column in
      // In a cross-tab, a value belongs to no heading.
      guard column.address.isEmpty else { return PageCell() }
      return try column.name.flatMap(maker.cells)?.first ?? PageCell()
    }
    if !cells.isEmpty {
      if let label = fixed.label { cells[0] = PageCell(text: label) }
      // A span ends where the row's next value stands.
      let free = cells.dropFirst().prefix { $0.value == nil }.count + 1
      cells[0].span = min(free, fixed.span ?? (fixed.label == nil ? 1 : free))
    }
    return PageRow(kind: fixed.isTotal ? .total : .fixed, cells: cells)
  }
}
