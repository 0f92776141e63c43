import CByteScan
import TableCore

/// A cell's text boiled down to two words, which compare and hash without a branch.
///
/// Loading them reads past a short text's end, so the text must lie in a `Buffer`.
struct PackedText: BitwiseCopyable {
  struct Key: BitwiseCopyable {
    /// The first eight bytes.
    var low: UInt64
    /// The next eight bytes or, in a longer text, a hash of all the rest.
    var high: UInt64

    /// The constants are not UTF-8, so no text makes a factor zero.
    @inline(__always) var hash: UInt32 {
      let product = (low ^ 0x243F_FF88_85A3_08D3).multipliedFullWidth(
        by: high ^ 0xA076_1D64_FFBD_642F)
      return UInt32(truncatingIfNeeded: (product.high ^ product.low) &>> 32)
    }
  }

  /// The longest text that its key holds whole.
  static var wholeLength: Int { 16 }

  let key: Key
  let start: UnsafePointer<UInt8>
  /// Negative in a null row.
  let count: Int32
  let hash: UInt32

  var bytes: Bytes { Bytes(start: start, count: max(0, Int(count))) }

  @inline(__always)
  init(_ text: Bytes, in block: UnsafePointer<UInt8>) {
    start = text.baseAddress ?? block
    let words = leading_bytes(start, min(text.count, Self.wholeLength))
    var (high, position) = (words.high, Self.wholeLength)
    while position < text.count {
      high = mix(high) ^ start.word(at: min(position, text.count &- 8))
      position &+= 8
    }
    key = Key(low: words.low, high: high)
    (count, hash) = (Int32(truncatingIfNeeded: text.count), key.hash)
  }

  init(nullIn block: UnsafePointer<UInt8>) {
    (key, start, count, hash) = (Key(low: 0, high: 0), block, -1, 0)
  }
}

extension UnsafePointer<UInt8> {
  /// Eight bytes, the first in the lowest place.
  @inline(__always)
  func word(at offset: Int) -> UInt64 {
    UInt64(littleEndian: UnsafeRawPointer(self + offset).loadUnaligned(as: UInt64.self))
  }
}
