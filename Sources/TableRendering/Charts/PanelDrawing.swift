/// One plot of a chart, and its axes. `PanelDrawing+Marks.swift` draws what lies in it.
struct PanelDrawing {
  /// An axis, and the pixels that its two ends fall on.
  struct Placed {
    let axis: Axis
    let start: Double
    let end: Double

    func callAsFunction(_ value: Double) -> Double {
      start + (end - start) * axis.domain.fraction(of: value)
    }
  }

  /// Where the categories of bars or boxes lie, and their values.
  struct Bands {
    let value: Placed
    let start: Double
    let size: Double
    let isUpright: Bool

    func middle(of category: Int) -> Double { start + size * (Double(category) + 0.5) }

    func point(across: Double, along: Double) -> (Double, Double) {
      isUpright ? (across, along) : (along, across)
    }
  }

  let chart: Chart
  let panel: Chart.Panel
  let width: Double
  var canvas = SVGCanvas()
  private let plotHeight: Double
  /// How far down it has been filled.
  private(set) var top = 0.0

  private var namesAxes: Bool { chart.facetTitle == nil }
  private var widthInCharacters: Int { Int(width / 8) }

  init(_ panel: Chart.Panel, of chart: Chart, width: Double, plotHeight: Double) {
    self.panel = panel
    self.chart = chart
    self.width = width
    self.plotHeight = plotHeight
  }

  /// Gives its height.
  mutating func draw() -> Double {
    switch panel.marks {
    case .bars(let bars, let isStacked): draw(bars, isStacked: isStacked)
    case .bins(let counts, let edges): draw(counts, edges: edges)
    case .lines(let series): draw(lines: series)
    case .points(let series): draw(points: series)
    case .boxes(let series): draw(boxes: series)
    case .areas(let series, let isStacked): draw(areas: series, isStacked: isStacked)
    }
    return top
  }

  private mutating func drawHeading(_ axisTitle: String) {
    let text = SVGCanvas.fit(panel.title ?? axisTitle, widthInCharacters)
    canvas.text(text, x: 2, y: top + 8, .start, SVGCanvas.heading)
  }

  /// Both axes. With `hasGrid`, the bottom one ends on round values and has lines too.
  mutating func drawAxes(hasGrid: Bool = false) -> (x: Placed, y: Placed) {
    let axis = Axis(panel.y, count: plotHeight > 200 ? 5 : 3)
    drawHeading(panel.y.caption(for: axis))
    top += 30
    let y = Placed(axis: axis, start: top + plotHeight, end: top)
    let left = (axis.ticks.map { SVGCanvas.width(of: $0.label) }.max() ?? 0) + 14
    for tick in axis.ticks {
      let level = y(tick.value)
      canvas.rule(
        from: (left, level), to: (width - 24, level), opacity: tick.value == 0 ? 0.8 : 0.2)
      canvas.text(tick.label, x: left - 8, y: level, .end)
    }
    top += plotHeight
    return (
      drawBottomAxis(chart.x, left: left, right: width - 24, ceiling: hasGrid ? y.end : nil), y
    )
  }

  /// Bars and boxes stand upright while every label fits under its own, and lie down otherwise.
  /// `tail` is the room that is wanted after the longest.
  mutating func drawBands(lanes: Int, tail: Double = 0) -> Bands {
    let labels = chart.x.categories
    let widest = labels.map(SVGCanvas.width).max() ?? 0
    if widest < 110, (widest + 8) * Double(labels.count) < width - (namesAxes ? 110 : 70) {
      let (x, y) = drawAxes()
      return Bands(value: y, start: x.start, size: x(1) - x(0), isUpright: true)
    }
    let longest = min(28, widthInCharacters * 2 / 5)
    let left = min(widest, Double(longest) * SVGCanvas.characterWidth) + 14
    drawHeading(chart.x.title)
    let (start, size) = (top + 22, Double(max(22, lanes * 11 + 8)))
    for (index, label) in labels.enumerated() {
      canvas.text(
        SVGCanvas.fit(label, longest), x: left - 8, y: start + size * (Double(index) + 0.5), .end)
    }
    top = start + size * Double(labels.count)
    let right = width - min(width * 2 / 9, max(24, tail) + 6)
    return Bands(
      value: drawBottomAxis(panel.y, left: left, right: right, ceiling: start), start: start,
      size: size, isUpright: false)
  }

  /// A scale along the bottom of a plot that reaches up to `ceiling`, if it has grid lines.
  private mutating func drawBottomAxis(
    _ scale: Scale, left: Double, right: Double, ceiling: Double?
  ) -> Placed {
    let rounded = ceiling != nil
    var axis = Axis(scale, count: namesAxes ? 8 : 4, rounded: rounded)
    let widest = scale.categories.isEmpty ? axis.ticks.map(\.label) : scale.categories
    let needed = (widest.map { SVGCanvas.width(of: SVGCanvas.fit($0, 16)) }.max() ?? 0) + 8
    let room = Int((right - left) / needed)
    if !scale.categories.isEmpty {
      axis = Axis(scale, count: room)
    } else if axis.ticks.count > room {
      axis = Axis(scale, count: room * 2 / 3, rounded: rounded)
    }
    let x = Placed(axis: axis, start: left, end: right)
    canvas.rule(from: (left, top), to: (right, top), opacity: 0.5)
    // A small panel may have no room even for the fewest round ticks.
    let step = !namesAxes && scale.categories.isEmpty && axis.ticks.count > room ? 2 : 1
    for (index, tick) in axis.ticks.enumerated() {
      let place = x(tick.value)
      let isFaint = ceiling != nil && tick.value != 0
      canvas.rule(from: (place, ceiling ?? top), to: (place, top + 4), opacity: isFaint ? 0.2 : 0.8)
      guard index % step == 0 else { continue }
      let label = scale.categories.isEmpty ? tick.label : SVGCanvas.fit(tick.label, 16)
      let half = SVGCanvas.width(of: label) / 2
      canvas.text(label, x: min(max(place, half), width - half), y: top + 15, .middle)
    }
    if namesAxes {
      let caption = SVGCanvas.fit(scale.caption(for: axis), 80)
      canvas.text(caption, x: (left + right) / 2, y: top + 36, .middle, SVGCanvas.heading)
    }
    top += namesAxes ? 50 : 36
    return x
  }
}
