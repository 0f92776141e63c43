import TableCore

/// One field's arrays in every batch, which are read as one column.
struct ArrowColumn: NumberSource {
  let field: ArrowField
  let arrays: [ArrowArray]
  /// How many rows are wanted of each array.
  let parts: ColumnParts
  /// Of the column at the top level, for messages.
  let name: String
  let file: ArrowReader

  init(
    _ field: ArrowField, arrays: [ArrowArray], parts: ColumnParts? = nil, name: String,
    in file: ArrowReader
  ) throws {
    self.field = field
    self.arrays = arrays
    self.parts = try parts ?? ColumnParts(rowCounts: arrays.map(\.length))
    self.name = name
    self.file = file
    for (index, array) in arrays.enumerated() {
      try Damage.unless(self.parts.rows(of: index).count <= array.length)
    }
  }

  func read() throws -> Column {
    if let dictionary = field.dictionary {
      return try lookUp(in: dictionary.id, indices: dictionary.indices)
    }
    let stored: Column
    switch try field.layout.orDamage() {
    case .nothing:
      try Memory.reserve(parts.rowCount, each: StoredType.null.leastSize)
      return Column(nulls: parts.rowCount, type: .null)
    case .bits: stored = try booleans()
    case .numbers(let layout): stored = try layout.column(named: name, from: self)
    case .bytes(let offsets): stored = try bytes(offsets: offsets)
    case .views: stored = try views()
    case .fixedBytes(let width): stored = try fixedBytes(width: width)
    case .decimal256:
      stored = try StoredValues(name: name, stored: fixedBytes(width: 32))
        .rewritten(as: .text) { littleEndian, bigEndian in bigEndian += littleEndian.reversed() }
    case .list(let offsets): return try lists(offsets: offsets)
    case .fixedList(let length): return try lists(ofLength: length)
    case .record: return try records()
    case .map: return try maps()
    }
    return try field.type.column(from: stored, named: name)
  }

  func numbers<Number: ColumnNumber>(_ type: Number.Type, laidOutAs layout: NumberLayout) throws
    -> (values: [Number], nulls: [Bool]?)
  {
    try parts.values { part, output in
      try file.scratch.lend { bytes, _ in
        try arrays[part].read(buffer: 1, from: file.input, into: &bytes)
        try Number.read(bytes.elements, layout, into: output)
      }
      return try nulls(in: part)
    }
  }

  func nulls(in part: Int) throws -> [Bool]? {
    try arrays[part].nulls(count: parts.rows(of: part).count, from: file.input)
  }

  private func lookUp(in id: Int, indices layout: NumberLayout) throws -> Column {
    let sent = try file.dictionaries[id].orDamage()
    // Fields may share a dictionary, but only if they agree on what it holds.
    try Damage.unless(sent.field == field.dictionaryValues && layout != .signed(16))
    let values = try ArrowColumn(sent.field, arrays: sent.arrays, name: name, in: file).read()
    let (rows, _) = try parts.values { (part, output: UnsafeMutableBufferPointer<Int32>) in
      var indices = Buffer<Int64>()
      // Read as signed, an index that is too large is still out of range.
      try arrays[part].read(
        layout == .unsigned(8) ? .signed(8) : layout, from: file.input,
        into: indices.reset(count: output.count))
      let nulls = try nulls(in: part)
      let valid = arrays[part].dictionaryRows
      for row in output.indices {
        let isNull = nulls?[row] ?? false
        let index = Int(indices.base[row])
        try Damage.unless(isNull || (index >= 0 && index < valid.count))
        output[row] = isNull ? -1 : Int32(truncatingIfNeeded: valid.lowerBound &+ index)
      }
      return nil
    }
    return try values.taking(rows)
  }

  private func booleans() throws -> Column {
    let (values, nulls) = try parts.values { (part, output: UnsafeMutableBufferPointer<Bool>) in
      var bits = Buffer<UInt8>()
      try arrays[part].read(buffer: 1, from: file.input, into: &bits)
      try output.fill(fromBits: bits.elements)
      return try self.nulls(in: part)
    }
    return Column(booleans: values, nulls: nulls)
  }

  // MARK: Bytes

  private func bytes(offsets layout: NumberLayout) throws -> Column {
    try parts.texts { part, codes, collector in
      var data = Buffer<UInt8>()
      try arrays[part].read(buffer: 2, from: file.input, into: &data)
      let offsets = try arrays[part].offsets(
        layout, count: codes.count, upTo: data.count, from: file.input)
      return try collect(part, into: codes, with: collector) { row in
        Bytes(start: data.base + Int(offsets[row]), count: Int(offsets[row + 1] - offsets[row]))
      }
    }
  }

  private func fixedBytes(width: Int) throws -> Column {
    try parts.texts { part, codes, collector in
      var data = Buffer<UInt8>()
      try arrays[part].read(buffer: 1, from: file.input, into: &data)
      try Damage.unless(codes.count <= data.count / width)
      return try collect(part, into: codes, with: collector) { row in
        Bytes(start: data.base + row * width, count: width)
      }
    }
  }

  private func views() throws -> Column {
    try parts.texts { part, codes, collector in
      try file.scratch.lend { views, data in
        let array = arrays[part]
        var starts = [0]
        for buffer in array.buffers.indices.dropFirst(2) {
          try array.read(buffer: buffer, from: file.input, into: &views)
          try data.append(contentsOf: views.elements)
          starts.append(data.count)
        }
        try array.read(buffer: 1, from: file.input, into: &views)
        try Damage.unless(codes.count <= views.count / Arrow.View.size)
        let (allViews, longTexts) = (views.elements, data.base)
        let firstView = views.base
        return try collect(part, into: codes, with: collector) { row in
          let view = row &* Arrow.View.size
          let length = Int(allViews.number(UInt32.self, at: view))
          if length <= Arrow.View.longestInline {
            return Bytes(start: firstView + view + Arrow.View.textStart, count: length)
          }
          let buffer = Int(allViews.number(UInt32.self, at: view &+ Arrow.View.bufferStart))
          let offset = Int(allViews.number(UInt32.self, at: view &+ Arrow.View.offsetStart))
          try Damage.unless(
            buffer + 1 < starts.count && offset + length <= starts[buffer + 1] - starts[buffer])
          return Bytes(start: longTexts + starts[buffer] + offset, count: length)
        }
      }
    }
  }

  /// A null row may hold anything, and so is not looked at.
  @inline(__always)
  private func collect(
    _ part: Int, into codes: UnsafeMutableBufferPointer<UInt32>, with collector: TextCollector,
    _ text: (_ row: Int) throws -> Bytes
  ) throws -> [Bool]? {
    let nulls = try nulls(in: part)
    let marks = nulls ?? []
    var row = 0
    try collector.collect(into: codes) {
      defer { row &+= 1 }
      let bytes = !marks.isEmpty && marks[row] ? Bytes(start: nil, count: 0) : try text(row)
      guard bytes.count <= Int32.max else { throw TableError("`\(name)` has a text of over 2 GB") }
      return bytes
    }
    return nulls
  }
}
