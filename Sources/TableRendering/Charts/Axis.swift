import Foundation
import TableCore

/// A scale laid along an edge: the span it shows, and round places on it to label.
struct Axis {
  struct Tick {
    let value: Double
    let label: String
  }

  let domain: ClosedRange<Double>
  let ticks: [Tick]

  /// Has about `count` ticks. When `rounded`, a numeric domain grows to end on ticks.
  init(_ scale: Scale, count: Int, rounded: Bool = true) {
    let count = max(2, count)
    if case .category(let labels) = scale.unit {
      let every = max(1, (labels.count + count - 1) / count)
      domain = scale.extent
      ticks = stride(from: 0, to: labels.count, by: every).map {
        Tick(value: Double($0), label: labels[$0])
      }
      return
    }
    let extent = Self.drawable(scale)
    let all = Self.ticks(covering: extent, unit: scale.unit, count: count)
    var isRounded = rounded
    if case .calendar = scale.unit { isRounded = false }
    // Values within one power of ten might otherwise have no tick among them.
    if case .logarithm = scale.unit { isRounded = true }
    let domain = isRounded ? all.map(\.value).extent ?? extent : extent
    self.domain = domain
    ticks = all.filter { domain.contains($0.value) }
  }

  /// The edges of a histogram's bins, each of which holds its lower edge. Without a `count` they
  /// fall on round values, and there are more for more rows.
  static func binEdges(for scale: Scale, count: Int?, rows: Int) -> [Double] {
    let extent = drawable(scale)
    if let count {
      return (0...count).map { extent.lowerBound + extent.span * Double($0) / Double(count) }
    }
    let wanted = min(40, max(5, Int(2 * cbrt(Double(rows)).rounded(.up))))
    // Reaching just past the greatest value keeps it from sharing a bin with those below it.
    let reach = extent.lowerBound...(extent.upperBound + extent.span * 1e-4)
    let edges = ticks(covering: reach, unit: scale.unit, count: wanted).map(\.value)
    return edges.count > 1 ? edges : [reach.lowerBound, reach.upperBound]
  }

  /// The scale's extent, widened if it is too narrow to divide.
  private static func drawable(_ scale: Scale) -> ClosedRange<Double> {
    let extent = scale.extent
    let size = max(abs(extent.lowerBound), abs(extent.upperBound))
    guard extent.span <= max(size * 1e-11, 1e-290) else { return extent }
    var margin = max(1, size * 1e-3)
    if case .calendar = scale.unit { margin = TickLabel.day }
    return (extent.lowerBound - (size == 0 ? 0 : margin))...(extent.upperBound + margin)
  }

  /// Round values from at or below the extent to at or above it.
  private static func ticks(covering extent: ClosedRange<Double>, unit: Scale.Unit, count: Int)
    -> [Tick]
  {
    let rough = extent.span / Double(count)
    func multiples(of step: Double, from origin: Double = 0, _ label: (Double) -> String) -> [Tick]
    {
      let first = ((extent.lowerBound - origin) / step).rounded(.down)
      let last = ((extent.upperBound - origin) / step).rounded(.up)
      // Dividing by a whole number gives 0.3 where multiplying by 0.1 does not.
      let inverse = (1 / step).rounded()
      return (0...Int(last - first)).map { index in
        let multiple = first + Double(index)
        let value = origin + (step < 1 ? multiple / inverse : multiple * step)
        return Tick(value: value, label: label(value))
      }
    }
    let clockStep = clockSteps.first { $0 >= rough * 0.8 }
    switch unit {
    case .calendar(let isDate):
      guard let clockStep else { return monthTicks(covering: extent, count: count) }
      let step = isDate ? max(clockStep, TickLabel.day) : clockStep
      let firstMonday = step >= 7 * TickLabel.day ? 4 * TickLabel.day : 0
      return multiples(of: step, from: firstMonday) { TickLabel.calendar($0, step: step) }
    case .clock:
      let step = rough < 1 ? roundStep(rough) : clockStep ?? roundStep(rough / 86_400) * 86_400
      return multiples(of: step) { TickLabel.clock($0, step: step) }
    case .logarithm:
      return logarithmicTicks(covering: extent, count: count)
    case .number, .integer, .category:
      var step = roundStep(rough)
      if case .integer = unit { step = max(1, step) }
      let size = max(abs(extent.lowerBound), abs(extent.upperBound))
      return multiples(of: step) { TickLabel.number($0, step: step, size: size) }
    }
  }

  /// Powers of ten, with 2 and 5 times each between them if there is room.
  private static func logarithmicTicks(covering extent: ClosedRange<Double>, count: Int) -> [Tick] {
    let (first, last) = (Int(extent.lowerBound.rounded(.down)), Int(extent.upperBound.rounded(.up)))
    let step = max(1, (last - first + count - 1) / count)
    let factors: [Double] = extent.span * 3 <= Double(count) * 1.5 ? [1, 2, 5] : [1]
    let places = stride(from: first, through: last + step, by: step).flatMap { power in
      factors.map { Double(power) + log10($0) }
    }
    let start = places.lastIndex { $0 <= extent.lowerBound + 1e-12 } ?? 0
    let end = places.firstIndex { $0 >= extent.upperBound - 1e-12 } ?? places.count - 1
    return places[start...max(start, end)].map { Tick(value: $0, label: TickLabel.power($0)) }
  }

  private static func monthTicks(covering extent: ClosedRange<Double>, count: Int) -> [Tick] {
    func month(_ seconds: Double) -> Int {
      let date = TickLabel.date(at: seconds)
      return date.year * 12 + date.month - 1
    }
    let (first, last) = (month(extent.lowerBound), month(extent.upperBound) + 1)
    let rough = Double(last - first) / Double(count)
    let step =
      [1, 2, 3, 6].first { Double($0) >= rough * 0.8 } ?? 12 * Int(max(1, roundStep(rough / 12)))
    return stride(from: first / step * step, to: last + step, by: step).compactMap { month in
      CivilDate(year: month / 12, month: month % 12 + 1, day: 1).map { date in
        let name = step < 12 ? TickLabel.name(ofMonth: date.month) + " " : ""
        return Tick(value: Double(date.days) * TickLabel.day, label: "\(name)\(date.year)")
      }
    }
  }

  /// The nearest of 1, 2 and 5 times a power of ten.
  private static func roundStep(_ rough: Double) -> Double {
    let power = pow(10, log10(rough).rounded(.down))
    let ratio = rough / power
    return power * (ratio > 7.07 ? 10 : ratio > 3.16 ? 5 : ratio > 1.41 ? 2 : 1)
  }

  /// From a second to a fortnight.
  private static let clockSteps: [Double] = [
    1, 2, 5, 15, 30, 60, 120, 300, 900, 1_800, 3_600, 7_200, 10_800, 21_600, 43_200, 86_400,
    172_800, 604_800, 1_209_600,
  ]
}
