import TableCore

extension ChartBuilder {
  /// Up to this many points are drawn one by one.
  private static let maximumPoints = 2_000
  /// About one for each pixel across.
  private static let lineSlices = 600

  mutating func lines() throws -> Chart {
    let (positions, x) = try linePositions()
    let isThinned = positions.count * heights.count > Self.maximumPoints
    var exact = seriesNames.map { _ in [Chart.Point]() }
    var slices = seriesNames.map { _ in
      [LineSlice](repeating: LineSlice(), count: isThinned ? Self.lineSlices : 0)
    }
    var missing = 0
    try forEachValue { series, row, height in
      let point = Chart.Point(x: positions[row], y: height)
      if point.x.isNaN || height.isNaN { missing += 1 }
      guard !point.x.isNaN else { return }
      if isThinned {
        slices[series][x.extent.slot(of: point.x, among: Self.lineSlices)].add(point)
      } else {
        exact[series].append(point)
      }
    }
    if isThinned {
      footnotes.append(
        "\(Wording.count(positions.count, "row")), thinned: every peak and trough is kept.")
    }
    noteMissing(missing)

    let ordered =
      isThinned ? slices.map { $0.flatMap(\.points) } : exact.map { $0.sorted { $0.x < $1.x } }
    let runs = ordered.map { $0.split(whereSeparator: \.y.isNaN).map(Array.init) }
    return chart(.lines(runs), x: x, yExtent: ordered.joined().map(\.y).extent)
  }

  private func linePositions() throws -> ([Double], Scale) {
    if request.x.unit != nil {
      let positions = try request.x.positions()
      return (positions, xScale(positions.extent))
    }
    let categories = try request.x.categories(limit: Self.maximumPoints)
    guard !categories.isCut else {
      throw TableError(
        "`\(request.x.title)` has too many different values for a line",
        hint: "`cast` it to a number or a date first", argument: 0)
    }
    let scale = Scale(
      title: request.x.title, unit: .category(categories.labels),
      extent: -0.5...(Double(max(1, categories.labels.count)) - 0.5))
    return (categories.indexes.map(Double.init), scale)
  }

  mutating func scatter() throws -> Chart {
    let positions = try request.x.positions()
    let x = xScale(positions.extent)
    let yExtent = heights.compactMap(\.extent).flatMap { [$0.lowerBound, $0.upperBound] }.extent
    let isBinned = positions.count * heights.count > Self.maximumPoints
    // Many series share a coarser grid, which bounds the size of the picture.
    let (columns, rows) = seriesNames.count > 2 ? (48, 24) : (96, 48)
    var points = seriesNames.map { _ in
      [Chart.Point](repeating: .init(x: 0, y: 0, weight: 0), count: isBinned ? columns * rows : 0)
    }
    var missing = 0
    try forEachValue { series, row, height in
      guard let yExtent, !positions[row].isNaN, !height.isNaN else {
        missing += 1
        return
      }
      guard isBinned else { return points[series].append(.init(x: positions[row], y: height)) }
      let cell =
        yExtent.slot(of: height, among: rows) * columns
        + x.extent.slot(of: positions[row], among: columns)
      points[series][cell].x += positions[row]
      points[series][cell].y += height
      points[series][cell].weight += 1
    }
    // A cell is drawn at the mean of its rows, so a lone outlier is exactly where it belongs.
    points = points.map { series in
      series.filter { $0.weight > 0 }.map {
        Chart.Point(x: $0.x / Double($0.weight), y: $0.y / Double($0.weight), weight: $0.weight)
      }
    }
    if isBinned {
      let most = points.joined().map(\.weight).max() ?? 0
      footnotes.append(
        "\(Wording.count(positions.count, "row")), binned: a mark stands for up to "
          + "\(Wording.count(most, "row")).")
    }
    noteMissing(missing)
    return chart(.points(points), x: x, yExtent: points.joined().isEmpty ? nil : yExtent)
  }
}

/// The first, last, lowest and highest points in a narrow slice of a line, which draw the same
/// picture as all of them.
private struct LineSlice {
  private var extremes:
    (first: Chart.Point, low: Chart.Point, high: Chart.Point, last: Chart.Point)?
  private var gap: Chart.Point?

  mutating func add(_ point: Chart.Point) {
    guard !point.y.isNaN else {
      gap = point
      return
    }
    var found = extremes ?? (point, point, point, point)
    if point.x < found.first.x { found.first = point }
    if point.x >= found.last.x { found.last = point }
    if point.y < found.low.y { found.low = point }
    if point.y > found.high.y { found.high = point }
    extremes = found
  }

  /// In order. A slice that has only missing values breaks the line.
  var points: [Chart.Point] {
    guard let (first, low, high, last) = extremes else { return gap.map { [$0] } ?? [] }
    let all = [first] + (low.x <= high.x ? [low, high] : [high, low]) + [last]
    return all.indices.filter {
      $0 == 0 || (all[$0].x, all[$0].y) != (all[$0 - 1].x, all[$0 - 1].y)
    }
    .map { all[$0] }
  }
}
