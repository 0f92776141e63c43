/// Each takes a column in the frame's order and gives one in that order. It skips nulls, and is null
/// where a window has no value.
extension MovingFrames {
  /// `row` gives a position's row, for an error.
  func sums(of column: Column, row: (_ position: Int) -> Int) throws -> Column {
    let nulls = try emptyWindows(in: column)
    if column.type == .float {
      let terms = try column.floats.replacing(where: column.nulls, with: 0)
      return Column(floats: try totals(FloatSum.self, of: terms), nulls: nulls)
    }
    if case .integers(let values) = column.storage, try Self.sumsFit64Bits(values) {
      let terms = try values.replacing(where: column.nulls, with: 0)
      return Column(column.type, .integers(try totals(NarrowSum.self, of: terms)), nulls: nulls)
    }
    let sums = try totals(ExactSum.self, of: column.units().replacing(where: column.nulls, with: 0))
    let units = try [Int128].generate(sums.count) { position in
      guard let units = sums[position].value(as: column.type) else {
        throw ExactSum.overflow(of: column.type, row: row(position))
      }
      return units
    }
    return Int128.column(units, type: column.type, nulls: nulls)
  }

  /// Of floats.
  func means(of column: Column) throws -> Column {
    let sums = try totals(FloatSum.self, of: column.floats.replacing(where: column.nulls, with: 0))
    let counts = try counts(in: column)
    return Column(
      floats: try .generate(sums.count) { sums[$0] / Double(max(1, counts[$0])) },
      nulls: try counts.mapOnAllCores { $0 == 0 })
  }

  func extremes(of column: Column, isGreatest: Bool) throws -> Column {
    let nulls = try emptyWindows(in: column)
    // With their bits flipped, the least number is the greatest.
    func extremes<Key: FixedWidthInteger & BitwiseCopyable>(of keys: [Key], filler: Key) throws
      -> [Key]
    {
      let terms = isGreatest ? keys : try keys.mapOnAllCores { ~$0 }
      let found = try totals(
        Greatest<Key>.self, of: terms.replacing(where: column.nulls, with: .min))
      return try (isGreatest ? found : found.mapOnAllCores { ~$0 }).replacing(
        where: nulls, with: filler)
    }
    switch column.storage {
    case .floats(let values):
      let bits = try extremes(of: values.allOrderedBits(), filler: Double.zero.orderedBits)
      return Column(floats: try bits.mapOnAllCores { Double(orderedBits: $0) }, nulls: nulls)
    case .integers(let values):
      return Column(column.type, .integers(try extremes(of: values, filler: 0)), nulls: nulls)
    default:
      let units = try extremes(of: column.units(), filler: 0)
      return Int128.column(units, type: column.type, nulls: nulls)
    }
  }

  /// Of floats. All are ranked once, and a window is then a set of ranks.
  func medians(of column: Column) throws -> Column {
    let byRank = try RowSorting.sortedRows(
      count: column.count, by: column.orderKeys(SortDirection()))
    let ascending = try column.floats.gathered(at: byRank)
    let ranks = try Array(0..<Int32(column.count)).scattered(to: byRank)
    let medians = try [Double].writing(column.count) { output in
      try forEachShare { share in
        var window = RankWindow(ranks: ranks, skipping: column.nulls)
        try Parallel.inOrder(share) { position in
          output[position] = 0
          if ranges[position].isEmpty { return }
          try window.move(to: ranges[position])
          guard window.count > 0 else { return }
          let low = ascending[window.rank(at: (window.count - 1) / 2)]
          let high = window.count % 2 == 1 ? low : ascending[window.rank(at: window.count / 2)]
          output[position] = Aggregate.Quantile.between(low, high, weight: 0.5)
        }
      }
    }
    return Column(floats: medians, nulls: try emptyWindows(in: column))
  }

  private static func sumsFit64Bits(_ values: [Int64]) throws -> Bool {
    let bits = try Parallel.mapChunks(of: values.count) { rows in
      values[rows].reduce(0) { $0 | $1.magnitude }
    }
    return bits.reduce(0, |) < UInt64(Int64.max) / UInt64(max(1, values.count))
  }

  /// How many values each window has.
  private func counts(in column: Column) throws -> [Int64] {
    guard let nulls = column.nulls else { return try ranges.mapOnAllCores { Int64($0.count) } }
    return try totals(NarrowSum.self, of: nulls.mapOnAllCores { $0 ? 0 : 1 })
  }

  private func emptyWindows(in column: Column) throws -> [Bool]? {
    guard column.nulls == nil else { return try counts(in: column).mapOnAllCores { $0 == 0 } }
    return ranges.contains { $0.isEmpty } ? try ranges.mapOnAllCores { $0.isEmpty } : nil
  }
}
