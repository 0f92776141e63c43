import Testing

@testable import RowanConsole

@Suite struct KeyDecoderTests {
  private func keys(from pieces: [ArraySlice<UInt8>]) -> [Key] {
    var decoder = KeyDecoder()
    var keys: [Key] = []
    for piece in pieces {
      decoder.feed(piece)
      while let key = decoder.next() { keys.append(key) }
    }
    return keys
  }

  @Test func keysAreTheSameWhereverTheBytesAreCut() {
    let bytes = Array("é😀\u{1B}[A\u{1B}[1;5C\u{01}\u{1B}b\u{1B}[200~a\r\nb\u{1B}[201~\t".utf8)
    let expected: [Key] = [
      .character("é"), .character("😀"), .up, .wordRight, .control("a"), .alt("b"), .paste("a\nb"),
      .tab,
    ]
    for cut in bytes.indices {
      #expect(keys(from: [bytes[..<cut], bytes[cut...]]) == expected)
    }
  }

  @Test func whatMakesNoSenseCostsOnlyItself() {
    let bytes = [0xFF] + Array("a\u{1B}[99~b".utf8)
    #expect(keys(from: [bytes[...]]) == [.unknown, .character("a"), .unknown, .character("b")])
  }
}
