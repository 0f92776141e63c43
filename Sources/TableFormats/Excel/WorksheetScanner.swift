import TableCore

/// Goes through the XML of an xlsx worksheet.
final class WorksheetScanner: SheetScanner, XMLHandler {
  private unowned let rows: SheetRows
  private let strings: SharedStrings
  /// By the number of a cell's style.
  private let meanings: [NumberMeaning]
  private let storedSize: Int
  private var stream: XMLStream?

  // The cell being read.
  private var cell = StoredCell(column: -1, kind: .number)
  private var text = CellText()
  private var isShared = false
  private var hasValue = false

  var progress: Double { Double(stream?.consumed ?? 0) / Double(max(1, storedSize)) }

  init(
    _ part: String, in archive: ZipArchive, strings: SharedStrings, meanings: [NumberMeaning],
    feeding rows: SheetRows
  ) throws {
    self.rows = rows
    self.strings = strings
    self.meanings = meanings
    storedSize = archive[part]?.storedSize ?? 0
    stream = XMLStream(try archive.open(part), handler: self)
  }

  func advance() throws -> Bool { try stream?.advance() == true }

  func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
    switch name {
    case "c":
      cell.column =
        attributes["r"].map { CellRange.column(of: $0) ?? CellRange.columnLimit } ?? cell.column + 1
      let type = attributes["t"]
      cell.kind = Self.kind(type)
      isShared = cell.kind == .text && type?.count == 1
      let style = attributes.number("s") ?? 0
      cell.meaning = style < meanings.count ? meanings[style] : .number(nil)
      cell.hasFormula = false
      hasValue = false
      text.removeAll()
    case "row":
      rows.beginRow(
        attributes.number("r") ?? rows.line + 1, isHidden: Self.isHidden(attributes, size: "ht"))
      cell.column = -1
    case "f": cell.hasFormula = true
    case "v", "is":
      // Some programs write both, with the same text.
      hasValue = true
      text.removeAll()
      text.mark(name, isStart: true)
    case "col" where Self.isHidden(attributes, size: "width"):
      guard let first = attributes.number("min"), let last = attributes.number("max"),
        first <= last, first <= CellRange.columnLimit
      else { return }
      rows.hide(columns: first - 1..<last)
    case "mergeCell":
      // A single cell, as a range, would mean everything from there on.
      guard let reference = attributes.text("ref"), reference.contains(":"),
        let range = try? CellRange(reference)
      else { return }
      try rows.merge(range)
    default: text.mark(name, isStart: true)
    }
  }

  func text(_ more: Bytes) throws { try text.add(more) }

  func end(_ name: XMLName) throws {
    switch name {
    case "c": try rows.add(cell, value: hasValue ? value() : nil)
    case "row": try rows.endRow()
    default: text.mark(name, isStart: false)
    }
  }

  private func value() throws -> Bytes? {
    guard isShared else {
      if cell.kind == .text { try text.unescape() }
      return text.bytes.elements
    }
    if text.bytes.count == 0 { return nil }
    guard let shared = Int(digits: text.bytes.elements).flatMap({ strings[$0] }) else {
      throw TableError("row \(rows.line) refers to a text that the workbook does not have")
    }
    return shared
  }

  /// Of a row or a column, which can also be hidden by having no size.
  private static func isHidden(_ attributes: XMLAttributes, size: StaticString) -> Bool {
    attributes.flag("hidden") == true || attributes.number(size) == 0
  }

  private static func kind(_ code: Bytes?) -> StoredCell.Kind {
    switch code?.first.map(Unicode.Scalar.init) {
    case "s", "i": .text
    case "b": .boolean
    case "d": .date
    case "e": .error
    default: .number
    }
  }
}
