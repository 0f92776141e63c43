import TableCore

/// The records of a JSON array or of JSON Lines, read a chunk at a time.
final class JSONRows: RowSource {
  struct Layout {
    enum Container {
      /// Values one after another, to the end of the file.
      case lines
      case array
      /// The members of an object, whose names are ignored.
      case object
      /// One value.
      case single
    }

    var container: Container
    /// Where the container starts in the text.
    var offset = 0
    var line = 1
    /// Whether nothing may follow the container.
    var isWholeFile = false
    /// Whether each record is an array that holds a row's fields.
    var hasArrayRows = false
    /// The fields' names, if the file gives them apart from the rows.
    var names: [String]?
    /// Makes the records the values of one column.
    var column: String?
  }

  private enum Stage { case opening, first, later, closed }

  private let layout: Layout
  private let reader: ChunkReader
  private var flattener: RecordFlattener
  private var fields: [Cell] = []
  private var width = 0
  private var stage = Stage.opening
  private var line: Int

  var progress: Double { reader.progress }
  var notes: [String] { reader.source.notes }
  var placeholders: Set<Int> { flattener.placeholders }
  var names: [String]? {
    if let column = layout.column { return [column] }
    guard layout.hasArrayRows else { return flattener.names }
    return layout.names.map { $0 + repeatElement("", count: max(0, width - $0.count)) }
  }

  init(_ input: Input, layout: Layout, options: LoadOptions) throws {
    self.layout = layout
    line = layout.line
    flattener = RecordFlattener(types: options.types)
    reader = try ChunkReader(input, options: options, from: layout.offset)
  }

  func fill(_ block: RowBlock) throws {
    try reader.begin(block, atLeast: stage == .opening ? 1 << 12 : 0)
    var position = 0
    while true {
      var scanner = JSONScanner(
        bytes: block.bytes.base, count: block.bytes.count, isAtEnd: reader.isAtEnd,
        position: position, line: line)
      do {
        while block.cells.count < 1 << 21, !block.isLast {
          _ = scanner.peek()
          (position, line) = (scanner.position, scanner.line)
          block.isLast = try !step(&scanner, block)
          (position, line) = (scanner.position, scanner.line)
        }
      } catch is JSONScanner.Unfinished {
        if position == 0 {
          try reader.extend(block, unfinishedAt: 0) { "line \(Wording.grouped(line))" }
          continue
        }
      }
      try reader.end(block, at: position)
      if block.rows.count > 0 || block.isLast { return }
      try reader.begin(block)
      position = 0
    }
  }

  /// Takes an opening, a record or a closing, and says whether there is more.
  private func step(_ scanner: inout JSONScanner, _ block: RowBlock) throws -> Bool {
    if scanner.position >= scanner.count, !scanner.isAtEnd { throw JSONScanner.Unfinished() }
    let isOver = scanner.position >= scanner.count
    let close: Unicode.Scalar = layout.container == .array ? "]" : "}"
    switch (stage, layout.container) {
    case (.closed, _):
      guard isOver || !layout.isWholeFile else { throw scanner.failure(expecting: "nothing more") }
      return false
    case (_, .lines):
      if isOver { return false }
      try record(&scanner, block)
    case (_, .single):
      try record(&scanner, block)
      stage = .closed
    case (.opening, _):
      scanner.position += 1
      stage = .first
    case (.first, _), (.later, _):
      guard stage == .first ? !scanner.take(close) : try scanner.hasMore(before: close) else {
        stage = .closed
        return true
      }
      if layout.container == .object { _ = try scanner.key() }
      try record(&scanner, block)
    }
    return true
  }

  private func record(_ scanner: inout JSONScanner, _ block: RowBlock) throws {
    let first = scanner.peek()
    var row = RowBlock.Row(line: scanner.line, fieldCount: 0)
    func add(_ cells: inout [Cell]) throws {
      for index in cells.indices { try scanner.finish(&cells[index]) }
      row.fieldCount = Int32(cells.count)
      try block.append(row, cells: cells)
      stage = .later
    }
    guard layout.hasArrayRows || layout.column != nil else {
      try flattener.read(&scanner)
      return try add(&flattener.cells)
    }
    fields.removeAll(keepingCapacity: true)
    if layout.column != nil || first != UInt8(ascii: "[") {
      fields.append(try scanner.value(depth: 0))
    } else if scanner.take("["), !scanner.take("]") {
      repeat {
        fields.append(try scanner.value(depth: 1))
        try Limits.checkColumns(fields.count)
      } while try scanner.hasMore(before: "]")
    }
    width = max(width, fields.count)
    try add(&fields)
  }
}
