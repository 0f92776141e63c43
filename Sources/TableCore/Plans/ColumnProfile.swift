/// What one column holds, in brief.
package struct ColumnProfile: Sendable {
  package let field: Field
  /// Values that are not null.
  package let count: Int
  package let nulls: Int
  package let distinct: Int
  package let minimum: Value
  package let median: Value
  package let maximum: Value
  package let mean: Value
  package let standardDeviation: Value
  /// For numbers, dates and durations: how many values lie in each equal step from lowest to highest.
  package let histogram: [Int]
  /// For other types: the most common values, from the most.
  package let commonest: [(value: Value, count: Int)]

  private static let barCount = 10

  package init(of field: Field, in table: Relation) throws {
    let values = try table.applying(.project([NamedFormula(field)]))
    let column = Formula.column(field)
    let isMeasurable = Parameter.Kind.measurable.accepts(field.type)
    let isOrdered = field.type != .json
    let wanted = [
      ("count", true), ("count_distinct", true), ("min", isOrdered), ("median", isMeasurable),
      ("max", isOrdered),
      ("mean", field.type.isNumber || field.type == .boolean), ("stddev", field.type.isNumber),
    ]
    let results = try wanted.map { NamedFormula($0, $1 ? try .call($0, [column]) : .null(.null)) }
    let figures = try values.applying(.aggregate(keys: [], results: results)).table().columns().map
    { $0[0] }
    self.field = field
    count = figures[0].integer ?? 0
    nulls = try values.rowCount() - count
    distinct = figures[1].integer ?? 0
    (minimum, median, maximum, mean, standardDeviation) = (
      figures[2], figures[3], figures[4], figures[5], figures[6]
    )
    histogram = isMeasurable ? try Self.histogram(of: column, in: values) : []
    commonest = isMeasurable ? [] : try Self.commonest(column, in: values)
  }

  /// The histogram or the commonest values' counts, in block characters. Only none is blank.
  package var sparkline: String? {
    let counts = histogram.isEmpty ? commonest.map(\.count) : histogram
    guard let most = counts.max(), most > 0 else { return nil }
    let blocks = Array(" ▁▂▃▄▅▆▇█")
    return String(counts.map { blocks[($0 * 8 + most - 1) / most] })
  }

  private static func histogram(of column: Formula, in table: Relation) throws -> [Int] {
    let number = try (column.type.isNumber ? column : column.storedNumber).converted(to: .float)
    func float(_ value: Double) -> Formula { .literal(.float(value)) }
    var finite = table
    if column.type == .float {
      finite = try table.applying(
        .filter(
          number.isBetween(float(-.greatestFiniteMagnitude), and: float(.greatestFiniteMagnitude))))
    }
    guard let low = try finite.value(.call("min", [number])).double,
      let high = try finite.value(.call("max", [number])).double
    else { return [] }
    // A few whole numbers get a bar each, so that no bar is empty only because of rounding.
    let isFew =
      (column.type == .integer || column.type == .date) && high - low < Double(barCount + 2)
    let bars = isFew || low == high ? Int(high - low) + 1 : barCount
    let step = isFew || low == high ? 1 : high / Double(bars) - low / Double(bars)
    let bar = try Formula.binary(.floorDivide, .binary(.subtract, number, float(low)), float(step))
    var histogram = [Int](repeating: 0, count: bars)
    for (value, count) in try tally(bar, in: finite).table().pairs() {
      guard let bar = value.double else { continue }
      histogram[Int(max(0, min(Double(bars - 1), bar)))] += count
    }
    return histogram
  }

  private static func commonest(_ column: Formula, in table: Relation) throws -> [(
    value: Value, count: Int
  )] {
    let counts = try tally(column, in: table.applying(.filter(.not(column.isNull))))
    let byCount = SortKey(.column(Field("count", .integer)), SortDirection(isDescending: true))
    return try counts.applying(.sort([byCount])).table(rows: 0..<barCount).pairs()
  }

  private static func tally(_ key: Formula, in table: Relation) throws -> Relation {
    try table.applying(
      .aggregate(
        keys: [NamedFormula("value", key)], results: [NamedFormula("count", .call("count", []))]))
  }
}

extension Table {
  fileprivate func pairs() throws -> [(value: Value, count: Int)] {
    try zip(column(at: 0).values, column(at: 1).integers).map { ($0, Int($1)) }
  }
}
