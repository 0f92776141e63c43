import Foundation

extension TextDictionary {
  /// Each entry's place in the given order. Natural and binary ranks are computed once and kept.
  func ranks(_ collation: SortDirection.Collation) throws -> Ranks {
    switch collation {
    case .binary: try binaryRanks.value { try TextSorting.ranks(of: [.init(dictionary: self)]) }
    case .natural:
      try naturalRanks.value {
        try TextSorting.ranks(of: [naturalLayer(), .init(dictionary: self)])
      }
    case .locale(let identifier): try ranks(in: Locale(identifier: identifier))
    }
  }

  /// For each entry, the code of the first entry with the same text. Nil if that is its own.
  func canonicalCodes() throws -> [UInt32]? {
    if isDistinct { return nil }
    return try firstOccurrences.value { try TextIndex(self).firstCodes }
  }

  /// Plain text needs no keys to be written out.
  private func naturalLayer() throws -> TextSorting.Layer {
    let chunksArePlain = try Parallel.mapChunks(of: bytes.count, size: 1 << 20) { chunk in
      bytes[chunk].withUnsafeBufferPointer {
        $0.reduce(UInt8(0)) { $0 | TextFolding.unplainBit(of: $1) } == 0
      }
    }
    return chunksArePlain.contains(false)
      ? .init(dictionary: try naturalKeys()) : .init(dictionary: self, ignoresCase: true)
  }

  /// Entries whose byte order is this dictionary's natural order, but for ties.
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

  private func ranks(in locale: Locale) throws -> Ranks {
    let binary = try ranks(.binary).values
    try Memory.reserve(2 * bytes.count + 96 * count)
    let texts = (0..<count).map { NSString(string: self[$0]) }
    let order = try texts.indices.sorted { left, right in
      try Job.checkCancellation()
      let whole = NSRange(location: 0, length: texts[left].length)
      let result = texts[left].compare(self[right], options: [], range: whole, locale: locale)
      return result == .orderedSame ? binary[left] < binary[right] : result == .orderedAscending
    }
    var ranks = Ranks(values: Array(repeating: 0, count: count), count: 0)
    for (position, code) in order.enumerated() {
      if position == 0 || binary[code] != binary[order[position - 1]] { ranks.count += 1 }
      ranks.values[code] = UInt32(ranks.count - 1)
    }
    return ranks
  }
}
