import Foundation
import TableCore

typealias Bytes = UnsafeBufferPointer<UInt8>

/// Bytes that are read once, in order.
protocol ByteSource: AnyObject {
  /// Reads at least one byte and at most `count`, or none at the end.
  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int
  /// How many bytes of the underlying file have been read.
  var consumed: Int { get }
}

extension ByteSource {
  /// Reads `count` bytes, or fewer at the end.
  func fill(_ buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    var done = 0
    while done < count {
      try Job.checkCancellation()
      let more = try read(into: buffer + done, count: min(count - done, 4 << 20))
      if more == 0 { break }
      done += more
    }
    return done
  }

  /// Hands on all that is left.
  func copy(to sink: ByteSink) throws {
    while case let chunk = try next(1 << 18), !chunk.isEmpty { try sink(chunk) }
  }

  func next(_ count: Int) throws -> [UInt8] {
    try Array(unsafeUninitializedCapacity: count) { buffer, initialized in
      initialized = try buffer.baseAddress.map { try fill($0, count: count) } ?? 0
    }
  }
}

/// An open file, closed when the last reader lets go of it.
final class OpenFile {
  let descriptor: Int32

  init(path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o666) throws {
    descriptor = open(path, flags | O_CLOEXEC, mode)
    if descriptor < 0 { throw TableError.system() }
  }

  deinit { if descriptor >= 0 { close(descriptor) } }
}

/// Reads a range of a file. It is never mapped, since a mapped file that shrinks raises SIGBUS.
final class FileSource: ByteSource {
  private let file: OpenFile
  private let range: Range<Int>
  private(set) var consumed = 0

  init(_ file: OpenFile, range: Range<Int>) {
    self.file = file
    self.range = range
  }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    while true {
      let wanted = min(count, range.count - consumed)
      let done = pread(file.descriptor, buffer, wanted, off_t(range.lowerBound + consumed))
      if done >= 0 {
        consumed += done
        return done
      }
      if errno != EINTR { throw TableError.system() }
    }
  }
}

final class MemorySource: ByteSource {
  private var rest: ArraySlice<UInt8>
  private(set) var consumed = 0

  init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) -> Int {
    let done = rest.move(to: buffer, atMost: count)
    consumed += done
    return done
  }
}

extension ArraySlice<UInt8> {
  /// Copies bytes off the front, and says how many.
  mutating func move(to buffer: UnsafeMutablePointer<UInt8>, atMost limit: Int) -> Int {
    let moved = Swift.min(limit, count)
    _ = UnsafeMutableBufferPointer(start: buffer, count: moved).update(
      fromContentsOf: prefix(moved))
    self = dropFirst(moved)
    return moved
  }
}
