import TableCore

/// The rows of a sheet, with each cell's value written as unambiguous text.
final class SheetRows: RowSource {
  struct Context {
    var is1904: Bool
    var wantsRecalculation: Bool
    var range: CellRange
    /// In Rowan's own sheets a blank row is a row of nulls, and a hidden one is in a closed group.
    var isRowans: Bool
    var chunkSize: Int
  }

  /// A sheet lists its merged cells after its rows. If they matter, it must be read again.
  struct FoundMerges: Error {
    let merges: MergedCells
  }

  /// The last rows of a block wait for the next, so that a footer arrives in one block.
  private static let heldRowCount = 40

  private let context: Context
  private var scanner: (any SheetScanner)?
  private var block = RowBlock()
  private let held = RowBlock()

  // The row being read.
  private(set) var line = 0
  private var lastLine = 0
  private var isRowHidden = false
  private var hasZeroDate = false
  private let row = RowBlock()
  private var cells: [Cell] = []

  private var merges: MergedCells
  private let isFindingMerges: Bool
  /// Merges across matter only to a header of several rows. Nil until the header has been read.
  private var needsSpans: Bool?
  private var filler = MergeFiller()
  private var sheetNotes: SheetNotes
  /// For each column: nil until it has a number, then the hint that all its numbers share, if any.
  private var sharedHints: [DisplayHint??] = []

  var names: [String]? { nil }
  var progress: Double { scanner?.progress ?? 0 }
  var hints: [Int: DisplayHint] {
    sharedHints.indices.reduce(into: [:]) { $0[$1] = sharedHints[$1] ?? nil }
  }
  var notes: [String] { [] }

  /// - Parameter merges: Nil if they are not yet known, in which case it may throw `FoundMerges`.
  init(sheet: Int, of file: any Spreadsheet, context: Context, merges: MergedCells?) throws {
    self.context = context
    self.merges = merges ?? MergedCells()
    isFindingMerges = merges == nil
    sheetNotes = SheetNotes(
      firstColumn: context.range.columns.lowerBound,
      wantsRecalculation: context.wantsRecalculation, is1904: context.is1904)
    scanner = try file.scanner(ofSheet: sheet, feeding: self)
  }

  func notes(aboutColumns names: [String]) -> [String] {
    sheetNotes.sentences(names: names, merged: filler.filled)
  }

  func mergedColumns(onLine line: Int) -> [Range<Int>] {
    needsSpans = true
    let first = context.range.columns.lowerBound
    return (merges.spans[line] ?? []).map { $0.lowerBound - first..<$0.upperBound - first }
  }

  func complete(_ rows: Range<Int>, of block: RowBlock) throws {
    needsSpans = needsSpans ?? false
    try filler.fill(rows, of: block)
    sheetNotes.reviewHidden(rows, of: block)
  }

  func fill(_ target: RowBlock) throws {
    block = target
    block.removeAll()
    for index in 0..<held.rows.count { try block.append(index, of: held) }
    held.removeAll()
    while block.rows.count < 4 * Self.heldRowCount
      || (block.bytes.count < context.chunkSize && block.cells.count < 1 << 18)
    {
      let wantsMore = line <= context.range.rows.upperBound || isFindingMerges
      guard wantsMore, try scanner?.advance() == true else {
        let doMergesMatter = merges.runDownwards || (!merges.spans.isEmpty && needsSpans != false)
        if isFindingMerges, doMergesMatter { throw FoundMerges(merges: merges) }
        block.isLast = true
        return
      }
    }
    let kept = block.rows.count - Self.heldRowCount
    for index in kept..<block.rows.count { try held.append(index, of: block) }
    block.keepRows(kept)
  }

  // MARK: For scanners

  /// `line` counts from 1.
  func beginRow(_ line: Int, isHidden: Bool) {
    self.line = line
    isRowHidden = isHidden && !context.isRowans
    hasZeroDate = false
    row.removeAll()
    cells.removeAll(keepingCapacity: true)
  }

  func hide(columns: Range<Int>) {
    if !context.isRowans { sheetNotes.hiddenColumns.insert(contentsOf: columns) }
  }

  func merge(_ range: CellRange) throws {
    if isFindingMerges { try merges.add(range) }
  }

