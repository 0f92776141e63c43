import CZlib
import TableCore

/// Undoes gzip, or the bare deflate of a zip archive's member.
final class InflatingSource: ByteSource {
  enum Framing: Int32 {
    case gzip = 31
    case bare = -15
  }

  private static let inputSize = 1 << 16
  private let source: any ByteSource
  private let framing: Framing
  /// zlib keeps this address, so it cannot be a stored struct.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  private let input = UnsafeMutablePointer<UInt8>.allocate(capacity: inputSize)
  private var produced = 0
  private var isBetweenMembers = false

  var consumed: Int { source.consumed - Int(stream.pointee.avail_in) }

  init(_ source: any ByteSource, framing: Framing) throws {
    self.source = source
    self.framing = framing
    stream.initialize(to: z_stream())
    let size = Int32(MemoryLayout<z_stream>.size)
    guard inflateInit2_(stream, framing.rawValue, ZLIB_VERSION, size) == Z_OK else {
      throw TableError("there is not enough memory to decompress it")
    }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
    input.deallocate()
  }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    let wanted = UInt32(clamping: count)
    (stream.pointee.next_out, stream.pointee.avail_out) = (buffer, wanted)
    while stream.pointee.avail_out == wanted {
      try Job.checkCancellation()
      if stream.pointee.avail_in == 0 {
        stream.pointee.next_in = input
        stream.pointee.avail_in = UInt32(try source.read(into: input, count: Self.inputSize))
      }
      if isBetweenMembers {
        // Another gzip member may follow, or the zeros that pad a tape block.
        guard framing == .gzip, stream.pointee.avail_in > 0, stream.pointee.next_in[0] != 0
        else { return 0 }
        inflateReset(stream)
        isBetweenMembers = false
      }
      switch inflate(stream, Z_NO_FLUSH) {
      case Z_OK: break
      case Z_STREAM_END: isBetweenMembers = true
      case Z_BUF_ERROR: throw TableError("its compressed data is cut short")
      default: throw TableError("its compressed data is damaged")
      }
    }
    let done = Int(wanted - stream.pointee.avail_out)
    produced += done
    try Limits.checkExpansion(from: consumed, to: produced)
    return done
  }
}
