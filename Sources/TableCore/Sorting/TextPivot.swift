/// One text that many others are compared with. Most comparisons end at the first byte.
struct TextPivot {
  private let text: UnsafeBufferPointer<UInt8>
  private let isNatural: Bool
  private var ownKey: [UInt8] = []
  private var otherKey: [UInt8] = []
  private var scratch: [UInt8] = []

  init(_ text: UnsafeBufferPointer<UInt8>, isNatural: Bool) {
    (self.text, self.isNatural) = (text, isNatural)
    if isNatural { TextFolding.appendNaturalKey(text, to: &ownKey, scratch: &scratch) }
  }

  /// Negative, zero or positive, as `other` comes before the pivot, equals it or comes after it.
  @inline(__always)
  mutating func sign(of other: UnsafeBufferPointer<UInt8>) -> Int {
    for index in 0..<min(text.count, other.count, 8) {
      var (theirs, ours) = (other[index], text[index])
      if isNatural {
        guard TextFolding.isPlain(theirs), TextFolding.isPlain(ours) else { break }
        (theirs, ours) = (TextFolding.lowered(theirs), TextFolding.lowered(ours))
      }
      if theirs != ours { return Int(theirs) &- Int(ours) }
    }
    return isNatural ? naturalSign(of: other) : other.compareBytes(with: text)
  }

  private mutating func naturalSign(of other: UnsafeBufferPointer<UInt8>) -> Int {
    otherKey.removeAll(keepingCapacity: true)
    TextFolding.appendNaturalKey(other, to: &otherKey, scratch: &scratch)
    let sign = otherKey.withUnsafeBufferPointer { key in
      ownKey.withUnsafeBufferPointer(key.compareBytes)
    }
    return sign != 0 ? sign : other.compareBytes(with: text)
  }
}
