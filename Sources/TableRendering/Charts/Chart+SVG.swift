import Foundation

extension Chart {
  package var svg: String {
    var drawing = ChartDrawing(self)
    return drawing.render()
  }
}

/// Lays a chart out from the top down: title, legend, plot, footnotes.
private struct ChartDrawing {
  /// An axis, and the pixels that its two ends fall on.
  struct Placed {
    let axis: Axis
    let start: Double
    let end: Double

    func callAsFunction(_ value: Double) -> Double {
      start + (end - start) * axis.domain.fraction(of: value)
    }
  }

  private static let width = 720.0
  private static let plotHeight = 290.0
  private static let bold = " font-weight=\"600\""

  private let chart: Chart
  private var canvas = SVGCanvas()
  /// How far down the picture has been filled.
  private var top = 6.0

  init(_ chart: Chart) { self.chart = chart }

  mutating func render() -> String {
    if let title = chart.title {
      canvas.text(Self.fit(title, 76), x: 2, y: top + 10, .start, Self.bold + " font-size=\"16\"")
      top += 30
    }
    if chart.hasLegend { drawLegend() }
    switch chart.marks {
    case .bars(let bars, let isStacked): draw(bars, isStacked: isStacked)
    case .bins(let counts, let edges): draw(counts, edges: edges)
    case .lines(let series): draw(lines: series)
    case .points(let series): draw(points: series)
    }
    for footnote in chart.footnotes {
      canvas.text(Self.fit(footnote, 110), x: 2, y: top + 8, .start, " font-size=\"11\"")
      top += 16
    }
    return canvas.document(width: Self.width, height: top + 4, description: chart.summary)
  }

  private static func fit(_ text: String, _ columns: Int) -> String {
    TerminalText.truncated(TerminalText.safe(text), to: columns)
  }

  private mutating func drawLegend() {
    var left = 2.0
    if let title = chart.legendTitle.map({ Self.fit($0, 30) }) {
      canvas.text(title, x: left, y: top + 8, .start, Self.bold)
      left += SVGCanvas.width(of: title) * 1.1 + 14
    }
    for (series, name) in chart.seriesNames.map({ Self.fit($0, 30) }).enumerated() {
      let width = SVGCanvas.width(of: name) + 30
      if left + width > Self.width { (left, top) = (2, top + 18) }
      if chart.kind == .scatter || chart.kind == .line {
        canvas.markers([(left + 5, top + 8, 1)], series: series)
      } else {
        canvas.rectangle(x: (left, left + 10), y: (top + 3, top + 13), series: series, tip: name)
      }
      canvas.text(name, x: left + 15, y: top + 8)
      left += width
    }
    top += 24
  }

  // MARK: Axes

  /// Draws the upright axis with its title above it, and gives the plot's left edge.
  private mutating func drawUprightAxis() -> (y: Placed, left: Double) {
    let axis = Axis(chart.y, count: 5)
    canvas.text(Self.fit(chart.y.caption(for: axis), 90), x: 2, y: top + 8, .start, Self.bold)
    top += 30
    let y = Placed(axis: axis, start: top + Self.plotHeight, end: top)
    let left = (axis.ticks.map { SVGCanvas.width(of: $0.label) }.max() ?? 0) + 14
    for tick in axis.ticks {
      let level = y(tick.value)
      canvas.rule(
        from: (left, level), to: (Self.width - 24, level), opacity: tick.value == 0 ? 0.8 : 0.2)
      canvas.text(tick.label, x: left - 8, y: level, .end)
    }
    top += Self.plotHeight
    return (y, left)
  }

  /// Draws a scale along the bottom of a plot that reaches up to `ceiling`, if it has grid lines.
  private mutating func drawBottomAxis(
    _ scale: Scale, left: Double, right: Double = width - 24, rounded: Bool, ceiling: Double? = nil
  ) -> Placed {
    var axis = Axis(scale, count: 8, rounded: rounded)
    let widest = scale.categories.isEmpty ? axis.ticks.map(\.label) : scale.categories
    let needed = (widest.map { SVGCanvas.width(of: Self.fit($0, 16)) }.max() ?? 0) + 8
    let room = Int((right - left) / needed)
    if !scale.categories.isEmpty {
      axis = Axis(scale, count: room)
    } else if axis.ticks.count > room {
      axis = Axis(scale, count: room * 2 / 3, rounded: rounded)
    }
    let x = Placed(axis: axis, start: left, end: right)
    canvas.rule(from: (left, top), to: (right, top), opacity: 0.5)
    for tick in axis.ticks {
      let place = x(tick.value)
      let isFaint = ceiling != nil && tick.value != 0
      canvas.rule(from: (place, ceiling ?? top), to: (place, top + 4), opacity: isFaint ? 0.2 : 0.8)
      let label = scale.categories.isEmpty ? tick.label : Self.fit(tick.label, 16)
      let half = SVGCanvas.width(of: label) / 2
      canvas.text(label, x: min(max(place, half), Self.width - half), y: top + 15, .middle)
    }
    canvas.text(
      Self.fit(scale.caption(for: axis), 80), x: (left + right) / 2, y: top + 36, .middle, Self.bold
    )
    top += 50
    return x
  }

