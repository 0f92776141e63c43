import Foundation

/// Collects SVG elements. It uses attributes alone, so a picture looks the same wherever it goes.
struct SVGCanvas {
  enum Anchor: String { case start, middle, end }

  struct Marker {
    var x: Double
    var y: Double
    var opacity = 1.0
    var scale = 1.0
    var tip: String?
  }

  static let heading = " font-weight=\"600\" fill=\"currentColor\""
  static let small = " font-size=\"11\""
  /// What `currentColor` is where the picture can't see the page's.
  static let ownColor = " color=\"\(ink)\""
  /// A grey that can be read on a light page and on a dark one.
  static let ink = "#737a82"
  /// Okabe and Ito's colours, which people with any kind of colour blindness can tell apart.
  private static let palette = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999",
  ]
  /// The width of a terminal column's worth of 12-pixel text, on the generous side.
  static let characterWidth = 6.9

  private var body = ""

  static func color(_ series: Int) -> String { palette[series % palette.count] }

  static func width(of text: String) -> Double {
    Double(TerminalText.width(of: text)) * characterWidth
  }

  static func fit(_ text: String, _ columns: Int) -> String {
    TerminalText.truncated(TerminalText.safe(text), to: columns)
  }

  mutating func place(_ other: SVGCanvas, x: Double, y: Double) {
    body += "<g transform=\"translate(\(Self.short(x)) \(Self.short(y)))\">\n\(other.body)</g>\n"
  }

  func document(width: Double, height: Double, description: String) -> String {
    let (width, height) = (Self.short(width), Self.short(height))
    return """
      <svg xmlns="http://www.w3.org/2000/svg" width="\(width)" height="\(height)" \
      viewBox="0 0 \(width) \(height)" role="img" font-family="system-ui, sans-serif" \
      font-size="12" fill="\(Self.ink)"\(Self.ownColor)>
      <title>\(Self.escape(description))</title>
      \(body)</svg>

      """
  }

  /// `y` is the middle of the text's height.
  mutating func text(
    _ text: String, x: Double, y: Double, _ anchor: Anchor = .start, _ attributes: String = ""
  ) {
    body += "<text x=\"\(Self.short(x))\" y=\"\(Self.short(y + 4))\" "
    body += "text-anchor=\"\(anchor)\"\(attributes)>\(Self.escape(text))</text>\n"
  }

  mutating func rule(from start: (Double, Double), to end: (Double, Double), opacity: Double) {
    body += "<path d=\"\(Self.path([start, end]))\" stroke=\"\(Self.ink)\" "
    body += "stroke-opacity=\"\(opacity)\" shape-rendering=\"crispEdges\"/>\n"
  }

  mutating func rectangle(x: (Double, Double), y: (Double, Double), series: Int, tip: String) {
    body += "<rect x=\"\(Self.short(min(x.0, x.1)))\" y=\"\(Self.short(min(y.0, y.1)))\" "
    body += "width=\"\(Self.short(abs(x.1 - x.0)))\" height=\"\(Self.short(abs(y.1 - y.0)))\" "
    body += "fill=\"\(Self.color(series))\"><title>\(Self.escape(tip))</title></rect>\n"
  }

  mutating func line(
    through points: [(Double, Double)], series: Int, width: Double, tip: String? = nil
  ) {
    body += "<path d=\"\(Self.path(points))\" fill=\"none\" stroke=\"\(Self.color(series))\" "
    body += "stroke-width=\"\(width)\" stroke-linejoin=\"round\"\(Self.ending(tip))"
  }

  mutating func polygon(_ corners: [(Double, Double)], series: Int, opacity: Double, tip: String) {
    body +=
      "<path d=\"\(Self.path(corners))z\" fill=\"\(Self.color(series))\" opacity=\"\(opacity)\"\(Self.ending(tip))"
  }

  /// The end of a `path`, with its tooltip.
  private static func ending(_ tip: String?) -> String {
    tip.map { "><title>\(escape($0))</title></path>\n" } ?? "/>\n"
  }

  /// Each series has its own shape as well as its own colour, for print without colour.
  mutating func markers(_ points: [Marker], series: Int) {
    let shapes = [
      "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0", "m-3-3h6v6h-6z", "m0-4 4 7h-8z",
      "m0-4 4 4-4 4-4-4z", "m0 4 4-7h-8z", "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z", "m4 0-7 4v-8z",
      "m-4 0 7 4v-8z",
    ]
    body += "<g fill=\"\(Self.color(series))\">\n"
    for point in points {
      let shape = shapes[series % shapes.count]
      let placed =
        "translate(\(Self.short(point.x)) \(Self.short(point.y))) scale(\((point.scale * 100).rounded() / 100))"
      body +=
        point.scale == 1
        ? "<path d=\"\(Self.path([(point.x, point.y)]))\(shape)\" "
        : "<path d=\"M0 0\(shape)\" transform=\"\(placed)\" "
      body += "opacity=\"\((point.opacity * 100).rounded() / 100)\"\(Self.ending(point.tip))"
    }
    body += "</g>\n"
  }

  private static func path(_ points: [(Double, Double)]) -> String {
    "M" + points.map { "\(short($0.0)) \(short($0.1))" }.joined(separator: "L")
  }

  static func short(_ number: Double) -> String {
    let text = String((number * 10).rounded() / 10)
    return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }

  /// XML has no way to write control characters, nor U+FFFE and U+FFFF.
  private static func escape(_ text: String) -> String {
    let scalars = TerminalText.safe(text).unicodeScalars.filter { $0.value | 1 != 0xFFFF }
    return HTML.escape(String(scalars))
  }
}
