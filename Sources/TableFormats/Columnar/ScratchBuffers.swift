import TableCore

/// Buffers that the cores use again for one part after another. Fresh memory for each part would
/// cost more in page faults than the copying does.
final class ScratchBuffers {
  private final class Pair: @unchecked Sendable {  // Only one borrower has it at a time.
    var first = Buffer<UInt8>()
    var second = Buffer<UInt8>()
  }

  private let idle = Locked<[Pair]>([])

  /// Lends two empty buffers.
  @inline(__always)
  func lend<Result>(_ body: (inout Buffer<UInt8>, inout Buffer<UInt8>) throws -> Result) rethrows
    -> Result
  {
    let pair = idle.withLock { $0.popLast() } ?? Pair()
    defer { idle.withLock { $0.append(pair) } }
    pair.first.count = 0
    pair.second.count = 0
    return try body(&pair.first, &pair.second)
  }
}
