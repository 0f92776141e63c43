/// Numbers, one a row, that are equal exactly where the keys are.
enum GroupCodes {
  /// All below `limit`, which is small enough for a bit to be kept for each.
  case narrow([UInt32], limit: Int)
  case wide([UInt64])

  private static func isNarrow(limit: UInt64, rows: Int) -> Bool {
    limit <= min(1 << 31, max(1024, 4 * UInt64(rows)))
  }

  /// Text needs no ranks to be told apart, and its codes are used as they are where they can be.
  static func of(_ column: Column) throws -> [GroupCodes] {
    guard case .text(var codes, let dictionary) = try column.compacted().storage else {
      return try column.orderKeys(SortDirection()).map { key in
        guard key.maximum < .max, isNarrow(limit: key.maximum + 1, rows: column.count) else {
          return .wide(key.values)
        }
        return .narrow(
          try key.values.mapOnAllCores { UInt32(truncatingIfNeeded: $0) },
          limit: Int(key.maximum) + 1)
      }
    }
    if let canonical = try dictionary.canonicalCodes() {
      codes = try canonical.gathered(at: codes)
    }
    guard let nulls = column.nulls else { return [.narrow(codes, limit: dictionary.count)] }
    let forNull = UInt32(dictionary.count)
    return [
      .narrow(
        try .generate(codes.count) { nulls[$0] ? forNull : codes[$0] }, limit: dictionary.count + 1)
    ]
  }

  /// More than the number of different codes.
  var limit: Int {
    if case .narrow(_, let limit) = self { limit } else { .max }
  }

  /// Whether rows that agree here are known to agree in `other` too.
  func determines(_ other: GroupCodes) throws -> Bool {
    guard case .narrow(let left, let limit) = self, case .narrow(let right, _) = other,
      limit * Parallel.coreCount <= left.count
    else { return false }
    let shares = try Parallel.mapChunks(of: left.count, size: left.count / Parallel.coreCount + 1) {
      try Self.partners(of: left, in: right, rows: $0, limit: limit)
    }
    guard var known = shares[0] else { return false }
    for share in shares.dropFirst() {
      guard let share else { return false }
      for code in known.indices where share[code] != .max {
        if known[code] != .max, known[code] != share[code] { return false }
        known[code] = share[code]
      }
    }
    return true
  }

  /// For each code in `left`, the one beside it in `right`, or `.max`. Nil if one has two.
  private static func partners(of left: [UInt32], in right: [UInt32], rows: Range<Int>, limit: Int)
    throws -> [UInt32]?
  {
    var partners = [UInt32](repeating: .max, count: limit)
    for start in stride(from: rows.lowerBound, to: rows.upperBound, by: Parallel.chunkSize) {
      try Job.checkCancellation()
      let chunk = start..<min(rows.upperBound, start + Parallel.chunkSize)
      // Once every code has been met, this branchless pass is all there is to do.
      let isKnown = left[chunk].withUnsafeBufferPointer { left in
        right[chunk].withUnsafeBufferPointer { [partners] right in
          left.indices.reduce(0) { $0 | (partners[Int(left[$1])] ^ right[$1]) } == 0
        }
      }
      if isKnown { continue }
      for row in chunk where partners[Int(left[row])] != right[row] {
        guard partners[Int(left[row])] == .max else { return nil }
        partners[Int(left[row])] = right[row]
      }
    }
    return partners
  }

  /// Codes for the pairs of these and `other`.
  func crossed(with other: GroupCodes) throws -> GroupCodes {
    guard case .narrow(let left, let limit) = self else {
      return try renumbered().crossed(with: other)
    }
    guard case .narrow(let right, let radix) = other else {
      return try crossed(with: other.renumbered())
    }
    let product = UInt64(limit) * UInt64(radix)
    if Self.isNarrow(limit: product, rows: left.count) {
      let radix = UInt32(radix)
      let codes = try [UInt32].filling(left.count) { rows, output in
        for row in rows { output[row] = left[row] &* radix &+ right[row] }
      }
      return .narrow(codes, limit: Int(product))
    }
    return .wide(
      try .generate(left.count) { UInt64(left[$0]) &* UInt64(radix) &+ UInt64(right[$0]) })
  }

  private func renumbered() throws -> GroupCodes {
    let (ids, firstRows) = try numbered()
    return .narrow(ids, limit: max(1, firstRows.count))
  }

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
