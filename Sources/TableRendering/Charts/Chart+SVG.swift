extension Chart {
  /// For an `img`, where the page's colours can't be seen.
  package var svg: String {
    var drawing = ChartDrawing(self)
    return drawing.render()
  }

  /// In pixels, with all of its panels.
  static let pictureWidth = 720.0

  /// The same picture for a place in a page, whose text colour its titles then take.
  package static func inheritingColor(_ svg: String) -> String {
    svg.replacing(SVGCanvas.ownColor, with: "", maxReplacements: 1)
  }
}

/// Lays a chart out from the top down: title, legend, panels, footnotes.
private struct ChartDrawing {
  private let chart: Chart
  private let width = Chart.pictureWidth
  private var canvas = SVGCanvas()
  /// How far down the picture has been filled.
  private var top = 6.0

  init(_ chart: Chart) { self.chart = chart }

  mutating func render() -> String {
    if let title = chart.title {
      canvas.text(
        SVGCanvas.fit(title, 76), x: 2, y: top + 10, .start, SVGCanvas.heading + " font-size=\"16\""
      )
      top += 30
    }
    // Small panels share the titles of their axes.
    if chart.facetTitle != nil {
      canvas.text(
        SVGCanvas.fit(chart.facetedSubject, 90), x: 2, y: top + 8, .start, SVGCanvas.heading)
      top += 24
    }
    if chart.hasLegend { drawLegend() }
    drawPanels()
    for footnote in chart.footnotes {
      canvas.text(SVGCanvas.fit(footnote, 110), x: 2, y: top + 8, .start, SVGCanvas.small)
      top += 16
    }
    return canvas.document(width: width, height: top + 4, description: chart.summary)
  }

  private mutating func drawPanels() {
    let count = chart.panels.count
    let perLine = count == 1 ? 1 : count == 2 || count == 4 ? 2 : 3
    let panelWidth = width / Double(perLine)
    for start in stride(from: 0, to: count, by: perLine) {
      var tallest = 0.0
      for (place, panel) in chart.panels[start..<min(count, start + perLine)].enumerated() {
        var drawing = PanelDrawing(
          panel, of: chart, width: panelWidth, plotHeight: [290, 170, 130][perLine - 1])
        tallest = max(tallest, drawing.draw())
        canvas.place(drawing.canvas, x: panelWidth * Double(place), y: top)
      }
      top += tallest
    }
  }

  private mutating func drawLegend() {
    var left = 2.0
    if let title = chart.legendTitle.map({ SVGCanvas.fit($0, 30) }) {
      canvas.text(title, x: left, y: top + 8, .start, SVGCanvas.heading)
      left += SVGCanvas.width(of: title) * 1.1 + 14
    }
    for (series, name) in chart.seriesNames.map({ SVGCanvas.fit($0, 30) }).enumerated() {
      let needed = SVGCanvas.width(of: name) + 30
      if left + needed > width { (left, top) = (2, top + 18) }
      if chart.kind == .scatter || chart.kind == .line {
        canvas.markers([SVGCanvas.Marker(x: left + 5, y: top + 8)], series: series)
      } else {
        canvas.rectangle(x: (left, left + 10), y: (top + 3, top + 13), series: series, tip: name)
      }
      canvas.text(name, x: left + 15, y: top + 8)
      left += needed
    }
    top += 24
  }
}

extension Chart {
  /// The heading above small panels, which have no titles on their axes.
  var facetedSubject: String {
    let y = panels[0].y
    let captions = [y.caption(for: Axis(y, count: 5)), x.caption(for: Axis(x, count: 4))].filter {
      !$0.isEmpty
    }
    return captions.joined(separator: " by ") + (facetTitle.map { ", for each \($0)" } ?? "")
  }
}
