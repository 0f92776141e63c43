import TableCore

/// Gathers the text of a cell or a shared string from its `v` or `t` elements.
struct CellText: ~Copyable {
  private(set) var bytes = Buffer<UInt8>()
  private var isInText = false
  /// Japanese workbooks attach a reading to a text, which is not part of it.
  private var isInReading = false

  mutating func removeAll() { bytes.count = 0 }

  mutating func mark(_ name: XMLName, isStart: Bool) {
    switch name {
    case "v", "t": isInText = isStart && !isInReading
    case "rPh": isInReading = isStart
    default: break
    }
  }

  mutating func add(_ text: Bytes) throws {
    guard isInText else { return }
    guard bytes.count + text.count <= Limits.fieldBytes else {
      throw Limits.fieldTooLong(at: "a sheet")
    }
    try bytes.append(contentsOf: text)
  }

  /// Replaces each `_x000D_`, Excel's way to write what XML cannot, with its character.
  mutating func unescape() throws {
    let text = bytes.elements
    guard text.indices.contains(where: { Self.escapedUnit(in: text, at: $0) != nil }) else {
      return
    }
    var (plain, position) = ([UInt8](), 0)
    while position < text.count {
      var units: [UInt16] = []
      while let unit = Self.escapedUnit(in: text, at: position) {
        units.append(unit)
        position += 7
      }
      plain += String(decoding: units, as: UTF16.self).utf8
      if position < text.count { plain.append(text[position]) }
      position += 1
    }
    removeAll()
    try plain.withUnsafeBufferPointer { try bytes.append(contentsOf: $0) }
  }

  @inline(__always)
  static func escapedUnit(in text: Bytes, at start: Int) -> UInt16? {
    let underscore = UInt8(ascii: "_")
    guard start + 7 <= text.count, text[start] == underscore, text[start + 1] == UInt8(ascii: "x"),
      text[start + 6] == underscore, text[start + 2] >= .zero
    else { return nil }
    return UInt16(String(decoding: text[start + 2..<start + 6]), radix: 16)
  }
}

/// The texts that a workbook's cells refer to by number.
final class SharedStrings: XMLHandler {
  private var all = Buffer<UInt8>()
  private var ends = Buffer<Int>()
  private var current = CellText()

  subscript(index: Int) -> Bytes? {
    guard index < ends.count else { return nil }
    return Bytes(rebasing: all.elements[(index > 0 ? ends.base[index - 1] : 0)..<ends.base[index]])
  }

  func start(_ name: XMLName, _ attributes: XMLAttributes) { current.mark(name, isStart: true) }

  func text(_ text: Bytes) throws { try current.add(text) }

  func end(_ name: XMLName) throws {
    guard "si" ~= name else { return current.mark(name, isStart: false) }
    try current.unescape()
    try all.append(contentsOf: current.bytes.elements)
    try ends.append(all.count)
    current.removeAll()
  }
}
