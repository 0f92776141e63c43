import TableCore
import TableViews

/// The rows that an output carries, for the browser to sort, search and fold without a kernel.
struct Snapshot {
  static let usualRows = 1000
  static let usualBytes = 250_000
  /// How many short cells fit in that.
  static let usualCells = usualBytes / 8
  /// What a cell's rank and its comma take, at most, in a usual snapshot.
  private static let bytesPerRank = 4
  private static let mostProfiledColumns = 100

  private var view: TableView
  private var isUnkeyed = false
  /// How many rows go in whatever their size.
  private let wantedRows: Int
  private let limit: Int
  private let across: HeldColumns?

  init(_ displayed: TableView, wantedRows: Int, holdsAllColumns: Bool = false) throws {
    var opened = displayed
    across = try HeldColumns(opening: &opened, holdsAll: holdsAllColumns)
    view = opened
    self.wantedRows = wantedRows
    let columnCount = across?.count ?? opened.viewSchema.fields.count - opened.hiddenNames.count
    limit = max(wantedRows, 1, min(Self.usualRows, Self.usualCells / max(1, columnCount)))
    if let key = view.rows.key, view[column: key].isHidden {
      try view.rows.setKey(nil)
      isUnkeyed = true
    }
  }

  func json(longestText: Int) throws -> [UInt8] {
    let inSight = try firstSight()
    // Opening more is worth nothing if it pushes out rows that are in sight.
    if let opened = try opened(beyond: inSight.page),
      case let whole = try payload(of: opened, inSight: inSight, longestText: longestText),
      !whole.isCut
    {
      return whole.json
    }
    return try payload(of: view, inSight: inSight, longestText: longestText).json
  }

  private func heldPage(of source: TableView) throws -> Page {
    try source.page(0..<limit, columns: across?.places ?? 0..<Int.max)
  }

  private func firstSight() throws -> FirstSight {
    var sight = FirstSight(try heldPage(of: view))
    // Summaries for groups that the reader may close take a pass over the rows for each level.
    guard sight.page.preview != nil, sight.page.dataRowCount <= limit,
      view.relation.offers(.cheapSteps)
    else { return sight }
    var closed = view
    for depth in view.outline.groupKeys.indices {
      try closed.outline.down.expand(toDepth: depth, preview: Preview(rows: nil))
      sight.addSummaries(from: try heldPage(of: closed))
    }
    return sight
  }

