extension RowList {
  /// The rows where `mask` is true. They are counted now, and listed only when they are wanted.
  convenience init(trueIn mask: [Bool]) throws {
    let counts = try Parallel.mapChunks(of: mask.count) { rows in
      mask.withUnsafeBytes { bytes in
        Int(UnsafeRawBufferPointer(rebasing: bytes[rows]).reduce(UInt32(0)) { $0 &+ UInt32($1) })
      }
    }
    let starts = counts.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
    @Sendable func rows(inChunks chunks: Range<Int>) throws -> [Int32] {
      let (offset, count) = (
        starts[chunks.lowerBound], starts[chunks.upperBound] - starts[chunks.lowerBound]
      )
      try Memory.reserve(count, each: 4)
      return try Array(unsafeUninitializedCapacity: count) { buffer, initialized in
        let output = buffer
        try Parallel.forEach(chunks.count) { index in
          let chunk = chunks.lowerBound + index
          var (next, row) = (starts[chunk] - offset, chunk * Parallel.chunkSize)
          let end = starts[chunk + 1] - offset
          // Writing every row and counting only the true ones avoids a branch that can't be predicted.
          while next < end {
            output[next] = Int32(truncatingIfNeeded: row)
            next &+= mask[row] ? 1 : 0
            row &+= 1
          }
        }
        initialized = count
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
