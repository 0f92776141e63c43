extension RowList {
  convenience init(trueIn mask: [Bool]) throws { try self.init(passing: RowTest(mask)) }

  convenience init(passing test: RowTest) throws { try self.init(among: test.rowCount, test.write) }

  /// The rows for which `write` gives 1. Each gets a bit now, and they are listed only when wanted.
  convenience init(among rowCount: Int, _ write: (Range<Int>, RowTest.Flags) throws -> Void) throws
  {
    var counts: [Int] = []
    let bits = try [UInt64].writing((rowCount + 63) / 64) { bits in
      counts = try Parallel.mapChunks(of: rowCount) { rows in
        let scratch = RowTest.Flags.allocate(capacity: rows.count)
        defer { scratch.deallocate() }
        try write(rows, scratch)
        let (flags, bits) = (
          UnsafeBufferPointer(start: scratch, count: rows.count),
          bits.extracting((rows.lowerBound / 64)...)
        )
        for word in 0..<(flags.count + 63) / 64 { bits[word] = flags.bits(from: word &* 64) }
        return flags.sum
      }
    }
    let starts = counts.runStarts
    self.init(count: starts[counts.count]) { positions in
      try .filling(positions.count) { part, output in
        let first = positions.lowerBound + part.lowerBound
        let chunk = starts.partitioningIndex { $0 > first } - 1
        Self.listRows(
          in: bits, from: chunk * Parallel.chunkSize / 64, skipping: first - starts[chunk],
          to: output.extracting(part))
      }
    }
  }

  /// Fills `output` with the places of the bits that are set, of which there must be enough.
  @inline(never)
  private static func listRows(
    in bits: [UInt64], from firstWord: Int, skipping skipped: Int,
    to output: UnsafeMutableBufferPointer<Int32>
  ) {
    var (word, skipped) = (firstWord, skipped)
    while skipped >= bits[word].nonzeroBitCount {
      (word, skipped) = (word + 1, skipped - bits[word].nonzeroBitCount)
    }
    var rest = bits[word]
    for _ in 0..<skipped { rest &= rest &- 1 }
    var next = 0
    // Whole words need no check of the room that is left.
    while next &+ 64 < output.count {
      if rest.nonzeroBitCount > 16 {
        rest.listManyPositions(from: word &* 64, in: output, at: &next)
      } else {
        rest.listPositions(from: word &* 64, in: output, at: &next)
      }
      (word, rest) = (word &+ 1, bits[word &+ 1])
    }
    for place in next..<output.count {
      while rest == 0 { (word, rest) = (word &+ 1, bits[word &+ 1]) }
      output[place] = Int32(truncatingIfNeeded: word &* 64 &+ rest.trailingZeroBitCount)
      rest &= rest &- 1
    }
  }
}

extension [Bool] {
  /// The positions that hold true.
  package func trueRows() throws -> [Int32] { try RowList(trueIn: self).all() }
}
