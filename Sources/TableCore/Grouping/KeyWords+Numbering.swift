/// The ways to find the groups of equal words. Each numbers them in ascending order.
extension KeyWords {
  /// Whether a bit can be kept for every possible word.
  var isDense: Bool { maximum < min(1 << 31, max(1024, 4 * UInt64(count))) }

  func numbered() throws -> Groups {
    if let runs = try numberedAsRuns() { return runs }
    if isDense { return try numberedDirectly() }
    return try numberedByHashing() ?? Groups(sorting: [self])
  }

  /// Nil unless the words ascend, as they do in a file that was saved in the order of the key.
  private func numberedAsRuns() throws -> Groups? {
    struct Descends: Error {}
    let starts: RowList
    do {
      starts = try RowList(among: count) { rows, flags in
        var (previous, flags) = (UInt64(0), flags)
        if rows.lowerBound > 0 {
          try forEachPiece(of: rows.lowerBound - 1..<rows.lowerBound) { words, _ in
            previous = words[0]
          }
        }
        let firstFlag = flags
        try forEachPiece(of: rows) { words, _ in
          var (last, descents, output) = (previous, 0, flags)
          for word in words {
            descents &+= word < last ? 1 : 0
            output.pointee = word != last ? 1 : 0
            (last, output) = (word, output + 1)
          }
          guard descents == 0 else { throw Descends() }
          (previous, flags) = (last, output)
        }
        if rows.lowerBound == 0 { firstFlag.pointee = 1 }
      }
    } catch is Descends {
      return nil
    }
    let firstRows = try starts.all()
    var groups = Groups(
      ids: try firstRows.runNumbers(count: count), count: firstRows.count, firstRows: firstRows)
    groups.areRuns = true
    return groups
  }

  private func numberedDirectly() throws -> Groups {
    let limit = Int(maximum) + 1
    var codes = try asCodes()
    let shareCount = max(1, min(Parallel.coreCount, count / 65_536))
    let sightings = try Parallel.map(shareCount) { [codes] share in
      try Self.firstSightings(in: codes, codes.indices.share(share, of: shareCount), limit: limit)
    }
    let inUse = sightings.dropFirst().reduce(sightings[0].seen) { zip($0, $1.seen).map(|) }
    let groupCount = inUse.reduce(0) { $0 + $1.nonzeroBitCount }
    if groupCount < limit { try Self.closeGaps(in: &codes, inUse: inUse) }
    let firstRows = try [Int32].writing(groupCount) { firstRows in
      for share in sightings.reversed() {
        try Parallel.forEachChunk(of: share.rows.count) { [codes, rows = share.rows] chunk in
          for row in rows[chunk] { firstRows[Int(codes[Int(row)])] = row }
        }
      }
    }
    return Groups(ids: codes, count: groupCount, firstRows: firstRows)
  }

  private func asCodes() throws -> [UInt32] {
    if digits.count == 1, digits[0].rows == nil, digits[0].nulls == nil,
      case .codes(let codes, nil) = digits[0].source
    {
      return codes
    }
    return try .filling(count) { rows, output in
      try forEachPiece(of: rows) { words, first in
        let output = output.extracting(first...)
        for index in words.indices { output[index] = UInt32(truncatingIfNeeded: words[index]) }
      }
    }
  }

  /// A code's id is how many codes below it are in use.
  private static func closeGaps(in codes: inout [UInt32], inUse: [UInt64]) throws {
    // Only the entries of codes in use are written or read, so few of its pages are ever touched.
    try Memory.reserve(min(inUse.count * 64, codes.count * 1024) + codes.count, each: 4)
    let byCode = UnsafeMutableBufferPointer<UInt32>.allocate(capacity: inUse.count * 64)
    defer { byCode.deallocate() }
    var next: UInt32 = 0
    try Parallel.inOrder(inUse.indices) { word in
      var bits = inUse[word]
      while bits != 0 {
        byCode[word * 64 + bits.trailingZeroBitCount] = next
        next += 1
        bits &= bits - 1
      }
    }
    try codes.withUnsafeMutableBufferPointer { buffer in
      let all = buffer
      try Parallel.forEachChunk(of: all.count) { rows in
        let (codes, byCode) = (all, byCode)
        for row in rows { codes[row] = byCode[Int(codes[row])] }
      }
    }
  }

