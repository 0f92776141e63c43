import TableCore

extension ChartBuilder {
  /// The axis is cut into this many parts, and of a box's outliers in one only the ends are drawn.
  private static let outlierSlots = 100

  mutating func boxes() throws -> Chart {
    let (categories, cut) = try keepFirstCategories()
    footnotes += [cut].compactMap(\.self)
    var boxes = grid(of: categories.labels.map { _ in Chart.Box?.none })
    var missing = 0
    for measure in try measures() {
      let (count, present, extent) = try survey(measure.height)
      missing += count - present
      guard let extent, let column = measure.column else { continue }
      let measured = try withQuartiles(of: measure)
      let (height, low, high) = (Self.float("height"), Self.float("low"), Self.float("high"))
      let reach = try Formula.binary(.multiply, .binary(.subtract, high, low), .float(1.5))
      let isNear = try height.isBetween(
        .binary(.subtract, low, reach), and: .binary(.add, high, reach))
      let table = try summary(
        of: measured, by: x,
        [
          "least": .call("min", [height], options: ["where": isNear]), "low": .call("min", [low]),
          "median": .call("median", [height]), "high": .call("min", [high]),
          "greatest": .call("max", [height], options: ["where": isNear]),
          "rows": .call("count", []),
        ]
      ).table()
      let keys = try table.column(named: "key")
      let five = try ["least", "low", "median", "high", "greatest"].map(table.numbers)
      let sizes = try table.column(named: "rows")
      for (row, panel, series) in try places(in: table, of: measure) {
        let numbers = five.compactMap { $0[row] }
        guard numbers.count == 5, let category = categories.place(of: keys[row]) else { continue }
        let texts = try column.labels(ofAmounts: numbers)
        boxes[panel][series][category] = Chart.Box(
          whiskers: numbers.extent ?? extent, quartiles: numbers[1...3].extent ?? extent,
          median: numbers[2],
          medianLabel: try column.labels(ofAmounts: [numbers[2]])[0],
          tip:
            "median \(texts[2]), quartiles \(texts[1]) and \(texts[3]), whiskers \(texts[0]) and \(texts[4]), "
            + Wording.count(sizes[row].integer ?? 0, "row"))
      }

      let slot = NamedFormula("slot", try height.slot(in: extent, among: Self.outlierSlots))
      let ends = try ["min", "max"].map { NamedFormula($0, try .call($0, [height])) }
      let outliers = try measured.applying(.filter(.not(isNear)))
        .applying(.aggregate(keys: splittingKeys + [NamedFormula("key", x), slot], results: ends))
        .table()
      let (owners, least, greatest) = try (
        outliers.column(named: "key"), outliers.numbers("min"), outliers.numbers("max")
      )
      for (row, panel, series) in try places(in: outliers, of: measure) {
        guard let category = categories.place(of: owners[row]) else { continue }
        boxes[panel][series][category]?.outliers += Set(
          [least[row], greatest[row]].compactMap(\.self)
        ).sorted()
      }
    }
    noteMissing(missing)
    return chart(boxes.map(Chart.Marks.boxes), x: xScale(categories))
  }

  private static func float(_ name: String) -> Formula { .column(Field(name, .float)) }

  /// The rows that have a `height`, each with the `low` and `high` quartile of its box.
  private func withQuartiles(of measure: Measure) throws -> Relation {
    let height = Self.float("height")
    let quartiles = try [("low", 0.25), ("high", 0.75)].map { name, fraction in
      let quartile = try Formula.call("quantile", [height, .float(fraction)])
      return NamedFormula(name, quartile.partitioned(by: splittingKeys.map(\.formula) + [x]))
    }
    return try rows.deriving([NamedFormula("height", measure.height)]).applying(
      .filter(.not(height.isNull))
    ).deriving(quartiles)
  }
}
