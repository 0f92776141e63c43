import TableViews

extension Color {
  /// Red, green and blue, mixed with white for an output that has no transparency.
  func channels(strength: Double) -> [Int] {
    [red, green, blue].map { 255 - Int(Double(255 - $0) * strength) }
  }
}
