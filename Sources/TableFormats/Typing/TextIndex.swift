import CByteScan
import TableCore

/// A cell's text with its first 16 bytes as two words, which compare and hash without a branch.
///
/// Loading them reads past a short text's end, so the text must lie in a `Buffer`.
struct PackedText: BitwiseCopyable {
  let start: UnsafePointer<UInt8>
  /// Negative in a null row.
  let count: Int
  private let low: UInt64
  private let high: UInt64
  private(set) var tag: UInt64 = 0

  var bytes: Bytes { Bytes(start: start, count: max(0, count)) }

  @inline(__always)
  init(_ start: UnsafePointer<UInt8>, count: Int) {
    (self.start, self.count) = (start, count)
    low = start.word(at: 0) & Self.mask(bytes: count)
    high = start.word(at: 8) & Self.mask(bytes: count &- 8)
  }

  @inline(__always)
  private static func mask(bytes count: Int) -> UInt64 {
    let half = UInt64(truncatingIfNeeded: min(max(count, 0), 8) &* 4)
    return ~((UInt64.max &<< half) &<< half)
  }

  @inline(__always)
  mutating func hash() {
    var state = Self.mix(low ^ 0x243F_6A88_85A3_08D3) ^ high &+ UInt64(truncatingIfNeeded: count)
    var position = 16
    while position < count {
      state = Self.mix(state) ^ start.word(at: min(position, count &- 8))
      position &+= 8
    }
    tag = Self.mix(state) &>> 32
  }

  @inline(__always)
  private static func mix(_ value: UInt64) -> UInt64 {
    let (high, low) = value.multipliedFullWidth(by: 0xA076_1D64_78BD_642F)
    return high ^ low
  }

  @inline(__always)
  func equals(_ other: PackedText) -> Bool {
    let difference = (low ^ other.low) | (high ^ other.high)
    guard difference | UInt64(truncatingIfNeeded: count ^ other.count) == 0 else { return false }
    return count <= 16 || bytes.hasSameBytes(as: other.bytes)
  }
}

extension UnsafePointer<UInt8> {
  /// Eight bytes, the first in the lowest place.
  @inline(__always)
  func word(at offset: Int) -> UInt64 {
    UInt64(littleEndian: UnsafeRawPointer(self + offset).loadUnaligned(as: UInt64.self))
  }
}

/// Gives each distinct text a code.
///
/// Unlike `TextDictionaryBuilder` it takes many texts at once, which lets it ask for the memory that
/// a large dictionary will need before it needs it.
struct TextIndex: ~Copyable {
  private(set) var bytes = Buffer<UInt8>()
  /// Text `i` is `bytes[offsets[i]..<offsets[i + 1]]`.
  private(set) var offsets = Buffer<Int>()
  /// Open addressing. A slot holds a text's tag and its code plus one; 0 is empty.
  private var slots = Buffer<UInt64>()

  var count: Int { max(0, offsets.count - 1) }

  /// Null rows get code 0. `size` is the length of all the texts.
  mutating func encode(
    _ batch: UnsafeMutableBufferPointer<PackedText>, size: Int,
    into codes: UnsafeMutableBufferPointer<UInt32>
  ) throws {
    if offsets.count == 0 { try offsets.append(0) }
    try bytes.makeRoom(for: size)
    try offsets.makeRoom(for: batch.count)
    // A small table can afford to be sparse, which spares most look-ups a second probe.
    while (count + batch.count) * (count < 1 << 12 ? 5 : 2) > slots.count { try grow() }
    let (slots, offsets, bytes) = (slots.base, offsets.base, bytes.base)
    let mask = UInt64(self.slots.count - 1)
    var count = count
    for index in batch.indices { batch[index].hash() }
    if count > 1 << 9 { prefetchCandidates(batch, mask: mask) }
    for index in batch.indices {
      let text = batch[index]
      var (slot, code) = (text.tag & mask, 0)
      while text.count >= 0 {
        let held = slots[Int(truncatingIfNeeded: slot)]
        if held == 0 {
          (code, count) = (count, count &+ 1)
          (bytes + offsets[code]).update(from: text.start, count: text.count)
          offsets[count] = offsets[code] &+ text.count
          slots[Int(truncatingIfNeeded: slot)] = text.tag &<< 32 | UInt64(truncatingIfNeeded: count)
          break
        }
        code = Self.code(in: held)
        if held &>> 32 == text.tag,
          text.equals(PackedText(bytes + offsets[code], count: offsets[code &+ 1] &- offsets[code]))
        {
          break
        }
        slot = (slot &+ 1) & mask
      }
      codes[index] = UInt32(truncatingIfNeeded: code)
    }
    (self.offsets.count, self.bytes.count) = (count + 1, offsets[count])
  }

  @inline(__always)
  private static func code(in slot: UInt64) -> Int { Int(slot & 0xFFFF_FFFF) &- 1 }

  /// A look-up reads a slot, then an offset, then the text. Each is asked for a whole batch ahead.
  private func prefetchCandidates(_ batch: UnsafeMutableBufferPointer<PackedText>, mask: UInt64) {
    let (slots, offsets, bytes) = (slots.base, offsets.base, bytes.base)
    @inline(__always) func candidate(_ text: PackedText) -> Int {
      let home = slots[Int(truncatingIfNeeded: text.tag & mask)]
      let next = slots[Int(truncatingIfNeeded: (text.tag &+ 1) & mask)]
      return max(0, Self.code(in: home &>> 32 == text.tag ? home : next))
    }
    for text in batch { prefetch(slots + Int(truncatingIfNeeded: text.tag & mask)) }
    for text in batch { prefetch(offsets + candidate(text)) }
    for text in batch { prefetch(bytes + offsets[candidate(text)]) }
  }

  private mutating func grow() throws {
    var larger = Buffer<UInt64>()
    try larger.append(0, times: max(64, slots.count * 2))
    let mask = larger.count - 1
    for held in slots.elements where held != 0 {
      var slot = Int(held >> 32) & mask
      while larger.base[slot] != 0 { slot = (slot + 1) & mask }
      larger.base[slot] = held
    }
    slots = larger
  }
}
