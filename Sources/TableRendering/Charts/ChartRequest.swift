import TableCore

/// The columns and options of a chart. Errors give the `place` of the column at fault as their `argument`.
package struct ChartRequest {
  package let kind: Chart.Kind
  package let rows: Relation
  package var x: ChartColumn
  /// A series each. With none, bars count rows.
  package var measures: [ChartColumn]
  package var color: ChartColumn?
  package var facet: ChartColumn?
  package var size: ChartColumn?
  package var label: ChartColumn?
  package var binCount: Int?
  package var isStacked = false

  package init(kind: Chart.Kind, of rows: Relation, x: ChartColumn, measures: [ChartColumn]) {
    self.kind = kind
    self.rows = rows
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
    case .box: return try builder.boxes()
    case .area: return try builder.areas()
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
      throw x.refusal(
        "is \(x.type.phrase), and a \(kind) needs numbers or dates",
        hint: "`chart bar` compares categories")
    }
    let addsUp = kind == .bar || kind == .area
    for measure in measures where measure.unit == nil || (addsUp && measure.type.isOnCalendar) {
      throw measure.refusal(
        "is \(measure.type.phrase), so it can't be a height",
        hint: "the column along the bottom comes first, then the numbers")
    }
    if let first = measures.first,
      let odd = measures.first(where: { first.type.common(with: $0.type) == nil })
    {
      throw odd.refusal("and `\(first.title)` can't share an axis")
    }
    for given in [x] + measures where given.isLogarithmic && !given.type.isNumber {
      throw given.refusal("is \(given.type.phrase), and `log:` needs numbers")
    }
    if let size, !size.type.isNumber {
      throw size.refusal("is \(size.type.phrase), and `size:` needs numbers")
    }
    if let color, measures.count > 1 {
      throw TableError(
        "`color:` splits one column into series, and there are \(measures.count) here",
        hint: "leave `color:` out to draw a series for each", argument: color.place)
    }
    if measures.count > Chart.maximumSeries {
      throw TableError(
        "a chart can tell at most \(Chart.maximumSeries) series apart",
        argument: Chart.maximumSeries + 1)
    }
  }
}
