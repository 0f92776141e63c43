import CZlib
import TableCore

/// Writes a zip archive as a stream. Every member has the same date, so equal input gives equal bytes.
struct ZipWriter {
  private var offset = 0
  private var directory: [UInt8] = []
  private var memberCount = 0

  mutating func add(_ name: String, text: String, to sink: ByteSink) throws {
    try add(name, to: sink) { try $0(Array(text.utf8)) }
  }

  mutating func add(_ name: String, to sink: ByteSink, _ produce: (ByteSink) throws -> Void) throws
  {
    // Version 2.0, sizes after the data, deflated, at midnight on 1 January 1980.
    let common = Self.fields([20, 8, 8, 0, 0x21], width: 2)
    let lengths = Self.fields([name.utf8.count, 0], width: 2)
    let header: [[UInt8]] = [
      [0x50, 0x4B, 3, 4], common, Self.fields([0, 0, 0], width: 4), lengths, Array(name.utf8),
    ]
    try sink(Array(header.joined()))
    let deflater = try Deflater(framing: .bare)
    var (checksum, size, storedSize): (uLong, Int, Int) = (0, 0, 0)
    func store(_ bytes: [UInt8], isLast: Bool) throws {
      let stored = try deflater.compress(bytes, isLast: isLast)
      if !bytes.isEmpty { checksum = crc32_z(checksum, bytes, bytes.count) }
      (size, storedSize) = (size + bytes.count, storedSize + stored.count)
      guard max(size, offset + storedSize) < 4_000_000_000 else {
        throw TableError("a sheet holds at most 4 GB", hint: "save it as CSV or SQLite")
      }
      try sink(stored)
    }
    try withoutActuallyEscaping(produce) { produce in
      try produce { try store($0, isLast: false) }
    }
    try store([], isLast: true)
    let sizes = Self.fields([Int(checksum), storedSize, size], width: 4)
    try sink([0x50, 0x4B, 7, 8] + sizes)
    let entry: [[UInt8]] = [
      [0x50, 0x4B, 1, 2, 20, 0], common, sizes, lengths, Self.fields([0, 0, 0], width: 2),
      Self.fields([0, offset], width: 4), Array(name.utf8),
    ]
    directory += entry.joined()
    offset += header.joined().count + storedSize + 16
    memberCount += 1
  }

  func finish(to sink: ByteSink) throws {
    let end: [[UInt8]] = [
      [0x50, 0x4B, 5, 6], Self.fields([0, 0, memberCount, memberCount], width: 2),
      Self.fields([directory.count, offset], width: 4), [0, 0],
    ]
    try sink(directory + end.joined())
  }

  private static func fields(_ values: [Int], width: Int) -> [UInt8] {
    values.flatMap { value in (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }
}
