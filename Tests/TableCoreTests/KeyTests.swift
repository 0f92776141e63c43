import Testing

@testable import TableCore

/// Every way of grouping and joining, against dictionaries.
@Suite struct KeyTests {
  /// Each leads to another way of numbering the groups.
  enum Shape: CaseIterable {
    case dense, ascending, ascendingButOnce, fewAndWide, manyAndWide, wholeRange
    case twoDense, twoWide, settledByFirst, settledBySecond, nearlySettled, overAWord, text, floats

    func keys(row: Int, of count: Int, _ random: inout SeededGenerator) -> [Int64?] {
      func some(_ limit: Int) -> Int64 { Int64(random.next() % UInt64(limit)) }
      func spread(_ key: Int64) -> Int64 { key * 1_000_000_007 }
      let orNull: (Int64) -> Int64? = { row % 53 == 7 ? nil : $0 }
      let key = some(300)
      return switch self {
      case .dense, .text, .floats: [orNull(3 * key - 100)]
      case .ascending: [Int64(row / 3 * 2)]
      case .ascendingButOnce: [Int64(row == Parallel.chunkSize ? 2 : row / 3 * 2)]
      case .fewAndWide: [orNull(spread(key))]
      case .manyAndWide: [spread(some(9000))]
      case .wholeRange: [orNull([.min, .max, 0, -1][Int(key % 4)] ^ some(50))]
      case .twoDense: [key % 7, orNull(some(40))]
      case .twoWide: [spread(key % 20), orNull(some(20) * 1000)]
      case .settledByFirst: [spread(key), key % 9]
      case .settledBySecond: [8 - key % 9, spread(key)]
      case .nearlySettled: [spread(key), row == count - 1 ? 9 : key % 9]
      case .overAWord: [spread(key % 8), orNull(spread(some(8))), spread(some(8))]
      }
    }

    /// The keys and a column `row`, read through a list of rows.
    func table(_ count: Int, prefix: String = "", seed: UInt64) throws -> (Table, keys: [[Int64?]])
    {
      var random = SeededGenerator(state: seed)
      let rows = (0..<count).map { keys(row: $0, of: count, &random) }
      let columns = keys(row: 0, of: 1, &random).indices.map { index -> (String, Column) in
        let values = rows.reversed().map { $0[index] }
        let nulls = values.contains(nil) ? values.map { $0 == nil } : nil
        let column =
          switch self {
          case .text: Column(texts: values.map { $0.map { "key \($0 + 100)" } })
          case .floats: Column(floats: values.map { Double($0 ?? 0) / 4 }, nulls: nulls)
          default: Column(integers: values.map { $0 ?? 0 }, nulls: nulls)
          }
        return ("\(prefix)key \(index)", column)
      }
      let numbers = Column(integers: (0..<Int64(count)).reversed())
      let table = Table(columns + [("\(prefix)row", numbers)])
      return (try table.taking((0..<Int32(count)).reversed()), rows)
    }
  }

  @Test(arguments: Shape.allCases) func `groups are those of a dictionary, in order`(shape: Shape)
    throws
  {
    let (table, keys) = try shape.table(Parallel.chunkSize + 700, seed: 1)
    let fields = table.schema.fields.dropLast()
    let row = Formula.column(try #require(table.schema["row"]))
    let remainder = try Formula.binary(.remainder, row, .literal(.integer(5000)))
    let wanted = try Formula.binary(.greater, remainder, .literal(.integer(900)))
    let results = try [
      Formula.call("sum", [row]), .call("min", [row]), .call("median", [row]),
      .call("count_distinct", [remainder], options: ["where": wanted]),
    ]
    .enumerated().map { NamedFormula("result \($0)", $1) }
    let summary = try table.aggregating(results, by: fields.map(NamedFormula.init)).columns()
      .suffix(4).map(\.self)

    func sortKey(_ key: [Int64?]) -> [Int128] { key.map { $0.map { Int128($0) } ?? .max } }
    let groups: [[Int]] = Dictionary(grouping: keys.indices) { keys[$0] }.map { (sortKey($0), $1) }
      .sorted { $0.0.lexicographicallyPrecedes($1.0) }.map(\.1)
    #expect(summary[0].integers == groups.map { Int64($0.reduce(0, +)) })
    #expect(summary[1].integers == groups.map { Int64($0[0]) })
    func median(_ rows: [Int]) -> Double {
      let (low, high) = (rows[(rows.count - 1) / 2], rows[rows.count / 2])
      return Double(low + high) / 2
    }
    func distinct(_ rows: [Int]) -> Int64 {
      let remainders: [Int] = rows.map { $0 % 5000 }
      return Int64(Set(remainders).count { $0 > 900 })
    }
    #expect(summary[2].floats == groups.map(median))
    #expect(summary[3].integers == groups.map(distinct))

    let number = try Formula.call("row_number", []).partitioned(by: fields.map(Formula.column))
    for most in [1, 2] {
      let test = try Formula.binary(.lessOrEqual, number, .literal(.integer(Int64(most))))
      #expect(
        try Evaluator(table).rows(passing: test).all().map(Int.init)
          == groups.flatMap { $0.prefix(most) }.sorted())
    }
  }

