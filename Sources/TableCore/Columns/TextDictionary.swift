import CByteScan

/// The texts that a column's codes stand for, as valid UTF-8 end to end. Immutable and shared.
///
/// It always has at least one entry, so code 0 is valid in a null row. It may hold entries that no
/// row uses.
@usableFromInline package final class TextDictionary: Sendable {
  @usableFromInline package let bytes: [UInt8]
  /// Entry `i` is `bytes[offsets[i]..<offsets[i + 1]]`.
  @usableFromInline package let offsets: [Int]
  /// Whether no text appears twice. Nearly unique columns skip the search for repeats.
  package let isDistinct: Bool

  let naturalRanks = Memo<Ranks>()
  let binaryRanks = Memo<Ranks>()
  /// For the locale that was last asked for.
  let localeRanks = Locked<[String: Ranks]>([:])
  let firstOccurrences = Memo<[UInt32]>()
  private let longest = Memo<Int>()
  private let hasOnlyASCII = Memo<Bool>()

  package init(bytes: [UInt8], offsets: [Int], isDistinct: Bool) {
    self.bytes = bytes
    self.offsets = offsets.count < 2 ? [0, 0] : offsets
    self.isDistinct = isDistinct
  }

  @inlinable package var count: Int { offsets.count - 1 }

  /// In bytes.
  package var longestEntry: Int {
    longest.value { (0..<count).reduce(0) { max($0, offsets[$1 + 1] - offsets[$1]) } }
  }

  var isASCII: Bool { hasOnlyASCII.value { bytes.withUnsafeBufferPointer(\.isASCII) } }

  package subscript(code: Int) -> String {
    withEntries { String(decoding: $0[code], as: UTF8.self) }
  }

  /// The entries as bytes, valid inside `withEntries`.
  @usableFromInline package struct Entries {
    @usableFromInline let bytes: UnsafeBufferPointer<UInt8>
    @usableFromInline let offsets: [Int]

    @inlinable init(bytes: UnsafeBufferPointer<UInt8>, offsets: [Int]) {
      self.bytes = bytes
      self.offsets = offsets
    }

    @inlinable @inline(__always)
    package subscript(code: Int) -> UnsafeBufferPointer<UInt8> {
      UnsafeBufferPointer(rebasing: bytes[offsets[code]..<offsets[code + 1]])
    }

    /// For entries that are read in no order: asks for the text of one that is wanted soon, and for
    /// the offset of one that is wanted later.
    @inline(__always)
    func prefetch(_ soon: Int, from depth: Int = 0, andThePlaceOf later: Int) {
      offsets.withUnsafeBufferPointer { CByteScan.prefetch($0.baseAddress?.advanced(by: later)) }
      CByteScan.prefetch(bytes.baseAddress?.advanced(by: offsets[soon] &+ depth))
    }
  }

  @inlinable @inline(__always)
  package func withEntries<Result>(_ body: (Entries) throws -> Result) rethrows -> Result {
    try bytes.withUnsafeBufferPointer { try body(Entries(bytes: $0, offsets: offsets)) }
  }
}

/// Dense ranks from 0: equal values share one, and `count` is one more than the highest.
struct Ranks: Sendable {
  var values: [UInt32]
  var count: Int
}
