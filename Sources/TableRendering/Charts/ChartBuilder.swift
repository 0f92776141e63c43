import TableCore

/// Walks a request's rows, series by series. Its extensions reduce them to marks.
struct ChartBuilder {
  let request: ChartRequest
  let seriesNames: [String]
  var footnotes: [String] = []
  /// The heights, a column each.
  let heights: [[Double]]
  private let colors: [Int32]?

  init(_ request: ChartRequest) throws {
    self.request = request
    heights = try request.measures.map { try $0.positions() }
    guard let color = request.color else {
      colors = nil
      seriesNames = request.measures.isEmpty ? ["rows"] : request.measures.map(\.title)
      return
    }
    // In ascending order, so that a value has the same colour in every chart of a report.
    let categories = try color.categories(limit: Chart.maximumSeries, ascending: true)
    guard !categories.isCut else {
      throw TableError(
        "`\(color.title)` has more than \(Chart.maximumSeries) values, too many to tell apart by colour",
        hint: "keep some with `where`, or merge them with `derive`",
        argument: request.measures.count + 1)
    }
    colors = categories.indexes
    seriesNames = categories.labels
  }

  /// Visits every row for every measure. `height` is NaN where missing, and 1 without measures.
  func forEachValue(_ visit: (_ series: Int, _ row: Int, _ height: Double) -> Void) throws {
    for measure in 0..<max(1, heights.count) {
      let values = heights.isEmpty ? nil : heights[measure]
      try Parallel.inOrder(0..<request.x.column.count) { row in
        visit(colors.map { Int($0[row]) } ?? measure, row, values?[row] ?? 1)
      }
    }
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

  func chart(_ marks: Chart.Marks, x: Scale, yExtent: ClosedRange<Double>?) -> Chart {
    let measures = request.measures
    let fractional = measures.first { $0.isLogarithmic || $0.column.type != .integer }
    let y = Scale(
      title: measures.isEmpty ? "rows" : Wording.list(measures.map(\.title)),
      unit: fractional?.unit ?? .integer, extent: yExtent ?? 0...1)
    return Chart(
      kind: request.kind, marks: marks, x: x, y: y, seriesNames: seriesNames,
      legendTitle: request.color?.title,
      footnotes: yExtent == nil ? ["There is nothing to draw."] + footnotes : footnotes)
  }
}
