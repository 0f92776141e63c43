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
    for (index, given) in ([x] + measures).enumerated()
    where given.isLogarithmic && !given.column.type.isNumber {
      throw TableError(
        "`\(given.title)` is \(given.column.type.phrase), and `log:` needs numbers", argument: index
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
