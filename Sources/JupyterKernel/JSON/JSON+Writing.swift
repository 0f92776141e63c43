extension JSON {
  /// UTF-8 with sorted keys. When `indented`, it is laid out as Jupyter lays out notebooks, which
  /// `JSONEncoder` can't do, so that saving a notebook elsewhere makes no spurious difference.
  package func bytes(indented: Bool = false) -> [UInt8] {
    var bytes: [UInt8] = []
    write(to: &bytes, depth: indented ? 0 : nil)
    return bytes
  }

  package var text: String { String(decoding: bytes(), as: UTF8.self) }

  private func write(to bytes: inout [UInt8], depth: Int?) {
    switch self {
    case .null: bytes += "null".utf8
    case .bool(let value): bytes += String(value).utf8
    case .integer(let value): bytes += String(value).utf8
    case .number(let value): bytes += (value.isFinite ? String(value) : "null").utf8
    case .string(let value): Self.quote(value, to: &bytes)
    case .array(let elements):
      Self.write(elements.map { (nil, $0) }, between: ("[", "]"), to: &bytes, depth: depth)
    case .object(let fields):
      let sorted = fields.sorted { $0.key < $1.key }.map { (Optional($0.key), $0.value) }
      Self.write(sorted, between: ("{", "}"), to: &bytes, depth: depth)
    }
  }

  private static func write(
    _ members: [(key: String?, value: JSON)], between brackets: (String, String),
    to bytes: inout [UInt8], depth: Int?
  ) {
    func lineBreak(_ depth: Int?) -> String {
      depth.map { "\n" + String(repeating: " ", count: $0) } ?? ""
    }
    let inner = depth.map { $0 + 1 }
    bytes += brackets.0.utf8
    for (index, member) in members.enumerated() {
      if index > 0 { bytes += ",".utf8 }
      bytes += lineBreak(inner).utf8
      if let key = member.key {
        quote(key, to: &bytes)
        bytes += (depth == nil ? ":" : ": ").utf8
      }
      member.value.write(to: &bytes, depth: inner)
    }
    if !members.isEmpty { bytes += lineBreak(depth).utf8 }
    bytes += brackets.1.utf8
  }

  private static func quote(_ text: String, to bytes: inout [UInt8]) {
    var text = text
    bytes.append(0x22)
    text.withUTF8 { text in
      // A table's output has tens of thousands of quotes, which are too many to append one by one.
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 6 * 128) { escaped in
        for start in stride(from: 0, to: text.count, by: 128) {
          let count = escape(text.extracting(start..<min(text.count, start + 128)), into: escaped)
          bytes += escaped.extracting(..<count)
        }
      }
    }
    bytes.append(0x22)
  }

  /// Says how much it wrote, which is at most six bytes for each of the text's.
  private static func escape(
    _ text: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>
  ) -> Int {
    var count = 0
    for byte in text {
      output[count] = 0x5C
      if byte >= 0x20 {
        count += byte == 0x22 || byte == 0x5C ? 1 : 0
        output[count] = byte
        count += 1
      } else {
        count = output[(count + 1)...].update(fromContentsOf: name(of: byte).utf8)
      }
    }
    return count
  }

  /// What follows the backslash.
  private static func name(of control: UInt8) -> String {
    switch control {
    case 0x08: "b"
    case 0x09: "t"
    case 0x0A: "n"
    case 0x0C: "f"
    case 0x0D: "r"
    default: "u00" + control.hexadecimal
    }
  }
}

extension UInt8 {
  /// Two lower-case digits.
  var hexadecimal: String { (self < 16 ? "0" : "") + String(self, radix: 16) }
}
