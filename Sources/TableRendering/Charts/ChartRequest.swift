import TableCore

/// The columns and options of a chart. Errors give the column at fault as their `argument`:
/// 0 is `x`, the `measures` follow, and `color` is last.
package struct ChartRequest {
  package var kind: Chart.Kind
  package var x: ChartColumn
  /// A series each. With none, bars count rows.
  package var measures: [ChartColumn]
  package var color: ChartColumn?
  package var binCount: Int?
  package var isStacked = false

  package init(kind: Chart.Kind, x: ChartColumn, measures: [ChartColumn]) {
    self.kind = kind
    self.x = x
    self.measures = measures
  }

  package func chart() throws -> Chart {
    try check()
    var builder = try ChartBuilder(self)
    switch kind {
    case .bar: return try builder.bars()
    case .line: return try builder.lines()
    case .scatter: return try builder.scatter()
    case .histogram: return try builder.histogram()
    }
  }

  private func check() throws {
    if kind == .histogram, !measures.isEmpty {
      throw TableError(
        "a histogram takes one column", hint: "`color:` splits it by another", argument: 1)
    }
    if kind == .line || kind == .scatter, measures.isEmpty {
      throw TableError(
        "a \(kind) chart needs a column for each axis", hint: "as in `chart \(kind) day, price`",
        argument: 0)
    }
    if kind == .scatter || kind == .histogram, x.unit == nil {
      throw TableError(
        "`\(x.title)` is \(x.column.type.phrase), and a \(kind) needs numbers or dates",
        hint: "`chart bar` compares categories", argument: 0)
    }
    for (index, measure) in measures.enumerated()
    where measure.unit == nil || (kind == .bar && measure.column.type.isOnCalendar) {
      throw TableError(
        "`\(measure.title)` is \(measure.column.type.phrase), so it can't be a height",
        hint: "the column along the bottom comes first, then the numbers", argument: index + 1)
    }
    if let first = measures.first?.column.type,
      let odd = measures.firstIndex(where: { first.common(with: $0.column.type) == nil })
    {
      throw TableError(
        "`\(measures[odd].title)` and `\(measures[0].title)` can't share an axis", argument: odd + 1
      )
    }
    if color != nil, measures.count > 1 {
      throw TableError(
        "`color:` splits one column into series, and there are \(measures.count) here",
        hint: "leave `color:` out to draw a series for each", argument: measures.count + 1)
    }
    if measures.count > Chart.maximumSeries {
      throw TableError(
        "a chart can tell at most \(Chart.maximumSeries) series apart",
        argument: Chart.maximumSeries + 1)
    }
  }
}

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
    footnotes.append("\(Wording.count(count, "missing or infinite value")) left out.")
  }

  func xScale(_ extent: ClosedRange<Double>?) -> Scale {
    Scale(title: request.x.title, unit: request.x.unit ?? .number, extent: extent ?? 0...1)
  }

  func chart(_ marks: Chart.Marks, x: Scale, yExtent: ClosedRange<Double>?) -> Chart {
    let measures = request.measures
    let isWhole = measures.allSatisfy { $0.column.type == .integer }
    let unit = measures.first { $0.column.type != .integer }?.unit
    let y = Scale(
      title: measures.isEmpty ? "rows" : Wording.list(measures.map(\.title)),
      unit: isWhole ? .integer : unit ?? .number, extent: yExtent ?? 0...1)
    return Chart(
      kind: request.kind, marks: marks, x: x, y: y, seriesNames: seriesNames,
      legendTitle: request.color?.title,
      footnotes: yExtent == nil ? ["There is nothing to draw."] + footnotes : footnotes)
  }
}
