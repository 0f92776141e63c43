/// A short cut for columns in memory: one pass counts each value, and every figure follows from
/// the counts. It gives the same profile as the aggregates do.
extension ColumnProfile {
  /// False if the column's values are too spread out to be counted in an array.
  mutating func tally(_ column: Column, findsEnds: Bool = true) throws -> Bool {
    guard field.order == nil, column.count > 0 else { return false }
    switch column.storage {
    case .integers(let values) where field.type != .months:
      return try tallyNumbers(values, nulls: column.nulls)
    case .text where field.type == .text: try tallyTexts(column, findsEnds: findsEnds)
    case .booleans(let values) where field.type == .boolean:
      let counts = try Self.counts(
        of: values.mapOnAllCores { $0 ? 1 : 0 }, limit: 2, nulls: column.nulls)
      try record(Column(booleans: [false, true]), counts: counts)
      if count > 0 {
        (minimum, maximum, mean) = (
          .boolean(counts[0] == 0), .boolean(counts[1] > 0),
          .float(Double(counts[1]) / Double(count))
        )
      }
    default: return false
    }
    return true
  }

  /// How many rows have each slot, which is below `limit`.
  private static func counts(of slots: [UInt32], limit: Int, nulls: [Bool]?) throws -> [UInt32] {
    try Groups(ids: slots, count: limit).reduce(from: 0, merge: &+=) {
      $0.fold(skipping: nulls) { count, _ in count &+= 1 }
    }
  }

  /// Takes the count, the distinct count and the commonest from each value's count.
  private mutating func record(_ values: Column, counts: [UInt32]) throws {
    let table = Table([
      ("value", values), ("count", Column(integers: try counts.mapOnAllCores { Int64($0) })),
    ])
    let used = try table.taking(RowList(trueIn: counts.mapOnAllCores { $0 > 0 }))
    (count, distinct) = (counts.reduce(0) { $0 &+ Int($1) }, used.rowCount)
    try findCommonest(in: Relation(used))
  }

  private mutating func tallyTexts(_ column: Column, findsEnds: Bool) throws {
    let column = try column.compacted()
    let (codes, dictionary, canonical) = (
      column.codes, column.dictionary, try column.dictionary.canonicalCodes()
    )
    let counts = try Self.counts(
      of: canonical?.gathered(at: codes) ?? codes, limit: dictionary.count, nulls: column.nulls)
    let values = try Column(entriesOf: dictionary, count: dictionary.count)
    try record(values, counts: counts)
    guard findsEnds else { return }
    let used = try Relation(
      Table([("value", values)]).taking(RowList(trueIn: counts.mapOnAllCores { $0 > 0 })))
    let ends = try [false, true].map { isDescending in
      let key = SortKey(.column(Field("value", .text)), SortDirection(isDescending: isDescending))
      return try used.applying(.sort([key])).table(rows: 0..<1).column(at: 0).values.first ?? .null
    }
    (minimum, maximum) = (ends[0], ends[1])
  }

  private mutating func tallyNumbers(_ values: [Int64], nulls: [Bool]?) throws -> Bool {
    guard let range = try values.bitRange(skipping: nulls) else { return false }
    let (low, high) = (Int64(orderedBits: range.lowerBound), Int64(orderedBits: range.upperBound))
    // Small enough that every value, and every decimal's divisor, is exact as a float.
    guard low > -1 << 53, high < 1 << 53,
      high - low < max(1024, 2 * values.count), case let scale = field.type.exactScale ?? 0,
      scale <= 22
    else { return false }
    // A null row's slot may be anything, as it is skipped.
    let slots = try [UInt32].filling(values.count) { rows, output in
      for row in rows { output[row] = UInt32(truncatingIfNeeded: values[row] &- low) }
    }
    let counts = try Self.counts(of: slots, limit: Int(high - low) + 1, nulls: nulls)
    let divisor = Double(ExactDecimal.powersOfTen[scale])
    func number(_ slot: Int) -> Double { Double(low + Int64(slot)) / divisor }
    func value(_ stored: Int64) -> Value { Column(field.type, .integers([stored]))[0] }

    // Slots are summed from the lowest value, which keeps the sums small and exact.
    var (rows, used, slotSum) = (0, 0, 0)
    for (slot, found) in counts.enumerated() {
      rows &+= Int(found)
      used &+= found > 0 ? 1 : 0
      slotSum &+= slot &* Int(found)
    }
    (count, distinct, minimum, maximum) = (rows, used, value(low), value(high))
    func slot(ofRank rank: Int) -> Int {
      var seen = 0
      return counts.firstIndex {
        seen &+= Int($0)
        return seen > rank
      } ?? 0
    }
    let (lower, upper) = (slot(ofRank: (rows - 1) / 2), slot(ofRank: rows / 2))
    median =
      field.type.isNumber
      ? .float(number(lower) + (number(upper) - number(lower)) / 2)
      : value(low + Int64(lower + upper) / 2)
    if field.type.isNumber {
      let total = ExactDecimal(units: Int128(low) * Int128(rows) + Int128(slotSum), scale: scale)
      let middle = Double(slotSum) / Double(rows)
      let squares = try Parallel.mapChunks(of: counts.count) {
        $0.reduce(0.0) { $0 + Double(counts[$1]) * (Double($1) - middle) * (Double($1) - middle) }
      }
      mean = .float(total.double / Double(rows))
      standardDeviation =
        rows > 1 ? .float((squares.reduce(0, +) / Double(rows - 1)).squareRoot() / divisor) : .null
    }

    let bars = bars(from: number(0), to: number(counts.count - 1))
    var start = 0
    histogram = (1...bars.count).map { next -> Int in
      let firstOfNextBar = (start..<counts.count).partitioningIndex { (slot: Int) in
        ((number(slot) - number(0)) / bars.width).rounded(.down) >= Double(next)
      }
      let end = next == bars.count ? counts.count : firstOfNextBar
      defer { start = end }
      return counts[start..<end].reduce(0) { $0 &+ Int($1) }
    }
    return true
  }
}
