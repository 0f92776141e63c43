import TableCore

/// Checks JSON and says where its values lie, without copying them.
///
/// The text must be followed by line feeds, which end every token.
struct JSONScanner {
  /// The text ends inside a value, and more is to come.
  struct Unfinished: Error {}

  let bytes: UnsafeMutablePointer<UInt8>
  let count: Int
  let isAtEnd: Bool
  var position: Int
  var line: Int

  /// The next byte that is not white space, or 0 at the end.
  @inline(__always)
  mutating func peek() -> UInt8 {
    while position < count {
      let byte = bytes[position]
      if byte > .space || !(byte.isBlank || byte.isLineEnd) { return byte }
      if byte == .lineFeed { line &+= 1 }
      position &+= 1
    }
    return 0
  }

  @inline(__always)
  mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    position &+= 1
    return true
  }

  func failure(expecting expected: String) -> any Error {
    guard position + 10 < count || isAtEnd else { return Unfinished() }
    let place = "line \(Wording.grouped(line))"
    guard position < count else {
      return TableError("the JSON is cut short on \(place), where \(expected) should follow")
    }
    let found = Bytes(start: bytes + position, count: min(20, count - position))
    let text = found[..<TextSource.validPrefix(found)].prefix { !$0.isLineEnd }
    return TableError(
      "\(place) is not valid JSON: expected \(expected), and found "
        + (text.isEmpty ? "the end of the line" : String(decoding: text).quoted))
  }

  /// After an element: whether another follows, or else `close` ends them.
  @inline(__always)
  mutating func hasMore(before close: Unicode.Scalar) throws -> Bool {
    if take(",") { return true }
    guard take(close) else { throw failure(expecting: "`,` or `\(close)`") }
    return false
  }

  /// A member's name, and the colon after it.
  @inline(__always)
  mutating func key() throws -> Cell {
    guard peek() == .doubleQuote else { throw failure(expecting: "a name in double quotes") }
    let name = try string()
    guard take(":") else { throw failure(expecting: "`:`") }
    return name
  }

  @inline(__always)
  mutating func value(depth: Int) throws -> Cell {
    let first = peek()
    if first == .doubleQuote { return try string() }
    let start = position
    if first | 32 == UInt8(ascii: "{") {
      try container(depth: depth)
      return Cell(start, position, .nested)
    }
    guard number() || word() else { throw failure(expecting: "a value") }
    guard position < count || isAtEnd else { throw Unfinished() }
    return first == UInt8(ascii: "n") ? .null : Cell(start, position)
  }

  static func checkDepth(_ depth: Int, line: Int) throws {
    guard depth >= Value.maximumJSONDepth else { return }
    throw TableError(
      "line \(Wording.grouped(line)) nests deeper than the limit of \(Value.maximumJSONDepth) levels"
    )
  }

  private mutating func container(depth: Int) throws {
    try Self.checkDepth(depth, line: line)
    let isObject = bytes[position] == UInt8(ascii: "{")
    let close: Unicode.Scalar = isObject ? "}" : "]"
    position += 1
    if take(close) { return }
    repeat {
      if isObject { _ = try key() }
      _ = try value(depth: depth + 1)
    } while try hasMore(before: close)
  }

  @inline(__always)
  private mutating func string() throws -> Cell {
    let start = position &+ 1
    var (end, kind) = (start, Cell.Kind.quoted)
    while case let byte = bytes[end], byte != .doubleQuote {
      if byte == .backslash {
        (end, kind) = (end &+ 1, .escaped)
      } else if byte == .lineFeed {
        position = end
        throw failure(expecting: "a closing quote")
      }
      end &+= 1
    }
    position = end &+ 1
    return Cell(start, end, kind)
  }

  @inline(__always)
  private mutating func number() -> Bool {
    var end = position
    @inline(__always) func digits() -> Bool {
      let start = end
      while bytes[end].isDigit { end &+= 1 }
      return end > start
    }
    if bytes[end] == .minus { end &+= 1 }
    guard bytes[end] != .zero || !bytes[end &+ 1].isDigit, digits() else { return false }
    if bytes[end] == .point {
      end &+= 1
      guard digits() else { return isCut(at: end) }
    }
    if bytes[end] | 32 == UInt8(ascii: "e") {
      end &+= bytes[end &+ 1] == .minus || bytes[end &+ 1] == UInt8(ascii: "+") ? 2 : 1
      guard digits() else { return isCut(at: end) }
    }
    position = end
    return true
  }

  private mutating func isCut(at end: Int) -> Bool {
    if end >= count { position = count }
    return false
  }

  /// Python writes the last three, though JSON has no such words.
  private static let words = ["true", "false", "null", "NaN", "Infinity", "-Infinity"]
    .map { Array($0.utf8) }

  private mutating func word() -> Bool {
    for word in Self.words
    where word[0] == bytes[position]
      && word.elementsEqual(Bytes(start: bytes + position, count: word.count))
    {
      position += word.count
      return true
    }
    return false
  }

  /// The text of a string that has escapes.
  func unescaped(_ cell: Cell) throws -> String {
    let quoted = Bytes(start: bytes + cell.start - 1, count: cell.length + 2)
    guard let text = Value(json: quoted)?.text else {
      throw TableError(
        "line \(Wording.grouped(line)) is not valid JSON: a string has a bad `\\` escape")
    }
    return text
  }

  /// Undoes a string's escapes, or takes the white space out of a nested value, in place.
  @inline(__always)
  func finish(_ cell: inout Cell) throws {
    if cell.has(.nested) {
      cell = compacted(cell)
    } else if cell.has(.escaped) {
      let start = cell.start
      cell = try unescaped(cell).withBytes { text in
        _ = UnsafeMutableBufferPointer(start: bytes + start, count: text.count)
          .update(fromContentsOf: text)
        return Cell(start, start + text.count, .quoted)
      }
    }
  }

  private func compacted(_ cell: Cell) -> Cell {
    var (end, isInString, isEscaped) = (cell.start, false, false)
    for index in cell.start..<cell.start + cell.length {
      let byte = bytes[index]
      guard isInString || byte > .space else { continue }
      if byte == .doubleQuote, !isEscaped { isInString.toggle() }
      isEscaped = byte == .backslash && !isEscaped
      bytes[end] = byte
      end += 1
    }
    return Cell(cell.start, end, .nested)
  }
}
