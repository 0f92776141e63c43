import CStreams
import TableCore

private let lackOfMemory = TableError("there is not enough memory to decompress it")
private let damage = TableError("its compressed data is damaged")

final class ZstdDecoder: StreamDecoder {
  private typealias Context = OpaquePointer
  /// Takes the output's bytes, size and position, then the input's. Gives 0 at the end of a frame.
  private typealias Decompress =
    @convention(c) (
      Context, UnsafeMutablePointer<UInt8>?, Int, UnsafeMutablePointer<Int>,
      UnsafePointer<UInt8>?, Int, UnsafeMutablePointer<Int>
    ) -> Int

  private let decompress: Decompress
  private let release: @convention(c) (Context) -> Int
  private let context: Context

  init() throws {
    decompress = try SystemLibrary.zstd.function("ZSTD_decompressStream_simpleArgs")
    release = try SystemLibrary.zstd.function("ZSTD_freeDCtx")
    let create: @convention(c) () -> Context? = try SystemLibrary.zstd.function("ZSTD_createDCtx")
    guard let context = create() else { throw lackOfMemory }
    self.context = context
  }

  deinit { _ = release(context) }

  func decode(_ input: inout Bytes, into output: UnsafeMutableBufferPointer<UInt8>) throws
    -> (count: Int, isAtEnd: Bool)
  {
    var (written, taken) = (0, 0)
    let status = decompress(
      context, output.baseAddress, output.count, &written, input.baseAddress, input.count, &taken)
    guard status >= 0 else {
      throw TableError(
        "its compressed data is damaged, or was made with `zstd --long`",
        hint: "decompress it first")
    }
    input = input.extracting(taken...)
    return (written, status == 0)
  }
}

final class XZDecoder: StreamDecoder {
  /// liblzma's own numbers.
  private enum Status: Int32 {
    case ok = 0
    case streamEnd = 1
    case noMemory = 5
    case overMemoryLimit = 6
    case noProgress = 10
  }

  /// `xz -9` needs 65 MB, and a file may claim up to 4 GB.
  private static let memoryLimit: UInt64 = 1 << 30

  private let begin: @convention(c) (UnsafeMutablePointer<xz_stream>, UInt64, UInt32) -> Int32
  private let code: @convention(c) (UnsafeMutablePointer<xz_stream>, Int32) -> Int32
  private let end: @convention(c) (UnsafeMutablePointer<xz_stream>) -> Void
  private var stream = xz_stream()
  private var isInStream = false

  init() throws {
    begin = try SystemLibrary.lzma.function("lzma_stream_decoder")
    code = try SystemLibrary.lzma.function("lzma_code")
    end = try SystemLibrary.lzma.function("lzma_end")
  }

  deinit { end(&stream) }

  func decode(_ input: inout Bytes, into output: UnsafeMutableBufferPointer<UInt8>) throws
    -> (count: Int, isAtEnd: Bool)
  {
    if !isInStream {
      // Zeros may pad a stream.
      input = Bytes(rebasing: input.drop { $0 == 0 })
      if input.isEmpty { return (0, true) }
      guard begin(&stream, Self.memoryLimit, 0) == Status.ok.rawValue else { throw lackOfMemory }
    }
    (stream.next_in, stream.avail_in) = (input.baseAddress, input.count)
    (stream.next_out, stream.avail_out) = (output.baseAddress, output.count)
    switch Status(rawValue: code(&stream, 0)) {
    case .ok, .noProgress: isInStream = true
    case .streamEnd: isInStream = false
    case .noMemory, .overMemoryLimit: throw lackOfMemory
    case nil: throw damage
    }
    input = Bytes(rebasing: input.suffix(stream.avail_in))
    return (output.count - stream.avail_out, !isInStream)
  }
}

final class Bzip2Decoder: StreamDecoder {
  private typealias Stream = UnsafeMutablePointer<bzip2_stream>

  /// libbz2's own numbers.
  private enum Status: Int32 {
    case ok = 0
    case streamEnd = 4
  }

  private let begin: @convention(c) (Stream, Int32, Int32) -> Int32
  private let decompress: @convention(c) (Stream) -> Int32
  private let end: @convention(c) (Stream) -> Int32
  /// The library keeps this address, so it cannot be a stored struct.
  private let stream: Stream
  private var isInStream = false

  init() throws {
    begin = try SystemLibrary.bzip2.function("BZ2_bzDecompressInit")
    decompress = try SystemLibrary.bzip2.function("BZ2_bzDecompress")
    end = try SystemLibrary.bzip2.function("BZ2_bzDecompressEnd")
    stream = .allocate(capacity: 1)
    stream.initialize(to: bzip2_stream())
  }

  deinit {
    if isInStream { _ = end(stream) }
    stream.deallocate()
  }

  func decode(_ input: inout Bytes, into output: UnsafeMutableBufferPointer<UInt8>) throws
    -> (count: Int, isAtEnd: Bool)
  {
    guard isInStream || begin(stream, 0, 0) == Status.ok.rawValue else { throw lackOfMemory }
    isInStream = true
    let room = UInt32(clamping: output.count)
    (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, UInt32(input.count))
    (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, room)
    guard let status = Status(rawValue: decompress(stream)) else { throw damage }
    input = Bytes(rebasing: input.suffix(Int(stream.pointee.avail_in)))
    let written = Int(room - stream.pointee.avail_out)
    if status == .streamEnd {
      _ = end(stream)
      isInStream = false
    }
    return (written, !isInStream)
  }
}
