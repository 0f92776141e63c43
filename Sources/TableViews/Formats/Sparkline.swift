import TableCore

/// A list of numbers, drawn small.
package struct Sparkline: Equatable, Sendable {
  private static let mostPoints = 120
  private static let mostGlyphs = 24
  private static let glyphs = Array("▁▂▃▄▅▆▇█")

  /// From 0 for the least to 1 for the greatest. Nil for a gap.
  package let heights: [Double?]

  /// Nil unless it is a list of numbers and nulls.
  init?(_ value: Value) {
    guard let elements = value.elements, elements.allSatisfy({ $0.isNull || $0.type.isNumber })
    else { return nil }
    // Halving keeps the differences finite.
    let numbers = elements.map { $0.double.flatMap { $0.isFinite ? $0 / 2 : nil } }
    let present = numbers.compactMap { $0 }
    let (least, greatest) = (present.min() ?? 0, present.max() ?? 0)
    let scaled = numbers.map {
      $0.map { greatest > least ? ($0 - least) / (greatest - least) : 0.5 }
    }
    heights = Self.thinned(scaled, to: Self.mostPoints)
  }

  /// For plain text.
  var text: String {
    String(
      Self.thinned(heights, to: Self.mostGlyphs).map { height in
        height.map { Self.glyphs[Int(($0 * Double(Self.glyphs.count - 1)).rounded())] } ?? " "
      })
  }

  /// Each stretch gives the value that is furthest from the mean of all, so a spike survives.
  private static func thinned(_ heights: [Double?], to count: Int) -> [Double?] {
    guard heights.count > count else { return heights }
    let present = heights.compactMap { $0 }
    let mean = present.reduce(0, +) / Double(max(1, present.count))
    return (0..<count).map { part in
      heights[part * heights.count / count..<(part + 1) * heights.count / count]
        .compactMap { $0 }.max { abs($0 - mean) < abs($1 - mean) }
    }
  }
}
