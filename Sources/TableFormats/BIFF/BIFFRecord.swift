import TableCore

/// A record of an .xls workbook, with those that continue it. It is read from the front.
struct BIFFRecord {
  /// The records that are read, by their numbers in Microsoft's [MS-XLS].
  enum Kind: UInt16 {
    case formula = 0x06
    case end = 0x0A
    case date1904 = 0x22
    case password = 0x2F
    case continuation = 0x3C
    case columns = 0x7D
    case sheet = 0x85
    case packedNumbers = 0xBD
    case richLabel = 0xD6
    case style = 0xE0
    case merges = 0xE5
    case sharedStrings = 0xFC
    case sharedLabel = 0xFD
    case number = 0x203
    case label = 0x204
    case booleanOrError = 0x205
    case formulaText = 0x207
    case row = 0x208
    case packedNumber = 0x27E
    case format = 0x41E
    case beginning = 0x809
  }

  let kind: Kind?
  private var rest: ArraySlice<UInt8>
  private var continuations: ArraySlice<ArraySlice<UInt8>> = []

  /// Takes the next record off the front of `stream`.
  init(takenFrom stream: inout ArraySlice<UInt8>) throws {
    func take() throws -> (kind: Kind?, body: ArraySlice<UInt8>) {
      try Damage.unless(stream.count >= 4)
      let head = Array(stream.prefix(4)).map(UInt16.init)
      let (body, length) = (stream.dropFirst(4), Int(head[2] | head[3] << 8))
      try Damage.unless(body.count >= length)
      stream = body.dropFirst(length)
      return (Kind(rawValue: head[0] | head[1] << 8), body.prefix(length))
    }
    (kind, rest) = try take()
    while stream.starts(with: [UInt8(Kind.continuation.rawValue), 0]) {
      continuations.append(try take().body)
    }
  }

  var isExhausted: Bool { rest.isEmpty && continuations.isEmpty }
  /// What is left of its own bytes.
  var remaining: Int { rest.count }

  /// A little-endian number of this many bytes, up to 8.
  mutating func bits(_ width: Int) throws -> UInt64 {
    try (0..<width).reduce(0) { bits, place in
      while rest.isEmpty { rest = try continuations.popFirst().orDamage() }
      return bits | UInt64(rest.removeFirst()) << (8 * place)
    }
  }

  mutating func number(_ width: Int) throws -> Int { Int(try bits(width)) }

  mutating func skip(_ count: Int) throws {
    var left = count
    while left > rest.count {
      left -= rest.count
      rest = try continuations.popFirst().orDamage()
    }
    rest = rest.dropFirst(left)
  }

  /// A text, after its length in `lengthWidth` bytes and its flags.
  mutating func text(lengthWidth: Int = 2) throws -> String {
    let (isWide, hasReading, hasRuns) = (1, 4, 8)
    let length = try number(lengthWidth)
    if length == 0, isExhausted { return "" }
    var flags = try number(1)
    let runCount = flags & hasRuns == 0 ? 0 : try number(2)
    let readingSize = flags & hasReading == 0 ? 0 : try number(4)
    var units: [UInt16] = []
    while units.count < length {
      if rest.isEmpty {
        // Each continuation says anew how wide its characters are.
        rest = try continuations.popFirst().orDamage()
        flags = try number(1)
      } else {
        units.append(UInt16(try bits(flags & isWide == 0 ? 1 : 2)))
      }
    }
    try skip(4 * runCount + readingSize)
    return String(decoding: units, as: UTF16.self)
  }
}
