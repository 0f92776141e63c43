import TableCore

/// Writes a sheet's XML. Text is always an inline string, so it can never be run as a formula.
struct SheetEncoder {
  private static let longestText = 32_767
  private static let deepestLevel = 7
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
    letters = sheet.header.indices.map(CellRange.letters)
    recent = Array(repeating: (styles[0], 0), count: letters.count)
    bytes += opening(of: sheet).utf8
    try append(Sheet.Row(sheet.header))
    try sheet.forEachRow { row in
      try append(row)
      guard bytes.count > 1 << 18 else { return }
      try sink(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    bytes += "</sheetData>".utf8
    if sheet.filteredRowCount > 0, let last = letters.last {
      bytes += "<autoFilter ref=\"A1:\(last)\(sheet.filteredRowCount + 1)\"/>".utf8
    }
    bytes += "<pageSetup fitToHeight=\"0\"/>".utf8
    if let title = sheet.title {
      // In a page header `&` starts a code.
      let text = title.prefix(100).map { $0 == "&" ? "&&" : String($0) }.joined()
      bytes += "<headerFooter><oddHeader>&amp;C\(text.xmlEscaped)</oddHeader></headerFooter>".utf8
    }
    try sink(bytes + "</worksheet>".utf8)
  }

  private func opening(of sheet: Sheet) -> String {
    let frozen = sheet.frozenColumnCount
    let columns = sheet.widths.enumerated().map { index, width in
      "<col min=\"\(index + 1)\" max=\"\(index + 1)\" width=\"\(min(255, width))\" customWidth=\"1\"/>"
    }
    return """
      \(WorkbookManifest.declaration)<worksheet xmlns="\(WorkbookManifest.namespace)">\
      <sheetPr><outlinePr summaryBelow="0"/><pageSetUpPr fitToPage="1"/></sheetPr>\
      <dimension ref="A1:\(letters.last ?? "A")\(sheet.rowCount + 1)"/>\
      <sheetViews><sheetView workbookViewId="0"><pane \(frozen > 0 ? "xSplit=\"\(frozen)\" " : "")\
      ySplit="1" topLeftCell="\(CellRange.letters(ofColumn: frozen))2" \
      activePane="\(frozen > 0 ? "bottomRight" : "bottomLeft")" state="frozen"/></sheetView></sheetViews>\
      <sheetFormatPr defaultRowHeight="15" outlineLevelRow="\(min(Self.deepestLevel, sheet.deepestLevel))"/>\
      \(columns.isEmpty ? "" : "<cols>\(columns.joined())</cols>")<sheetData>
      """
  }

  private mutating func append(_ row: Sheet.Row) throws {
    line += 1
    let number = String(line)
    bytes += "<row r=\"\(number)\"".utf8
    if row.level > 0 { bytes += " outlineLevel=\"\(min(Self.deepestLevel, row.level))\"".utf8 }
    if row.isHidden { bytes += " hidden=\"1\"".utf8 }
    if row.isCollapsed { bytes += " collapsed=\"1\"".utf8 }
    bytes += ">".utf8
    for (column, cell) in zip(letters.indices, row.cells) {
      var style = cell.style
      let stored = numeral(cell.value, format: &style.numberFormat)
      let position = try position(of: style, in: column)
      if cell.value.isNull, position == 0 { continue }
      bytes += "<c r=\"".utf8
      bytes += letters[column].utf8
      bytes += number.utf8
      bytes += "\" s=\"".utf8
      bytes.appendDigits(UInt64(position))
      if let stored {
        bytes += (cell.value.boolean == nil ? "\"><v>" : "\" t=\"b\"><v>").utf8
        bytes += stored.utf8
        bytes += "</v></c>".utf8
      } else if cell.value.isNull {
        bytes += "\"/>".utf8
      } else {
        try appendText(cell.value, column: column)
      }
    }
    bytes += "</row>".utf8
  }

  private mutating func appendText(_ value: Value, column: Int) throws {
    let text = value.plainText
    guard text.utf8.count <= Self.longestText || text.utf16.count <= Self.longestText else {
      throw TableError(
        "cell \(letters[column])\(line) would have more than "
          + "\(Wording.count(Self.longestText, "character")), which is a cell's limit",
        hint: "shorten or hide that column, or save as CSV")
    }
    if ![.text, .json, .months].contains(value.type) { inexactCount += 1 }
    bytes += "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">".utf8
    text.withBytes { bytes.appendXML($0) }
    bytes += "</t></is></c>".utf8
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
    case .integer, .decimal:
      // Excel keeps 15 digits.
      var units = value.exact?.units.magnitude ?? 0
      while value.integer == nil, units >= 1_000_000_000_000_000, units % 10 == 0 { units /= 10 }
      return units < 1_000_000_000_000_000 ? value.plainText : nil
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

extension [UInt8] {
  /// Escapes text for XML, and in Excel's way what XML cannot hold.
  fileprivate mutating func appendXML(_ text: Bytes) {
    var index = 0
    while index < text.count {
      let byte = text[index]
      switch byte {
      case UInt8(ascii: "&"), UInt8(ascii: "<"), UInt8(ascii: ">"), .doubleQuote, .carriageReturn:
        self += "&#\(byte);".utf8
      case ..<UInt8.space where byte != .tab && byte != .lineFeed:
        self += "_x00\(byte < 16 ? "0" : "")\(String(byte, radix: 16, uppercase: true))_".utf8
      case UInt8(ascii: "_")
      where text[index...].starts(with: "_x".utf8) && index + 6 < text.count
        && UInt16(String(decoding: text[index + 2..<index + 6]), radix: 16) != nil:
        self += "_x005F_".utf8
      case 0xEF where text[index + 1] == 0xBF && text[index + 2] >= 0xBE:
        self += (text[index + 2] == 0xBE ? "_xFFFE_" : "_xFFFF_").utf8
        index += 2
      default: append(byte)
      }
      index += 1
    }
  }
}

extension String {
  var xmlEscaped: String {
    var escaped: [UInt8] = []
    withBytes { escaped.appendXML($0) }
    return String(decoding: escaped)
  }
}
