import TableCore

extension ChartBuilder {
  /// About one for each pixel across.
  private var slices: Int { request.facet == nil ? 600 : 200 }

  /// The scale of a line or an area, which may be one of categories.
  private struct Along {
    let scale: Scale
    let categories: Categories?
    /// What orders the rows: their place on the scale, or their category.
    let key: Formula

    func place(of key: Value) -> Double? {
      categories.map { $0.place(of: key).map(Double.init) } ?? key.double
    }
  }

  private func along() throws -> Along {
    if request.x.unit != nil {
      let position = try request.x.position(of: x)
      return Along(scale: xScale(try survey(position).extent), categories: nil, key: position)
    }
    let categories = try Categories(of: request.x, values: x, in: rows, limit: Self.maximumPoints)
    guard !categories.isCut else {
      throw request.x.refusal(
        "has too many different values for a line", hint: "`cast` it to a number or a date first")
    }
    return Along(scale: xScale(categories), categories: categories, key: x)
  }

  mutating func lines() throws -> Chart {
    let (along, measures, count) = (try along(), try measures(), try rows.rowCount())
    let isThinned = count * measures.count > Self.maximumPoints
    // A point whose height is NaN is a gap.
    var points = grid(of: [Chart.Point]())
    var missing = 0
    for measure in measures {
      let isPlaced =
        try along.categories == nil ? .not(along.key.isNull) : Formula.literal(.boolean(true))
      let isDrawn = try Formula.binary(.and, isPlaced, .not(measure.height.isNull))
      missing +=
        try count - (rows.value(.call("count", [], options: ["where": isDrawn])).integer ?? 0)
      let placed = try rows.applying(.filter(isPlaced))
      if isThinned {
        try addThinned(placed, of: measure, along: along, to: &points)
      } else {
        try addEach(of: placed, measure, key: along.key, place: along.place, to: &points)
      }
    }
    if isThinned {
      footnotes.append("\(Wording.count(count, "row")), thinned: every peak and trough is kept.")
    }
    noteMissing(missing)
    let marks = points.map { panel in
      Chart.Marks.lines(
        panel.map { $0.sorted { $0.x < $1.x }.split(whereSeparator: \.y.isNaN).map(Array.init) })
    }
    return chart(marks, x: along.scale)
  }

  /// The first, last, lowest and highest points in a narrow slice draw the same picture as all of them.
  private func addThinned(
    _ part: Relation, of measure: Measure, along: Along, to points: inout [[[Chart.Point]]]
  ) throws {
    // Within a category, the rows keep their order.
    let order = try along.categories == nil ? along.key : Formula.position.converted(to: .float)
    let (place, height) = (
      Formula.column(Field("place", .float)), Formula.column(Field("height", .float))
    )
    let isPresent = try Formula.not(height.isNull)
    func end(_ name: String, of value: Formula, by key: Formula) throws -> Formula {
      try .call(name, [value], options: ["order": key, "where": isPresent])
    }
    let table = try summary(
      of: part.deriving([NamedFormula("place", order), NamedFormula("height", measure.height)]),
      by: along.categories == nil ? place.slot(in: along.scale.extent, among: slices) : x,
      [
        "x0": .call("min", [place], options: ["where": isPresent]),
        "y0": end("first", of: height, by: place),
        "x1": end("first", of: place, by: height), "y1": .call("min", [height]),
        "x2": end("last", of: place, by: height), "y2": .call("max", [height]),
        "x3": .call("max", [place], options: ["where": isPresent]),
        "y3": end("last", of: height, by: place),
        "gap": .call("min", [place]),
      ]
    ).table()
    let corners = try (0..<4).map {
      (x: try table.numbers("x\($0)"), y: try table.numbers("y\($0)"))
    }
    let (keys, gaps) = (try table.column(named: "key"), try table.numbers("gap"))
    for (row, panel, series) in try places(in: table, of: measure) {
      var found = corners.compactMap { corner in
        corner.x[row].flatMap { x in corner.y[row].map { (x, $0) } }
      }
      found.sort { $0.0 < $1.0 }
      // A slice that has only missing values breaks the line.
      if found.isEmpty { found = [(gaps[row] ?? 0, .nan)] }
      let category = along.categories == nil ? nil : along.place(of: keys[row])
      for (index, (x, y)) in found.enumerated() where index == 0 || (x, y) != found[index - 1] {
        points[panel][series].append(Chart.Point(x: category ?? x, y: y))
      }
    }
  }

