import TableCore

extension ChartBuilder {
  /// Up to this many points are drawn one by one.
  static let maximumPoints = 2_000

  /// A point for each row, at the `place` of its `key`. One without a height has NaN.
  func addEach(
    of part: Relation, _ measure: Measure, key: Formula, place: (Value) -> Double?,
    largest: Double? = nil, to points: inout [[[Chart.Point]]]
  ) throws {
    let added = [
      NamedFormula("key", key), NamedFormula("height", measure.height),
      NamedFormula("y", measure.values),
    ]
    let table = try part.deriving(added).table()
    let (keys, heights) = (try table.column(named: "key"), try table.numbers("height"))
    func texts(_ column: ChartColumn?, _ name: String) throws -> [String]? {
      try column?.labels(of: table.column(named: name))
    }
    let (xs, ys) = (try texts(request.x, "x") ?? [], try texts(measure.column, "y") ?? [])
    let (labels, sizeTexts) = (try texts(request.label, "label"), try texts(request.size, "size"))
    let sizes = try largest == nil ? nil : table.numbers("size")
    let labelValues = try labels == nil ? nil : table.column(named: "label")
    for (row, panel, series) in try places(in: table, of: measure) {
      guard let x = place(keys[row]) else { continue }
      var point = Chart.Point(x: x, y: heights[row] ?? .nan)
      point.label = labelValues?.isNull(row) == true ? nil : labels?[row]
      point.size = largest.flatMap { largest in sizes?[row].map { largest > 0 ? $0 / largest : 0 } }
      let size = sizeTexts.map { ", \(request.size?.title ?? "") \($0[row])" } ?? ""
      point.tip = (point.label.map { $0 + ", " } ?? "") + "\(xs[row]): \(ys[row])\(size)"
      points[panel][series].append(point)
    }
  }

  mutating func scatter() throws -> Chart {
    let (position, measures) = (try request.x.position(of: x), try measures())
    let (count, _, extent) = try survey(position)
    let scale = xScale(extent)
    let isBinned = count * measures.count > Self.maximumPoints
    var isPlaced = try Formula.not(position.isNull)
    var largest: Double?
    if let size = request.size, !isBinned {
      let area = try size.position(of: column("size"))
      largest = try survey(area).extent?.upperBound ?? 0
      isPlaced = try .binary(.and, isPlaced, .binary(.greaterOrEqual, area, .float(0)))
      let text = try size.labels(ofAmounts: [largest ?? 0])[0]
      footnotes.append("A mark's area is \(size.title), up to \(text).")
    }
    let yExtent = try isBinned ? measures.compactMap { try survey($0.height).extent }.union : nil
    var points = grid(of: [Chart.Point]())
    for measure in measures {
      let drawn = try rows.applying(.filter(.binary(.and, isPlaced, .not(measure.height.isNull))))
      if isBinned {
        try addBinned(
          drawn, of: measure, at: position, in: (scale.extent, yExtent ?? 0...1), to: &points)
      } else {
        try addEach(
          of: drawn, measure, key: position, place: \.double, largest: largest, to: &points)
      }
    }
    let weights = points.joined().joined().map(\.weight)
    if isBinned {
      let most = Wording.count(weights.max() ?? 0, "row")
      footnotes.append("\(Wording.count(count, "row")), binned: a mark stands for up to \(most).")
      if request.size != nil || request.label != nil {
        footnotes.append("There are too many for sizes or labels.")
      }
    }
    noteMissing(count * measures.count - weights.reduce(0, +))
    return chart(points.map(Chart.Marks.points), x: scale)
  }

  /// A cell of a grid is drawn at the mean of its rows, so a lone outlier is exactly where it belongs.
  private func addBinned(
    _ part: Relation, of measure: Measure, at position: Formula,
    in extents: (x: ClosedRange<Double>, y: ClosedRange<Double>), to points: inout [[[Chart.Point]]]
  ) throws {
    // Many series or panels share a coarser grid, which bounds the size of the picture.
    let (across, down) = seriesNames.count > 2 || panelCount > 1 ? (48, 24) : (96, 48)
    let (x, y) = (NamedFormula("place", position), NamedFormula("height", measure.height))
    let (place, height) = (Formula.column(x.field), Formula.column(y.field))
    let line = try Formula.binary(
      .multiply, height.slot(in: extents.y, among: down), .float(Double(across)))
    let cell = try Formula.binary(.add, line, place.slot(in: extents.x, among: across))
    let table = try summary(
      of: part.deriving([x, y]), by: cell,
      ["x": .call("mean", [place]), "y": .call("mean", [height]), "rows": .call("count", [])]
    ).table()
    let (xs, ys, weights) = try (
      table.numbers("x"), table.numbers("y"), table.column(named: "rows")
    )
    for (row, panel, series) in try places(in: table, of: measure) {
      points[panel][series].append(
        Chart.Point(x: xs[row] ?? 0, y: ys[row] ?? 0, weight: weights[row].integer ?? 1))
    }
  }
}
