import TableCore

/// Where one value's text lies in its block.
struct Cell: BitwiseCopyable {
  enum Kind: UInt32 {
    /// Unquoted in a text file; a number, date or boolean in a typed one. Null if empty.
    case bare
    /// Quoted in a text file; a string in a typed one.
    case quoted
    /// Quoted, with escapes that its source has yet to undo.
    case escaped
    /// A JSON array or object.
    case nested
  }

  private let offset: UInt32
  private let lengthAndKind: UInt32

  static var null: Cell { Cell(0, 0) }

  @inline(__always)
  init(_ start: Int, _ end: Int, _ kind: Kind = .bare) {
    offset = UInt32(truncatingIfNeeded: start)
    lengthAndKind = UInt32(truncatingIfNeeded: end &- start) &<< 2 | kind.rawValue
  }

  @inline(__always) var start: Int { Int(offset) }
  @inline(__always) var length: Int { Int(lengthAndKind &>> 2) }
  @inline(__always) var isBare: Bool { lengthAndKind & 3 == 0 }
  @inline(__always) func has(_ kind: Kind) -> Bool { lengthAndKind & 3 == kind.rawValue }
}

/// Some consecutive rows of a file, split into cells. Every format but Parquet and Arrow is read
/// through these.
final class RowBlock {
  struct Row: BitwiseCopyable {
    /// Where the row starts in the file, from 1.
    var line: Int
    /// How many fields the file gave it.
    var fieldCount: Int32
    var followsBlank = false
    var hasStrayQuote = false
  }

  var bytes = Buffer<UInt8>()
  /// Row after row, `stride` to each, padded with nulls.
  var cells = Buffer<Cell>()
  var rows = Buffer<Row>()
  private(set) var stride = 0
  /// The most fields in any row so far.
  private(set) var width = 0
  var isLast = false

  func removeAll() {
    (bytes.count, cells.count, rows.count) = (0, 0, 0)
  }

  func widen(to count: Int) throws {
    guard count > width else { return }
    try Limits.checkColumns(count)
    width = count
    guard count > stride else { return }
    let wider = max(count, stride + stride / 2)
    try checkSize(rows: rows.count, stride: wider)
    var moved = Buffer<Cell>()
    try moved.append(.null, times: rows.count * wider)
    for row in 0..<rows.count {
      (moved.base + row * wider).update(from: cells.base + row * stride, count: stride)
    }
    cells = moved
    stride = wider
  }

  /// Only rows that are nearly all padding can make a block this large, and offsets have 32 bits.
  private func checkSize(rows: Int, stride: Int) throws {
    guard rows * stride > 1 << 25 || bytes.count > 1 << 30 else { return }
    throw TableError(
      "its rows expand beyond the limit: a few have far more fields or text than the rest")
  }

  /// Adds a row whose cells already lie in `bytes`.
  func append(_ row: Row, cells rowCells: [Cell], width: Int = 0) throws {
    try widen(to: max(width, rowCells.count))
    try checkSize(rows: rows.count + 1, stride: stride)
    try rowCells.withUnsafeBufferPointer { try cells.append(contentsOf: $0) }
    try cells.append(.null, times: stride - rowCells.count)
    try rows.append(row)
  }

  /// Copies a row of another block.
  func append(_ index: Int, of other: RowBlock) throws {
    let row = other.rows.elements[index]
    try append(row, cells: [], width: Int(row.fieldCount))
    let copies = cells(inRow: rows.count - 1)
    for (column, cell) in other.cells(inRow: index).prefix(Int(row.fieldCount)).enumerated() {
      copies[column] = try store(other.text(of: cell), as: cell.isBare ? .bare : .quoted)
    }
  }

  /// Takes out the rows that start on these lines, which are in order.
  func removeRows(onLines lines: [Int], from start: Int) {
    guard start < rows.count, !lines.isEmpty else { return }
    var next = lines.partitioningIndex { $0 >= rows.base[start].line }
    var kept = start
    for index in start..<rows.count {
      while next < lines.count, lines[next] < rows.base[index].line { next += 1 }
      if next < lines.count, lines[next] == rows.base[index].line { continue }
      rows.base[kept] = rows.base[index]
      (cells.base + kept * stride).update(from: cells.base + index * stride, count: stride)
      kept += 1
    }
    keepRows(kept)
  }

  func keepRows(_ count: Int) {
    rows.count = count
    cells.count = count * stride
  }

  func store(_ text: String, as kind: Cell.Kind) throws -> Cell {
    try text.withBytes { try store($0, as: kind) }
  }

  /// Copies `text` into the block.
  func store(_ text: Bytes, as kind: Cell.Kind) throws -> Cell {
    try bytes.append(contentsOf: text)
    return Cell(bytes.count - text.count, bytes.count, kind)
  }

  func cells(inRow row: Int) -> UnsafeMutableBufferPointer<Cell> {
    precondition(row >= 0 && row < rows.count)
    return UnsafeMutableBufferPointer(start: cells.base + row * stride, count: width)
  }

  func text(of cell: Cell) -> Bytes { Bytes(start: bytes.base + cell.start, count: cell.length) }

  /// One column of `range`. A column beyond the block's width is all nulls.
  func column(_ index: Int, rows range: Range<Int>, trims: Bool) -> CellColumn {
    precondition(range.lowerBound >= 0 && range.upperBound <= rows.count)
    return CellColumn(
      bytes: bytes.base,
      first: index < width ? cells.base + range.lowerBound * stride + index : nil,
      stride: stride, count: range.count, trims: trims)
  }
}

/// A view of one column of a block.
struct CellColumn {
  let bytes: UnsafePointer<UInt8>
  let first: UnsafePointer<Cell>?
  let stride: Int
  let count: Int
  let trims: Bool

  @inline(__always)
  subscript(row: Int) -> Cell { first?[row &* stride] ?? .null }

  @inline(__always)
  func text(of cell: Cell) -> Bytes {
    let whole = Bytes(start: bytes + cell.start, count: cell.length)
    return trims && cell.isBare ? whole.trimmed : whole
  }
}

/// Gives a file's rows, a block at a time.
protocol RowSource: AnyObject {
  /// Replaces the block's rows with the next ones. The last block holds all of any footer.
  func fill(_ block: RowBlock) throws
  /// The share of the file that has been given out, from 0 to 1.
  var progress: Double { get }
  /// The columns so far, for a format whose names are not a row.
  var names: [String]? { get }
  /// What had to be guessed so far.
  var notes: [String] { get }
  /// By column, for a format that stores how numbers are shown.
  var hints: [Int: DisplayHint] { get }
  /// Columns to leave out if they hold nothing.
  var placeholders: Set<Int> { get }
  /// The columns that each cell merged across covers, for a format that has such cells.
  func mergedColumns(onLine line: Int) -> [Range<Int>]
  /// Lets it look at or fill in a block's rows, once it is known which lie below the heading.
  func complete(_ rows: Range<Int>, of block: RowBlock) throws
  /// What it has to say that needs the columns' names.
  func notes(aboutColumns names: [String]) -> [String]
}

extension RowSource {
  var hints: [Int: DisplayHint] { [:] }
  var placeholders: Set<Int> { [] }
  func mergedColumns(onLine line: Int) -> [Range<Int>] { [] }
  func complete(_ rows: Range<Int>, of block: RowBlock) {}
  func notes(aboutColumns names: [String]) -> [String] { [] }
}
