/// How much of the upright axis marks need.
extension Chart.Marks {
  /// For each series, as if it were drawn alone.
  var seriesExtents: [ClosedRange<Double>?] {
    func fromZero(_ heights: [Double]) -> ClosedRange<Double>? {
      heights.isEmpty ? nil : (heights + [0]).extent
    }
    return switch self {
    case .bars(let bars, _): bars.map { fromZero($0.compactMap { $0?.value }) }
    case .bins(let counts, _): counts.map { fromZero($0.filter { $0 > 0 }.map(Double.init)) }
    case .lines(let series): series.map { $0.joined().map(\.y).extent }
    case .points(let series): series.map { $0.map(\.y).extent }
    case .areas(let series, _): series.map { fromZero($0.map { $0.y - $0.base }) }
    case .boxes(let series):
      series.map {
        $0.compactMap(\.self).flatMap {
          $0.outliers + [$0.whiskers.lowerBound, $0.whiskers.upperBound]
        }.extent
      }
    }
  }

  var extent: ClosedRange<Double>? {
    switch self {
    case .bars(let bars, let isStacked):
      Chart.spans(of: bars.map { $0.map { $0?.value } }, isStacked: isStacked).joined().compactMap(
        \.self
      ).union
    case .bins(let counts, _):
      Chart.spans(of: counts.map { $0.map { $0 > 0 ? Double($0) : nil } }, isStacked: true).joined()
        .compactMap(\.self).union
    case .areas(let series, _): series.joined().flatMap { [$0.base, $0.y] }.extent
    case .lines, .points, .boxes: seriesExtents.compactMap(\.self).union
    }
  }
}

extension Chart {
  /// Where each bar starts and ends. Bars start at zero; stacked ones pile away from it.
  static func spans(of values: [[Double?]], isStacked: Bool) -> [[ClosedRange<Double>?]] {
    var piles = (values.first ?? []).map { _ in 0.0...0.0 }
    return values.map { series in
      series.enumerated().map { category, value in
        guard let value else { return nil }
        let pile = piles[category]
        let span =
          value < 0
          ? (pile.lowerBound + value)...pile.lowerBound
          : pile.upperBound...(pile.upperBound + value)
        if isStacked {
          piles[category] =
            min(pile.lowerBound, span.lowerBound)...max(pile.upperBound, span.upperBound)
        }
        return span
      }
    }
  }
}
