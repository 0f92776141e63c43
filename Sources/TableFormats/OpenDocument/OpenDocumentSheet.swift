import TableCore

/// Goes through one sheet of an .ods file, whose XML holds them all.
final class OpenDocumentSheet: SheetScanner, XMLHandler {
  private struct Entry {
    var cell: StoredCell
    var count: Int
    var value: [UInt8]?
  }

  private unowned let rows: SheetRows
  private let document: OpenDocument
  private let storedSize: Int
  private var stream: XMLStream?
  /// How many sheets are still to be passed over. It is -1 in the sheet, and less after it.
  private var sheetsAhead: Int
  private var tableDepth = 0
  /// Inside a comment or a drawing, whose text is no cell's.
  private var asideDepth = 0
  /// The bytes that repeated rows and cells have come to.
  private var expandedSize = 0

  /// The meaning of cells that have no style of their own, with the column where it ends.
  private var columnMeanings: [(end: Int, meaning: NumberMeaning?)] = []
  private var line = 1
  private var rowCount = 1
  private var isRowHidden = false
  private var entries: [Entry] = []

  // The cell being read.
  private var entry = Entry(cell: StoredCell(column: 0, kind: .text), count: 0)
  /// Nil if its value is not its text.
  private var paragraphs: [UInt8]?
  private var paragraphCount = 0
  private var isInParagraph = false

  var progress: Double { Double(stream?.consumed ?? 0) / Double(max(1, storedSize)) }
  private var isInSheet: Bool { sheetsAhead == -1 && tableDepth == 1 && asideDepth == 0 }

  init(_ index: Int, of document: OpenDocument, feeding rows: SheetRows) throws {
    self.rows = rows
    self.document = document
    sheetsAhead = index
    storedSize = document.archive[OpenDocument.contentPart]?.storedSize ?? 0
    stream = XMLStream(try document.archive.open(OpenDocument.contentPart), handler: self)
  }

  func advance() throws -> Bool { try sheetsAhead >= -1 && stream?.advance() == true }

