import Foundation

extension Array where Element: BitwiseCopyable {
  /// An array whose elements are computed on every core.
  @inlinable @inline(__always)
  package static func generate(_ count: Int, _ element: (Int) throws -> Element) throws -> [Element]
  {
    try filling(count) { rows, output in
      for row in rows { output[row] = try element(row) }
    }
  }

  /// `fill` must write every element in the range that it is given.
  @inlinable @inline(__always)
  static func filling(
    _ count: Int, _ fill: (Range<Int>, UnsafeMutableBufferPointer<Element>) throws -> Void
  ) throws -> [Element] {
    try Memory.reserve(count, each: MemoryLayout<Element>.stride)
    return try Array(unsafeUninitializedCapacity: count) { buffer, initialized in
      let output = buffer
      Memory.preferHugePages(for: UnsafeMutableRawBufferPointer(output))
      try Parallel.forEachChunk(of: count) { try fill($0, output) }
      initialized = count
    }
  }
}

extension Array {
  init(hugeRepeating element: Element, count: Int) {
    self.init(unsafeUninitializedCapacity: count) { buffer, initialized in
      Memory.preferHugePages(for: UnsafeMutableRawBufferPointer(buffer))
      buffer.baseAddress?.initialize(repeating: element, count: count)
      initialized = count
    }
  }

  /// Like `generate`, without a bounds check, so that a simple `transform` is vectorized.
  @inline(__always)
  func mapOnAllCores<Result: BitwiseCopyable>(_ transform: (Element) -> Result) throws -> [Result] {
    try withUnsafeBufferPointer { input in
      try .filling(count) { rows, output in
        for row in rows { output[row] = transform(input[row]) }
      }
    }
  }

  /// As long as the shorter of the two.
  @inline(__always)
  func zipOnAllCores<Other, Result: BitwiseCopyable>(
    _ other: [Other], _ combine: (Element, Other) -> Result
  ) throws -> [Result] {
    try withUnsafeBufferPointer { left in
      try other.withUnsafeBufferPointer { right in
        try .filling(Swift.min(count, other.count)) { rows, output in
          for row in rows { output[row] = combine(left[row], right[row]) }
        }
      }
    }
  }
}
