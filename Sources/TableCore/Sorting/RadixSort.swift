/// A stable sort of words by the bits in `mask`, from the most significant.
///
/// After the first split the parts fit a core's cache, and bits that a part has in common cost nothing.
struct RadixSort<Word: FixedWidthInteger & UnsignedInteger & BitwiseCopyable> {
  typealias Run = UnsafeMutableBufferPointer<Word>

  let mask: Word

  /// The longest run that is sorted by insertion.
  private static var shortRun: Int { 24 }
  /// The longest run that one core sorts alone, and so the most work between cancellation checks.
  static var longRun: Int { 1 << 17 }

  /// `spare` is scratch space as long as `run`.
  func sort(_ run: Run, spare: Run) throws {
    try sortOnAllCores(run, other: spare, endsInOther: false)
  }

  /// On this core, for a run that is no longer than `longRun`.
  @inline(__always)
  func sortHere(_ run: Run, spare: Run) {
    if run.count <= Self.shortRun {
      insert(run, into: run)
    } else {
      sortHere(run, other: spare, endsInOther: false)
    }
  }

  private func sortOnAllCores(_ run: Run, other: Run, endsInOther: Bool) throws {
    guard run.count > Self.longRun else {
      return sortHere(run, other: other, endsInOther: endsInOther)
    }
    let blockSize = Self.longRun / 2
    let varying = try Parallel.mapChunks(of: run.count, size: blockSize) {
      bits(in: run.extracting($0), thatDifferFrom: run[0])
    }
    guard let digit = Digit(among: varying.reduce(0, |), width: 11) else {
      if endsInOther { _ = other.update(fromContentsOf: run) }
      return
    }
    var places = try Parallel.mapChunks(of: run.count, size: blockSize) { block in
      var counts = [UInt32](repeating: 0, count: digit.count)
      counts.withUnsafeMutableBufferPointer { digit.tally(run.extracting(block), in: $0) }
      return counts
    }
    var (parts, end) = ([Range<Int>](), 0)
    for value in 0..<digit.count {
      let start = end
      for block in places.indices {
        (places[block][value], end) = (UInt32(end), end + Int(places[block][value]))
      }
      if end > start { parts.append(start..<end) }
    }
    try Parallel.forEachChunk(of: run.count, size: blockSize) { block in
      var next = places[block.lowerBound / blockSize]
      next.withUnsafeMutableBufferPointer {
        digit.scatter(run.extracting(block), to: other, at: $0)
      }
    }
    func finish(_ part: Range<Int>) throws {
      try sortOnAllCores(
        other.extracting(part), other: run.extracting(part), endsInOther: !endsInOther)
    }
    let split = parts.partition { $0.count > Self.longRun }
    try Parallel.forEach(split) { try finish(parts[$0]) }
    try parts[split...].forEach(finish)
  }

  private func sortHere(_ run: Run, other: Run, endsInOther: Bool) {
    let width = min(11, Int.bitWidth - run.count.leadingZeroBitCount)
    guard run.count > Self.shortRun,
      let digit = Digit(among: bits(in: run, thatDifferFrom: run[0]), width: width)
    else { return insert(run, into: endsInOther ? other : run) }
    withUnsafeTemporaryAllocation(of: UInt32.self, capacity: digit.count) { places in
      places.initialize(repeating: 0)
      digit.tally(run, in: places)
      var (total, longest): (UInt32, UInt32) = (0, 0)
      for value in places.indices {
        longest = max(longest, places[value])
        (places[value], total) = (total, total &+ places[value])
      }
      digit.scatter(run, to: other, at: places)
      // Short parts are in order among themselves, so one pass of insertion finishes a row of them.
      let result = endsInOther ? other : run
      var (finished, start) = (0, 0)
      for end in longest > Self.shortRun ? places : places.extracting(..<0) {
        let part = start..<Int(end)
        start = part.upperBound
        guard part.count > Self.shortRun else { continue }
        let before = finished..<part.lowerBound
        insert(other.extracting(before), into: result.extracting(before))
        sortHere(other.extracting(part), other: run.extracting(part), endsInOther: !endsInOther)
        finished = part.upperBound
      }
      insert(other.extracting(finished...), into: result.extracting(finished...))
    }
  }

  /// An insertion sort. `result` may be `run` itself.
  @inline(__always)
  private func insert(_ run: Run, into result: Run) {
    let mask = mask
    for index in run.indices {
      let word = run[index]
      var place = index
      while place > 0, result[place &- 1] & mask > word & mask {
        result[place] = result[place &- 1]
        place &-= 1
      }
      result[place] = word
    }
  }

  private func bits(in run: Run, thatDifferFrom first: Word) -> Word {
    run.reduce(0) { $0 | ($1 ^ first) } & mask
  }

  /// The bits that one pass splits a run by.
  private struct Digit {
    let shift: Int
    let count: Int

    /// The highest of the `varying` bits, or nil if there are none.
    init?(among varying: Word, width: Int) {
      guard varying != 0 else { return nil }
      let top = Word.bitWidth - varying.leadingZeroBitCount
      shift = max(top - width, varying.trailingZeroBitCount)
      count = 1 << (top - shift)
    }

    @inline(__always)
    private func value(of word: Word) -> Int {
      Int(truncatingIfNeeded: word &>> Word(truncatingIfNeeded: shift))
        & (count &- 1)
    }

    func tally(_ run: Run, in counts: UnsafeMutableBufferPointer<UInt32>) {
      for word in run { counts[value(of: word)] &+= 1 }
    }

    /// Leaves each of `places` at the end of its part.
    func scatter(_ run: Run, to output: Run, at places: UnsafeMutableBufferPointer<UInt32>) {
      for word in run {
        let (value, place) = (value(of: word), places[value(of: word)])
        output[Int(place)] = word
        places[value] = place &+ 1
      }
    }
  }
}
