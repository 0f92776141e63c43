extension [UInt8] {
  /// Several times faster than appending a string's `utf8`.
  mutating func append(markup: StaticString) { markup.withUTF8Buffer { self += $0 } }

  /// Escapes text for XML, and in Excel's way what XML cannot hold.
  mutating func appendXML(_ text: Bytes) {
    var index = 0
    while index < text.count {
      let byte = text[index]
      switch byte {
      case UInt8(ascii: "&"), UInt8(ascii: "<"), UInt8(ascii: ">"), .doubleQuote, .carriageReturn:
        self += "&#\(byte);".utf8
      case ..<UInt8.space where byte != .tab && byte != .lineFeed:
        self += "_x00\(byte < 16 ? "0" : "")\(String(byte, radix: 16, uppercase: true))_".utf8
      case UInt8(ascii: "_")
      where text[index...].starts(with: "_x".utf8) && index + 6 < text.count
        && UInt16(String(decoding: text[index + 2..<index + 6]), radix: 16) != nil:
        self += "_x005F_".utf8
      case 0xEF where text[index + 1] == 0xBF && text[index + 2] >= 0xBE:
        self += (text[index + 2] == 0xBE ? "_xFFFE_" : "_xFFFF_").utf8
        index += 2
      default: append(byte)
      }
      index += 1
    }
  }
}

extension String {
  var xmlEscaped: String {
    var escaped: [UInt8] = []
    withBytes { escaped.appendXML($0) }
    return String(decoding: escaped)
  }
}
