/// A grid of terminal cells, each of which holds a glyph or two by four Braille dots.
struct DotPlot {
  private let columns: Int
  private let rows: Int
  private var dots: [UInt8]
  private var glyphs: [Character?]

  init(columns: Int, rows: Int) {
    self.columns = columns
    self.rows = rows
    dots = Array(repeating: 0, count: columns * rows)
    glyphs = Array(repeating: nil, count: columns * rows)
  }

  func column(at x: Double) -> Int { dot(x, 0).across / 2 }
  func row(at y: Double) -> Int { dot(0, y).down / 4 }

  /// Joins points whose coordinates run from 0 to 1.
  mutating func draw(_ points: [(x: Double, y: Double)], glyph: Character?) {
    for (start, end) in zip(points, points.dropFirst()) {
      let (from, to) = (dot(start.x, start.y), dot(end.x, end.y))
      let steps = max(1, abs(to.across - from.across), abs(to.down - from.down))
      for step in 0...steps {
        let part = Double(step) / Double(steps)
        mark(dot(start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part), nil)
      }
    }
    for point in points { mark(dot(point.x, point.y), glyph) }
  }

  var lines: [String] {
    (0..<rows).map { row in
      var cells = (row * columns..<(row + 1) * columns).map { cell -> Character in
        let braille = Unicode.Scalar(0x2800 + UInt32(dots[cell])).map(Character.init)
        return glyphs[cell] ?? (dots[cell] == 0 ? nil : braille) ?? " "
      }
      while cells.last == " " { cells.removeLast() }
      return String(cells)
    }
  }

  /// The ends of the upright axis fall in the middle of the first and last rows, by their labels.
  private func dot(_ x: Double, _ y: Double) -> (across: Int, down: Int) {
    let across = min(1, max(0, x)) * Double(columns * 2 - 1)
    let down = 1.5 + (1 - min(1, max(0, y))) * Double(rows * 4 - 4)
    return (Int(across.rounded()), Int(down.rounded()))
  }

  private mutating func mark(_ dot: (across: Int, down: Int), _ glyph: Character?) {
    let cell = dot.down / 4 * columns + dot.across / 2
    let bits: [UInt8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80]
    dots[cell] |= bits[dot.down % 4 * 2 + dot.across % 2]
    if let glyph { glyphs[cell] = glyph }
  }
}
