/// Ranks a dictionary's entries by their bytes, eleven at a time, going on only where they still tie.
struct TextSorting {
  /// One spelling of the entries. Each layer breaks the ties of the one before it.
  struct Layer {
    var dictionary: TextDictionary
    /// For entries that are all ASCII.
    var ignoresCase = false
  }

  /// Items that agree in all that comes before `depth` in `layer`.
  private struct Tie {
    var range: Range<Int>
    var layer = 0
    var depth = 0
  }

  private typealias Item = UInt128
  private typealias Items = UnsafeMutableBufferPointer<Item>

  private static var byPrefix: RadixSort<Item> { RadixSort(mask: Item.max.prefix) }

  private let layers: [Layer]
  private let items: Items
  private let spare: Items

  static func ranks(of layers: [Layer]) throws -> Ranks {
    let count = layers[0].dictionary.count
    return try Memory.withScratch(of: Item.self, count: count) { items in
      try Memory.withScratch(of: Item.self, count: count) { spare in
        try Parallel.forEachChunk(of: count) { codes in
          layers[0].dictionary.withEntries { entries in
            let (items, ignoresCase) = (items, layers[0].ignoresCase)
            for code in codes {
              items[code] = entries.item(of: code, at: 0, ignoresCase: ignoresCase)
            }
          }
        }
        let sorting = TextSorting(layers: layers, items: items, spare: spare)
        try sorting.sort()
        return try sorting.ranks()
      }
    }
  }

  private func sort() throws {
    var long = [Tie(range: items.indices)]
    while let tie = long.popLast() {
      let run = items.extracting(tie.range)
      try Self.byPrefix.sort(run, spare: spare.extracting(tie.range))
      // Each share ends where the prefixes change, so that it holds its ties whole.
      let cuts = stride(from: 0, to: run.count, by: 4096).map { firstChange(in: run, from: $0) }
      let shares = zip(cuts, cuts.dropFirst() + [run.count]).filter(<).map { start, end in
        tie.range.lowerBound + start..<tie.range.lowerBound + end
      }
      long += try Parallel.map(shares.count) {
        try settle(Tie(range: shares[$0], layer: tie.layer, depth: tie.depth))
      }.joined().map { tie in
        try Parallel.forEachChunk(of: tie.range.count, size: 4096) { chunk in
          let places = tie.range.dropFirst(chunk.lowerBound).prefix(chunk.count)
          readPrefixes(of: [Tie(range: places, depth: tie.depth)], in: layers[tie.layer])
        }
        return tie
      }
    }
  }

  /// The first place, from `start`, where a new prefix begins in a sorted run.
  private func firstChange(in run: Items, from start: Int) -> Int {
    guard start > 0 else { return 0 }
    var (low, high) = (start, run.count)
    while low < high, case let middle = (low + high) / 2 {
      if run[middle].prefix == run[start - 1].prefix { low = middle + 1 } else { high = middle }
    }
    return low
  }

  /// Breaks the ties in a sorted range, except the long ones, which it gives back.
  private func settle(_ sorted: Tie) throws -> [Tie] {
    var (pending, long) = ([Tie](), [Tie]())
    findTies(in: sorted, short: &pending, long: &long)
    while !pending.isEmpty {
      try Job.checkCancellation()
      let ties = pending
      pending = []
      for (number, layer) in layers.enumerated() {
        readPrefixes(of: ties.filter { $0.layer == number }, in: layer)
      }
      for tie in ties {
        Self.byPrefix.sortHere(items.extracting(tie.range), spare: spare.extracting(tie.range))
        findTies(in: tie, short: &pending, long: &long)
      }
    }
    return long
  }

  @inline(__always)
  private func findTies(in sorted: Tie, short: inout [Tie], long: inout [Tie]) {
    var start = sorted.range.lowerBound
    while start < sorted.range.upperBound {
      var end = start + 1
      let prefix = items[start].prefix
      while end < sorted.range.upperBound, items[end].prefix == prefix { end += 1 }
      defer { start = end }
      guard end - start > 1 else { continue }
      let tie =
        items[start].length < Item.prefixLength
        ? Tie(range: start..<end, layer: sorted.layer + 1)
        : Tie(range: start..<end, layer: sorted.layer, depth: sorted.depth + Item.prefixLength)
      if tie.layer == layers.count {
        for index in start + 1..<end { items[index].markAsRepeat() }
      } else if tie.range.count > RadixSort<Item>.longRun {
        long.append(tie)
      } else {
        short.append(tie)
      }
    }
  }

  /// The texts lie all over memory, so each is asked for some steps before it is read.
  private func readPrefixes(of ties: [Tie], in layer: Layer) {
    var wanted: [(place: Int, depth: Int)] = []
    wanted.reserveCapacity(ties.reduce(0) { $0 + $1.range.count })
    for tie in ties {
      for place in tie.range { wanted.append((place, tie.depth)) }
    }
    layer.dictionary.withEntries { entries in
      let code = { (step: Int) in items[wanted[min(step, wanted.count - 1)].place].code }
      for (step, (place, depth)) in wanted.enumerated() {
        entries.prefetch(code(step + 16), from: depth, andThePlaceOf: code(step + 32))
        items[place] = entries.item(of: code(step), at: depth, ignoresCase: layer.ignoresCase)
      }
    }
  }

  private func ranks() throws -> Ranks {
    let counts = try Parallel.mapChunks(of: items.count) { items[$0].count { !$0.isRepeat } }
    let starts = counts.runStarts
    let values = try [UInt32].writing(items.count) { values in
      try Parallel.forEachChunk(of: items.count) { places in
        var rank = UInt32(starts[places.lowerBound / Parallel.chunkSize]) &- 1
        for item in items.extracting(places) {
          rank &+= item.isRepeat ? 0 : 1
          values[item.code] = rank
        }
      }
    }
    return Ranks(values: values, count: starts[counts.count])
  }
}

/// An item holds, from the top, eleven bytes of a text, how many of them it has, and its code.
extension UInt128 {
  fileprivate static var prefixLength: Int { 11 }

  fileprivate var prefix: UInt128 { self & ~0xFFFF_FFFF }
  fileprivate var length: Int { Int(UInt8(truncatingIfNeeded: self &>> 32)) }
  fileprivate var code: Int { Int(UInt32(truncatingIfNeeded: self)) }
  /// Whether its text has turned out to equal that of the item before it.
  fileprivate var isRepeat: Bool { length == 0xFF }

  fileprivate mutating func markAsRepeat() { self |= 0xFF << 32 }
}

extension TextDictionary.Entries {
  @inline(__always)
  fileprivate func item(of code: Int, at depth: Int, ignoresCase: Bool) -> UInt128 {
    let start = offsets[code] &+ depth
    let count = min(UInt128.prefixLength, offsets[code &+ 1] &- start)
    var text: UInt128
    if start &+ 16 <= bytes.count {
      text = UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: start, as: UInt128.self)
      text = text.bigEndian & ~(UInt128.max &>> UInt128(truncatingIfNeeded: 8 &* count))
    } else {
      text = bytes[start..<start + count].reduce(0) { $0 &<< 8 | UInt128($1) } << (128 - 8 * count)
    }
    var (high, low) = (UInt64(truncatingIfNeeded: text &>> 64), UInt64(truncatingIfNeeded: text))
    if ignoresCase {
      (high, low) = (TextFolding.lowered(ascii: high), TextFolding.lowered(ascii: low))
    }
    return UInt128(high) &<< 64 | UInt128(low | UInt64(truncatingIfNeeded: count &<< 32 | code))
  }
}
