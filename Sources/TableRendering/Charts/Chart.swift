import TableCore

/// What a chart shows, already reduced to a size that can be drawn, whatever the table's.
package struct Chart: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case bar, line, scatter, histogram, box, area
  }

  struct Point: Sendable {
    var x: Double
    var y: Double
    /// How many rows the point stands for.
    var weight = 1
    /// Its values as the table shows them. Nil if it stands for many.
    var tip: String?
    var label: String?
    /// Its area, as a part of the largest.
    var size: Double?
    /// Where an area starts.
    var base = 0.0
  }

  /// Each case holds one element for each series.
  enum Marks: Sendable {
    /// A bar for each category of the x scale, unless it has no value.
    case bars([[Bar?]], isStacked: Bool)
    /// Counts between consecutive edges.
    case bins([[Int]], edges: [Double])
    /// Unbroken runs of points. A missing value ends a run.
    case lines([[[Point]]])
    case points([[Point]])
    case boxes([[Box?]])
    case areas([[Point]], isStacked: Bool)
  }

  struct Bar: Sendable {
    var value: Double
    var label: String
  }

  /// Tukey's: the whiskers reach the last values within one and a half boxes of the box.
  struct Box: Sendable {
    var whiskers: ClosedRange<Double>
    var quartiles: ClosedRange<Double>
    var median: Double
    var outliers: [Double] = []
    var medianLabel: String
    var tip: String
  }

  /// One plot. A chart has several only with `facet:`.
  struct Panel: Sendable {
    var title: String?
    let marks: Marks
    var y: Scale
  }

  /// As many as there are colours that everyone can tell apart.
  static let maximumSeries = 8
  static let maximumPanels = 24

  let kind: Kind
  let panels: [Panel]
  let x: Scale
  let seriesNames: [String]
  let legendTitle: String?
  let facetTitle: String?
  /// What was added up, left out or thinned. It is printed under the chart.
  let footnotes: [String]
  package var title: String?

  var hasLegend: Bool { seriesNames.count > 1 || legendTitle != nil }

  /// Such as `price by region`.
  var subject: String {
    [panels[0].y.title, x.title].filter { !$0.isEmpty }.joined(separator: " by ")
  }

  /// One sentence, for those who can't see the picture.
  package var summary: String {
    let what = kind == .histogram ? "Histogram of \(x.title)" : "Chart of \(subject)"
    let series = hasLegend ? ", for \(Wording.list(seriesNames))" : ""
    let facets = facetTitle.map { ", in a panel for each \($0)" } ?? ""
    return (title.map { "\($0). " } ?? "") + "\(what)\(series)\(facets)."
  }
}

/// What one dimension of a chart measures, and the span that its marks cover.
struct Scale: Sendable {
  enum Unit: Sendable {
    case number
    case integer
    /// Powers of ten: 3 stands for 1,000.
    case logarithm
    /// Seconds since 1970 on the wall clock. `isDate` rules out ticks within a day.
    case calendar(isDate: Bool)
    /// Seconds, as a time of day or a duration.
    case clock
    /// Positions 0, 1, 2, … with these labels.
    case category([String])
  }

  var title: String
  var unit: Unit
  var extent: ClosedRange<Double>

  var categories: [String] { if case .category(let labels) = unit { labels } else { [] } }
}

extension Sequence<Double> {
  /// From the least to the greatest, ignoring NaN.
  var extent: ClosedRange<Double>? {
    var (low, high) = (Double.infinity, -Double.infinity)
    for value in self {
      if value < low { low = value }
      if value > high { high = value }
    }
    return low <= high ? low...high : nil
  }
}

extension ClosedRange<Double> {
  var span: Double { upperBound - lowerBound }

  /// Where `value` lies, from 0 at the lower bound to 1 at the upper.
  func fraction(of value: Double) -> Double { span > 0 ? (value - lowerBound) / span : 0.5 }

  /// Which of `count` equal parts `value` falls in. The value must not be NaN.
  func slot(of value: Double, among count: Int) -> Int {
    Int(Swift.max(0, Swift.min(Double(count - 1), fraction(of: value) * Double(count))))
  }
}
