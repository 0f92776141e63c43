import TableCore

/// Reads an Arrow file or stream: first where every array lies, and then the columns.
struct ArrowReader {
  private struct Message {
    var type: Arrow.MessageType?
    var header: FlatTable
    var body: ArrowArray.Extent
  }

  private static let rowsToPeekAt = 100

  let input: Input
  let scratch = ScratchBuffers()
  private var fields: [ArrowField] = []
  private var batchLengths: [Int] = []
  /// For each field, its array in each batch.
  private var arrays: [[ArrowArray]] = []
  /// By id, the field of a dictionary's values, and every array that was sent for it.
  private(set) var dictionaries: [Int: (field: ArrowField, arrays: [ArrowArray])] = [:]
  private var dictionaryRows: [Int: Range<Int>] = [:]

  static func read(_ input: Input, options: LoadOptions) throws -> LoadedTable {
    var reader = ArrowReader(input: try input.uncompressed())
    let mostBatches = options.isPeeking ? 1 : Int.max
    let parts = try Damage.blaming("it is cut short, or its metadata") {
      if try reader.input.stored().next(Arrow.mark.count) == Arrow.mark {
        try reader.surveyFile(mostBatches: mostBatches)
      } else {
        try reader.surveyStream(mostBatches: mostBatches)
      }
      return try ColumnParts(
        rowCounts: reader.batchLengths.map { options.isPeeking ? min($0, rowsToPeekAt) : $0 })
    }
    var names = ColumnNames()
    names.extend(to: reader.fields.count, given: reader.fields.map(\.name))
    let columns = try parts.columns(of: reader.fields.map(\.type)) { index in
      let name = names.all[index]
      return try Damage.blaming("the column `\(name)`") {
        try ArrowColumn(
          reader.fields[index], arrays: reader.arrays[index], parts: parts, name: name, in: reader
        ).read()
      }
    }
    return LoadedTable(table: Table(Array(zip(names.all, columns)), rowCount: parts.rowCount))
  }

  private init(input: Input) { self.input = input }

  private mutating func surveyFile(mostBatches: Int) throws {
    let footer = try FlatTable(rootOf: input.footer(before: Arrow.mark)).orDamage()
    try adopt(schema: footer.table(Arrow.Footer.schema).orDamage())
    for list in [Arrow.Footer.dictionaries, Arrow.Footer.records] {
      let blocks = footer.words(list, inGroupsOf: Arrow.Footer.blockWidth)
      for block in stride(from: 0, to: blocks.count, by: Arrow.Footer.blockWidth)
      where batchLengths.count < mostBatches {
        try add(message(at: blocks[block]).orDamage())
      }
    }
  }

  private mutating func surveyStream(mostBatches: Int) throws {
    var last = try message(at: 0).orDamage()
    try Damage.unless(last.type == .schema)
    try adopt(schema: last.header)
    while batchLengths.count < mostBatches {
      let position = last.body.start + last.body.size
      guard position < input.size else {
        return Job.note("the Arrow stream has no end mark, so it may have been cut short")
      }
      guard let next = try message(at: position) else { return }
      try add(next)
      last = next
    }
  }

  /// Nil at the mark that ends a stream.
  private func message(at start: Int) throws -> Message? {
    try Job.checkCancellation()
    let wordSize = MemoryLayout<UInt32>.size
    var length = try input.number(UInt32.self, at: start)
    var position = start + wordSize
    if length == Arrow.continuation {
      length = try input.number(UInt32.self, at: position)
      position += wordSize
    }
    guard length > 0 else { return nil }
    let message = try FlatTable(rootOf: input.bytes(at: position, count: Int(length))).orDamage()
    let body = ArrowArray.Extent(
      start: position + Int(length),
      size: message.integer(Arrow.Message.bodySize, as: Int64.self) ?? 0)
    try Damage.unless(body.size >= 0 && body.size <= input.size - body.start)
    return Message(
      type: message.integer(Arrow.Message.type, as: UInt8.self).flatMap(Arrow.MessageType.init),
      header: try message.table(Arrow.Message.header).orDamage(), body: body)
  }

  private mutating func adopt(schema: FlatTable) throws {
    guard schema.integer(Arrow.Schema.endianness, as: Int16.self) ?? 0 == 0 else {
      throw TableError("it is big-endian, which Rowan can't read")
    }
    fields = try ArrowField.fields(of: schema)
    guard !fields.isEmpty else { throw TableError("it has no columns") }
    try Limits.checkColumns(fields.count)
    arrays = fields.map { _ in [] }
    for column in fields {
      for field in column.descendants {
        guard field.layout != nil else {
          throw TableError(
            "`\(column.name)` has an Arrow type that Rowan can't read",
            hint: "cast unions, list views and run-end encoding to plainer types before saving it")
        }
        if let id = field.dictionary?.id { dictionaries[id] = (field.dictionaryValues, []) }
      }
    }
  }

  private mutating func add(_ message: Message) throws {
    switch message.type {
    case .records:
      var batch = try ArrowBatch(message.header, body: message.body)
      try Headroom.take(fields.count * MemoryLayout<ArrowArray>.stride)
      for (index, field) in fields.enumerated() {
        arrays[index].append(try batch.nextArray(of: field, dictionaryRows: dictionaryRows))
      }
      batchLengths.append(batch.length)
    case .dictionary:
      let id = message.header.integer(Arrow.DictionaryBatch.id, as: Int64.self) ?? 0
      let records = try message.header.table(Arrow.DictionaryBatch.records).orDamage()
      var batch = try ArrowBatch(records, body: message.body)
      let array = try batch.nextArray(
        of: dictionaries[id].orDamage().field, dictionaryRows: dictionaryRows)
      dictionaries[id]?.arrays.append(array)
      // A delta adds to the values that are in force, and anything else replaces them.
      let old = dictionaryRows[id] ?? 0..<0
      let isDelta = message.header.boolean(Arrow.DictionaryBatch.isDelta)
      dictionaryRows[id] =
        (isDelta ? old.lowerBound : old.upperBound)..<old.upperBound + array.length
    case .schema, nil: throw Damage()
    }
  }
}

extension Input {
  package func arrowTable() throws -> Table {
    try ArrowReader.read(self, options: LoadOptions()).table
  }
}
