import Foundation

extension PanelDrawing {
  /// With more points than this, a line shows no marks of its own.
  private static let mostMarkedPoints = 40
  /// With more, they lie too close to be pointed at.
  private static let mostPointedAt = 400

  private func tip(_ category: String, _ series: Int, _ value: String) -> String {
    let names = [category, chart.hasLegend ? chart.seriesNames[series] : ""].filter { !$0.isEmpty }
    return names.isEmpty ? value : "\(names.joined(separator: ", ")): \(value)"
  }

  private func tip(of point: Chart.Point, _ series: Int) -> String? {
    point.tip.map { chart.hasLegend ? "\(chart.seriesNames[series]), \($0)" : $0 }
  }

  mutating func draw(_ bars: [[Chart.Bar?]], isStacked: Bool) {
    let lanes = isStacked ? 1 : max(1, bars.count)
    let labelWidths = bars.joined().map { SVGCanvas.width(of: $0?.label ?? "") }
    let bands = drawBands(lanes: lanes, tail: bars.count == 1 ? labelWidths.max() ?? 0 : 0)
    let isUpright = bands.isUpright
    let thickness = min(bands.size * 0.76 / Double(lanes), 72)
    let spans = Chart.spans(of: bars.map { $0.map { $0?.value } }, isStacked: isStacked)
    let labelsFit = labelWidths.allSatisfy { $0 < (isUpright ? bands.size : width * 2 / 9) }
    for (series, row) in bars.enumerated() {
      for (index, bar) in row.enumerated() {
        guard let bar, let span = spans[series][index] else { continue }
        let middle = bands.middle(of: index)
        let edge = middle + thickness * (Double(series % lanes) - Double(lanes) / 2)
        let across = (edge, edge + thickness - (lanes > 1 ? 1 : 0))
        let along = (bands.value(span.lowerBound), bands.value(span.upperBound))
        canvas.rectangle(
          x: isUpright ? across : along, y: isUpright ? along : across, series: series,
          tip: tip(chart.x.categories[index], series, bar.label))
        guard bars.count == 1, labelsFit else { continue }
        canvas.text(
          bar.label, x: isUpright ? middle : along.1 + 5, y: isUpright ? along.1 - 9 : middle,
          isUpright ? .middle : .start, SVGCanvas.small)
      }
    }
  }

  mutating func draw(boxes: [[Chart.Box?]]) {
    let lanes = max(1, boxes.count)
    let bands = drawBands(lanes: lanes + 1)
    let lane = min(bands.size * 0.76 / Double(lanes), 72)
    for (series, row) in boxes.enumerated() {
      for case (let index, let box?) in row.enumerated() {
        let middle = bands.middle(of: index) + lane * (Double(series) - Double(lanes - 1) / 2)
        func point(_ offset: Double, _ value: Double) -> (Double, Double) {
          bands.point(across: middle + lane * offset, along: bands.value(value))
        }
        let (low, high) = (box.quartiles.lowerBound, box.quartiles.upperBound)
        let outline = [point(-0.4, low), point(0.4, low), point(0.4, high), point(-0.4, high)]
        canvas.polygon(
          outline, series: series, opacity: 0.3,
          tip: tip(chart.x.categories[index], series, box.tip))
        canvas.line(through: outline + outline.prefix(1), series: series, width: 1)
        canvas.line(
          through: [point(-0.4, box.median), point(0.4, box.median)], series: series, width: 2.5)
        for (start, end) in [(low, box.whiskers.lowerBound), (high, box.whiskers.upperBound)] {
          canvas.line(
            through: [point(0, start), point(0, end), point(-0.15, end), point(0.15, end)],
            series: series, width: 1)
        }
        let outliers = box.outliers.map { point(0, $0) }.map {
          SVGCanvas.Marker(x: $0, y: $1, opacity: 0.6, scale: 0.7)
        }
        canvas.markers(outliers, series: series)
      }
    }
  }

