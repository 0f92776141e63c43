extension GroupCodes {
  /// A number from 0 for each code that is in use, and the first row that has it.
  func numbered() throws -> (ids: [UInt32], firstRows: [Int32]) {
    switch self {
    case .narrow(let codes, let limit):
      return try Self.numbering(codes, limit: limit)
    case .wide(let codes):
      var (table, firstRows) = (IdTable(), [Int32]())
      var ids = try [UInt32].generate(codes.count) { _ in 0 }
      try Parallel.inOrder(codes.indices) { row in
        ids[row] = try table.id(of: codes[row])
        if ids[row] == firstRows.count { firstRows.append(Int32(row)) }
      }
      return (ids, firstRows)
    }
  }

  private static func numbering(_ codes: [UInt32], limit: Int) throws -> (
    ids: [UInt32], firstRows: [Int32]
  ) {
    let blockCount = max(1, min(Parallel.coreCount, codes.count / 65_536))
    let sightings = try Parallel.map(blockCount) { block in
      try firstSightings(
        in: codes, codes.count * block / blockCount..<codes.count * (block + 1) / blockCount,
        limit: limit)
    }
    let inUse = sightings.dropFirst().reduce(sightings[0].seen) { zip($0, $1.seen).map(|) }
    let count = inUse.reduce(0) { $0 + $1.nonzeroBitCount }
    let ids = count == limit ? codes : try closingGaps(in: codes, inUse: inUse)
    let firstRows = try [Int32].writing(count) { firstRows in
      for block in sightings.reversed() {
        try Parallel.forEachChunk(of: block.rows.count) { [ids, rows = block.rows] chunk in
          for row in rows[chunk] { firstRows[Int(ids[Int(row)])] = row }
        }
      }
    }
    return (ids, firstRows)
  }

  /// A code's id is how many codes below it are in use.
  private static func closingGaps(in codes: [UInt32], inUse: [UInt64]) throws -> [UInt32] {
    // Only the entries of codes in use are written or read, so few of its pages are ever touched.
    try Memory.reserve(min(inUse.count * 64, codes.count * 1024), each: 4)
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
    return try .filling(codes.count) { rows, output in
      for row in rows { output[row] = byCode[Int(codes[row])] }
    }
  }

  /// A bit for each code that `rows` use, and the row where each first appears.
  private static func firstSightings(in codes: [UInt32], _ rows: Range<Int>, limit: Int) throws -> (
    seen: [UInt64], rows: [Int32]
  ) {
    var seen = [UInt64](repeating: 0, count: limit / 64 + 1)
    let capacity = min(limit, rows.count) + 1
    let firstRows = try [Int32](unsafeUninitializedCapacity: capacity) { output, count in

      var start = rows.lowerBound
      while start < rows.upperBound, count < limit {
        try Job.checkCancellation()
        let chunk = start..<min(rows.upperBound, start + Parallel.chunkSize)
        count += sight(codes, chunk, seen: &seen, firstRows: output.extracting(count...))
        start = chunk.upperBound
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
}

/// Hands out 0, 1, 2, … to numbers as they are first seen.
private struct IdTable {
  private var slots = [(key: UInt64, id: UInt32)](repeating: (0, .max), count: 1024)
  private var count: UInt32 = 0

  @inline(__always)
  mutating func id(of key: UInt64) throws -> UInt32 {
    let slot = find(key)
    if slots[slot].id != .max { return slots[slot].id }
    slots[slot] = (key, count)
    count += 1
    if Int(count) * 2 > slots.count { try grow() }
    return count - 1
  }

  @inline(__always)
  private func find(_ key: UInt64) -> Int {
    let mask = slots.count - 1
    var slot = Int(truncatingIfNeeded: mix(mix(key))) & mask
    while slots[slot].id != .max, slots[slot].key != key { slot = (slot + 1) & mask }
    return slot
  }

  private mutating func grow() throws {
    let old = slots
    try Memory.reserve(old.count * 2, each: 16)
    slots = Array(repeating: (0, .max), count: old.count * 2)
    try Parallel.inOrder(old.indices) {
      if old[$0].id != .max { slots[find(old[$0].key)] = old[$0] }
    }
  }
}
