import Foundation
import TableCore

/// Growable memory for the inner loops, which cannot afford an array's checks on every element.
///
/// At least `padding` bytes past the capacity are readable, so loops may load whole words.
struct Buffer<Element: BitwiseCopyable>: ~Copyable {
  private static var padding: Int { 192 }

  private(set) var base: UnsafeMutablePointer<Element>
  private(set) var capacity = 0
  var count = 0

  init() { base = Self.allocate(0) }

  deinit { base.deallocate() }

  var elements: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: base, count: count) }

  @inline(__always)
  mutating func makeRoom(for more: Int) throws {
    if count + more > capacity { try grow(to: max(count + more, 2 * capacity)) }
  }

  @inline(__always)
  mutating func append(_ element: Element) throws {
    try makeRoom(for: 1)
    base[count] = element
    count += 1
  }

  mutating func append(contentsOf more: UnsafeBufferPointer<Element>) throws {
    guard let start = more.baseAddress else { return }
    try makeRoom(for: more.count)
    (base + count).update(from: start, count: more.count)
    count += more.count
  }

  mutating func append(_ element: Element, times: Int) throws {
    try makeRoom(for: times)
    (base + count).update(repeating: element, count: times)
    count += times
  }

  private mutating func grow(to larger: Int) throws {
    try Headroom.take(larger * MemoryLayout<Element>.stride)
    let moved = Self.allocate(larger)
    preferHugePages(moved, size: larger * MemoryLayout<Element>.stride)
    moved.update(from: base, count: count)
    base.deallocate()
    (base, capacity) = (moved, larger)
  }

  private static func allocate(_ capacity: Int) -> UnsafeMutablePointer<Element> {
    .allocate(capacity: capacity + padding / MemoryLayout<Element>.stride + 1)
  }
}

/// Look-ups all over a large dictionary would otherwise each miss the cache of page addresses.
private func preferHugePages(_ start: UnsafeRawPointer?, size: Int) {
  #if os(Linux)
    guard size >= 4 << 20, let start else { return }
    let page = start.alignedUp(toMultipleOf: 1 << 21)
    madvise(UnsafeMutableRawPointer(mutating: page), size - (page - start), MADV_HUGEPAGE)
  #endif
}

extension UnsafeRawPointer {
  fileprivate func alignedUp(toMultipleOf size: Int) -> Self {
    self + (-Int(bitPattern: self) & (size - 1))
  }
}

extension Array {
  /// Grows ahead of `more` appends, to `expected` elements if that is enough, or refuses to.
  mutating func makeRoom(for more: Int, expecting expected: Int = 0) throws {
    guard count + more > capacity else { return }
    let larger = expected >= count + more ? expected : count + more
    let wanted = Swift.max(larger, capacity + capacity / 2)
    try Headroom.take(wanted * MemoryLayout<Element>.stride)
    reserveCapacity(wanted)
  }
}

extension UInt8 {
  static var tab: UInt8 { 9 }
  static var lineFeed: UInt8 { 10 }
  static var carriageReturn: UInt8 { 13 }
  static var space: UInt8 { 32 }
  static var doubleQuote: UInt8 { 34 }
  static var comma: UInt8 { 44 }
  static var minus: UInt8 { 45 }
  static var point: UInt8 { 46 }
  static var zero: UInt8 { 48 }
  static var backslash: UInt8 { 92 }

  @inline(__always) var isDigit: Bool { self &- 48 < 10 }
  @inline(__always) var isLetter: Bool { (self | 32) &- 97 < 26 }
  @inline(__always) var isBlank: Bool { self == .space || self == .tab }
  @inline(__always) var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
}

extension UnsafeBufferPointer<UInt8> {
  /// Without spaces, tabs and no-break spaces at either end.
  @inline(__always) var trimmed: Self {
    guard count > 0, Int8(truncatingIfNeeded: self[0]) <= 32 || self[count &- 1] & 127 <= 32
    else { return self }
    return trimmedSlowly
  }

  private var trimmedSlowly: Self {
    var (start, end) = (0, count)
    while start < end {
      if self[start].isBlank {
        start += 1
      } else if self[end - 1].isBlank {
        end -= 1
      } else if end - start > 1, self[start] == 0xC2, self[start + 1] == 0xA0 {
        start += 2
      } else if end - start > 1, self[end - 2] == 0xC2, self[end - 1] == 0xA0 {
        end -= 2
      } else {
        break
      }
    }
    return Self(rebasing: self[start..<end])
  }
}
