import TableCore

/// The rows of a table that is drawn for the eye: Markdown, or columns aligned with spaces.
final class LineRows: RowSource {
  enum Style: Equatable {
    case markdown
    /// Any run of spaces separates two fields.
    case words
    /// Each word belongs to the last column that starts at or before it, counted in characters.
    case aligned(starts: [Int])
  }

  private let style: Style
  private let skippedLines: Int
  private let comment: [UInt8]
  private let reader: ChunkReader
  private var line = 0
  private var followsBlank = false

  var progress: Double { reader.progress }
  var names: [String]? { nil }
  var notes: [String] { reader.source.notes }

  init(_ input: Input, style: Style, options: LoadOptions) throws {
    self.style = style
    skippedLines = options.skip ?? 0
    comment = Array((options.comment ?? "").utf8)
    reader = try ChunkReader(input, options: options)
  }

  func fill(_ block: RowBlock) throws {
    try reader.begin(block)
    var position = 0
    while true {
      let text = block.bytes.elements
      let lines = QuoteRepair(text: text, dialect: Dialect())
      while position < text.count, case let end = lines.lineEnd(from: position),
        reader.isAtEnd || end + DelimitedRows.lookahead < text.count
      {
        try add(position..<end, to: block)
        position = lines.startOfLine(after: end)
      }
      if position > 0 || reader.isAtEnd { break }
      try reader.extend(block, unfinishedAt: 0) { "line \(Wording.grouped(line + 1))" }
    }
    try reader.end(block, at: position)
    block.isLast = reader.isAtEnd
  }

  private func add(_ range: Range<Int>, to block: RowBlock) throws {
    line += 1
    let text = block.bytes.elements[range]
    if line <= skippedLines || (!comment.isEmpty && text.starts(with: comment)) { return }
    if Self.isRule(text) { return }
    let cells = style == .markdown ? markdownCells(range, block.bytes.base) : spacedCells(text)
    guard cells.contains(where: { !block.text(of: $0).trimmed.isEmpty }) else {
      followsBlank = true
      return
    }
    try Limits.checkColumns(cells.count)
    let row = RowBlock.Row(line: line, fieldCount: Int32(cells.count), followsBlank: followsBlank)
    try block.append(row, cells: cells)
    followsBlank = false
  }

  /// A line such as `|---|:-:|` or `----- ---`.
  static func isRule(_ line: some Collection<UInt8>) -> Bool {
    line.allSatisfy { "-=:|+ ".utf8.contains($0) }
      && zip(line, line.dropFirst()).contains { $0 != .space && ($1 == .minus || $1 == 61) }
  }

  /// Splits at pipes, and takes the backslash off escaped punctuation in place.
  private func markdownCells(_ range: Range<Int>, _ bytes: UnsafeMutablePointer<UInt8>) -> [Cell] {
    var cells: [Cell] = []
    var (start, from, to) = (range.lowerBound, range.lowerBound, range.lowerBound)
    while from < range.upperBound {
      if bytes[from] == UInt8(ascii: "|") {
        cells.append(Cell(start, to))
        start = to
      } else {
        if bytes[from] == .backslash, #"\|*_`[]<>&#~$"#.utf8.contains(bytes[from + 1]) { from += 1 }
        bytes[to] = bytes[from]
        to += 1
      }
      from += 1
    }
    cells.append(Cell(start, to))
    func isBlank(_ cell: Cell) -> Bool {
      Bytes(start: bytes + cell.start, count: cell.length).trimmed.isEmpty
    }
    if let last = cells.last, isBlank(last) { cells.removeLast() }
    if let first = cells.first, isBlank(first) { cells.removeFirst() }
    return cells
  }

  private func spacedCells(_ text: Slice<Bytes>) -> [Cell] {
    let words = text.split(whereSeparator: \.isBlank)
    guard case .aligned(let starts) = style else {
      return words.map { Cell($0.startIndex, $0.endIndex) }
    }
    var cells = [Cell](repeating: .null, count: starts.count)
    var (column, characters, counted) = (0, 0, text.startIndex)
    for word in words {
      characters += text[counted..<word.endIndex].count { $0 & 0xC0 != 0x80 }
      counted = word.endIndex
      let middle = characters - (word.count { $0 & 0xC0 != 0x80 } + 1) / 2
      while column + 1 < starts.count, starts[column + 1] <= middle { column += 1 }
      let start = cells[column].length > 0 ? cells[column].start : word.startIndex
      cells[column] = Cell(start, word.endIndex)
    }
    return cells
  }
}
