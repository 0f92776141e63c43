/// The bars of a column's histogram. Each stands for a test that is short to write, so that a click
/// on it can become a filter.
package struct Bins: Sendable {
  package enum Kind: Sendable {
    /// A bar up to the first edge, and one from each edge on. `ends` are the least and the greatest
    /// finite value.
    case ranges(edges: [Value], ends: (low: Value, high: Value))
    /// A bar for each of the commonest values.
    case values([Value], distinct: Int)
  }

  static let mostRanges = 20

  package let field: Field
  package let kind: Kind

  package init(of field: Field, in rows: Relation) throws {
    self.field = field
    if field.hasRange, let ends = try rows.finiteEnds(of: field) {
      let edges = try Self.edges(from: ends.low, to: ends.high, as: field.type)
      kind = .ranges(edges: edges, ends: ends)
    } else {
      let profile = try ColumnProfile(commonestOf: field, in: rows)
      // Bars for a few of many names or ids, each of one row, would say nothing.
      let areAllUnique = profile.commonest.allSatisfy { $0.count == 1 }
      let isTelling = !areAllUnique || profile.distinct <= ColumnProfile.barCount
      let values = isTelling && field.type != .json ? profile.commonest.map(\.value) : []
      kind = .values(values, distinct: profile.distinct)
    }
  }

  package var count: Int {
    switch kind {
    case .ranges(let edges, _): edges.count + 1
    case .values(let values, _): values.count
    }
  }

  // MARK: Edges

  private static func edges(from low: Value, to high: Value, as type: DataType) throws -> [Value] {
    guard let least = low.double, let greatest = high.double else {
      return try clockEdges(from: low, to: high, as: type)
    }
    let step = RoundStep(from: least, to: greatest, parts: mostRanges, scale: type.exactScale)
    let multiples = [least, greatest].map { ($0 / step.double).rounded(.down) }
    // Beyond this, floats no longer count in ones.
    guard multiples.allSatisfy({ abs($0) < 1e15 }) else { return [] }
    return (Int(multiples[0])..<Int(multiples[1])).compactMap { step.multiple($0 + 1, as: type) }
  }

  private static let second = Microseconds.second
  private static let day = Microseconds.day
  private static let clockSteps: [Int64] =
    [1_000, 10_000, 100_000]
    + [1, 2, 5, 15, 30, 60, 120, 300, 900, 1_800, 3_600, 7_200, 21_600, 43_200].map { $0 * second }
    + [1, 2, 7].map { $0 * day }

  /// For dates, times and durations, whose round steps are those of the clock and the calendar.
  private static func clockEdges(from low: Value, to high: Value, as type: DataType) throws
    -> [Value]
  {
    let stored = Column([low, high]).integers
    let unit = type == .date ? day : 1
    let rough = (Double(stored[1]) - Double(stored[0])) * Double(unit) / Double(mostRanges)
    var step = clockSteps.first { $0 >= unit && Double($0) >= rough }
    if step == nil, !type.isOnCalendar {
      let days = RoundStep(from: 0, to: rough / Double(day), parts: 1, scale: 0)
      step = Int64(days.double) * day
    }
    guard let step else { return try monthEdges(from: low, to: high) }
    // A zone's midnight need not be a multiple of the step.
    let origin = type.isDatetime ? try Column([start(of: "day", low)]).integers[0] : 0
    let multiples = stored.map { ($0 - origin).flooredDivision(by: step / unit).quotient }
    let edges = (multiples[0]..<multiples[1]).map { origin + ($0 + 1) * (step / unit) }
    return Column(type, .integers(edges)).values
  }

  private static func monthEdges(from low: Value, to high: Value) throws -> [Value] {
    let months = try [low, high].map { value in
      let parts = try ["year", "month"].map {
        try Formula.call($0, [.literal(value)]).constantValue().integer ?? 0
      }
      return 12 * parts[0] + parts[1] - 1
    }
    let years = RoundStep(
      from: 0, to: Double(months[1] - months[0]) / 12, parts: mostRanges, scale: 0)
    let step =
      [1, 3, 6].first { $0 * mostRanges >= months[1] - months[0] } ?? 12 * Int(years.double)
    let first = Formula.literal(try start(of: "month", low))
    return try (months[0] / step..<months[1] / step).map { multiple in
      let later = Value.months(Int64((multiple + 1) * step - months[0]))
      return try Formula.binary(.add, first, .literal(later)).constantValue()
    }
  }

  private static func start(of period: String, _ moment: Value) throws -> Value {
    try Formula.call("truncate", [.literal(moment), .literal(.text(period))]).constantValue()
  }
}

extension Field {
  /// Whether its values lie along a scale, so that a range of them means something.
  package var hasRange: Bool {
    order == nil && (type.isNumber || type.isOnCalendar || type == .time || type == .duration)
  }
}

extension Relation {
  /// A column's least and greatest finite values. Nil if it has none.
  package func finiteEnds(of field: Field) throws -> (low: Value, high: Value)? {
    let column = Formula.column(field)
    func ends(options: [String: Formula]) throws -> [Value] {
      let results = try ["min", "max"].map {
        NamedFormula($0, try .call($0, [column], options: options))
      }
      return try applying(.aggregate(keys: [], results: results)).table().columns().map { $0[0] }
    }
    var found = try ends(options: [:])
    if found.contains(where: { $0.double?.isFinite == false }) {
      let isFinite = try Formula.binary(.less, .call("abs", [column]), .literal(.float(.infinity)))
      found = try ends(options: ["where": isFinite])
    }
    return found[0].isNull ? nil : (found[0], found[1])
  }
}
