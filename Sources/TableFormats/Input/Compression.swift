/// A compression of a whole file, which its first bytes tell.
enum Compression {
  case gzip, zstd, xz, bzip2

  /// Enough for any of them.
  static let signatureLength = 10

  init?(firstBytes bytes: [UInt8]) {
    // After bzip2's three letters and a digit come a block's mark, or that of an empty file's end.
    let bzip2Marks = [Array("1AY&SY".utf8), [0x17, 0x72, 0x45, 0x38, 0x50, 0x90]]
    // `pzstd` begins a file with a frame that is to be skipped.
    let zstdFrames: [[UInt8]] = [[0x28, 0xB5, 0x2F, 0xFD], [0x50, 0x2A, 0x4D, 0x18]]
    if bytes.starts(with: [0x1F, 0x8B]) {
      self = .gzip
    } else if zstdFrames.contains(where: bytes.starts) {
      self = .zstd
    } else if bytes.starts(with: [0xFD] + "7zXZ".utf8) {
      self = .xz
    } else if bytes.starts(with: "BZh".utf8), bzip2Marks.contains(where: bytes.dropFirst(4).starts)
    {
      self = .bzip2
    } else {
      return nil
    }
  }

  func undoing(_ source: any ByteSource) throws -> any ByteSource {
    switch self {
    case .gzip: try InflatingSource(source, framing: .gzip)
    case .zstd: try DecompressingSource(source, decoder: ZstdDecoder.self)
    case .xz: try DecompressingSource(source, decoder: XZDecoder.self)
    case .bzip2: try DecompressingSource(source, decoder: Bzip2Decoder.self)
    }
  }
}