  func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
    if "table" ~= name {
      tableDepth += 1
      if tableDepth == 1 { sheetsAhead -= 1 }
    }
    if asideDepth > 0 || Self.isAside(name) { asideDepth += 1 }
    guard isInSheet else { return }
    switch name {
    case "table-cell", "covered-table-cell":
      try beginCell(attributes, isCovered: "covered-table-cell" ~= name)
    case "p", "h":
      if paragraphCount > 0 { paragraphs?.append(.lineFeed) }
      paragraphCount += 1
      isInParagraph = true
    case "s": try append(repeatElement(.space, count: attributes.number("c") ?? 1))
    case "tab": try append([.tab])
    case "line-break": try append([.lineFeed])
    case "table-row":
      rowCount = max(1, attributes.number("number-rows-repeated") ?? 1)
      isRowHidden = Self.isHidden(attributes)
      entries = []
      (entry.cell.column, entry.count) = (0, 0)
    case "table-column":
      let first = columnMeanings.last?.end ?? 0
      guard first < CellRange.columnLimit else { return }
      let end = first + max(1, attributes.number("number-columns-repeated") ?? 1)
      columnMeanings.append(
        (end, attributes.text("default-cell-style-name").flatMap { document.meanings[$0] }))
      if Self.isHidden(attributes) { rows.hide(columns: first..<end) }
    default: break
    }
  }

  func text(_ text: Bytes) throws {
    if isInSheet, isInParagraph { try append(text) }
  }

  func end(_ name: XMLName) throws {
    defer {
      if asideDepth > 0 { asideDepth -= 1 }
      if "table" ~= name {
        if sheetsAhead == -1, tableDepth == 1 { sheetsAhead -= 1 }
        tableDepth -= 1
      }
    }
    guard isInSheet else { return }
    switch name {
    case "p", "h": isInParagraph = false
    case "table-cell":
      if entry.cell.kind == .number {
        // LibreOffice stores a test's result as a number, unless the cell has a boolean's style.
        if paragraphs == Array("TRUE".utf8) || paragraphs == Array("FALSE".utf8) {
          entry.cell.kind = .boolean
        }
      } else if paragraphCount > 0 {
        entry.value = paragraphs ?? entry.value
      }
      guard entry.value != nil || entry.cell.hasFormula else { return }
      try entries.makeRoom(for: 1)
      entries.append(entry)
    case "table-row": try endRow()
    default: break
    }
  }

  private func beginCell(_ attributes: XMLAttributes, isCovered: Bool) throws {
    let column = entry.cell.column + entry.count
    entry = Entry(
      cell: StoredCell(column: column, kind: .text, hasFormula: attributes["formula"] != nil),
      count: max(1, attributes.number("number-columns-repeated") ?? 1))
    (paragraphs, paragraphCount) = (nil, 0)
    guard !isCovered else { return }
    let across = max(1, attributes.number("number-columns-spanned") ?? 1)
    let down = max(1, attributes.number("number-rows-spanned") ?? 1)
    if across > 1 || down > 1 {
      try rows.merge(CellRange(columns: column..<column + across, rows: line...line + down - 1))
    }
    let styled =
      attributes.text("style-name").map { document.meanings[$0] }
      ?? columnMeanings.dropFirst(columnMeanings.partitioningIndex { $0.end > column }).first?
      .meaning
    entry.cell.meaning = styled ?? .number(nil)
    if attributes.has("value-type", "error") {
      (entry.cell.kind, paragraphs) = (.error, [])
      return
    }
    switch attributes.text("value-type") {
    case "float", "percentage", "currency":
      (entry.cell.kind, entry.value) = (.number, attributes["value"].map(Array.init))
      if entry.cell.hasFormula, attributes.has("value", "0") || attributes.has("value", "1") {
        paragraphs = []
      }
    case "boolean":
      (entry.cell.kind, entry.value) = (.boolean, attributes["boolean-value"].map(Array.init))
    case "date":
      (entry.cell.kind, entry.value) = (.date, attributes["date-value"].map(Array.init))
      // Midnight is written as a day alone.
      if case .datetime = entry.cell.meaning, entry.value?.contains(UInt8(ascii: "T")) == false {
        entry.value? += "T00:00:00".utf8
      }
    case "time":
      (entry.cell.kind, entry.value) = (.date, attributes["time-value"].map(Array.init))
      if entry.cell.meaning != .duration { entry.cell.meaning = .time }
    default:
      entry.value = attributes["string-value"].map(Array.init)
      if entry.value == nil { paragraphs = [] }
    }
  }

  private func append(_ text: some Collection<UInt8>) throws {
    guard let count = paragraphs?.count else { return }
    guard count + text.count <= Limits.fieldBytes else {
      throw Limits.fieldTooLong(at: "row \(line)")
    }
    paragraphs? += text
  }

  private func endRow() throws {
    defer { line += rowCount }
    guard !entries.isEmpty else { return }
    for line in line..<line + rowCount {
      try Job.checkCancellation()
      rows.beginRow(line, isHidden: isRowHidden)
      for var entry in entries {
        for _ in 0..<entry.count {
          expandedSize += MemoryLayout<Cell>.stride + (entry.value?.count ?? 0)
          try Limits.checkExpansion(from: storedSize, to: expandedSize)
          try entry.value?.withUnsafeBufferPointer { [cell = entry.cell] in
            try rows.add(cell, value: $0)
          }
            ?? rows.add(entry.cell, value: nil)
          entry.cell.column += 1
        }
      }
      try rows.endRow()
    }
  }

  private static func isHidden(_ attributes: XMLAttributes) -> Bool {
    attributes.text("visibility") ?? "visible" != "visible"
  }

  private static func isAside(_ name: XMLName) -> Bool {
    switch name {
    case "annotation", "frame", "shapes", "custom-shape", "g", "rect", "ellipse", "caption": true
    default: false
    }
  }
}