  /// `value` is nil for a cell that stores none.
  func add(_ stored: StoredCell, value: Bytes?) throws {
    let column = stored.column
    guard column < CellRange.columnLimit else {
      throw TableError(
        "it has more than \(Wording.grouped(CellRange.columnLimit)) columns, which is a sheet's limit"
      )
    }
    guard context.range.columns.contains(column) else { return }
    let isWanted = context.range.rows.contains(line)
    let index = column - context.range.columns.lowerBound
    guard let value, !value.isEmpty || stored.kind == .text else {
      if isWanted, stored.hasFormula, sheetNotes.firstUncomputed == nil {
        sheetNotes.firstUncomputed = CellRange.letters(ofColumn: column) + String(line)
      }
      return
    }
    let lastMergedLine =
      !isFindingMerges && merges.runDownwards
      ? merges.lastLine(ofRangeAt: line, column: column) : nil
    // A cell above the range may be merged down into it.
    let mayReachRange = line < context.range.rows.lowerBound
    guard isWanted || (mayReachRange && lastMergedLine ?? 0 >= context.range.rows.lowerBound) else {
      return
    }
    if stored.hasFormula, !value.isEmpty {
      sheetNotes.recordFormula(storing: value, column: index, line: line)
    }
    while cells.count <= index { cells.append(.null) }
    cells[index] = try cell(stored, value, at: index)
    guard row.bytes.count <= Limits.fieldBytes else { throw Limits.fieldTooLong(at: "row \(line)") }
    if let lastMergedLine, cells[index].length > 0 {
      try Headroom.take(cells[index].length)
      filler.add(
        MergeFiller.Source(
          lines: line...lastMergedLine, column: index, text: Array(row.text(of: cells[index])),
          isBare: cells[index].isBare))
    }
  }

  private func cell(_ stored: StoredCell, _ value: Bytes, at index: Int) throws -> Cell {
    switch stored.kind {
    case .text: return try row.store(value, as: .quoted)
    case .boolean:
      return try row.store(String(Bool(written: value) ?? (value[0] != .zero)), as: .bare)
    case .date:
      guard let date = StrictDate.text(value, as: stored.meaning) else { fallthrough }
      return try row.store(date, as: .bare)
    case .error: return try row.store(value, as: .bare)
    case .number: return try number(value, meaning: stored.meaning, at: index)
    }
  }

  private func number(_ written: Bytes, meaning: NumberMeaning, at index: Int) throws -> Cell {
    switch meaning {
    case .number(let hint):
      while sharedHints.count <= index { sharedHints.append(nil) }
      sharedHints[index] = .some(sharedHints[index].map { $0 == hint ? hint : nil } ?? hint)
    case .code(let format):
      guard let digits = Self.digits(ofWholeNumber: written) else { break }
      return try row.store(format.text(of: digits), as: .quoted)
    default:
      guard let serial = Double(String(decoding: written)) else { break }
      // This is what a formula gives that refers to a blank cell.
      if serial == 0, meaning.isOnCalendar {
        if sheetNotes.zeroDates[index] == nil { sheetNotes.zeroDates[index] = line }
        hasZeroDate = true
        if !context.is1904 { return .null }
      }
      if (0..<1).contains(serial), meaning.isOnCalendar, !context.is1904,
        sheetNotes.timesAsDates[index] == nil
      {
        sheetNotes.timesAsDates[index] = line
      }
      if let date = SerialDate.text(serial, as: meaning, is1904: context.is1904) {
        return try row.store(date, as: .bare)
      }
    }
    // Spreadsheets store 4.3 as 4.2999999999999998, and some store 4 as 4.0.
    let isPlain =
      !written.contains(where: \.isLetter) && !written.reversed().starts(with: "0.".utf8)
    guard !isPlain || (written.count > 15 && written.contains(.point)),
      let value = Double(String(decoding: written))
    else { return try row.store(written, as: .bare) }
    let shortest = abs(value) < 1e15 ? ExactDecimal(value)?.description : nil
    return try row.store(shortest ?? value.description, as: .bare)
  }

  /// Some programs write 21341234 as `2.1341234E7`.
  private static func digits(ofWholeNumber written: Bytes) -> String? {
    let text = String(decoding: written)
    if written.allSatisfy(\.isDigit) { return text }
    return Double(text).flatMap { UInt64(exactly: $0) }.map { String($0) }
  }

  func endRow() throws {
    let hasContent = hasZeroDate || cells.contains { !row.text(of: $0).trimmed.isEmpty }
    guard context.range.rows.contains(line), hasContent || context.isRowans else { return }
    if isRowHidden { sheetNotes.hiddenLines.insert(line) }
    let info = RowBlock.Row(
      line: line, fieldCount: Int32(cells.count), followsBlank: line > lastLine + 1)
    try row.append(info, cells: cells)
    try block.append(0, of: row)
    lastLine = line
  }
}
