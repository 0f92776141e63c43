import TableCore

extension WorkbookManifest {
  /// The oldest that can say it all, so that older programs can go on adding sheets where they
  /// are able to. Version 2 adds headers of several rows, and lines at the left of cells.
  /// Version 3 adds where each table ends, for its footnotes, and print titles for every sheet.
  private var version: Int {
    if sheets.contains(where: { $0.lastRow > 0 }) { return 3 }
    return sheets.contains { $0.headerRowCount != 1 } || styles.contains(where: \.hasLineAtLeft)
      ? 2 : 1
  }

  var json: Value {
    let version = version
    var entries: [Value.Entry] = [
      .init("version", .integer(Int64(version))),
      .init("sheets", .list(sheets.map { .text($0.name) })),
      .init("styles", .list(styles.map { $0.json(version: version) })),
    ]
    if version >= 2 {
      entries.append(.init("header_rows", .list(sheets.map { .integer(Int64($0.headerRowCount)) })))
    }
    if version >= 3 {
      entries.append(.init("last_rows", .list(sheets.map { .integer(Int64($0.lastRow)) })))
    }
    return .record(entries)
  }

  /// Nil for an unknown version, or for anything else that `json` did not make.
  init?(json: Value) {
    guard let parts = json.entries?.map(\.value), parts.count >= 3,
      let names = parts[1].elements, let styles = parts[2].elements, !styles.isEmpty
    else { return nil }
    self.init(
      sheets: names.compactMap(\.text).map { Entry(name: $0) },
      styles: styles.compactMap(Sheet.Style.init))
    let headerRowCounts = parts.dropFirst(3).first?.elements?.compactMap(\.integer) ?? []
    for (index, count) in zip(sheets.indices, headerRowCounts)
    where (1...CellRange.rowLimit).contains(count) {
      sheets[index].headerRowCount = count
    }
    let lastRows = parts.dropFirst(4).first?.elements?.compactMap(\.integer) ?? []
    for (index, row) in zip(sheets.indices, lastRows) where (0...CellRange.rowLimit).contains(row) {
      sheets[index].lastRow = row
    }
    guard self.json == json else { return nil }
  }
}

extension Sheet.Style {
  fileprivate func json(version: Int) -> Value {
    let texts = [numberFormat, color, background, alignment].map { $0.map(Value.text) ?? .null }
    let flags = [isBold, isItalic, hasLineAbove, hasLineBelow].map(Value.boolean)
    let added: [Value] = version >= 2 ? [.boolean(hasLineAtLeft)] : []
    return .list(texts + flags + [.integer(Int64(indent))] + added)
  }

  fileprivate init?(json: Value) {
    guard let parts = json.elements, parts.count >= 9 else { return nil }
    let flags = parts[4..<8].map { $0.boolean == true }
    self.init()
    (numberFormat, color) = (parts[0].text, parts[1].text)
    (background, alignment) = (parts[2].text, parts[3].text)
    (isBold, isItalic, hasLineAbove, hasLineBelow) = (flags[0], flags[1], flags[2], flags[3])
    indent = parts[8].integer ?? 0
    hasLineAtLeft = parts.dropFirst(9).first?.boolean == true
  }
}
