import TableCore

/// The distinct values that a chart gives a place, a colour or a panel each.
struct Categories {
  /// Many columns show too many values in this many rows, and then need not be read to the end.
  private static let firstLook = 10_000

  let values: [Value]
  let labels: [String]
  /// Whether there are more.
  let isCut: Bool
  private let places: [Value: Int]

  /// The first `limit` in the order of the rows, since that is what `sort` decides, or else the
  /// first when `ascending`. The column's own order wins if it has one.
  init(
    of column: ChartColumn, values: Formula, in rows: Relation, limit: Int, ascending: Bool = false
  ) throws {
    let (value, first) = (Field("value", values.type), Field("first", .integer))
    func distinct(in rows: Relation) throws -> Column {
      guard !ascending else {
        return try rows.applying(.aggregate(keys: [NamedFormula(value.name, values)], results: []))
          .table(rows: 0..<limit + 1).column(at: 0)
      }
      return try rows.applying(
        .project([NamedFormula(value.name, values), NamedFormula(first.name, .position)])
      )
      .applying(
        .aggregate(
          keys: [NamedFormula(value)],
          results: [NamedFormula(first.name, .call("min", [.column(first)]))])
      )
      .applying(.sort([SortKey(.column(first))])).table(rows: 0..<limit + 1).column(at: 0)
    }
    var found =
      try rows.offers(.randomAccess)
      ? distinct(in: rows.applying(.limit(offset: 0, count: Self.firstLook))) : nil
    if found?.count ?? 0 <= limit { found = try distinct(in: rows) }
    let all = found ?? Column([])
    isCut = all.count > limit

    let order = column.formula.order ?? []
    let ranks = all.values.prefix(limit).map { order.firstIndex(of: $0) ?? order.count }
    let kept = try all.taking(ranks.indices.sorted { ranks[$0] < ranks[$1] }.map(Int32.init))
    self.values = kept.values
    labels = try column.labels(of: kept)
    places = Dictionary(self.values.enumerated().map { (Self.comparable($1), $0) }) { first, _ in
      first
    }
  }

  func place(of value: Value) -> Int? { places[Self.comparable(value)] }

  /// Whether a row has one of these values.
  func test(of column: Formula) throws -> Formula {
    let present = try column.isAmong(values.filter { !$0.isNull })
    return try values.contains(where: \.isNull) ? .binary(.or, column.isNull, present) : present
  }

  private static func comparable(_ value: Value) -> Value {
    value.double?.isNaN == true ? .text("NaN") : value
  }
}
