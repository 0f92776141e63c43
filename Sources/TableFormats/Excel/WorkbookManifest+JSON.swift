import TableCore

extension WorkbookManifest {
  var json: Value {
    .record([
      .init("version", .integer(Int64(Self.version))),
      .init("sheets", .list(sheetNames.map(Value.text))),
      .init("styles", .list(styles.map(\.json))),
    ])
  }

  /// Nil for another version, or for anything that `json` did not make.
  init?(json: Value) {
    guard let parts = json.entries?.map(\.value), parts.count == 3,
      parts[0].integer == Self.version,
      let sheets = parts[1].elements, let styles = parts[2].elements, !styles.isEmpty
    else { return nil }
    self.init(sheetNames: sheets.compactMap(\.text), styles: styles.compactMap(Sheet.Style.init))
    guard self.json == json else { return nil }
  }
}

extension Sheet.Style {
  fileprivate var json: Value {
    let texts = [numberFormat, color, background, alignment].map { $0.map(Value.text) ?? .null }
    let flags = [isBold, isItalic, hasLineAbove, hasLineBelow].map(Value.boolean)
    return .list(texts + flags + [.integer(Int64(indent))])
  }

  fileprivate init?(json: Value) {
    guard let parts = json.elements, parts.count == 9 else { return nil }
    let flags = parts[4..<8].map { $0.boolean == true }
    self.init()
    (numberFormat, color) = (parts[0].text, parts[1].text)
    (background, alignment) = (parts[2].text, parts[3].text)
    (isBold, isItalic, hasLineAbove, hasLineBelow) = (flags[0], flags[1], flags[2], flags[3])
    indent = parts[8].integer ?? 0
  }
}
