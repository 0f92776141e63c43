import TableCore

/// What every kind of chart shares. Its extensions reduce the rows to marks with steps of a plan, so
/// only as many rows as are drawn ever leave an engine.
struct ChartBuilder {
  /// One measure's values in the rows, and their places on the upright axis.
  struct Measure {
    let number: Int
    /// Nil if rows are counted.
    let column: ChartColumn?
    let values: Formula
    let height: Formula
  }

  /// A series that takes less of the axis than this shows nothing of its shape.
  private static let flatShare = 0.03
  /// If a panel would have less than this of a shared axis, each gets its own.
  private static let crampedShare = 0.1

  let request: ChartRequest
  /// Only what is drawn, with every formula that reads other rows already computed.
  var rows: Relation
  let seriesNames: [String]
  var footnotes: [String] = []
  private let colors: Categories?
  private let facets: Categories?

  init(_ request: ChartRequest) throws {
    self.request = request
    let named = [
      ("x", request.x), ("color", request.color), ("facet", request.facet), ("size", request.size),
      ("label", request.label),
    ]
    var columns = named.compactMap { name, column in column.map { NamedFormula(name, $0.formula) } }
    let keys = [request.x, request.color, request.facet].compactMap { $0?.formula }
    columns += request.measures.enumerated().map { number, measure in
      NamedFormula(
        "y\(number)", measure.isAggregated ? measure.formula.partitioned(by: keys) : measure.formula
      )
    }
    let rows = try request.rows.applying(.project(columns))
    self.rows = rows

    // In ascending order, so that a value has the same colour in every chart of a report.
    func split(by column: ChartColumn?, _ name: String, limit: Int, purpose: String) throws
      -> Categories?
    {
      guard let column else { return nil }
      let found = try Categories(
        of: column, values: .column(Field(name, column.type)), in: rows, limit: limit,
        ascending: true)
      guard found.isCut else { return found }
      throw column.refusal(
        "has more than \(limit) values, too many to \(purpose)",
        hint: "keep some with `where`, or merge them with `derive`")
    }
    colors = try split(
      by: request.color, "color", limit: Chart.maximumSeries, purpose: "tell apart by colour")
    facets = try split(
      by: request.facet, "facet", limit: Chart.maximumPanels, purpose: "have a panel each")
    seriesNames =
      colors?.labels ?? (request.measures.isEmpty ? ["rows"] : request.measures.map(\.title))
  }

  // MARK: Asking the rows

  func column(_ name: String) -> Formula { rows.schema[name].map(Formula.column) ?? .null(.null) }

  var x: Formula { column("x") }
  var panelCount: Int { max(1, facets?.values.count ?? 1) }

  func measures() throws -> [Measure] {
    guard !request.measures.isEmpty else {
      return [Measure(number: 0, column: nil, values: .float(1), height: .float(1))]
    }
    return try request.measures.enumerated().map { number, measure in
      let values = column("y\(number)")
      return Measure(
        number: number, column: measure, values: values, height: try measure.position(of: values))
    }
  }

  /// What decides a row's panel and series.
  var splittingKeys: [NamedFormula] {
    ["facet", "color"].compactMap { rows.schema[$0] }.map(NamedFormula.init)
  }

  /// A row for each panel, series and `key`, in ascending order.
  func summary(of part: Relation? = nil, by key: Formula, _ results: KeyValuePairs<String, Formula>)
    throws -> Relation
  {
    try (part ?? rows).applying(
      .aggregate(
        keys: splittingKeys + [NamedFormula("key", key)], results: results.map(NamedFormula.init)))
  }

  /// For each panel and series, something to start from.
  func grid<Element>(of element: Element) -> [[Element]] {
    Array(repeating: seriesNames.map { _ in element }, count: panelCount)
  }

  /// The panel and the series of each row of a table that has the `splittingKeys`.
  func places(in table: Table, of measure: Measure) throws -> [(row: Int, panel: Int, series: Int)]
  {
    func places(_ name: String, _ categories: Categories?, otherwise usual: Int) throws -> [Int?] {
      guard let categories else { return Array(repeating: usual, count: table.rowCount) }
      return try table.column(named: name).values.map(categories.place)
    }
    // A database may have gained a value since it was asked for them.
    return try zip(
      places("facet", facets, otherwise: 0), places("color", colors, otherwise: measure.number)
    )
    .enumerated().compactMap { row, found in
      found.0.flatMap { panel in found.1.map { (row, panel, $0) } }
    }
  }

