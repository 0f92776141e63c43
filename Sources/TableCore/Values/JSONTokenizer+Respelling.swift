import JSONText

/// Work on JSON text that gives what `Value` would, without boxing it.
extension JSONTokenizer {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  init(typedByHand bytes: Bytes) { self.init(bytes, leniency: .typedByHand) }

  /// Takes a value, and appends what `Value.appendJSON` would.
  mutating func respellValue(depth: Int, to output: inout [UInt8]) throws {
    // Where the first element goes, after the opening bracket.
    let first = output.count + 1
    switch Unicode.Scalar(peek()) {
    case "[":
      output.append(UInt8(ascii: "["))
      try array(depth: depth) { json in
        if output.count > first { output.append(UInt8(ascii: ",")) }
        try json.respellValue(depth: depth + 1, to: &output)
      }
      output.append(UInt8(ascii: "]"))
    case "{":
      output.append(UInt8(ascii: "{"))
      try object(depth: depth) { key, json in
        if output.count > first { output.append(UInt8(ascii: ",")) }
        try json.respell(key, to: &output)
        output.append(UInt8(ascii: ":"))
        try json.respellValue(depth: depth + 1, to: &output)
      }
      output.append(UInt8(ascii: "}"))
    default: try respell(value(depth: depth), to: &output)
    }
  }

  private func respell(_ token: JSONToken, to output: inout [UInt8]) throws {
    guard let plain = plainSpelling(of: token) else {
      return try Value.scalar(token, in: self).appendJSON(to: &output)
    }
    output += plain
  }

  /// A scalar's bytes, with any quotes, if `Value` would write the very same.
  @inline(__always)
  func plainSpelling(of token: JSONToken) -> Bytes? {
    let written = spelling(of: token)
    switch token.kind {
    case .string where written.endOfPlainText(from: 0) == written.count:
      return bytes.extracting(token.start - 1..<token.end + 1)
    case .null, .true, .false: return written
    case .number where ExactDecimal(writtenAsItPrints: written) != nil: return written
    default: return nil
    }
  }

  /// Where a record's last field of this name starts, if this is a record and has one.
  mutating func start(ofField name: Bytes) throws -> Int? {
    guard peek() == UInt8(ascii: "{") else { return nil }
    var found: Int?
    try object(depth: 0) { key, json in
      if try json.isKey(key, named: name) { found = json.position }
      _ = try json.value(depth: 1)
    }
    return found
  }

  @inline(__always)
  func isKey(_ key: JSONToken, named name: Bytes) throws -> Bool {
    let written = spelling(of: key)
    // Beyond ASCII, a name may be spelled in several ways that strings take for the same.
    return try key.kind == .string && written.isASCII && name.isASCII
      ? written.hasSameBytes(as: name) : text(of: key) == String(decoding: name, as: UTF8.self)
  }

  /// Where an element starts, if this is a list and has it. `place` counts from 1, or back from -1.
  mutating func start(ofElement place: Int) throws -> Int? {
    guard peek() == UInt8(ascii: "[") else { return nil }
    var (found, count, again) = (Int?.none, 0, self)
    try array(depth: 0) { json in
      count += 1
      if count == place { found = json.position }
      _ = try json.value(depth: 1)
    }
    guard place < 0, place >= -count else { return found }
    return try again.start(ofElement: count + place + 1)
  }

  /// Whether `null` comes next.
  mutating func isAtNull() -> Bool { peek() == UInt8(ascii: "n") }
}

extension ExactDecimal {
  /// Nil unless `description` gives these bytes back, and they are a number of up to 18 digits.
  @inline(__always)
  init?(writtenAsItPrints bytes: UnsafeBufferPointer<UInt8>) {
    guard let number = ExactDecimal(short: bytes) else { return nil }
    let first = number.units < 0 ? 1 : 0
    let wholeDigits = bytes.count - first - (number.scale > 0 ? number.scale + 1 : 0)
    guard wholeDigits > 0, bytes[first].isDigit, bytes[bytes.count - 1].isDigit,
      wholeDigits == 1 || bytes[first] != UInt8(ascii: "0")
    else { return nil }
    self = number
  }
}
