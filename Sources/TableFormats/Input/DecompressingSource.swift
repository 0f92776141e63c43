import TableCore

/// One library's way of undoing a compression, a piece at a time.
protocol StreamDecoder: AnyObject {
  init() throws
  /// Takes bytes off the front of `input`, and says how many it wrote and whether a stream ended
  /// with them. Another may follow, as in files that were joined.
  func decode(_ input: inout Bytes, into output: UnsafeMutableBufferPointer<UInt8>) throws
    -> (count: Int, isAtEnd: Bool)
}

/// Undoes zstd, xz or bzip2.
final class DecompressingSource: ByteSource {
  private static let inputSize = 1 << 17

  private let source: any ByteSource
  private let decoder: any StreamDecoder
  private var input: ArraySlice<UInt8> = []
  private var produced = 0
  private var isBetweenStreams = true

  var consumed: Int { source.consumed - input.count }

  init(_ source: any ByteSource, decoder: any StreamDecoder.Type) throws {
    self.source = source
    self.decoder = try decoder.init()
  }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    var done = 0
    while done == 0 {
      try Job.checkCancellation()
      if input.isEmpty { input = try source.next(Self.inputSize)[...] }
      let isExhausted = input.isEmpty
      if isExhausted, isBetweenStreams { return 0 }
      // Even with no input left, the library may still hold output.
      let left = try input.withUnsafeBufferPointer { bytes in
        var rest = bytes
        (done, isBetweenStreams) = try decoder.decode(
          &rest, into: UnsafeMutableBufferPointer(start: buffer, count: count))
        return rest.count
      }
      input = input.suffix(left)
      if isExhausted, done == 0, !isBetweenStreams {
        throw TableError("its compressed data is cut short")
      }
    }
    produced += done
    try Limits.checkExpansion(from: consumed, to: produced)
    return done
  }
}
