extension JSONTokenizer {
  /// A token as it is written, less a string's quotes.
  @inlinable @inline(__always)
  package func spelling(of token: JSONToken) -> UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(rebasing: bytes[token.start..<token.end])
  }

  /// What a string says, or how any other token is written.
  package func text(of token: JSONToken) throws -> String {
    let written = spelling(of: token)
    guard token.kind == .escapedString else { return String(decoding: written, as: UTF8.self) }
    return try String(unsafeUninitializedCapacity: written.count) { output in
      try unescape(written, into: output)
    }
  }

  /// Undoes a string's escapes, and says how many bytes that gave.
  ///
  /// No escape is shorter than its meaning, so `output` may be the memory that `written` lies in.
  /// Half of a surrogate pair is not a character, and becomes U+FFFD.
  package func unescape(
    _ written: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>
  ) throws -> Int {
    var rest = written[...]
    var count = 0
    while let byte = rest.first {
      if byte != .backslash {
        output[count] = byte
        count += 1
        rest = rest.dropFirst()
        continue
      }
      guard let character = Self.takeEscape(from: &rest) else {
        throw JSONError(.badEscape, line: line)
      }
      UTF8.encode(character) { encoded in
        output[count] = encoded
        count += 1
      }
    }
    return count
  }

  private typealias Rest = Slice<UnsafeBufferPointer<UInt8>>

  private static func takeEscape(from rest: inout Rest) -> Unicode.Scalar? {
    if let unit = takeCodeUnit(from: &rest) {
      if let character = Unicode.Scalar(unit) { return character }
      var afterPair = rest
      guard UTF16.isLeadSurrogate(unit), let trail = takeCodeUnit(from: &afterPair),
        UTF16.isTrailSurrogate(trail)
      else { return "\u{FFFD}" }
      rest = afterPair
      return String(decoding: [unit, trail], as: UTF16.self).unicodeScalars.first
    }
    guard let letter = rest.dropFirst().first.map(Unicode.Scalar.init) else { return nil }
    rest = rest.dropFirst(2)
    switch letter {
    case "\"", "\\", "/": return letter
    case "b": return "\u{8}"
    case "f": return "\u{C}"
    case "n": return "\n"
    case "r": return "\r"
    case "t": return "\t"
    default: return nil
    }
  }

  /// Takes an escape such as `\u00e9`, if one comes next.
  private static func takeCodeUnit(from rest: inout Rest) -> UInt16? {
    guard rest.count >= 6, rest.first == .backslash, rest.dropFirst().first == UInt8(ascii: "u")
    else { return nil }
    let digits = String(decoding: rest.dropFirst(2).prefix(4), as: UTF8.self)
    // `UInt16` would also take a sign.
    guard digits.first?.isHexDigit == true, let unit = UInt16(digits, radix: 16) else { return nil }
    rest = rest.dropFirst(6)
    return unit
  }

  /// Takes the white space out of a value that has been checked, and says how many bytes are left.
  package static func compact(_ value: UnsafeMutableBufferPointer<UInt8>) -> Int {
    var count = 0
    var isInString = false
    var isEscaped = false
    for index in value.indices {
      let byte = value[index]
      guard isInString || byte > .space else { continue }
      if byte == .quote, !isEscaped { isInString.toggle() }
      isEscaped = byte == .backslash && !isEscaped
      value[count] = byte
      count += 1
    }
    return count
  }
}