  mutating func areas() throws -> Chart {
    let along = try along()
    var missing = 0
    if along.categories == nil {
      let (count, present, _) = try survey(along.key)
      missing = count - present
      rows = try rows.applying(.filter(.not(along.key.isNull)))
    }
    let found = try measures().map { ($0, try heights(of: $0, by: along.key)) }
    missing += try account(for: found, noun: "point")
    let placeCount = try rows.value(.call("count_distinct", [along.key])).integer ?? 0
    let isAveraged = along.categories == nil && placeCount > Self.maximumPoints
    let key = Formula.column(Field("key", along.key.type))

    // A series is zero at a place where it has no rows, so that all share their places.
    var amounts = grid(of: [Double: Double]())
    let stretches = try isAveraged ? self.stretches(of: along) : [:]
    for (measure, summed) in found {
      var summed = summed
      if isAveraged, let height = summed.schema["height"] {
        summed = try summary(
          of: summed, by: key.slot(in: along.scale.extent, among: slices),
          ["height": .call("sum", [.column(height)])])
      }
      let table = try summed.table()
      let (keys, values) = (try table.column(named: "key"), try table.numbers("height"))
      for (row, panel, series) in try places(in: table, of: measure) {
        guard let place = along.place(of: keys[row]) else { continue }
        let stretch = stretches[place] ?? (place, 1)
        amounts[panel][series][stretch.middle] = (values[row] ?? 0) / stretch.count
      }
    }
    if isAveraged {
      footnotes.append(
        "\(Wording.count(placeCount, "point")), averaged in \(stretches.count) stretches.")
    }
    noteMissing(missing)
    let marks = try amounts.map { try piled($0, along: along, hasTips: !isAveraged) }
    return chart(marks, x: along.scale)
  }

  /// For each slice, the mean of the places in it, and how many they are.
  private func stretches(of along: Along) throws -> [Double: (middle: Double, count: Double)] {
    let place = NamedFormula("place", along.key)
    let column = Formula.column(place.field)
    let results = try [
      NamedFormula("middle", .call("mean", [column])), NamedFormula("count", .call("count", [])),
    ]
    let table = try rows.applying(.aggregate(keys: [place], results: []))
      .applying(
        .aggregate(
          keys: [NamedFormula("slice", column.slot(in: along.scale.extent, among: slices))],
          results: results)
      )
      .table()
    let found = try zip(
      table.numbers("slice"), zip(table.numbers("middle"), table.numbers("count")))
    return Dictionary(found.map { ($0 ?? 0, ($1.0 ?? 0, $1.1 ?? 1)) }) { first, _ in first }
  }

  private func piled(_ heights: [[Double: Double]], along: Along, hasTips: Bool) throws
    -> Chart.Marks
  {
    let places = Set(heights.flatMap(\.keys)).sorted()
    let values = heights.map { series in places.map { series[$0] ?? 0 } }
    let names =
      try along.categories.map { categories in places.map { categories.labels[Int($0)] } }
      ?? request.x.labels(ofAmounts: places)
    let areas = try zip(values, Chart.spans(of: values, isStacked: request.isStacked)).enumerated()
      .map { series, area in
        let (amounts, spans) = area
        let labels = try self.labels(ofAmounts: amounts, inSeries: series)
        return places.indices.map { index in
          let span = spans[index] ?? 0...0
          let (base, top) =
            amounts[index] < 0
            ? (span.upperBound, span.lowerBound) : (span.lowerBound, span.upperBound)
          return Chart.Point(
            x: places[index], y: top, tip: hasTips ? "\(names[index]): \(labels[index])" : nil,
            base: base)
        }
      }
    return .areas(areas, isStacked: request.isStacked)
  }
}
