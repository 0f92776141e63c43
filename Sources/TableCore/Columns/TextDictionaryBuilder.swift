import Foundation

/// Collects texts into a dictionary, handing out a code for each.
package struct TextDictionaryBuilder {
  private var bytes: [UInt8] = []
  private var offsets = [0]
  /// Open addressing. A slot holds the hash's upper half and the code plus one; 0 is empty.
  private var slots = [UInt64](repeating: 0, count: 16)
  private var isDistinct = true

  package init() {}

  package var count: Int { offsets.count - 1 }

  /// The code of `text`, which is added if it is new.
  package mutating func intern(_ text: UnsafeBufferPointer<UInt8>) -> UInt32 {
    let tag = Self.hash(text) >> 32
    let (slot, existing) = probe(text, tag: tag)
    if let existing { return existing }
    let code = store(text)
    slots[slot] = tag << 32 | UInt64(code + 1)
    if count * 2 > slots.count { grow() }
    return code
  }

  package mutating func intern(_ text: String) -> UInt32 {
    var text = text
    return text.withUTF8 { intern($0) }
  }

  /// Adds `text` without looking for an earlier copy.
  package mutating func append(_ text: UnsafeBufferPointer<UInt8>) -> UInt32 {
    isDistinct = false
    return store(text)
  }

  /// The code of `text`, if it was interned.
  package func code(of text: UnsafeBufferPointer<UInt8>) -> UInt32? {
    probe(text, tag: Self.hash(text) >> 32).code
  }

  package func finish() -> TextDictionary {
    TextDictionary(bytes: bytes, offsets: offsets, isDistinct: isDistinct)
  }

  private mutating func store(_ text: UnsafeBufferPointer<UInt8>) -> UInt32 {
    bytes.append(contentsOf: text)
    offsets.append(bytes.count)
    return UInt32(truncatingIfNeeded: count - 1)
  }

  @inline(__always)
  private func probe(_ text: UnsafeBufferPointer<UInt8>, tag: UInt64) -> (slot: Int, code: UInt32?)
  {
    let mask = slots.count - 1
    var slot = Int(tag) & mask
    while case let entry = slots[slot], entry != 0 {
      if entry >> 32 == tag, case let code = Int(entry & 0xFFFF_FFFF) - 1,
        bytes.withUnsafeBufferPointer({
          text.hasSameBytes(
            as: UnsafeBufferPointer(rebasing: $0[offsets[code]..<offsets[code + 1]]))
        })
      {
        return (slot, UInt32(code))
      }
      slot = (slot + 1) & mask
    }
    return (slot, nil)
  }

  private mutating func grow() {
    var larger = [UInt64](repeating: 0, count: slots.count * 2)
    let mask = larger.count - 1
    for entry in slots where entry != 0 {
      var slot = Int(entry >> 32) & mask
      while larger[slot] != 0 { slot = (slot + 1) & mask }
      larger[slot] = entry
    }
    slots = larger
  }

  @inlinable @inline(__always)
  package static func hash(_ text: UnsafeBufferPointer<UInt8>) -> UInt64 {
    let raw = UnsafeRawBufferPointer(text)
    var state = UInt64(truncatingIfNeeded: raw.count) ^ 0x243F_6A88_85A3_08D3
    var position = 0
    while position &+ 8 < raw.count {
      state = mix(state ^ raw.loadUnaligned(fromByteOffset: position, as: UInt64.self))
      position &+= 8
    }
    var tail: UInt64 = 0
    if raw.count >= 8 {
      tail = raw.loadUnaligned(fromByteOffset: raw.count &- 8, as: UInt64.self)
    } else {
      for byte in raw { tail = tail &<< 8 | UInt64(byte) }
    }
    return mix(mix(state ^ tail))
  }
}

/// Spreads every bit of `value` over the result.
@inlinable @inline(__always)
package func mix(_ value: UInt64) -> UInt64 {
  let (high, low) = value.multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
  return high ^ low
}

extension UnsafeBufferPointer<UInt8> {
  @inlinable @inline(__always)
  package func hasSameBytes(as other: Self) -> Bool {
    count == other.count && compareBytes(with: other) == 0
  }

  /// Negative, zero or positive. For UTF-8 this is the order of code points.
  @inlinable @inline(__always)
  package func compareBytes(with other: Self) -> Int {
    guard let left = baseAddress, let right = other.baseAddress else { return count - other.count }
    if count > 0, other.count > 0, left[0] != right[0] { return Int(left[0]) &- Int(right[0]) }
    let order = memcmp(left, right, Swift.min(count, other.count))
    return order != 0 ? Int(order) : count - other.count
  }
}