  // MARK: Marks

  /// Bars stand upright while every label fits under its bar, and lie down otherwise.
  private mutating func draw(_ bars: [[Chart.Bar?]], isStacked: Bool) {
    let labels = chart.x.categories
    let widest = labels.map(SVGCanvas.width).max() ?? 0
    let isUpright = widest < 110 && (widest + 8) * Double(labels.count) < Self.width - 110
    let lanes = isStacked ? 1 : max(1, bars.count)
    let value: Placed
    let band: (start: Double, size: Double)
    if isUpright {
      let (y, left) = drawUprightAxis()
      var scale = chart.x
      scale.extent = -0.5...(Double(max(1, labels.count)) - 0.5)
      let x = drawBottomAxis(scale, left: left, rounded: false)
      (value, band) = (y, (left, x(1) - x(0)))
    } else {
      let left = min(widest, 28 * SVGCanvas.characterWidth) + 14
      canvas.text(Self.fit(chart.x.title, 90), x: 2, y: top + 8, .start, Self.bold)
      band = (top + 22, Double(max(22, lanes * 11 + 8)))
      for (index, label) in labels.enumerated() {
        let middle = band.start + band.size * (Double(index) + 0.5)
        canvas.text(Self.fit(label, 28), x: left - 8, y: middle, .end)
      }
      top = band.start + band.size * Double(labels.count)
      let tail = bars.count == 1 ? bars[0].map { SVGCanvas.width(of: $0?.label ?? "") }.max() : nil
      value = drawBottomAxis(
        chart.y, left: left, right: Self.width - min(160, max(24, tail ?? 0) + 6), rounded: true,
        ceiling: band.start)
    }

    let thickness = min(band.size * 0.76 / Double(lanes), 72)
    let spans = Chart.spans(of: bars.map { $0.map { $0?.value } }, isStacked: isStacked)
    let labelsFit =
      !isUpright || bars.joined().allSatisfy { SVGCanvas.width(of: $0?.label ?? "") < band.size }
    for (series, row) in bars.enumerated() {
      for (index, bar) in row.enumerated() {
        guard let bar, let span = spans[series][index] else { continue }
        let middle = band.start + band.size * (Double(index) + 0.5)
        let edge = middle + thickness * (Double(series % lanes) - Double(lanes) / 2)
        let across = (edge, edge + thickness - (lanes > 1 ? 1 : 0))
        let along = (value(span.lowerBound), value(span.upperBound))
        canvas.rectangle(
          x: isUpright ? across : along, y: isUpright ? along : across, series: series,
          tip: tip(labels[index], series, bar.label))
        guard bars.count == 1, labelsFit else { continue }
        canvas.text(
          bar.label, x: isUpright ? middle : along.1 + 5, y: isUpright ? along.1 - 9 : middle,
          isUpright ? .middle : .start, " font-size=\"11\"")
      }
    }
  }

  private mutating func draw(_ counts: [[Int]], edges: [Double]) {
    let (y, left) = drawUprightAxis()
    let x = drawBottomAxis(chart.x, left: left, rounded: false)
    let labels = chart.x.binLabels(edges)
    let spans = Chart.spans(
      of: counts.map { $0.map { $0 > 0 ? Double($0) : nil } }, isStacked: true)
    for (series, row) in spans.enumerated() {
      for (bin, span) in row.enumerated() {
        guard let span else { continue }
        let (start, end) = (x(edges[bin]), x(edges[bin + 1]))
        // A bin of one row among millions still shows.
        let upper = min(y(span.upperBound), y(span.lowerBound) - 1)
        canvas.rectangle(
          x: (start, end - min(1, (end - start) / 4)), y: (y(span.lowerBound), upper),
          series: series, tip: tip(labels[bin], series, TickLabel.amount(span.span)))
      }
    }
  }

  private mutating func draw(lines: [[[Chart.Point]]]) {
    let (y, left) = drawUprightAxis()
    let x = drawBottomAxis(chart.x, left: left, rounded: false)
    for (series, runs) in lines.enumerated() {
      let count = runs.joined().count
      for run in runs where run.count > 1 {
        canvas.line(
          through: run.map { (x($0.x), y($0.y)) }, series: series, width: count > 300 ? 1 : 2)
      }
      let marked = runs.filter { count <= 40 || $0.count == 1 }.joined()
      canvas.markers(marked.map { (x($0.x), y($0.y), 1) }, series: series)
    }
  }

  private mutating func draw(points: [[Chart.Point]]) {
    let (y, left) = drawUprightAxis()
    let x = drawBottomAxis(chart.x, left: left, rounded: true, ceiling: y.end)
    let heaviest = Double(points.joined().map(\.weight).max() ?? 1)
    for (series, points) in points.enumerated() {
      let marks = points.map { point in
        let opacity = heaviest > 1 ? 0.2 + 0.8 * log(Double(point.weight)) / log(heaviest) : 0.75
        return (x(point.x), y(point.y), opacity)
      }
      canvas.markers(marks, series: series)
    }
  }

  private func tip(_ category: String, _ series: Int, _ value: String) -> String {
    "\(category)\(chart.hasLegend ? ", \(chart.seriesNames[series])" : ""): \(value)"
  }
}
