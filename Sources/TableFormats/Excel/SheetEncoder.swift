import TableCore

/// Writes a sheet's XML. Text is always an inline string, so it can never be run as a formula.
struct SheetEncoder {
  private static let longestText = 32_767
  private static let deepestLevel = 7
  /// Excel keeps 15 digits.
  private static let exactLimit: UInt64 = 1_000_000_000_000_000
  /// 1900-03-01, from which Excel's calendar is right.
  private static let firstDay: Int64 = -25_508

  private(set) var styles: [Sheet.Style]
  private var positions: [Sheet.Style: Int]
  /// Each column's last style, which is nearly always its next.
  private var recent: [(style: Sheet.Style, position: Int)] = []
  private var letters: [String] = []
  private var clocks: [String?: ZoneClock] = [:]
  private var bytes: [UInt8] = []
  private var line = 0
  /// Values that a cell cannot hold exactly, and so were written as text.
  private(set) var inexactCount = 0

  init(styles: [Sheet.Style]) {
    self.styles = styles
    positions = Dictionary(styles.enumerated().map { ($1, $0) }) { first, _ in first }
  }

  mutating func write(_ sheet: Sheet, to sink: ByteSink) throws {
    (line, bytes) = (0, [])
    var bars = DataBarRules()
    letters = sheet.columns.indices.map(CellRange.letters)
    recent = Array(repeating: (styles[0], 0), count: letters.count)
    bytes += opening(of: sheet).utf8
    for cells in sheet.header { try append(Sheet.Row(cells)) }
    try sheet.forEachRow { row in
      try append(row)
      if !sheet.dataBars.isEmpty, let scale = row.barScale { bars.add(row: line, toScale: scale) }
      guard bytes.count > 1 << 18 else { return }
      try sink(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    line += 1
    for footnote in sheet.footnotes { try append(Sheet.Row([Sheet.Cell(.text(footnote))])) }
    bytes += "</sheetData>".utf8
    if sheet.filteredRowCount > 0, !letters.isEmpty {
      let rows = sheet.header.count - 1..<sheet.header.count + sheet.filteredRowCount
      bytes += "<autoFilter ref=\"\(reference(rows: rows, columns: letters.indices))\"/>".utf8
    }
    if !sheet.merges.isEmpty {
      let merges = sheet.merges.map { merge in
        "<mergeCell ref=\"\(reference(rows: merge.rows, columns: merge.columns))\"/>"
      }
      bytes += "<mergeCells count=\"\(merges.count)\">\(merges.joined())</mergeCells>".utf8
    }
    let barRules = bars.xml(for: sheet.dataBars)
    bytes += barRules.rules.utf8
    bytes +=
      #"<pageMargins left="0.5" right="0.5" top="0.8" bottom="0.7" header="0.4" footer="0.35"/>"#
      .utf8
    bytes += "<pageSetup fitToHeight=\"0\"".utf8
    if sheet.pagesAcross > 1 { bytes += " fitToWidth=\"\(sheet.pagesAcross)\"".utf8 }
    if sheet.isLandscape { bytes += " orientation=\"landscape\"".utf8 }
    bytes += "/>".utf8
    // In a page header `&` starts a code: the sheet's name, the page's number, and how many there are.
    let title = sheet.title?.prefix(100).map { $0 == "&" ? "&&" : String($0) }.joined()
    let header = title.map { "<oddHeader>&amp;C\($0.xmlEscaped)</oddHeader>" } ?? ""
    let footer = "<oddFooter>\("&L&A&R&P / &N".xmlEscaped)</oddFooter>"
    bytes += "<headerFooter>\(header)\(footer)</headerFooter>".utf8
    try sink(bytes + (barRules.extension + "</worksheet>").utf8)
  }

  /// Such as `B1:D2`.
  private func reference(rows: Range<Int>, columns: Range<Int>) -> String {
    let first = letters[columns.lowerBound] + String(rows.lowerBound + 1)
    return "\(first):\(letters[columns.upperBound - 1])\(rows.upperBound)"
  }

  /// The attributes that place a row or a column in the outline.
  private static func outline(_ level: Int, isHidden: Bool, isCollapsed: Bool) -> String {
    var attributes = level > 0 ? " outlineLevel=\"\(min(deepestLevel, level))\"" : ""
    if isHidden { attributes += " hidden=\"1\"" }
    if isCollapsed { attributes += " collapsed=\"1\"" }
    return attributes
  }

  private func opening(of sheet: Sheet) -> String {
    let frozen = sheet.frozenColumnCount
    let columns = zip(1..., sheet.columns).map { number, column in
      """
      <col min="\(number)" max="\(number)" width="\(min(255, column.width))" customWidth="1"\
      \(Self.outline(column.level, isHidden: column.isHidden, isCollapsed: column.isCollapsed))/>
      """
    }
    let deepestColumn = min(Self.deepestLevel, sheet.columns.map(\.level).max() ?? 0)
    return """
      \(WorkbookManifest.declaration)<worksheet xmlns="\(WorkbookManifest.namespace)">\
      <sheetPr><outlinePr summaryBelow="0"/><pageSetUpPr fitToPage="1"/></sheetPr>\
      <dimension ref="A1:\(letters.last ?? "A")\(sheet.lineCount)"/>\
      <sheetViews><sheetView workbookViewId="0"><pane \(frozen > 0 ? "xSplit=\"\(frozen)\" " : "")\
      ySplit="\(sheet.header.count)" \
      topLeftCell="\(CellRange.letters(ofColumn: frozen))\(sheet.header.count + 1)" \
      activePane="\(frozen > 0 ? "bottomRight" : "bottomLeft")" state="frozen"/></sheetView></sheetViews>\
      <sheetFormatPr defaultRowHeight="15" outlineLevelRow="\(min(Self.deepestLevel, sheet.deepestLevel))"\
      \(deepestColumn > 0 ? " outlineLevelCol=\"\(deepestColumn)\"" : "")/>\
      \(columns.isEmpty ? "" : "<cols>\(columns.joined())</cols>")<sheetData>
      """
  }

  private mutating func append(_ row: Sheet.Row) throws {
    line += 1
    let number = Array(String(line).utf8)
    bytes.append(markup: "<row r=\"")
    bytes += number
    bytes.append(.doubleQuote)
    bytes += Self.outline(row.level, isHidden: row.isHidden, isCollapsed: row.isCollapsed).utf8
    bytes.append(markup: ">")
    for (column, cell) in zip(letters.indices, row.cells) {
      var style = cell.style
      let stored = numeral(cell.value, format: &style.numberFormat)
      let position = try position(of: style, in: column)
      if cell.value.isNull, position == 0 { continue }
      bytes.append(markup: "<c r=\"")
      letters[column].withBytes { bytes += $0 }
      bytes += number
      bytes.append(markup: "\" s=\"")
      bytes.appendDigits(UInt64(position))
      if let stored {
        bytes.append(markup: cell.value.boolean == nil ? "\"><v>" : "\" t=\"b\"><v>")
        stored.withBytes { bytes += $0 }
        bytes.append(markup: "</v></c>")
      } else if cell.value.isNull {
        bytes.append(markup: "\"/>")
      } else {
        try appendText(cell.value, column: column)
      }
    }
    bytes.append(markup: "</row>")
  }

  private mutating func appendText(_ value: Value, column: Int) throws {
    let text = value.plainText
    guard text.utf8.count <= Self.longestText || text.utf16.count <= Self.longestText else {
      throw TableError(
        "cell \(letters[column])\(line) would have more than "
          + "\(Wording.count(Self.longestText, "character")), which is a cell's limit",
        hint: "shorten or hide that column, or save as CSV")
    }
    switch value.type {
    case .text, .json, .months: break
    default: inexactCount += 1
    }
    bytes.append(markup: "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">")
    text.withBytes { bytes.appendXML($0) }
    bytes.append(markup: "</t></is></c>")
  }

  /// The number that stands for a value, if one does so exactly.
  private mutating func numeral(_ value: Value, format: inout String?) -> String? {
    func serial(_ microseconds: Int64, _ pattern: String, suffix: String = "") -> String? {
      guard microseconds % 1000 == 0, microseconds.magnitude < 250_000_000_000_000_000 else {
        return nil
      }
      format = format ?? pattern + (microseconds % Microseconds.second == 0 ? "" : ".000") + suffix
      return (Double(microseconds / 1000) / 86_400_000).description
    }
    let epoch = SerialDate.epoch(is1904: false)
    switch value {
    case .integer(let integer): return integer.magnitude < Self.exactLimit ? String(integer) : nil
    case .decimal(let decimal):
      var units = decimal.units.magnitude
      while units >= Self.exactLimit, units % 10 == 0 { units /= 10 }
      return units < Self.exactLimit ? value.plainText : nil
    case .float(let float): return float.isFinite ? float.description : nil
    case .boolean(let isTrue): return isTrue ? "1" : "0"
    case .date(let days) where days >= Self.firstDay:
      format = format ?? "yyyy-mm-dd"
      return String(days + epoch)
    case .time(let time): return serial(time, "hh:mm:ss")
    case .duration(let length) where length >= 0: return serial(length, "[h]:mm:ss")
    case .datetime(let moment, let zone) where moment >= (Self.firstDay + 1) * Microseconds.day:
      let wall = clocks[zone, default: ZoneClock(zone)].wallClock(at: moment)
      guard CivilDate.validMicroseconds.contains(wall) else { return nil }
      let suffix = zone == "UTC" ? "\" UTC\"" : ""
      return serial(wall + epoch * Microseconds.day, "yyyy-mm-dd hh:mm:ss", suffix: suffix)
    default: return nil
    }
  }

  private mutating func position(of style: Sheet.Style, in column: Int) throws -> Int {
    if recent[column].style == style { return recent[column].position }
    let position = positions[style] ?? styles.count
    if position == styles.count {
      guard position < 60_000 else {
        throw TableError("it needs more styles than a workbook holds")
      }
      positions[style] = position
      styles.append(style)
    }
    recent[column] = (style, position)
    return position
  }
}
