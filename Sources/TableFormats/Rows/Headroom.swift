import Synchronization
import TableCore

/// Stops a load before memory runs out.
///
/// `Memory` lets small requests pass unchecked, but a wide table is made of thousands of them.
enum Headroom {
  private static let margin = 32 << 20
  private static let unchecked = Atomic(0)

  /// Call before allocating, or first touching, this many bytes.
  static func take(_ bytes: Int) throws {
    guard unchecked.wrappingAdd(bytes, ordering: .relaxed).newValue > margin / 2 else { return }
    unchecked.store(0, ordering: .relaxed)
    try Memory.reserve(bytes + margin, for: "the next part of the table")
  }
}
