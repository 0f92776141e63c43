import CByteScan
import TableCore

/// Dictionary-encodes a column of text as it is read.
///
/// Unlike `TextDictionaryBuilder` it works on many cells at once, which lets it fetch the memory
/// that a large dictionary will need before it needs it.
struct TextEncoder {
  private static let batchSize = 128
  /// Once this many texts have been seen with almost no repeat, repeats are no longer looked for.
  private static let trialLength = 1 << 17

  private var codes: [UInt32] = []
  private var bytes: [UInt8] = []
  private var offsets = [0]
  /// Open addressing. A slot holds the hash's upper half and the code plus one; 0 is empty.
  private var slots = [UInt64](repeating: 0, count: 64)
  private var isDistinct = true
  private var textCount = 0
  private var nulls = NullMask()
  /// Rows where a word such as `NA` was quoted, and so is text.
  private(set) var quotedWordRows: [Int] = []

  var isEmpty: Bool { textCount == 0 }

  mutating func finish(rowCount: Int) -> Column {
    slots = []
    let dictionary = TextDictionary(bytes: bytes, offsets: offsets, isDistinct: isDistinct)
    return Column(.text, .text(codes: codes, dictionary), nulls: nulls.finish(rowCount: rowCount))
  }

  mutating func append(_ cells: CellColumn, firstRow: Int, expecting expected: Int, rule: NullRule)
    throws
  {
    try codes.makeRoom(for: firstRow + cells.count - codes.count, expecting: expected)
    nulls.mark(codes.count..<firstRow)
    codes.append(contentsOf: repeatElement(0, count: firstRow - codes.count))
    try withUnsafeTemporaryAllocation(of: Entry.self, capacity: Self.batchSize) { entries in
      for start in stride(from: 0, to: cells.count, by: Self.batchSize) {
        let batch = UnsafeMutableBufferPointer(
          rebasing: entries[..<min(Self.batchSize, cells.count - start)])
        let size = gather(batch, from: cells, at: start, rule: rule)
        let rest = isDistinct ? 0 : Double(expected) / Double(codes.count)
        try bytes.makeRoom(for: size, expecting: Int(Double(bytes.count) * rest))
        try offsets.makeRoom(for: batch.count, expecting: Int(Double(offsets.count) * rest))
        if isDistinct { try intern(batch) } else { store(batch) }
      }
    }
  }

  private struct Entry {
    /// Nil in a null row.
    var text: Bytes?
    var tag: UInt64
  }

  /// Fills `batch`, and gives the length of all its texts.
  @inline(__always)
  private mutating func gather(
    _ batch: UnsafeMutableBufferPointer<Entry>, from cells: CellColumn, at start: Int,
    rule: NullRule
  ) -> Int {
    var size = 0
    for index in batch.indices {
      let cell = cells[start &+ index]
      let text = cells.text(of: cell)
      if (text.isEmpty && cell.isBare) || rule.isGiven(text) {
        batch[index] = Entry(text: nil, tag: 0)
        nulls.mark(codes.count + index)
        continue
      }
      if !cell.isBare, rule.word(text) != nil { quotedWordRows.append(codes.count + index) }
      batch[index] = Entry(text: text, tag: isDistinct ? TextDictionaryBuilder.hash(text) >> 32 : 0)
      size &+= text.count
      textCount &+= 1
    }
    return size
  }

  private mutating func store(_ batch: UnsafeMutableBufferPointer<Entry>) {
    for entry in batch { codes.append(entry.text.map { store($0) } ?? 0) }
  }

  @inline(__always)
  private mutating func store(_ text: Bytes) -> UInt32 {
    bytes.append(contentsOf: text)
    offsets.append(bytes.count)
    return UInt32(truncatingIfNeeded: offsets.count &- 2)
  }

  private mutating func intern(_ batch: UnsafeMutableBufferPointer<Entry>) throws {
    while (offsets.count + batch.count) * 2 > slots.count { try grow() }
    if slots.count > 1 << 14 { prefetchCandidates(batch) }
    let mask = slots.count &- 1
    for entry in batch {
      guard let text = entry.text else {
        codes.append(0)
        continue
      }
      var slot = Int(truncatingIfNeeded: entry.tag) & mask
      while case let held = slots[slot], held != 0,
        held >> 32 != entry.tag || !isEntry(Self.code(in: held), equalTo: text)
      {
        slot = (slot &+ 1) & mask
      }
      if slots[slot] == 0 { slots[slot] = entry.tag << 32 | UInt64(store(text) &+ 1) }
      codes.append(UInt32(truncatingIfNeeded: Self.code(in: slots[slot])))
    }
    let isOnTrial = textCount >= Self.trialLength || bytes.count > 64 * Self.trialLength
    if isOnTrial, (textCount - offsets.count) * 1000 < textCount, textCount > 20_000 {
      (isDistinct, slots) = (false, [])
    }
  }

  @inline(__always)
  private static func code(in slot: UInt64) -> Int { Int(slot & 0xFFFF_FFFF) &- 1 }

  @inline(__always)
  private func isEntry(_ code: Int, equalTo text: Bytes) -> Bool {
    let range = offsets[code]..<offsets[code &+ 1]
    return bytes.withUnsafeBufferPointer { text.hasSameBytes(as: Bytes(rebasing: $0[range])) }
  }

  /// A look-up reads a slot, then an offset, then the text. Each is asked for a whole batch ahead.
  private func prefetchCandidates(_ batch: UnsafeMutableBufferPointer<Entry>) {
    slots.withUnsafeBufferPointer { slots in
      offsets.withUnsafeBufferPointer { offsets in
        bytes.withUnsafeBufferPointer { bytes in
          guard let slots = slots.baseAddress, let offsets = offsets.baseAddress,
            let bytes = bytes.baseAddress
          else { return }
          let mask = UInt64(self.slots.count &- 1)
          @inline(__always) func candidate(_ entry: Entry) -> Int {
            max(0, Self.code(in: slots[Int(entry.tag & mask)]))
          }
          for entry in batch { prefetch(slots + Int(entry.tag & mask)) }
          for entry in batch { prefetch(offsets + candidate(entry)) }
          for entry in batch { prefetch(bytes + offsets[candidate(entry)]) }
        }
      }
    }
  }

  private mutating func grow() throws {
    var larger: [UInt64] = []
    try larger.makeRoom(for: slots.count * 2)
    larger.append(contentsOf: repeatElement(0, count: slots.count * 2))
    let mask = larger.count - 1
    for held in slots where held != 0 {
      var slot = Int(held >> 32) & mask
      while larger[slot] != 0 { slot = (slot + 1) & mask }
      larger[slot] = held
    }
    slots = larger
  }
}
