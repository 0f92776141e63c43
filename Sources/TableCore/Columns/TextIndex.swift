import CByteScan

/// A hash table over a dictionary's entries, built and read on every core.
struct TextIndex {
  private let dictionary: TextDictionary
  /// One table for each share of the hashes, so that cores build them without locks. A slot holds
  /// the hash's upper half and the code plus one; 0 is empty.
  private let shards: [[UInt64]]
  /// For each entry, the code of the first entry with the same text.
  let firstCodes: [UInt32]

  init(_ dictionary: TextDictionary) throws {
    let hashes = try Self.hashes(of: dictionary)
    let shardCount =
      dictionary.count < 65_536
      ? 1 : 1 << (Int.bitWidth - 1 - Parallel.coreCount.leadingZeroBitCount)
    try Memory.reserve(dictionary.count, each: 32)
    var firstCodes = try [UInt32].generate(dictionary.count) { UInt32($0) }
    shards = try firstCodes.withUnsafeMutableBufferPointer { buffer in
      let firstCodes = buffer
      return try dictionary.withEntries { entries in
        try Parallel.map(shardCount) { shard in
          let own = try hashes.map { Int(truncatingIfNeeded: $0) & (shardCount - 1) == shard }
            .trueRows()
          var slots = [UInt64](
            claimedRepeating: 0,
            count: 1 << (Int.bitWidth - (own.count * 3 / 2 + 1).leadingZeroBitCount))
          try Parallel.inOrder(own.indices) { index in
            let code = Int(own[index])
            Self.prefetchSlot(for: hashes[Int(own[min(index + 16, own.count - 1)])], in: slots)
            let slot = Self.slot(
              for: entries[code], hash: hashes[code], in: slots, entries: entries)
            if slots[slot] == 0 {
              slots[slot] = hashes[code] & ~0xFFFF_FFFF | UInt64(code + 1)
            } else {
              firstCodes[code] = UInt32(truncatingIfNeeded: slots[slot]) - 1
            }
          }
          return slots
        }
      }
    }
    self.dictionary = dictionary
    self.firstCodes = firstCodes
  }

  /// For each entry of `other`, the code of the same text here, or -1.
  func codes(of other: TextDictionary) throws -> [Int32] {
    let (hashes, shardMask) = (try Self.hashes(of: other), shards.count - 1)
    // Finding a likely entry and checking its text are separate passes, so that the processor can
    // wait for many rows' memory at once.
    let likely = try [Int32].filling(hashes.count) { codes, likely in
      let (hashes, shards) = (hashes, shards)
      for code in codes {
        let (hash, ahead) = (hashes[code], hashes[min(code + 16, hashes.count - 1)])
        Self.prefetchSlot(for: ahead, in: shards[Int(truncatingIfNeeded: ahead) & shardMask])
        likely[code] = Self.likelyCode(
          for: hash, in: shards[Int(truncatingIfNeeded: hash) & shardMask])
      }
    }
    return try dictionary.withEntries { entries in
      try other.withEntries { wanted in
        try .filling(other.count) { codes, found in
          let candidate = { (code: Int) in Int(max(0, likely[min(code, likely.count - 1)])) }
          for code in codes {
            entries.prefetch(candidate(code + 16), andThePlaceOf: candidate(code + 32))
            found[code] = likely[code]
            if likely[code] < 0 || entries[Int(likely[code])].hasSameBytes(as: wanted[code]) {
              continue
            }
            let slots = shards[Int(truncatingIfNeeded: hashes[code]) & shardMask]
            let slot = Self.slot(for: wanted[code], hash: hashes[code], in: slots, entries: entries)
            found[code] = Int32(truncatingIfNeeded: slots[slot]) &- 1
          }
        }
      }
    }
  }

  /// The first entry whose hash is the same, or -1.
  @inline(__always)
  private static func likelyCode(for hash: UInt64, in slots: [UInt64]) -> Int32 {
    var slot = Int(hash >> 32) & (slots.count - 1)
    while slots[slot] != 0, slots[slot] >> 32 != hash >> 32 {
      slot = (slot + 1) & (slots.count - 1)
    }
    return Int32(truncatingIfNeeded: slots[slot]) &- 1
  }

  @inline(__always)
  private static func prefetchSlot(for hash: UInt64, in slots: [UInt64]) {
    slots.withUnsafeBufferPointer {
      prefetch($0.baseAddress?.advanced(by: Int(hash >> 32) & ($0.count - 1)))
    }
  }

  private static func hashes(of dictionary: TextDictionary) throws -> [UInt64] {
    try dictionary.withEntries { entries in
      try .generate(dictionary.count) { TextDictionaryBuilder.hash(entries[$0]) }
    }
  }

  /// The slot that holds `text`, or the empty one where it belongs.
  @inline(__always)
  private static func slot(
    for text: UnsafeBufferPointer<UInt8>, hash: UInt64, in slots: [UInt64],
    entries: TextDictionary.Entries
  ) -> Int {
    var slot = Int(hash >> 32) & (slots.count - 1)
    while slots[slot] != 0,
      slots[slot] >> 32 != hash >> 32
        || !entries[Int(slots[slot] & 0xFFFF_FFFF) - 1].hasSameBytes(as: text)
    {
      slot = (slot + 1) & (slots.count - 1)
    }
    return slot
  }
}
