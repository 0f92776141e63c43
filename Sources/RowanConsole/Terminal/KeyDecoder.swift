enum Key: Equatable {
  case character(Character)
  /// Ctrl with a lower-case letter, or `_`.
  case control(Character)
  case alt(Character)
  case paste(String)
  case enter, altEnter, tab, backTab, escape, backspace, altBackspace, delete
  case up, down, left, right, wordLeft, wordRight, home, end, pageUp, pageDown
  case unknown
}

/// Turns the bytes that a terminal sends into keys. Bytes may arrive in any pieces.
struct KeyDecoder {
  private static let escape: UInt8 = 0x1B
  private static let pasteEnd = Array("\u{1B}[201~".utf8)
  private static let sequences: [String: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    "1~": .home, "7~": .home, "4~": .end, "8~": .end, "3~": .delete, "5~": .pageUp, "6~": .pageDown,
    "1;5C": .wordRight, "1;3C": .wordRight, "1;5D": .wordLeft, "1;3D": .wordLeft,
  ]

  private var bytes: ArraySlice<UInt8> = []

  var holdsLoneEscape: Bool { bytes.count == 1 && bytes.first == Self.escape }
  var hasCompleteKey: Bool { Self.decode(bytes) != nil }

  mutating func feed(_ more: ArraySlice<UInt8>) { bytes = (Array(bytes) + more)[...] }

  mutating func takeLoneEscape() -> Key {
    bytes = []
    return .escape
  }

  /// Nil until a whole key has arrived.
  mutating func next() -> Key? {
    guard let (key, length) = Self.decode(bytes) else { return nil }
    bytes = bytes.dropFirst(length)
    return key
  }

  private static func decode(_ bytes: ArraySlice<UInt8>) -> (Key, length: Int)? {
    guard let first = bytes.first else { return nil }
    switch first {
    case escape: return decodeSequence(bytes.dropFirst()).map { ($0, $1 + 1) }
    case 0x0D: return (.enter, bytes.dropFirst().first == 0x0A ? 2 : 1)
    case 0x0A: return (.enter, 1)
    case 0x09: return (.tab, 1)
    case 0x08, 0x7F: return (.backspace, 1)
    case 0x01...0x1A: return (.control(Character(Unicode.Scalar(first + 0x60))), 1)
    case ..<0x20: return (.control(Character(Unicode.Scalar(first + 0x40))), 1)
    default:
      let length = max(1, (~first).leadingZeroBitCount)
      let isCut = bytes.count < length && bytes.dropFirst().allSatisfy(UTF8.isContinuation)
      if isCut, length <= 4 { return nil }
      guard let character = String(validating: bytes.prefix(length), as: UTF8.self)?.first else {
        return (.unknown, 1)
      }
      return (.character(character), length)
    }
  }

  /// Decodes what follows an escape byte.
  private static func decodeSequence(_ bytes: ArraySlice<UInt8>) -> (Key, length: Int)? {
    switch bytes.first {
    case nil: return nil
    case UInt8(ascii: "["), UInt8(ascii: "O"):
      let body = bytes.dropFirst()
      guard let last = body.firstIndex(where: { !(0x20..<0x40).contains($0) }) else { return nil }
      let name = String(decoding: body[...last], as: UTF8.self)
      guard name == "200~" else {
        return (sequences[name] ?? .unknown, last + 1 - bytes.startIndex)
      }
      let pasted = body[(last + 1)...]
      guard let end = pasted.firstRange(of: pasteEnd) else { return nil }
      let text = String(decoding: pasted[..<end.lowerBound], as: UTF8.self)
      let lines = text.split(omittingEmptySubsequences: false) { $0 == "\r" || $0 == "\r\n" }
      return (.paste(lines.joined(separator: "\n")), end.upperBound - bytes.startIndex)
    case 0x0D, 0x0A: return (.altEnter, 1)
    case 0x08, 0x7F: return (.altBackspace, 1)
    case let byte? where (0x20..<0x7F).contains(byte):
      return (.alt(Character(Unicode.Scalar(byte))), 1)
    default: return (.escape, 0)
    }
  }
}
