import CByteScan
import TableCore

/// A batch's texts, in either of Arrow's layouts for them. A null row is written as empty.
struct ArrowTexts {
  let codes: [UInt32]
  let dictionary: TextDictionary
  let nulls: [Bool]?

  /// The texts end to end, and where each starts and the last one ends.
  func write(offsets: inout Buffer<UInt8>, data: inout Buffer<UInt8>) throws {
    try offsets.append(numbers: 1) { _ in Int32(0) }
    try forEachText { text, _ in
      try data.append(contentsOf: text)
      let end = try Self.narrowed(data.count)
      try offsets.append(numbers: 1) { _ in end }
    }
  }

  /// A view of each text, and the texts that are too long to lie in their views.
  func write(views: inout Buffer<UInt8>, data: inout Buffer<UInt8>) throws {
    try views.makeRoom(for: codes.count * Arrow.View.size)
    try forEachText { text, head in
      // The length takes four bytes, and the text's first bytes follow.
      let low = UInt64(truncatingIfNeeded: text.count) | head.low &<< 32
      var high = head.low &>> 32 | head.high &<< 32
      if text.count > Arrow.View.longestInline {
        // The buffer's number, which is 0, and then the offset.
        high = UInt64(data.count) &<< 32
        try data.append(contentsOf: text)
        _ = try Self.narrowed(data.count)
      }
      try views.append(numbers: 2) { $0 == 0 ? low : high }
    }
  }

  /// `head` has a text's first 16 bytes, and zeros past its end.
  @inline(__always)
  private func forEachText(_ body: (_ text: Bytes, _ head: word_pair) throws -> Void) throws {
    let headSize = MemoryLayout<word_pair>.size
    let (offsets, nulls) = (dictionary.offsets, nulls ?? [])
    try dictionary.bytes.withUnsafeBufferPointer { bytes in
      for row in codes.indices {
        let code = Int(codes[row])
        let start = offsets[code]
        let length = !nulls.isEmpty && nulls[row] ? 0 : offsets[code + 1] - start
        let text = Bytes(rebasing: bytes[start..<start + length])
        var head = word_pair()
        // Loading 16 bytes at once would pass the dictionary's end for its last few texts.
        if start + headSize <= bytes.count, let first = text.baseAddress {
          head = leading_bytes(first, min(length, headSize))
        } else {
          withUnsafeMutableBytes(of: &head) { $0.copyBytes(from: text) }
        }
        try body(text, head)
      }
    }
  }

  @inline(__always)
  private static func narrowed(_ offset: Int) throws -> Int32 {
    guard let narrow = Int32(exactly: offset) else {
      throw TableError("it has a text of over 2 GB, which is too long for Arrow")
    }
    return narrow
  }
}
