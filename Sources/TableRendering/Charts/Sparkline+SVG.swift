import TableViews

extension Sparkline {
  /// In pixels. `cells.css` has the same.
  static let size = (width: 96.0, height: 18.0)

  /// A line that a gap breaks, with a dot at its end.
  var path: (line: String, end: String) {
    let margin = 2.5
    let step = (Self.size.width - 2 * margin) / Double(max(1, heights.count - 1))
    let points = heights.enumerated().map { index, height in
      height.map { height in
        let y = margin + (1 - height) * (Self.size.height - 2 * margin)
        return "\(SVGCanvas.short(margin + Double(index) * step)) \(SVGCanvas.short(y))"
      }
    }
    // A stroke of no length is a dot.
    let runs = points.split { $0 == nil }.map {
      "M" + $0.compactMap(\.self).joined(separator: " ") + "h0"
    }
    return (runs.joined(), points.compactMap(\.self).last.map { "M\($0)h0" } ?? "")
  }

  func svg(color: Color) -> String {
    let (line, end) = path
    return """
      <svg xmlns="http://www.w3.org/2000/svg" width="\(Int(Self.size.width))" height="\(Int(Self.size.height))" \
      fill="none" stroke="\(color.hex)" stroke-linecap="round" stroke-linejoin="round">\
      <path d="\(line)" stroke-width="1.4"/><path d="\(end)" stroke-width="4"/></svg>
      """
  }
}