  @Test(arguments: Shape.allCases, [[1500, 40], [40, 1500], [300, 300], [0, 50], [50, 0]])
  func `a join pairs the rows that a dictionary does`(shape: Shape, counts: [Int]) throws {
    let (left, leftKeys) = try shape.table(counts[0], seed: 2)
    let (right, rightKeys) = try shape.table(counts[1], prefix: "their ", seed: 3)
    let byKey = Dictionary(grouping: rightKeys.indices) { rightKeys[$0] }
    let matches = leftKeys.map { $0.contains(nil) ? [] : byKey[$0] ?? [] }
    let keys = zip(left.schema.fields, right.schema.fields).dropLast().map {
      (Formula.column($0), Formula.column($1))
    }
    for kind in Join.Kind.allCases where kind != .cross {
      let report = Locked<Join.Matching?>(nil)
      let joined = try left.joining(
        Join(right: Relation(right), kind: kind, keys: keys) { told in report.withLock { $0 = told }
        })
      let numbers = { (name: String) in try joined.column(named: name).values.map(\.integer) }
      if kind.filtersOnly {
        #expect(
          try numbers("row") == matches.indices.filter { matches[$0].isEmpty == (kind == .anti) })
        continue
      }
      var pairs: [(Int?, Int?)] = matches.enumerated().flatMap { row, found -> [(Int?, Int?)] in
        found.isEmpty && kind.keepsUnmatchedLeft ? [(row, nil)] : found.map { (row, $0) }
      }
      if kind.keepsUnmatchedRight {
        pairs += Set(rightKeys.indices).subtracting(matches.joined()).sorted().map { (nil, $0) }
      }
      #expect(try numbers("row") == pairs.map(\.0), "\(kind)")
      #expect(try numbers("their row") == pairs.map(\.1), "\(kind)")
      let told = try #require(report.withLock { $0 })
      let repeated = Dictionary(grouping: matches.filter { $0.count > 1 }) { $0[0] }
      #expect(told.leftRows == counts[0] && told.unmatchedLeft == matches.count(where: \.isEmpty))
      #expect(told.manyToManyKeys == repeated.count { $1.count > 1 })
    }
  }

  @Test func `ties that outlast a word are broken, however long`() throws {
    let count = RadixSort<UInt64>.longRun + 3000
    let first = (0..<count).map { $0 % 100 == 0 ? UInt64($0 % 700) << 50 : 7 }
    let second = (0..<count).map { mix(UInt64($0 % 999)) }
    let sorted = try SortedRuns(
      count: count, by: [first, second].map { OrderKey(values: $0, maximum: .max) })
    let keys = sorted.rows.map { (first[Int($0)], second[Int($0)], $0) }
    #expect(Set(sorted.rows).count == count && zip(keys, keys.dropFirst()).allSatisfy(<))
    #expect(
      sorted.startsRun == [true] + zip(keys, keys.dropFirst()).map { ($0.0, $0.1) != ($1.0, $1.1) })
  }
}
