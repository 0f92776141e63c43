/// Row numbers, stably sorted by some keys, and where each run of rows that tie starts.
///
/// As many of the keys' leading bits as fit are packed with the row number into a 64-bit word, and
/// the words are radix-sorted. Only rows that tie go on to the next bits.
struct SortedRuns {
  private typealias Words = UnsafeMutableBufferPointer<UInt64>

  /// Some of a key's bits, and where they go in a word.
  private struct Bits {
    let values: [UInt64]
    let from: Int
    let mask: UInt64
    let to: Int
  }

  let rows: [Int32]
  /// Whether the row at each position differs in some key from the one before it.
  let startsRun: [Bool]

  init(count: Int, by keys: [OrderKey]) throws {
    let rowBits = Int.bitWidth - count.leadingZeroBitCount
    var startsRun = try [Bool].repeating(false, count: count)
    rows = try startsRun.withUnsafeMutableBufferPointer { flags in
      let flags = flags
      return try Memory.withScratch(of: UInt64.self, count: count) { words in
        try Parallel.forEachChunk(of: count) { for row in $0 { words[row] = UInt64(row) } }
        let rowMask = UInt64(1) << rowBits - 1
        if count > 0 {
          flags[0] = true
          try Memory.withScratch(of: UInt64.self, count: count) { spare in
            try Sorter(
              rounds: Self.rounds(of: keys, above: rowBits), rowMask: rowMask, words: words,
              spare: spare, startsRun: flags
            ).sort()
          }
        }
        return try .filling(count) { places, rows in
          let (words, rowMask) = (words, rowMask)
          for place in places { rows[place] = Int32(truncatingIfNeeded: words[place] & rowMask) }
        }
      }
    }
    self.startsRun = startsRun
  }

  /// The keys' bits from the most significant, cut into what fits in a word.
  private static func rounds(of keys: [OrderKey], above rowBits: Int) -> [[Bits]] {
    var (rounds, room) = ([[Bits]](), 0)
    for key in keys {
      var remaining = key.bitWidth
      while remaining > 0 {
        if room == 0 {
          rounds.append([])
          room = 64 - rowBits
        }
        let width = min(remaining, room)
        (remaining, room) = (remaining - width, room - width)
        rounds[rounds.count - 1].append(
          Bits(values: key.values, from: remaining, mask: 1 << width - 1, to: rowBits + room))
      }
    }
    return rounds
  }

  private struct Sorter {
    let rounds: [[Bits]]
    let rowMask: UInt64
    let words: Words
    let spare: Words
    let startsRun: UnsafeMutableBufferPointer<Bool>

    private var radix: RadixSort<UInt64> { RadixSort(mask: ~rowMask) }

    /// It loops where it could recurse, since a table may have thousands of keys.
    func sort() throws {
      var long = [words.indices]
      for round in rounds.indices {
        long = try long.flatMap { range in
          try Parallel.forEachChunk(of: range.count) { fill($0 + range.lowerBound, round: round) }
          try radix.sort(words.extracting(range), spare: spare.extracting(range))
          try Parallel.forEachChunk(of: range.count - 1) { markRuns($0 + (range.lowerBound + 1)) }
          return round + 1 < rounds.count ? try finishShortRuns(in: range, from: round + 1) : []
        }
      }
    }

    /// Gives back the runs that are too long for one core.
    private func finishShortRuns(in range: Range<Int>, from round: Int) throws -> [Range<Int>] {
      // Each core gets whole runs, settled before any of them is split further.
      var bounds = [range.lowerBound]
      while let last = bounds.last, last < range.upperBound {
        let next = min(range.upperBound, last + Parallel.chunkSize)
        bounds.append(startsRun[next..<range.upperBound].firstIndex(of: true) ?? range.upperBound)
      }
      return try Parallel.map(bounds.count - 1) { [bounds] part in
        var (own, long) = (bounds[part]..<bounds[part + 1], [Range<Int>]())
        let lastRun = (startsRun[own].lastIndex(of: true) ?? own.lowerBound)..<own.upperBound
        if lastRun.count > RadixSort<UInt64>.longRun {
          (own, long) = (own.lowerBound..<lastRun.lowerBound, [lastRun])
        }
        for round in rounds.indices[round...] {
          try Job.checkCancellation()
          guard splitRuns(in: own, round: round) else { break }
        }
        return long
      }
      .flatMap(\.self)
    }

    /// Sorts each run by one more round, on this core. False if no rows tied.
    private func splitRuns(in range: Range<Int>, round: Int) -> Bool {
      var (start, hasTies) = (range.lowerBound, false)
      while start < range.upperBound {
        var end = start &+ 1
        while end < range.upperBound, !startsRun[end] { end &+= 1 }
        if end &- start > 1 {
          hasTies = true
          fill(start..<end, round: round)
          radix.sortHere(words.extracting(start..<end), spare: spare.extracting(start..<end))
          markRuns(start + 1..<end)
        }
        start = end
      }
      return hasTies
    }

    @inline(__always)
    private func fill(_ range: Range<Int>, round: Int) {
      let (words, rowMask) = (words.extracting(range), rowMask)
      for index in words.indices { words[index] &= rowMask }
      // Borrowed through pointers, as cores that retain the same arrays wait for one another.
      rounds.withUnsafeBufferPointer { rounds in
        for part in rounds[round].indices {
          let (from, mask, to) = (
            rounds[round][part].from, rounds[round][part].mask, rounds[round][part].to
          )
          rounds[round][part].values.withUnsafeBufferPointer { values in
            for index in words.indices {
              words[index] |= (values[Int(words[index] & rowMask)] &>> from & mask) &<< to
            }
          }
        }
      }
    }

    /// Compares each of `positions` with the one before it.
    @inline(__always)
    private func markRuns(_ positions: Range<Int>) {
      let (words, startsRun, rowMask) = (words, startsRun, rowMask)
      for position in positions {
        startsRun[position] = words[position] ^ words[position &- 1] > rowMask
      }
    }
  }
}

extension Range<Int> {
  fileprivate static func + (range: Range<Int>, offset: Int) -> Range<Int> {
    range.lowerBound + offset..<range.upperBound + offset
  }
}
