import CByteScan
import TableCore

/// The rows of a CSV file or one of its relatives.
///
/// Each block starts where the last one's final row ended, so a quoted line break can never be
/// mistaken for the end of a row, wherever the chunks fall.
final class DelimitedRows: RowSource {
  /// Text this near the end of a chunk waits for the next, so that a footer arrives in one block.
  static let lookahead = 8192

  private let dialect: Dialect
  private let reader: ChunkReader
  private var line = 1
  private var followsBlank = false

  var progress: Double { reader.progress }
  var names: [String]? { nil }
  var notes: [String] { reader.source.notes }

  init(_ input: Input, dialect: Dialect, options: LoadOptions) throws {
    self.dialect = dialect
    reader = try ChunkReader(input, options: options)
  }

  func fill(_ block: RowBlock) throws {
    // Wide files need long blocks to give each column a run of rows.
    let forWidth = dialect.width > 256 ? min(dialect.width << 9, 16 << 20) : 0
    try reader.begin(block, atLeast: max(forWidth, line == 1 ? 2 * Self.lookahead : 0))
    try block.widen(to: max(1, dialect.width))
    var position = try split(block)
    while block.rows.count == 0, !reader.isAtEnd {
      if position > 0 {
        try reader.end(block, at: position)
        try reader.begin(block)
      } else {
        try reader.extend(block, unfinishedAt: 0) { "line \(Wording.grouped(line))" }
      }
      position = try split(block)
    }
    try reader.end(block, at: position)
    if let delimiter = dialect.longDelimiter { try block.restoreDelimiter(delimiter) }
    block.isLast = reader.isAtEnd
  }

  /// Adds all the rows that are whole, and says where the rest starts.
  private func split(_ block: RowBlock) throws -> Int {
    let limit = block.bytes.count - (reader.isAtEnd ? 0 : Self.lookahead)
    var position = 0
    while position < limit {
      if line > dialect.skippedLines, !followsBlank {
        position = try splitRegularRows(block, from: position, before: limit)
      }
      guard position < limit, let next = try splitAnyRow(block, at: position) else { break }
      position = next
    }
    return position
  }

  private func scanner(for block: RowBlock, at position: Int) -> RowScanner {
    var scanner = RowScanner(
      block.bytes.base, count: block.bytes.count, isAtEnd: reader.isAtEnd, dialect: dialect)
    scanner.seek(to: position)
    return scanner
  }

  /// The fast path. It stops at the first row that needs any thought.
  private func splitRegularRows(_ block: RowBlock, from start: Int, before limit: Int) throws -> Int
  {
    let (width, stride, bytes) = (dialect.width, block.stride, block.bytes.base)
    let commentStart = dialect.comment.first ?? Dialect.unused
    let batch = max(1, 4096 / stride)
    var scanner = scanner(for: block, at: start)
    var (position, line) = (start, line)
    defer { self.line = line }
    while true {
      try block.cells.makeRoom(for: batch * stride)
      try block.rows.makeRoom(for: batch)
      var cells = block.cells.base + block.cells.count
      let rows = block.rows.base + block.rows.count
      var added = 0
      while added < batch, position < limit, bytes[position] != commentStart,
        scanner.scan(into: cells, capacity: stride) == .row, scanner.fieldCount == width
      {
        let row = UnsafeMutableBufferPointer(start: cells, count: width)
        if row[0].length == 0 || bytes[row[0].start] <= .space, isBlank(row, in: bytes) { break }
        if scanner.hasEscapes { unescape(row, in: bytes) }
        if stride > width { (cells + width).update(repeating: .null, count: stride &- width) }
        rows[added] = RowBlock.Row(line: line, fieldCount: Int32(truncatingIfNeeded: width))
        added &+= 1
        cells += stride
        line &+= scanner.lineCount
        position = scanner.position
      }
      block.cells.count += added * stride
      block.rows.count += added
      if added < batch { return position }
    }
  }

