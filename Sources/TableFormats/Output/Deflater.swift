import CZlib
import TableCore

/// Compresses a stream for a gzip file or a zip archive.
final class Deflater {
  /// zlib keeps this address, so it cannot be a stored struct.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

  init(framing: InflatingSource.Framing) throws {
    stream.initialize(to: z_stream())
    let (level, size): (Int32, Int32) = (3, Int32(MemoryLayout<z_stream>.size))
    let status = deflateInit2_(
      stream, level, Z_DEFLATED, framing.rawValue, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION, size)
    guard status == Z_OK else { throw TableError("there is not enough memory to compress it") }
  }

  deinit {
    deflateEnd(stream)
    stream.deallocate()
  }

  /// As much of the compressed stream as is ready.
  func compress(_ bytes: [UInt8], isLast: Bool = false) throws -> [UInt8] {
    var output: [UInt8] = []
    var rest = bytes[...]
    var piece = [UInt8](repeating: 0, count: 1 << 16)
    repeat {
      try Job.checkCancellation()
      let offered = min(rest.count, 1 << 20)
      rest.withUnsafeBufferPointer { input in
        piece.withUnsafeMutableBufferPointer { piece in
          stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
          stream.pointee.avail_in = UInt32(offered)
          stream.pointee.next_out = piece.baseAddress
          stream.pointee.avail_out = UInt32(piece.count)
          deflate(stream, isLast && offered == input.count ? Z_FINISH : Z_NO_FLUSH)
        }
      }
      rest = rest.dropFirst(offered - Int(stream.pointee.avail_in))
      output += piece[..<(piece.count - Int(stream.pointee.avail_out))]
    } while !rest.isEmpty || stream.pointee.avail_out == 0
    return output
  }
}
