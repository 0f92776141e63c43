extension Value {
  /// The deepest nesting that JSON may have. Readers recurse, so this protects the stack.
  package static let maximumJSONDepth = 128

  /// Compact JSON. Dates are ISO strings; NaN and the infinities, which JSON lacks, are strings too.
  package var jsonText: String {
    var bytes: [UInt8] = []
    appendJSON(to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }

  package func appendJSON(to bytes: inout [UInt8]) {
    switch self {
    case .null, .integer, .decimal, .boolean:
      var text = plainText
      text.withUTF8 { bytes += $0 }
    case .float(let float) where float.isFinite:
      bytes += plainText.utf8
    case .list(let elements):
      bytes.append(UInt8(ascii: "["))
      for (index, element) in elements.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        element.appendJSON(to: &bytes)
      }
      bytes.append(UInt8(ascii: "]"))
    case .record(let entries):
      bytes.append(UInt8(ascii: "{"))
      for (index, entry) in entries.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.appendJSONString(entry.key, to: &bytes)
        bytes.append(UInt8(ascii: ":"))
        entry.value.appendJSON(to: &bytes)
      }
      bytes.append(UInt8(ascii: "}"))
    case .text(let text):
      Self.appendJSONString(text, to: &bytes)
    default:
      Self.appendJSONString(plainText, to: &bytes)
    }
  }

  private static func appendJSONString(_ text: String, to bytes: inout [UInt8]) {
    var text = text
    text.withUTF8 { appendJSONString($0, to: &bytes) }
  }

  package static func appendJSONString(_ text: UnsafeBufferPointer<UInt8>, to bytes: inout [UInt8])
  {
    bytes.append(UInt8(ascii: "\""))
    var written = 0
    for (index, byte) in text.enumerated()
    where byte < 32 || byte == 34 || byte == 92 || byte == 127 {
      bytes += text.extracting(written..<index)
      written = index + 1
      switch byte {
      case 34, 92: bytes += [92, byte]
      case 10: bytes += "\\n".utf8
      case 13: bytes += "\\r".utf8
      case 9: bytes += "\\t".utf8
      default: bytes += "\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8
      }
    }
    bytes += text.extracting(written...)
    bytes.append(UInt8(ascii: "\""))
  }

  /// Reads one JSON value, keeping the order of keys and every digit that a type can hold.
  package init?(json bytes: UnsafeBufferPointer<UInt8>) {
    var reader = JSONValueReader(bytes: bytes)
    guard let value = reader.value(depth: 0), reader.peek() == nil else { return nil }
    self = value
  }

  package init?(json text: String) {
    var text = text
    guard let value = text.withUTF8({ Value(json: $0) }) else { return nil }
    self = value
  }

  /// A number as written: an integer if it is one, a decimal unless it has an exponent, else a float.
  package init?(numeral: String) {
    if let integer = Int64(numeral) {
      self = .integer(integer)
    } else if !numeral.utf8.contains(where: { $0 | 32 == UInt8(ascii: "e") }),
      let decimal = ExactDecimal(numeral.utf8)
    {
      self = .decimal(decimal)
    } else if let float = Double(numeral) {
      self = .float(float)
    } else {
      return nil
    }
  }
}

private struct JSONValueReader {
  let bytes: UnsafeBufferPointer<UInt8>
  var position = 0

  /// The next byte that is not white space.
  mutating func peek() -> UInt8? {
    while position < bytes.count, bytes[position] <= 32 { position += 1 }
    return position < bytes.count ? bytes[position] : nil
  }

  mutating func take(_ word: String) -> Bool {
    guard peek() != nil, bytes[position...].starts(with: word.utf8) else { return false }
    position += word.utf8.count
    return true
  }

  mutating func value(depth: Int) -> Value? {
    guard depth <= Value.maximumJSONDepth, let first = peek() else { return nil }
    switch Unicode.Scalar(first) {
    case "\"": return string().map(Value.text)
    case "[": return sequence(until: "]") { $0.value(depth: depth + 1) }.map(Value.list)
    case "{":
      return sequence(until: "}") { reader -> Value.Entry? in
        guard let key = reader.string(), reader.take(":") else { return nil }
        return reader.value(depth: depth + 1).map { Value.Entry(key, $0) }
      }.map(Value.record)
    case "t": return take("true") ? .boolean(true) : nil
    case "f": return take("false") ? .boolean(false) : nil
    case "n": return take("null") ? .null : nil
    default:
      let digits = bytes[position...].prefix { $0 &- 48 < 10 || "+-.eE".utf8.contains($0) }
      position += digits.count
      return Value(numeral: String(decoding: digits, as: UTF8.self))
    }
  }

  private mutating func sequence<Item>(until end: String, _ item: (inout Self) -> Item?) -> [Item]?
  {
    position += 1
    var items: [Item] = []
    if take(end) { return items }
    repeat {
      guard let next = item(&self) else { return nil }
      items.append(next)
    } while take(",")
    return take(end) ? items : nil
  }

  private mutating func string() -> String? {
    guard take("\"") else { return nil }
    var text: [UInt8] = []
    while position < bytes.count {
      let byte = bytes[position]
      position += 1
      if byte == UInt8(ascii: "\"") { return String(decoding: text, as: UTF8.self) }
      guard byte == UInt8(ascii: "\\") else {
        text.append(byte)
        continue
      }
      position -= 1
      if case let units = escapedUnits(), !units.isEmpty {
        text += String(decoding: units, as: UTF16.self).utf8
        continue
      }
      guard position + 1 < bytes.count,
        let (_, meaning) = zip(#""\/bfnrt"#.utf8, "\"\\/\u{8}\u{c}\n\r\t".utf8)
          .first(where: { [letter = bytes[position + 1]] in $0.0 == letter })
      else { return nil }
      text.append(meaning)
      position += 2
    }
    return nil
  }

  /// A run of `\uXXXX` escapes, read together so that surrogate pairs stay whole.
  private mutating func escapedUnits() -> [UInt16] {
    var units: [UInt16] = []
    while position + 6 <= bytes.count, bytes[position...].starts(with: #"\u"#.utf8),
      let unit = UInt16(
        String(decoding: bytes[position + 2..<position + 6], as: UTF8.self), radix: 16)
    {
      units.append(unit)
      position += 6
    }
    return units
  }
}
