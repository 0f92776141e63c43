import Foundation

extension TextDictionary {
  /// Each entry's place in the given order. Natural and binary ranks are computed once and kept.
  func ranks(_ collation: SortDirection.Collation) throws -> Ranks {
    switch collation {
    case .binary: try binaryRanks.value { try ranksByBytes() }
    case .natural: try naturalRanks.value { try naturalKeys().ranksByBytes() }
    case .locale(let identifier): try ranks(in: Locale(identifier: identifier))
    }
  }

  func hasRanks(_ collation: SortDirection.Collation) -> Bool {
    switch collation {
    case .binary: binaryRanks.existing != nil
    case .natural: naturalRanks.existing != nil
    case .locale: false
    }
  }

  /// For each entry, the code of the first entry with the same text. Nil if that is its own.
  func canonicalCodes() throws -> [UInt32]? {
    if isDistinct { return nil }
    return try firstOccurrences.value { try TextIndex(self).firstCodes }
  }

  /// Entries whose byte order is this dictionary's natural order.
  func naturalKeys() throws -> TextDictionary {
    try withEntries { entries in
      try TextDictionary.generate(count) {
        var scratch: [UInt8] = []
        return { code, key in
          TextFolding.appendNaturalKey(entries[code], to: &key, scratch: &scratch)
        }
      }
    }
  }

  private struct Item: BitwiseCopyable {
    /// Seven bytes of the text, then how many of them it has.
    var prefix: UInt64
    var code: UInt32
    var equalsPrevious = false
  }

  /// Sorts on seven bytes at a time, going on only where entries still tie.
  private func ranksByBytes() throws -> Ranks {
    var items = try [Item].generate(count) { Item(prefix: 0, code: UInt32($0)) }
    try withEntries { entries in
      try items.withUnsafeMutableBufferPointer { buffer in
        let items = buffer
        var large = [(range: 0..<count, depth: 0)]
        var small: [(range: Range<Int>, depth: Int)] = []
        while let (range, depth) = large.popLast() {
          for tie in try Self.refine(items, range, depth: depth, entries: entries) {
            if tie.count > 1 << 16 {
              large.append((tie, depth + 7))
            } else {
              small.append((tie, depth + 7))
            }
          }
        }
        try Parallel.forEachChunk(of: small.count, size: max(1, small.count / 256)) { batch in
          var pending = Array(small[batch])
          while let (range, depth) = pending.popLast() {
            pending += try Self.refine(items, range, depth: depth, entries: entries).map {
              ($0, depth + 7)
            }
          }
        }
      }
    }
    return Self.ranks(count: count) { (Int(items[$0].code), items[$0].equalsPrevious) }
  }

  /// Orders `range` by the bytes at `depth`, and gives the runs that those leave undecided.
  private static func refine(
    _ items: UnsafeMutableBufferPointer<Item>, _ range: Range<Int>, depth: Int, entries: Entries
  ) throws -> [Range<Int>] {
    var run = UnsafeMutableBufferPointer(rebasing: items[range])
    for index in run.indices {
      run[index].prefix = prefix(of: entries[Int(run[index].code)], at: depth)
    }
    if run.count > 2048 {
      var sorted = Array(run)
      try sorted.radixSort(bits: 0..<64) { $0.prefix }
      _ = run.update(fromContentsOf: sorted)
    } else {
      run.sort { $0.prefix < $1.prefix }
    }
    var ties: [Range<Int>] = []
    var start = 0
    for end in 1...run.count where end == run.count || run[end].prefix != run[start].prefix {
      if run[start].prefix & 0xFF < 7 {
        for index in start + 1..<end { run[index].equalsPrevious = true }
      } else if end - start > 1 {
        ties.append(range.lowerBound + start..<range.lowerBound + end)
      }
      start = end
    }
    return ties
  }

  @inline(__always)
  private static func prefix(of text: UnsafeBufferPointer<UInt8>, at depth: Int) -> UInt64 {
    if depth + 8 <= text.count {
      return UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: depth, as: UInt64.self)
        .bigEndian & ~0xFF | 7
    }
    let bytes = text.dropFirst(depth)
    return bytes.reduce(UInt64(0)) { $0 &<< 8 | UInt64($1) } << (64 - 8 * bytes.count)
      | UInt64(bytes.count)
  }

  private func ranks(in locale: Locale) throws -> Ranks {
    let binary = try ranks(.binary).values
    let texts = (0..<count).map { NSString(string: self[$0]) }
    let order = try texts.indices.sorted { left, right in
      try Job.checkCancellation()
      let whole = NSRange(location: 0, length: texts[left].length)
      let result = texts[left].compare(self[right], options: [], range: whole, locale: locale)
      return result == .orderedSame ? binary[left] < binary[right] : result == .orderedAscending
    }
    return Self.ranks(count: count) {
      (order[$0], $0 > 0 && binary[order[$0]] == binary[order[$0 - 1]])
    }
  }

  private static func ranks(count: Int, sorted: (Int) -> (code: Int, equalsPrevious: Bool)) -> Ranks
  {
    var ranks = Ranks(values: Array(repeating: 0, count: count), count: 0)
    for position in 0..<count {
      let (code, equalsPrevious) = sorted(position)
      if !equalsPrevious { ranks.count += 1 }
      ranks.values[code] = UInt32(ranks.count - 1)
    }
    return ranks
  }
}
