extension TextDictionary {
  /// How many entries one core writes at a time.
  static let batchSize = 4096

  /// Entries written on every core. `makeWriter` is called for each batch, so that a writer can
  /// keep scratch space; a writer appends one entry's bytes.
  package static func generate(
    _ count: Int, makeWriter: () -> (_ code: Int, _ bytes: inout [UInt8]) throws -> Void
  ) throws -> TextDictionary {
    let written = Locked(0)
    let batches = try Parallel.mapChunks(of: count, size: batchSize) { codes in
      let write = makeWriter()
      var (bytes, ends, reserved) = ([UInt8](), [Int](), 0)
      for code in codes {
        try write(code, &bytes)
        ends.append(bytes.count)
        guard bytes.count - reserved > 1 << 22 || code == codes.last else { continue }
        // Joining the batches will need as much again.
        let total = written.withLock { total in
          total += bytes.count - reserved
          return total
        }
        reserved = bytes.count
        try Job.checkCancellation()
        try Memory.reserve(total)
      }
      return (bytes: bytes, ends: ends)
    }
    return try joining(batches)
  }
}

extension Column {
  /// A column with a row for each entry.
  package init(
    entriesOf dictionary: TextDictionary, count: Int, type: DataType = .text, nulls: [Bool]? = nil
  ) throws {
    self.init(
      type, .text(codes: try .generate(count) { UInt32(truncatingIfNeeded: $0) }, dictionary),
      nulls: nulls)
  }

  /// Applies a row-by-row `transform` that passes nulls on. Where a text repeats, it runs once
  /// for each distinct text that the rows use.
  package func onDistinctTexts(_ transform: (Column) throws -> Column) throws -> Column {
    guard case .text(let codes, let dictionary) = storage, dictionary.count * 2 <= codes.count
    else { return try transform(self) }
    let isUnused = try unusedEntries()
    let results: Column
    do {
      results = try transform(
        Column(entriesOf: dictionary, count: dictionary.count, type: type, nulls: isUnused))
    } catch var error as TableError {
      error.row = error.row.flatMap { code in
        codes.indices.first { codes[$0] == code && !isNull($0) }
      }
      throw error
    }
    // An unused entry gives null, which is seldom all that the results' nulls stand for.
    let hasOwnNulls = results.nulls.map { zip($0, isUnused).contains { $0 && !$1 } } ?? false
    return try Column(results.type, results.storage, nulls: hasOwnNulls ? results.nulls : nil)
      .taking(codes: codes).nulling(nulls)
  }

  private func unusedEntries() throws -> [Bool] {
    let (codes, nulls) = (codes, nulls)
    var isUnused = [Bool](repeating: true, count: dictionary.count)
    var remaining = isUnused.count
    // The first rows often use every entry.
    for rows in codes.indices.pieces where remaining > 0 {
      try Job.checkCancellation()
      for row in rows where isUnused[Int(codes[row])] && nulls?[row] != true {
        isUnused[Int(codes[row])] = false
        remaining -= 1
      }
    }
    return isUnused
  }

  /// Whether each row's text passes `test`, which runs on every core, once for each entry of the
  /// dictionary. Null gives null.
  package func testingText(_ test: (UnsafeBufferPointer<UInt8>) throws -> Bool) throws -> Column {
    let (codes, passes) = try testingEntries(test)
    return Column(booleans: try passes.gathered(at: codes), nulls: nulls)
  }

  /// Each row's code, and for each code whether its text passes `test`.
  func testingEntries(_ test: (UnsafeBufferPointer<UInt8>) throws -> Bool) throws
    -> (codes: [UInt32], passes: [Bool])
  {
    let column = try compacted()
    let passes = try column.dictionary.withEntries { entries in
      try [Bool].generate(column.dictionary.count) { try test(entries[$0]) }
    }
    return (column.codes, passes)
  }
}
