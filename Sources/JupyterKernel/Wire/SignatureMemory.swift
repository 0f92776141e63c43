import Foundation

/// The most recent signatures, by which a replayed message is known.
/// Unchecked because `lock` guards the variables.
final class SignatureMemory: @unchecked Sendable {
  private let lock = NSLock()
  private let capacity: Int
  private var known: Set<Frame> = []
  private var ring: [Frame] = []
  private var oldest = 0

  init(capacity: Int = 65_536) { self.capacity = capacity }

  /// Returns false if the signature was seen before.
  func insert(_ signature: Frame) -> Bool {
    lock.lock()
    defer { lock.unlock() }
    guard known.insert(signature).inserted else { return false }
    if ring.count < capacity {
      ring.append(signature)
    } else {
      known.remove(ring[oldest])
      ring[oldest] = signature
      oldest = (oldest + 1) % capacity
    }
    return true
  }
}
