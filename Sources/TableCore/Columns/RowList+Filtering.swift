extension RowList {
  convenience init(trueIn mask: [Bool]) throws { try self.init(passing: RowTest(mask)) }

  /// The rows that pass. They are counted now, and listed only when they are wanted.
  convenience init(passing test: RowTest) throws {
    let counts = try Parallel.mapChunks(of: test.rowCount) { rows in
      test.withFlags(of: rows) { Int($0.reduce(UInt16(0)) { $0 &+ UInt16($1) }) }
    }
    let starts = counts.runStarts
    @Sendable func rows(inChunks chunks: Range<Int>) throws -> [Int32] {
      let offset = starts[chunks.lowerBound]
      return try .writing(starts[chunks.upperBound] - offset) { output in
        try Parallel.forEach(chunks.count) { index in
          let chunk = chunks.lowerBound + index
          let (first, places) = (chunk * Parallel.chunkSize, starts[chunk]..<starts[chunk + 1])
          guard !places.isEmpty else { return }
          test.withFlags(of: first..<min(test.rowCount, first + Parallel.chunkSize)) { flags in
            let output = output.extracting(places.lowerBound - offset..<places.upperBound - offset)
            var (next, row, first) = (0, 0, first)
            // Writing every row and counting only the true ones avoids a branch that can't be predicted.
            while next < output.count {
              output[next] = Int32(truncatingIfNeeded: first)
              (next, row, first) = (next &+ Int(flags[row]), row &+ 1, first &+ 1)
            }
          }
        }
      }
    }
    self.init(
      count: starts[counts.count], all: { try rows(inChunks: counts.indices) },
      part: { range in
        let first = starts.lastIndex { $0 <= range.lowerBound } ?? 0
        let end = max(first, starts.firstIndex { $0 >= range.upperBound } ?? counts.count)
        return Array(
          try rows(inChunks: first..<end).dropFirst(range.lowerBound - starts[first]).prefix(
            range.count))
      })
  }
}

extension [Bool] {
  /// The positions that hold true.
  package func trueRows() throws -> [Int32] { try RowList(trueIn: self).all() }
}
