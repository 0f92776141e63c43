import TableCore
import TableViews

/// Writes a page for the browser: formatted, and with each name and identity spelled as code.
package struct PagePayload {
  let view: TableView
  let page: Page
  /// Longer text is cut, so that one huge value can't swell a notebook.
  var longestText = 1000
  /// Columns whose values must not be written, because the payload will be stored.
  var secrets: Set<String> = []

  package static func window(
    _ lines: Range<Int>, columns: Range<Int> = 0..<Int.max, of view: TableView,
    cutsText: Bool = true
  ) throws -> Value {
    var payload = PagePayload(view: view, page: try view.page(lines, columns: columns))
    if !cutsText {
      payload.longestText = .max
      try payload.page.reserveRoomForDocument()
    }
    let rows = try payload.page.rows.map { row in
      try Job.checkCancellation()
      return payload.row(row)
    }
    return payload.frame.merged(with: .object(["rows": rows]))
  }

  /// All but the rows of the window.
  var frame: Value {
    let hidden: [Value] = page.hiddenColumns.map { name in
      let settings = view[column: name]
      return .object([
        "code": Field.spelling(name), "title": settings.title ?? name,
        "locked": settings.isLocked.ifTrue,
      ])
    }
    let sort: [Value] = view.rows.sortedColumns.map {
      .object(["code": Field.spelling($0.name), "descending": $0.direction.isDescending])
    }
    let preview = page.preview.map { preview in
      Value.object(["rows": preview.rows, "implicit": preview.isDefault.ifTrue])
    }
    return .object([
      "version": Payload.version, "caption": page.caption, "search": page.search?.text,
      "searchTitle": page.search?.title, "style": style, "structure": "\(page.structure)",
      "columns": page.columns.map(column), "across": across, "preview": preview,
      "hidden": hidden, "sort": page.across == nil ? sort : sortAcross,
      "leading": page.leadingRows.map(row), "trailing": page.trailingRows.map(row),
      "start": page.window.lowerBound, "lineCount": page.lineCount, "rowCount": page.dataRowCount,
      "groupCount": page.groupCount, "selectedCount": page.selectedCount ?? 0,
      "tally": page.isUncounted ? page.rowTally : nil,
      "footnotes": page.footnotes.lines.isEmpty ? nil : page.footnotes.lines,
      "single": (view.rows.selectionMode == .single).ifTrue,
    ])
  }

  private var style: Value {
    let style = page.style
    let height: Int? =
      switch style.height {
      case .automatic: view.presentation.rowLimit
      case .rows(let count): count
      case .unlimited: Int.max
      }
    let compact: Bool? = style.compact.flatMap { $0 == .whenNarrow ? nil : $0 == .always }
    return .object([
      "kind": style.kind.rawValue, "stripes": style.stripes.rawValue, "rounded": style.isRounded,
      "separators": style.showsSeparators, "header": style.showsHeader,
      "height": height.map { min($0, Snapshot.usualRows) }, "accent": style.accent?.hex,
      "compact": compact,
    ])
  }

  func column(_ column: PageColumn) -> Value {
    let settings = column.settings
    let isData = column.name.flatMap { view.relation.schema[$0] } != nil
    let isPinned = page.across == nil ? settings.isPinned : column.place == nil
    let isTotal = view.outline.totals.names.contains { $0 == column.name }
    return .object([
      "code": column.name.map(Field.spelling) ?? "", "title": column.title,
      "type": column.type?.name,
      "align": column.alignment.rawValue, "headerAlign": settings.headerAlignment?.rawValue,
      "verticalAlign": settings.verticalAlignment?.rawValue, "minimum": settings.width?.lowerBound,
      "maximum": settings.width?.upperBound, "ideal": settings.idealWidth, "lines": settings.lines,
      "heading": settings.heading, "pinned": isPinned.ifTrue,
      "sortable": settings.isSortable.ifTrue, "locked": settings.isLocked.ifTrue,
      "detail": (settings.detail != nil).ifTrue, "data": isData.ifTrue,
      "total": isTotal.ifTrue,
      "levels": column.levels.isEmpty ? nil : column.levels.map(self.column),
    ]).merged(with: position(of: column))
  }

  func row(_ row: PageRow) -> Value {
    var entries = [Value.Entry("cells", .list(row.cells.indices.map { cell(row.cells[$0]) }))]
    func add(_ key: String, _ field: (some PayloadField)?) {
      if let field { entries.append(Value.Entry(key, field.payload)) }
    }
    add("kind", row.kind == .row ? nil : row.kind.rawValue)
    if case .row(let identity) = row.identity { add("id", identity.code) }
    add("test", row.isOpen == nil && row.kind != .more ? nil : test(finding: row))
    add("level", row.level > 0 ? row.level : nil)
    add("open", row.isOpen)
    add("count", row.rowCount > 0 ? row.rowCount : nil)
    add("selected", row.isSelected.ifTrue)
    add("separator", row.separator?.hex)
    return .record(entries)
  }

  /// A row of a tree whose id is secret goes by the values that it shows. A folder that a secret
  /// path implies has none, so nothing finds it.
  private func test(finding row: PageRow) -> String? {
    var address = row.address
    if page.structure == .tree, address.contains(where: { secrets.contains($0.key) }) {
      if row.kind == .group { return nil }
      address = zip(page.columns, row.cells).compactMap { column, cell in
        guard let name = column.name, let value = cell.value, column.type != .json,
          !view.outline.totals.names.contains(name)
        else { return nil }
        return Value.Entry(name, value)
      }
    }
    return address.equalityTest
  }

  func cut(_ text: String) -> String {
    text.cut(toScalars: longestText)
  }

  private func cell(_ cell: PageCell) -> Value {
    let text = cell.padding.isEmpty ? cut(cell.text) : cut(cell.text) + cell.padding
    if cell.isPlain, cell.isVerbatim { return .text(text) }
    if cell.isSummary { return .object(["text": text, "summary": true]) }
    var raw: String?
    if let value = cell.value, !value.isNull, value.type != .text || cell.isChange,
      value.plainText != cell.text
    {
      raw = cut(value.plainText)
    }
    let isLabel = !text.isEmpty && cell.value == nil
    if cell.isPlain, raw == nil, !isLabel, !cell.isNull { return .text(text) }
    return Value.object([
      "text": text, "raw": raw, "missing": cell.isNull.ifTrue, "label": isLabel.ifTrue,
      "detail": cell.detail.map(cut), "bold": cell.look.isBold, "italic": cell.look.isItalic,
      "icon": cell.look.icon, "marks": cell.look.footnotes.isEmpty ? nil : page.marks(of: cell),
      "span": cell.span > 1 && page.across == nil ? cell.span : nil,
    ]).merged(with: Self.paint(of: cell))
  }

  private static func paint(of cell: PageCell) -> Value {
    let look = cell.look
    let decoration: Value
    switch cell.decoration {
    case .badge(let color): return .object(["badge": (look.background ?? look.color ?? color).hex])
    case .link(let address): decoration = .object(["link": address])
    case .check(let isOn): decoration = .object(["check": isOn])
    case .toggle(let isOn): decoration = .object(["toggle": isOn])
    case .bar(let part, let isNegative):
      decoration = .object([
        "bar": [part.lowerBound, part.upperBound], "negative": isNegative.ifTrue,
      ])
    case .heat(let heat): decoration = .object(["heat": heat])
    case .sparkline(let sparkline):
      let path = sparkline.path
      decoration = .object(["spark": [path.line, path.end]])
    case nil: decoration = .record([])
    }
    // A named colour is a tint. Any other is solid, and needs ink that suits it.
    let ink = look.background.flatMap { $0.isNamed ? nil : $0.isLight ? "#111111" : "#ffffff" }
    let background = look.background.map { $0.hex + ($0.isNamed ? "2e" : "") }
    return decoration.merged(
      with: .object(["color": look.color?.hex ?? ink, "background": background]))
  }
}
