import CByteScan

/// Counting and searching in UTF-8, without making a `String`.
extension UnsafeBufferPointer<UInt8> {
  var characterCount: Int { simpleCharacterCount ?? String(decoding: self, as: UTF8.self).count }

  /// Nil unless each scalar is sure to be a character: Latin without combining accents or a carriage
  /// return, Greek, basic Cyrillic and the common ideographs.
  @inline(__always)
  private var simpleCharacterCount: Int? {
    var (continuations, isSimple) = (0, true)
    for byte in self where byte &- 14 >= 0x80 - 14 {
      continuations &+= UTF8.isContinuation(byte) ? 1 : 0
      if byte == 13 || byte >= 0xCC, byte &- 0xCE > 3, byte &- 0xE4 > 5 { isSimple = false }
    }
    return isSimple ? count &- continuations : nil
  }

  /// The bytes of some characters, which `choose` picks knowing how many there are.
  @inline(__always)
  func bytes(ofCharacters choose: (_ count: Int) -> Range<Int>) -> Range<Int> {
    guard let simpleCount = simpleCharacterCount else {
      let text = String(decoding: self, as: UTF8.self)
      let chosen = choose(text.count)
      return text.prefix(chosen.lowerBound).utf8.count..<text.prefix(chosen.upperBound).utf8.count
    }
    let chosen = choose(simpleCount)
    if simpleCount == count { return chosen }
    func offset(_ characters: Int, after start: Int) -> Int {
      var offset = start
      for _ in 0..<characters { offset &+= Swift.max(1, (~self[offset]).leadingZeroBitCount) }
      return offset
    }
    let start = offset(chosen.lowerBound, after: 0)
    return start..<offset(chosen.count, after: start)
  }

  /// Where `needle` first occurs at or after `start`.
  package func offset(of needle: Self, from start: Int = 0) -> Int? {
    guard let wanted = needle.baseAddress, !needle.isEmpty else { return start }
    guard let base = baseAddress, start + needle.count <= count else { return nil }
    let found = find_bytes(base + start, count - start, wanted, needle.count)
    return found < 0 ? nil : start + found
  }

  /// The only part is the whole text if `separator` is empty.
  @inline(__always)
  func forEachPart(between separator: Self, _ body: (Self) throws -> Void) rethrows {
    var start = 0
    while !separator.isEmpty, let found = offset(of: separator, from: start) {
      try body(Self(rebasing: self[start..<found]))
      start = found + separator.count
    }
    try body(Self(rebasing: self[start...]))
  }
}

extension UInt8 {
  @inline(__always) var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
}
