import Foundation
import TableCore
import TableFormats

/// The files through which tables in memory reach DuckDB. The latest are kept, so that a table is
/// written only once however many queries read it.
///
/// A table is known by its identity or, since a cell may have computed it again, by a hash of its
/// values.
struct Uploads: Sendable {
  private struct Upload {
    var identity: Table.Identity
    var fingerprint: [Int]
    var file: ScratchFile
    var size: Int
  }

  private static let mostKept = 32
  /// The latest is kept whatever its size.
  private static let mostKeptBytes = 2 << 30

  private let kept = Locked<[Upload]>([])

  /// The table in the columns `v0`, `v1`, ….
  func file(holding table: Table) throws -> ScratchFile {
    let identity = table.identity
    let known = kept.withLock { kept in kept.first { $0.identity.matches(identity) }?.fingerprint }
    let fingerprint = try known ?? Self.fingerprint(of: table)
    // A system that tidies its temporary files may have removed one.
    let earlier = kept.withLock { kept in
      kept.first { $0.fingerprint == fingerprint && access($0.file.path, R_OK) == 0 }
    }
    var upload = try earlier ?? Self.write(table, fingerprint: fingerprint)
    upload.identity = identity
    kept.withLock { kept in
      kept = kept.filter { $0.fingerprint != fingerprint }.suffix(Self.mostKept - 1) + [upload]
      while kept.count > 1, kept.reduce(0, { $0 + $1.size }) > Self.mostKeptBytes {
        kept.removeFirst()
      }
    }
    return upload.file
  }

  private static func write(_ table: Table, fingerprint: [Int]) throws -> Upload {
    let file = try ScratchFile(".parquet")
    try DuckDB.writeNumberedColumns(of: table, to: file.path, isCompressed: false)
    let size = try? FileManager.default.attributesOfItem(atPath: file.path)[.size] as? Int
    return Upload(identity: table.identity, fingerprint: fingerprint, file: file, size: size ?? 0)
  }

  /// The number of rows, and a hash of each column.
  private static func fingerprint(of table: Table) throws -> [Int] {
    let fields = table.schema.fields
    // This settles the order of the rows once, rather than on every core.
    if !fields.isEmpty { _ = try table.column(at: 0) }
    return try [table.rowCount]
      + Parallel.map(fields.count) { index in
        let column = try table.column(at: index).compacted()
        var hasher = Hasher()
        func add<Element>(_ values: [Element]) {
          hasher.combine(values.count)
          values.withUnsafeBytes { hasher.combine(many: $0) }
        }
        add(column.nulls ?? [])
        switch column.storage {
        case .integers(let values): add(values)
        case .wideIntegers(let values): add(values)
        case .floats(let values): add(values)
        case .booleans(let values): add(values)
        case .text(let codes, let dictionary):
          add(codes)
          add(dictionary.offsets)
          add(dictionary.bytes)
        }
        hasher.combine(fields[index].type)
        return hasher.finalize()
      }
  }
}

extension Hasher {
  private static let keys = (UInt64.random(in: 0 ... .max), UInt64.random(in: 0 ... .max))

  /// Ten times as quick as `combine(bytes:)`, which is given only two words for each block.
  fileprivate mutating func combine(many bytes: UnsafeRawBufferPointer) {
    let (blockSize, keys) = (1024, Self.keys)
    let whole = bytes.count / blockSize * blockSize
    @inline(__always) func fold(_ state: UInt64, at offset: Int) -> UInt64 {
      let first = bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
      let second = bytes.loadUnaligned(fromByteOffset: offset &+ 8, as: UInt64.self)
      let product = (first ^ keys.0).multipliedFullWidth(by: second ^ state)
      return product.high ^ product.low
    }
    for start in stride(from: 0, to: whole, by: blockSize) {
      var (even, odd) = (keys.1, ~keys.1)
      for offset in stride(from: start, to: start + blockSize, by: 32) {
        (even, odd) = (fold(even, at: offset), fold(odd, at: offset &+ 16))
      }
      combine(even)
      combine(odd)
    }
    combine(bytes: UnsafeRawBufferPointer(rebasing: bytes[whole...]))
  }
}
