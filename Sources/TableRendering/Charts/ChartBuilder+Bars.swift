import TableCore

extension ChartBuilder {
  private static let maximumCategories = 50

  /// The categories along the bottom. Rows of later ones are left out from here on.
  mutating func keepFirstCategories() throws -> (categories: Categories, footnote: String?) {
    let categories = try Categories(
      of: request.x, values: x, in: rows, limit: Self.maximumCategories)
    guard categories.isCut else { return (categories, nil) }
    let before = try rows.rowCount()
    rows = try rows.applying(.filter(categories.test(of: x)))
    let lost = Wording.count(try before - rows.rowCount(), "row")
    return (
      categories,
      "Only the first \(Self.maximumCategories) values of \(request.x.title); \(lost) left out."
    )
  }

  /// For each `key`, the `height` of a bar or an area, how many `rows` it has, and how many are `present`.
  func heights(of measure: Measure, by key: Formula) throws -> Relation {
    let count = try Formula.call("count", [])
    guard let column = measure.column else {
      return try summary(by: key, ["height": count, "rows": count, "present": count])
    }
    return try summary(
      by: key,
      [
        "height": .call(column.isAggregated ? "max" : "sum", [measure.height]), "rows": count,
        "present": .call("count", [measure.height]),
      ])
  }

  /// Says what such heights add up, and gives how many values they lack.
  mutating func account(for found: [(measure: Measure, heights: Relation)], noun: String) throws
    -> Int
  {
    var (missing, hasRepeats) = (0, false)
    for (measure, heights) in found {
      guard let column = measure.column else { continue }
      let (rows, present) = (
        Formula.column(Field("rows", .integer)), Formula.column(Field("present", .integer))
      )
      let lacking: Formula =
        try column.isAggregated
        ? .call("count", [], options: ["where": present.isAmong([.integer(0)])])
        : .call("sum", [.binary(.subtract, rows, present)])
      let results = try [
        NamedFormula("lacking", lacking), NamedFormula("most", .call("max", [present])),
      ]
      let totals = try heights.applying(.aggregate(keys: [], results: results)).table().columns()
      missing += totals[0][0].integer ?? 0
      hasRepeats = hasRepeats || (!column.isAggregated && totals[1][0].integer ?? 0 > 1)
    }
    if hasRepeats {
      let summed = request.measures.filter { !$0.isAggregated }.map(\.title)
      let subject =
        summed.count < request.measures.count ? "\(noun) of \(Wording.list(summed))" : noun
      footnotes.append("Each \(subject) is the sum of its rows.")
    }
    return missing
  }

  mutating func bars() throws -> Chart {
    let (categories, cut) = try keepFirstCategories()
    let found = try measures().map { ($0, try heights(of: $0, by: x).collected()) }
    var sums = grid(of: categories.labels.map { _ in Double?.none })
    for (measure, heights) in found {
      let table = try heights.table()
      let (keys, values, present) = try (
        table.column(named: "key"), table.numbers("height"), table.numbers("present")
      )
      for (row, panel, series) in try places(in: table, of: measure) where present[row] != 0 {
        if let category = categories.place(of: keys[row]) {
          sums[panel][series][category] = values[row]
        }
      }
    }
    let missing = try account(for: found, noun: "bar")
    footnotes += [cut].compactMap(\.self)
    noteMissing(missing)

    let marks = try sums.map { panel in
      let bars = try panel.enumerated().map { series, values in
        let amounts = values.map { $0 ?? 0 }
        let labels = try self.labels(ofAmounts: amounts, inSeries: series)
        return zip(values, labels).map { value, label in
          value.map { Chart.Bar(value: $0, label: label) }
        }
      }
      return Chart.Marks.bars(bars, isStacked: request.isStacked)
    }
    return chart(marks, x: xScale(categories))
  }

  mutating func histogram() throws -> Chart {
    let position = try request.x.position(of: x)
    let (count, present, extent) = try survey(position)
    noteMissing(count - present)
    let edges = Axis.binEdges(for: xScale(extent), count: request.binCount, rows: present)
    var counts = grid(of: [Int](repeating: 0, count: edges.count - 1))
    // Bins may be uneven, as months are, so each value is compared with the edges themselves.
    let table = try summary(
      by: position.band(among: Array(edges.dropLast())), ["rows": .call("count", [])]
    ).table()
    let (bands, sizes) = (try table.column(named: "key"), try table.column(named: "rows"))
    for (row, panel, series) in try places(in: table, of: measures()[0]) {
      guard let reached = bands[row].text.flatMap({ Int($0) }) else { continue }
      counts[panel][series][max(0, reached - 1)] += sizes[row].integer ?? 0
    }
    return chart(
      counts.map { .bins($0, edges: edges) }, x: xScale(edges[0]...edges[edges.count - 1]))
  }
}