  private func payload(of source: TableView, inSight: FirstSight, longestText: Int) throws -> (
    json: [UInt8], isCut: Bool
  ) {
    var page = source.outline.hasHierarchy ? try heldPage(of: source) : inSight.page
    page.preview = inSight.page.preview
    across?.restoreFolding(in: &page)
    let writer = PagePayload(
      view: source, page: page, longestText: longestText, secrets: Set(page.hiddenColumns))
    let profiles = try profiles(of: page)

    var json = Array(#"{"rows":["#.utf8)
    let frame = writer.frame
    var size = frame.jsonText.utf8.count + (profiles?.jsonText.utf8.count ?? 0)
    size += 110 + 3 * page.columns.count
    let batchSize = max(1, 500 / max(1, page.columns.count))
    let batches = try Parallel.mapChunks(of: page.rows.count, size: batchSize) { [page] positions in
      var bytes: [UInt8] = []
      let ends = page.rows[positions].map { row in
        var fields = writer.row(inSight.restoring(row))
        if inSight.isPreviewed(row) { fields = fields.merged(with: .object(["previewed": true])) }
        if row.kind == .subtotal {
          let order = source.outline.subtotalLabels.firstIndex { $0 == row.cells.first?.text }
          let covers = Self.groups(in: row, on: page)
          fields = fields.merged(with: .object(["covers": covers, "order": order]))
        }
        bytes.append(UInt8(ascii: ","))
        fields.appendJSON(to: &bytes)
        return bytes.count
      }
      return zip([0] + ends, ends).map { bytes[$0..<$1] }
    }
    var count = 0
    for row in batches.joined() {
      size += row.count + page.columns.count * (Self.bytesPerRank + 1)
      if size > Self.usualBytes, count >= max(1, wantedRows) { break }
      json += row.dropFirst(count == 0 ? 1 : 0)
      count += 1
    }
    page.rows.removeLast(page.rows.count - count)

    let isCut = count < page.lineCount
    let sortValues = try page.columns.indices.map {
      try self.sortValues(of: $0, in: page, of: source)
    }
    json += #"],"ranks":["#.utf8
    json += try Parallel.map(page.columns.count) { [page] index in
      var bytes: [UInt8] = []
      try ranks(of: index, in: page, sortedBy: sortValues[index]).payload.appendJSON(to: &bytes)
      return bytes
    }.joined(separator: [UInt8(ascii: ",")])
    let shortfall = across.map { $0.shortfall(of: page) } ?? Self.shortfall(of: page)
    let extras = Value.object([
      "partial": shortfall, "profiles": isCut ? nil : profiles,
      "unkeyed": isUnkeyed.ifTrue,
    ])
    json += "],".utf8
    return (json + frame.merged(with: extras).jsonText.utf8.dropFirst(), isCut)
  }

  /// Which of a page's rows are the groups in a subtotal. Nil if "Other" holds some of them.
  private static func groups(in subtotal: PageRow, on page: Page) -> [Int]? {
    let keys = Set(subtotal.covered)
    let positions = page.rows.indices.filter { position in
      let row = page.rows[position]
      return row.kind == .group && row.level == 0
        && row.address.contains { keys.contains($0.value) }
    }
    return positions.count == keys.count ? positions : nil
  }

  /// Which rows it has, if not all.
  private static func shortfall(of page: Page) -> String? {
    let held = page.rows.count { $0.kind == .row }
    if page.isUncounted { return "first \(Wording.count(held, "row"))" }
    if held == page.dataRowCount { return nil }
    let all = Wording.count(page.dataRowCount, "row")
    if held > 0 {
      let isStart = page.rows.count < page.lineCount && page.structure == .flat
      return "\(isStart ? "first " : "")\(Wording.grouped(held)) of \(all)"
    }
    let groups = Wording.grouped(page.rows.count { $0.level == 0 })
    let which = page.rows.count < page.lineCount ? "the first \(groups) groups" : "the groups"
    return "\(which), without their \(all)"
  }

  private func profiles(of page: Page) throws -> Value? {
    guard across == nil, !page.isUncounted, page.dataRowCount <= limit,
      page.columns.count <= Self.mostProfiledColumns
    else { return nil }
    let rows = Relation(try view.dataTable())
    return .list(
      try Parallel.map(rows.schema.fields.count) { index in
        let field = rows.schema.fields[index]
        return .list([
          .text(Field.spelling(field.name)), try ColumnProfile(of: field, in: rows).payload,
        ])
      })
  }

  /// Each row's place in a column's ascending order, among the rows of its own sort. Null has none.
  private func ranks(of index: Int, in page: Page, sortedBy others: [Value]?) throws -> [Value] {
    let column = page.columns[index]
    let values = others ?? page.rows.map { $0.cells[index].value ?? .null }
    var ranks = [Value](repeating: .null, count: values.count)
    let present = values.indices.filter { !values[$0].isNull }
    let peers =
      page.structure != .groups
      ? [-1: present]
      : Dictionary(grouping: present) { page.rows[$0].kind == .row ? -1 : page.rows[$0].level }
    for (level, positions) in peers {
      let name = column.levels.indices.contains(level) ? column.levels[level].name : column.name
      let order = column.settings.sortBy?.order ?? name.flatMap { view.relation.schema[$0]?.order }
      let sorted = try Column(positions.map { values[$0] }).sortRanks(SortDirection(), order: order)
      for (position, rank) in zip(positions, sorted) { ranks[position] = .integer(Int64(rank)) }
    }
    return ranks
  }

  /// A column with `sort_by:` is ranked by that, which is read as a column of its own.
  private func sortValues(of index: Int, in page: Page, of source: TableView) throws -> [Value]? {
    if index == 0, page.structure == .groups { return try groupSortValues(in: page, of: source) }
    guard across == nil, let formula = page.columns[index].settings.sortBy,
      formula.columnNames.allSatisfy({ source.relation.schema[$0] != nil })
    else { return nil }
    var probe = source
    let name = Schema.freeName("order") { source.viewSchema[$0] != nil }
    try probe.derive([NamedFormula(name, formula)])
    let probed = try probe.page(0..<page.rows.count)
    let place = probed.columns.firstIndex { $0.name == name } ?? index
    return probed.rows.map { $0.cells[place].value ?? .null }
  }

  /// The groups of a key with `sort_by:` are ranked by their places when the kernel sorts them.
  private func groupSortValues(in page: Page, of source: TableView) throws -> [Value]? {
    var values: [Value]?
    for (level, key) in source.outline.groupKeys.enumerated()
    where source[column: key.name].sortBy != nil {
      var sorted = source
      try sorted.sort(by: [SortKey(.column(key.field))])
      try sorted.outline.down.expand(toDepth: level)
      let groups = try sorted.page(0..<limit, columns: 0..<0).rows.map(\.identity)
      let places = Dictionary(zip(groups, Int64(0)...)) { first, _ in first }
      values = values ?? page.rows.map { $0.cells[0].value ?? .null }
      for (index, row) in page.rows.enumerated() where row.kind == .group && row.level == level {
        values?[index] = places[row.identity].map(Value.integer) ?? .null
      }
    }
    return values
  }

  /// The view with as many more levels open as fit in `limit` lines, if any do.
  private func opened(beyond inSight: Page) throws -> TableView? {
    guard view.outline.hasHierarchy, !inSight.isPartial else { return nil }
    var view = view
    if inSight.dataRowCount <= limit {
      try view.outline.down.expand(toDepth: .max)
      if try view.page(0..<0, columns: 0..<0).lineCount <= limit { return view }
    }
    var best: TableView?
    let deepestOpen = inSight.rows.filter { $0.isOpen == true }.map(\.level).max() ?? -1
    // An engine would run a query for each level.
    guard view.relation.offers(.cheapSteps) else { return nil }
    let keyCount = view.outline.groupKeys.count
    let levels = keyCount == 0 ? PageRow.deepestGuide : keyCount
    for depth in stride(from: deepestOpen + 2, to: levels, by: 1) {
      try view.outline.down.expand(toDepth: depth)
      guard try view.page(0..<0, columns: 0..<0).lineCount <= limit else { break }
      best = view
    }
    return best
  }
}