  /// How many rows there are, how many of them have this float, and its extent.
  func survey(_ position: Formula) throws -> (rows: Int, present: Int, extent: ClosedRange<Double>?)
  {
    let value = NamedFormula("value", position)
    let results = try ["count", "min", "max"].map {
      NamedFormula($0, try .call($0, [.column(value.field)]))
    }
    let found = try rows.applying(.project([value]))
      .applying(.aggregate(keys: [], results: [NamedFormula("rows", .call("count", []))] + results))
      .table().columns().map { $0[0] }
    return (found[0].integer ?? 0, found[1].integer ?? 0, found[2...].compactMap(\.double).extent)
  }

  // MARK: Finishing

  /// In the format of the series' measure. Counts of rows have none.
  func labels(ofAmounts amounts: [Double], inSeries series: Int) throws -> [String] {
    let measure = request.measures.dropFirst(request.color == nil ? series : 0).first
    return try measure?.labels(ofAmounts: amounts) ?? amounts.map { TickLabel.amount($0) }
  }

  mutating func noteMissing(_ count: Int) {
    guard count > 0 else { return }
    let hasLogarithms = ([request.x] + request.measures).contains(where: \.isLogarithmic)
    let kinds = hasLogarithms ? "missing, infinite, zero or negative" : "missing or infinite"
    footnotes.append("\(Wording.count(count, "\(kinds) value")) left out.")
  }

  func xScale(_ extent: ClosedRange<Double>?) -> Scale {
    Scale(title: request.x.title, unit: request.x.unit ?? .number, extent: extent ?? 0...1)
  }

  func xScale(_ categories: Categories) -> Scale {
    Scale(
      title: request.x.title, unit: .category(categories.labels),
      extent: -0.5...(Double(max(1, categories.labels.count)) - 0.5))
  }

  /// `marks` has an element for each panel.
  func chart(_ marks: [Chart.Marks], x: Scale) -> Chart {
    let measures = request.measures
    let fractional = measures.first { $0.isLogarithmic || $0.type != .integer }
    let extents = marks.map(\.extent)
    let whole = extents.compactMap(\.self).union
    let isShared = !extents.contains {
      $0.map { $0.span > 0 && $0.span < Self.crampedShare * (whole?.span ?? 0) } == true
    }
    let panels = marks.indices.map { index in
      let y = Scale(
        title: measures.isEmpty ? "rows" : Wording.list(measures.map(\.title)),
        unit: fractional?.unit ?? .integer,
        extent: (isShared ? whole : extents[index]) ?? 0...1)
      return Chart.Panel(title: facets?.labels.dropFirst(index).first, marks: marks[index], y: y)
    }
    if let first = marks.first, facets == nil { noteFlatSeries(in: first) }
    return Chart(
      kind: request.kind, panels: panels, x: x, seriesNames: seriesNames,
      legendTitle: request.color?.title,
      facetTitle: request.facet?.title,
      footnotes: (whole == nil ? ["There is nothing to draw."] : []) + footnotes
        + (isShared ? [] : ["Each panel has its own scale."]))
  }

  private func noteFlatSeries(in marks: Chart.Marks) {
    guard seriesNames.count > 1, ![.histogram, .scatter].contains(request.kind),
      let whole = marks.extent
    else {
      return
    }
    let flat = zip(seriesNames, marks.seriesExtents).filter { _, extent in
      extent.map { $0.span > 0 && $0.span < Self.flatShare * whole.span } == true
    }
    guard !flat.isEmpty else { return }
    let columns = request.measures.map { Field.spelling($0.formula.columnName ?? $0.title) }.joined(
      separator: ", ")
    let remedy =
      request.color.map { "`facet: \(Field.spelling($0.formula.columnName ?? $0.title))`" }
      ?? "`unpivot \(columns)`, and then `facet: name`,"
    Job.note(
      "\(Wording.names(flat.map(\.0))) \(flat.count == 1 ? "lies" : "lie") flat on this scale; "
        + "\(remedy) gives each series its own")
  }
}

extension Table {
  func numbers(_ name: String) throws -> [Double?] { try column(named: name).values.map(\.double) }
}

extension [ClosedRange<Double>] {
  var union: ClosedRange<Double>? { flatMap { [$0.lowerBound, $0.upperBound] }.extent }
}
