import TableCore

/// The rows of a worksheet, with each cell's value written as unambiguous text.
final class SheetRows: RowSource, XMLHandler {
  struct Context {
    var strings: SharedStrings
    var meanings: [NumberMeaning]
    var is1904: Bool
    var range: CellRange
    var keepsBlankRows: Bool
    var chunkSize: Int
  }

  private enum CellType { case number, shared, text, boolean, verbatim }

  /// The last rows of a block wait for the next, so that a footer arrives in one block.
  private static let heldRowCount = 40

  private let context: Context
  private let storedSize: Int
  private var stream: XMLStream?
  private var block = RowBlock()
  private let held = RowBlock()

  // The row and the cell being read.
  private var (line, lastLine, column) = (0, 0, -1)
  private let row = RowBlock()
  private var cells: [Cell] = []
  private var text = CellText()
  private var type = CellType.number
  private var meaning = NumberMeaning.number(nil)
  private var (hasFormula, hasValue) = (false, false)

  private var firstUncomputed: String?
  /// For each column: nil until it has a number, then the hint that all its numbers share, if any.
  private var sharedHints: [DisplayHint??] = []

  var names: [String]? { nil }
  var progress: Double { Double(stream?.consumed ?? 0) / Double(max(1, storedSize)) }
  var hints: [Int: DisplayHint] {
    sharedHints.indices.reduce(into: [:]) { $0[$1] = sharedHints[$1] ?? nil }
  }
  var notes: [String] {
    guard let firstUncomputed else { return [] }
    return [
      "formulas with no stored value, first in \(firstUncomputed), were read as null; "
        + "open and save the workbook in a spreadsheet to compute them"
    ]
  }

  init(_ part: String, in archive: ZipArchive, context: Context) throws {
    self.context = context
    storedSize = archive[part]?.storedSize ?? 0
    stream = XMLStream(try archive.open(part), handler: self)
  }

  func fill(_ target: RowBlock) throws {
    block = target
    block.removeAll()
    for index in 0..<held.rows.count { try block.append(index, of: held) }
    held.removeAll()
    while block.rows.count < 4 * Self.heldRowCount
      || (block.bytes.count < context.chunkSize && block.cells.count < 1 << 18)
    {
      guard line <= context.range.rows.upperBound, try stream?.advance() == true else {
        block.isLast = true
        return
      }
    }
    let kept = block.rows.count - Self.heldRowCount
    for index in kept..<block.rows.count { try held.append(index, of: block) }
    (block.rows.count, block.cells.count) = (kept, kept * block.stride)
  }

  func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
    switch name {
    case "c":
      column =
        attributes["r"].map { CellRange.column(of: $0) ?? CellRange.columnLimit } ?? column + 1
      guard column < CellRange.columnLimit else {
        throw TableError(
          "it has more than \(Wording.grouped(CellRange.columnLimit)) columns, which is a sheet's limit"
        )
      }
      type = Self.type(attributes["t"])
      let style = attributes.number("s") ?? 0
      meaning = style < context.meanings.count ? context.meanings[style] : .number(nil)
      (hasFormula, hasValue) = (false, false)
      text.removeAll()
    case "row":
      (line, column) = (attributes.number("r") ?? line + 1, -1)
      row.removeAll()
      cells.removeAll(keepingCapacity: true)
    case "f": hasFormula = true
    case "v", "is":
      // Some programs write both, with the same text.
      hasValue = true
      text.removeAll()
      text.mark(name, isStart: true)
    default: text.mark(name, isStart: true)
    }
  }

  private static func type(_ code: Bytes?) -> CellType {
    guard let code, let first = code.first else { return .number }
    switch Unicode.Scalar(first) {
    case "s": return code.count == 1 ? .shared : .text
    case "i": return .text
    case "b": return .boolean
    case "e", "d": return .verbatim
    default: return .number
    }
  }

  func text(_ more: Bytes) throws { try text.add(more) }

  func end(_ name: XMLName) throws {
    switch name {
    case "c": try endCell()
    case "row": try endRow()
    default: text.mark(name, isStart: false)
    }
  }

  private func endCell() throws {
    guard context.range.columns.contains(column), context.range.rows.contains(line) else { return }
    guard hasValue, text.bytes.count > 0 || type == .text else {
      if hasFormula, firstUncomputed == nil {
        firstUncomputed = CellRange.letters(ofColumn: column) + String(line)
      }
      return
    }
    let index = column - context.range.columns.lowerBound
    while cells.count <= index { cells.append(.null) }
    cells[index] = try cell(at: index)
    guard row.bytes.count <= Limits.fieldBytes else { throw Limits.fieldTooLong(at: "row \(line)") }
  }

  private func cell(at index: Int) throws -> Cell {
    switch type {
    case .shared:
      guard let shared = Int(digits: text.bytes.elements).flatMap({ context.strings[$0] }) else {
        throw TableError("row \(line) refers to a text that the workbook does not have")
      }
      return try row.store(shared, as: .quoted)
    case .text:
      try text.unescape()
      return try row.store(text.bytes.elements, as: .quoted)
    case .boolean:
      let isTrue = Bool(written: text.bytes.elements) ?? (text.bytes.base[0] != .zero)
      return try row.store(String(isTrue), as: .bare)
    case .verbatim: return try row.store(text.bytes.elements, as: .bare)
    case .number: return try number(text.bytes.elements, at: index)
    }
  }

  private func number(_ written: Bytes, at index: Int) throws -> Cell {
    switch meaning {
    case .number(let hint):
      while sharedHints.count <= index { sharedHints.append(nil) }
      sharedHints[index] = .some(sharedHints[index].map { $0 == hint ? hint : nil } ?? hint)
    case .padded(let width):
      guard written.allSatisfy(\.isDigit) else { break }
      let zeros = String(repeating: "0", count: max(0, width - written.count))
      return try row.store(zeros + String(decoding: written), as: .quoted)
    default:
      let date = Double(String(decoding: written)).flatMap {
        SerialDate.text($0, as: meaning, is1904: context.is1904)
      }
      if let date { return try row.store(date, as: .bare) }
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

  private func endRow() throws {
    let hasContent = cells.contains { !row.text(of: $0).trimmed.isEmpty }
    guard context.range.rows.contains(line), hasContent || context.keepsBlankRows else { return }
    let info = RowBlock.Row(
      line: line, fieldCount: Int32(cells.count), followsBlank: line > lastLine + 1)
    try row.append(info, cells: cells)
    try block.append(0, of: row)
    lastLine = line
  }
}
