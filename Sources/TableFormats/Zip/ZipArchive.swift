import CZlib
import TableCore

/// Reads the members of a zip archive as streams.
struct ZipArchive {
  /// A first member, or the end of an archive that has none.
  static let signatures: [[UInt8]] = [[0x50, 0x4B, 3, 4], [0x50, 0x4B, 5, 6]]

  struct Member {
    var name: String
    var method: Int
    var checksum: Int
    var storedSize: Int
    var size: Int
    var headerOffset: Int

    /// Judged by its size and checksum.
    func holds(_ text: String) -> Bool {
      text.withBytes { $0.count == size && crc32_z(0, $0.baseAddress, $0.count) == checksum }
    }
  }

  private let input: Input
  /// By name in lower case, since the parts of a workbook are named without regard to case.
  private(set) var members: [String: Member] = [:]
  /// In the archive's order.
  private(set) var allMembers: [Member] = []

  static var damaged: TableError { TableError("it is a damaged or incomplete zip archive") }

  init(_ input: Input) throws {
    self.input = input
    let tail = try bytes(max(0, input.size - 66_000)..<input.size)
    guard let end = tail.indices.last(where: { tail[$0...].starts(with: [0x50, 0x4B, 5, 6]) })
    else { throw Self.damaged }
    var (size, offset) = (try tail.number(end + 12, 4), try tail.number(end + 16, 4))
    if end >= 20, try tail.number(end - 20, 4) == 0x0706_4B50 {
      let start = try tail.number(end - 12, 6)
      let record = try bytes(start..<start + 56)
      (size, offset) = (try record.number(40, 6), try record.number(48, 6))
    }
    guard size <= 32 << 20 else { throw Self.damaged }
    let directory = try bytes(offset..<offset + size)
    var position = 0
    while position + 46 <= directory.count { position = try readEntry(directory, at: position) }
  }

  private mutating func readEntry(_ directory: [UInt8], at start: Int) throws -> Int {
    func field(_ offset: Int, _ width: Int) throws -> Int {
      try directory.number(start + offset, width)
    }
    let nameEnd = try start + 46 + field(28, 2)
    let extrasEnd = try nameEnd + field(30, 2)
    guard try field(0, 4) == 0x0201_4B50, extrasEnd <= directory.count else { throw Self.damaged }
    guard try field(8, 2) & 1 == 0 else { throw TableError("it is protected by a password") }
    // Sizes too large for their fields are in an extra record, in this order.
    var sizes = try [field(24, 4), field(20, 4), field(42, 4)]
    var extra = nameEnd
    while extra + 4 <= extrasEnd {
      if try directory.number(extra, 2) == 1 {
        for (slot, index) in sizes.indices.filter({ sizes[$0] == 0xFFFF_FFFF }).enumerated() {
          sizes[index] = try directory.number(extra + 4 + 8 * slot, 6)
        }
      }
      extra += try 4 + directory.number(extra + 2, 2)
    }
    let name = directory[start + 46..<nameEnd].map { $0 == .backslash ? UInt8(ascii: "/") : $0 }
    let member = try Member(
      name: String(decoding: name), method: field(10, 2), checksum: field(16, 4),
      storedSize: sizes[1], size: sizes[0],
      headerOffset: sizes[2])
    members[member.name.lowercased()] = member
    allMembers.append(member)
    return try extrasEnd + field(32, 2)
  }

  private func bytes(_ range: Range<Int>) throws -> [UInt8] {
    try input.stored(range).next(range.count)
  }

  subscript(name: String) -> Member? { members[name.lowercased()] }

  func open(_ name: String) throws -> any ByteSource {
    guard let member = self[name] else { throw TableError("its part \(name.quoted) is missing") }
    return try open(member)
  }

  func open(_ member: Member) throws -> any ByteSource {
    try Limits.checkExpansion(from: member.storedSize, to: member.size)
    let header = try bytes(member.headerOffset..<member.headerOffset + 30)
    let start = try member.headerOffset + 30 + header.number(26, 2) + header.number(28, 2)
    let stored = input.stored(start..<start + member.storedSize)
    // The methods' numbers are the format's own.
    let contents: any ByteSource =
      switch member.method {
      case 0: stored
      case 8: try InflatingSource(stored, framing: .bare)
      case 12: try Compression.bzip2.undoing(stored)
      case 93: try Compression.zstd.undoing(stored)
      case 95: try Compression.xz.undoing(stored)
      default:
        throw TableError(
          "it is compressed by a method other than deflate, bzip2, zstd or xz",
          hint: "unzip it first")
      }
    return CheckedSource(contents, checksum: member.checksum)
  }
}

/// Fails at the end if the bytes were not those that were stored.
private final class CheckedSource: ByteSource {
  private let source: any ByteSource
  private let expected: Int
  private var checksum: uLong = 0

  var consumed: Int { source.consumed }

  init(_ source: any ByteSource, checksum: Int) { (self.source, expected) = (source, checksum) }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    let done = try source.read(into: buffer, count: count)
    checksum = crc32_z(checksum, buffer, done)
    guard done > 0 || checksum == expected else { throw ZipArchive.damaged }
    return done
  }
}

extension [UInt8] {
  /// A little-endian number of at most 7 bytes.
  fileprivate func number(_ offset: Int, _ width: Int) throws -> Int {
    guard offset + width <= count else { throw ZipArchive.damaged }
    return self[offset..<offset + width].reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}
