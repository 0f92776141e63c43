import TableCore

/// Stops a load before memory runs out.
enum Headroom {
  /// Call before allocating, or first touching, this many bytes.
  static func take(_ bytes: Int) throws {
    try Memory.reserve(bytes, for: "the next part of the table")
  }
}