  mutating func draw(_ counts: [[Int]], edges: [Double]) {
    let (x, y) = drawAxes()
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

  mutating func draw(lines: [[[Chart.Point]]]) {
    let (x, y) = drawAxes()
    let mostMarked = Int(Double(Self.mostMarkedPoints) * width / Chart.pictureWidth)
    for (series, runs) in lines.enumerated() {
      let count = runs.joined().count
      for run in runs where run.count > 1 {
        canvas.line(
          through: run.map { (x($0.x), y($0.y)) }, series: series, width: count > 300 ? 1 : 2,
          tip: chart.seriesNames[series])
      }
      // A mark that can't be seen still has its tooltip.
      let markers = runs.filter { count <= Self.mostPointedAt || $0.count == 1 }.flatMap { run in
        run.map { point in
          SVGCanvas.Marker(
            x: x(point.x), y: y(point.y), opacity: count <= mostMarked || run.count == 1 ? 1 : 0,
            tip: tip(of: point, series))
        }
      }
      canvas.markers(markers, series: series)
    }
    drawLabels(of: Array(lines.joined().joined()), x: x, y: y)
  }

  mutating func draw(areas: [[Chart.Point]], isStacked: Bool) {
    let (x, y) = drawAxes()
    for (series, points) in areas.enumerated() where !points.isEmpty {
      let tops = points.map { (x($0.x), y($0.y)) }
      canvas.polygon(
        tops + points.reversed().map { (x($0.x), y($0.base)) }, series: series,
        opacity: isStacked && areas.count > 1 ? 0.75 : 0.3, tip: chart.seriesNames[series])
      canvas.line(through: tops, series: series, width: 1.5)
    }
    for (series, points) in areas.enumerated() where points.count <= Self.mostPointedAt {
      let opacity: Double = points.count == 1 ? 1 : 0
      canvas.markers(
        points.map {
          SVGCanvas.Marker(x: x($0.x), y: y($0.y), opacity: opacity, tip: tip(of: $0, series))
        }, series: series)
    }
  }

  mutating func draw(points: [[Chart.Point]]) {
    let (x, y) = drawAxes(hasGrid: true)
    let heaviest = Double(points.joined().map(\.weight).max() ?? 1)
    for (series, points) in points.enumerated() {
      // Small marks go on top of large ones.
      let marks = points.sorted { $0.size ?? 0 > $1.size ?? 0 }.map { point in
        let opacity =
          heaviest > 1
          ? 0.2 + 0.8 * log(Double(point.weight)) / log(heaviest) : point.size == nil ? 0.75 : 0.55
        return SVGCanvas.Marker(
          x: x(point.x), y: y(point.y), opacity: opacity, scale: scale(of: point),
          tip: tip(of: point, series))
      }
      canvas.markers(marks, series: series)
    }
    drawLabels(of: Array(points.joined()), x: x, y: y)
  }

  private func scale(of point: Chart.Point) -> Double {
    point.size.map { max(0.4, $0.squareRoot() * (width > 400 ? 5 : 3)) } ?? 1
  }

  /// Each goes on the first side of its point that is free. One that has no room is still in the tooltip.
  private mutating func drawLabels(of points: [Chart.Point], x: Placed, y: Placed) {
    var taken = points.filter { $0.label != nil }.map { point in
      let radius = 3.2 * scale(of: point)
      return (across: (x(point.x) - radius)...(x(point.x) + radius), level: y(point.y))
    }
    for point in points {
      guard let label = point.label.map({ SVGCanvas.fit($0, 24) }) else { continue }
      let (middle, level) = (x(point.x), y(point.y))
      let (gap, length) = (3.2 * scale(of: point) + 4, SVGCanvas.width(of: label) * 0.92)
      let sides = [
        (middle + gap, level), (middle - gap - length, level),
        (middle - length / 2, level - gap - 6), (middle - length / 2, level + gap + 6),
      ]
      let free = sides.first { start, level in
        start >= x.start && start + length <= width
          && !taken.contains {
            abs($0.level - level) < 12 && $0.across.overlaps(start...start + length)
          }
      }
      guard let (start, level) = free else { continue }
      taken.append((start...start + length, level))
      let isLeft = start + length < middle
      canvas.text(
        label, x: isLeft ? start + length : start, y: level, isLeft ? .end : .start, SVGCanvas.small
      )
    }
  }
}