  /// A bit for each code that `rows` use, and the row where each first appears.
  private static func firstSightings(in codes: [UInt32], _ rows: Range<Int>, limit: Int) throws -> (
    seen: [UInt64], rows: [Int32]
  ) {
    var seen = [UInt64](repeating: 0, count: limit / 64 + 1)
    let capacity = min(limit, rows.count) + 1
    let firstRows = try [Int32](unsafeUninitializedCapacity: capacity) { output, count in
      for piece in rows.pieces where count < limit {
        try Job.checkCancellation()
        count += sight(codes, piece, seen: &seen, firstRows: output.extracting(count...))
      }
    }
    return (seen, firstRows)
  }

  /// Says how many codes are new. `firstRows` must have room for one more than that.
  @inline(never)
  private static func sight(
    _ codes: [UInt32], _ rows: Range<Int>, seen: inout [UInt64],
    firstRows: UnsafeMutableBufferPointer<Int32>
  ) -> Int {
    seen.withUnsafeMutableBufferPointer { buffer in
      let seen = buffer
      var found = 0
      for row in rows {
        let (word, bit) = (Int(codes[row] >> 6), UInt64(1) &<< UInt64(codes[row]))
        // Few codes are nearly always seen already; many are not worth a branch that is often wrong.
        if seen.count < 1024, seen[word] & bit != 0 { continue }
        firstRows[found] = Int32(truncatingIfNeeded: row)
        found &+= seen[word] & bit == 0 ? 1 : 0
        seen[word] |= bit
      }
      return found
    }
  }

  /// Each core numbers its share of the rows, and then their few groups are matched up. Nil if the
  /// groups are so many that sorting is quicker.
  private func numberedByHashing() throws -> Groups? {
    struct TooMany: Error {}
    guard count >= Parallel.chunkSize else { return nil }
    let (shareCount, most) = (Parallel.coreCount, min(1 << 18, count / (8 * Parallel.coreCount)))
    var firstRows: [Int32] = []
    do {
      let ids = try [UInt32].writing(count) { ids in
        let shares = try Parallel.map(shareCount) { share in
          var table = WordTable()
          try forEachPiece(of: ids.indices.share(share, of: shareCount)) { words, first in
            try table.number(words, from: first, ids: ids.extracting(first...))
            guard table.firstRows.count <= most else { throw TooMany() }
          }
          return table.firstRows
        }
        let (found, starts) = (shares.flatMap(\.self), shares.map(\.count).runStarts)
        let merged = try Groups(sorting: [taking(found)])
        firstRows = try found.gathered(at: merged.firstRows)
        try Parallel.forEach(shareCount) { share in
          let (final, ids) = (Array((merged.ids ?? [])[starts[share]...]), ids)
          for row in ids.indices.share(share, of: shareCount) { ids[row] = final[Int(ids[row])] }
        }
      }
      return Groups(ids: ids, count: firstRows.count, firstRows: firstRows)
    } catch is TooMany {
      return nil
    }
  }
}

extension Groups {
  /// The groups of rows that agree in all the words.
  init(sorting words: [KeyWords]) throws {
    let count = words[0].count
    let keys = try words.map { OrderKey(values: try $0.all(), maximum: $0.maximum) }
    let sorted = try SortedRuns(count: count, by: keys)
    let starts = try sorted.startsRun.trueRows()
    self.init(
      ids: try starts.runNumbers(count: count).scattered(to: sorted.rows), count: starts.count,
      firstRows: starts.count == count ? sorted.rows : try sorted.rows.gathered(at: starts))
  }
}

extension [Int32] {
  /// For each of `count` positions, which of the runs that start at these it is in.
  fileprivate func runNumbers(count positionCount: Int) throws -> [UInt32] {
    try .filling(positionCount) { positions, output in
      let (starts, output) = (self, output)
      var run = starts.partitioningIndex { $0 > positions.lowerBound }
      var number = UInt32(run - 1)
      // Marking the starts and then adding them up has no branch on the length of a run.
      output.extracting(positions).initialize(repeating: 0)
      while run < starts.count, starts[run] < positions.upperBound {
        output[Int(starts[run])] = 1
        run &+= 1
      }
      for position in positions {
        number &+= output[position]
        output[position] = number
      }
    }
  }
}

extension Range<Int> {
  /// One of `shareCount` consecutive parts of nearly equal length.
  func share(_ share: Int, of shareCount: Int) -> Range<Int> {
    lowerBound + count * share / shareCount..<lowerBound + count * (share + 1) / shareCount
  }
}