  /// Takes one row, comment or blank line, and says where the next starts. Nil if it is unfinished.
  private func splitAnyRow(_ block: RowBlock, at start: Int) throws -> Int? {
    let text = block.bytes.elements
    let repair = QuoteRepair(text: text, dialect: dialect)
    let lineEnd = repair.lineEnd(from: start)
    guard reader.isAtEnd || lineEnd + 1 < text.count else { return nil }
    if line <= dialect.skippedLines
      || (!dialect.comment.isEmpty && text[start...].starts(with: dialect.comment))
    {
      line += 1
      return repair.startOfLine(after: lineEnd)
    }
    guard let (reading, hasStrayQuote) = try bestReading(block, at: start, repair) else {
      return nil
    }
    var cells = reading.cells
    if cells.withUnsafeMutableBufferPointer({ isBlank($0, in: block.bytes.base) }) {
      followsBlank = true
    } else {
      cells.withUnsafeMutableBufferPointer { unescape($0, in: block.bytes.base) }
      let row = RowBlock.Row(
        line: line, fieldCount: Int32(cells.count), followsBlank: followsBlank,
        hasStrayQuote: hasStrayQuote)
      try block.append(row, cells: cells)
      followsBlank = false
    }
    line += reading.lineCount
    return reading.end
  }

  private func bestReading(_ block: RowBlock, at start: Int, _ repair: QuoteRepair) throws
    -> (QuoteRepair.Reading, hasStrayQuote: Bool)?
  {
    var scanner = scanner(for: block, at: start)
    switch scanner.scan(into: block.cells.base, capacity: 0) {
    case .row:
      let count = scanner.fieldCount
      // Two stray quotes can pair up, and would swallow the rows between them.
      if scanner.lineCount > 1, count != dialect.width, case let alone = repair.line(at: start),
        alone.cells.count == dialect.width
      {
        return (alone, true)
      }
      try Limits.checkColumns(count)
      var cells = [Cell](repeating: .null, count: count)
      scanner.seek(to: start)
      _ = scanner.scan(into: &cells, capacity: count)
      return (.init(cells: cells, end: scanner.position, lineCount: scanner.lineCount), false)
    case .unfinished:
      guard block.bytes.count - start > Limits.fieldBytes,
        repair.lineEnd(from: start) - start < 1 << 20, case let alone = repair.line(at: start),
        dialect.width > 1, alone.cells.count == dialect.width
      else { return nil }
      return (alone, true)
    case .strayQuote:
      let alone = repair.line(at: start)
      if alone.cells.count >= dialect.width { return (alone, true) }
      let longer = repair.lines(at: start, reach: Self.lookahead - 2)
      return (longer.cells.count == dialect.width ? longer : alone, true)
    }
  }

  private func isBlank(_ cells: UnsafeMutableBufferPointer<Cell>, in bytes: UnsafePointer<UInt8>)
    -> Bool
  {
    if dialect.keepsBlankRows, cells.count >= dialect.width { return false }
    // Alone on its line, a pair of quotes is the only way to write empty text.
    if dialect.width == 1, !cells[0].isBare { return false }
    return cells.allSatisfy { Bytes(start: bytes + $0.start, count: $0.length).trimmed.isEmpty }
  }

  /// Undoes escapes in place, which only ever shortens a cell.
  private func unescape(
    _ cells: UnsafeMutableBufferPointer<Cell>, in bytes: UnsafeMutablePointer<UInt8>
  ) {
    let (quote, escape) = (dialect.quote, dialect.escape)
    for index in cells.indices where cells[index].has(.escaped) {
      let (start, end) = (cells[index].start, cells[index].start + cells[index].length)
      // The bytes from `from` have yet to move to `to`. Those before `next` are no longer marks.
      var (from, to, next) = (start, start, start)
      for window in stride(from: start, to: end, by: 64) {
        var marks = scan_marks(bytes + window, quote, escape, quote)
        while marks != 0, case let mark = window + marks.trailingZeroBitCount, mark + 1 < end {
          marks &= marks &- 1
          let byte = bytes[mark]
          guard mark >= next, byte == quote || byte == escape,
            bytes[mark + 1] == quote || bytes[mark + 1] == byte
          else { continue }
          if to < from { (bytes + to).update(from: bytes + from, count: mark - from) }
          (from, to, next) = (mark + 1, to + mark - from, mark + 2)
        }
      }
      (bytes + to).update(from: bytes + from, count: end - from)
      to += end - from
      cells[index] = Cell(start, to, .quoted)
    }
  }
}
