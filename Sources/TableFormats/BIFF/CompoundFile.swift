import TableCore

/// The container of an .xls workbook: a small file system, whose streams are chains of sectors.
/// Microsoft's [MS-CFB] describes it.
struct CompoundFile {
  static let signature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]

  private struct Entry {
    var name: String
    var firstSector: Int
    var size: Int
    /// The entries of a folder form a tree: these are its neighbours there, and its own first entry.
    var siblings: [Int]
    var child: Int
  }

  private static let headerSize = 512
  private static let entrySize = 128
  /// A shorter stream lies in small sectors, inside the root entry's own stream.
  private static let shortestLongStream = 4096
  private static let smallSectorSize = 64
  /// Sector numbers from here on end a chain, or mean something else.
  private static let firstMark = 0xFFFF_FFFA

  private let input: Input
  private let sectorSize: Int
  /// For each sector, the next of its chain.
  private var nextSectors: [Int] = []
  private var nextSmallSectors: [Int] = []
  private var entries: [Entry] = []

  init(_ input: Input) throws {
    self.input = input
    let shift = try Self.damaged { try input.number(UInt16.self, at: 30) }
    sectorSize = shift == 12 ? 4096 : 512
    try Self.damaged {
      let header = Self.words(try input.bytes(at: 0, count: Self.headerSize))
      let (tableLength, directory, smallTable) = (header[11], header[12], header[15])
      try Damage.unless(tableLength <= input.size / sectorSize)
      // The header lists the first sectors of the table, and a chain of its own lists the rest.
      var (tableSectors, more) = (Array(header[19...]), header[17])
      while tableSectors.count < tableLength {
        tableSectors += Self.words(try sector(more))
        more = tableSectors.removeLast()
      }
      nextSectors = try tableSectors.prefix(tableLength).flatMap { Self.words(try sector($0)) }
      nextSmallSectors = Self.words(try stream(from: smallTable))
      let listed = try stream(from: directory)
      entries = stride(from: 0, through: listed.count - Self.entrySize, by: Self.entrySize).map {
        Self.entry(Array(listed[$0..<$0 + Self.entrySize]))
      }
      try Damage.unless(!entries.isEmpty)
    }
  }

  /// Nil if the top folder has no stream of that name, in any case.
  func stream(named name: String) throws -> [UInt8]? {
    var (waiting, seen) = ([entries[0].child], Set<Int>())
    while let index = waiting.popLast() {
      guard index < entries.count, seen.insert(index).inserted else { continue }
      if entries[index].name.lowercased() == name.lowercased() {
        return try Self.damaged { try contents(of: entries[index]) }
      }
      waiting += entries[index].siblings
    }
    return nil
  }

  private func contents(of entry: Entry) throws -> [UInt8] {
    var bytes: [UInt8] = []
    if entry.size >= Self.shortestLongStream {
      bytes = try stream(from: entry.firstSector)
    } else {
      let container = try stream(from: entries[0].firstSector)
      for small in try Self.chain(from: entry.firstSector, in: nextSmallSectors) {
        bytes += container.dropFirst(small * Self.smallSectorSize).prefix(Self.smallSectorSize)
      }
    }
    try Damage.unless(bytes.count >= entry.size)
    bytes.removeLast(bytes.count - entry.size)
    return bytes
  }

  private func stream(from first: Int) throws -> [UInt8] {
    let sectors = try Self.chain(from: first, in: nextSectors)
    try Damage.unless(sectors.count <= input.size / sectorSize)
    var bytes: [UInt8] = []
    try bytes.makeRoom(for: sectors.count * sectorSize)
    for number in sectors { bytes += try sector(number) }
    return bytes
  }

  /// Some programs leave the file's last sector short.
  private func sector(_ number: Int) throws -> [UInt8] {
    let start = (number + 1) * sectorSize
    try Damage.unless(input.size - start >= MemoryLayout<UInt64>.size)
    return try input.bytes(at: start, count: min(sectorSize, input.size - start))
  }

  private static func chain(from first: Int, in table: [Int]) throws -> [Int] {
    var (sectors, next) = ([Int](), first)
    while next < firstMark {
      try Damage.unless(next < table.count && sectors.count < table.count)
      sectors.append(next)
      next = table[next]
    }
    return sectors
  }

  private static func entry(_ bytes: [UInt8]) -> Entry {
    let units = stride(from: 0, to: 64, by: 2).map {
      UInt16(bytes[$0]) | UInt16(bytes[$0 + 1]) << 8
    }
    let words = words(bytes)
    return Entry(
      name: String(decoding: units.prefix { $0 != 0 }, as: UTF16.self), firstSector: words[29],
      size: words[30], siblings: [words[17], words[18]], child: words[19])
  }

  private static func words(_ bytes: [UInt8]) -> [Int] {
    bytes.withUnsafeBufferPointer { bytes in
      (0..<bytes.count / 4).map { Int(bytes.number(UInt32.self, at: 4 * $0)) }
    }
  }

  private static func damaged<Result>(_ work: () throws -> Result) throws -> Result {
    try Damage.blaming("it is cut short, or its structure", work)
  }
}
