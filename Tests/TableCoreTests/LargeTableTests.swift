import Foundation
import Testing

@testable import TableCore

struct SeededGenerator: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    return mix(mix(state))
  }
}

/// Tables long enough for deferred sorts and for work that is split between cores, checked against
/// plain arrays.
@Suite struct LargeTableTests {
  private struct Row {
    var text: String?
    var small: Int64?
    var wide: Int64
    var float: Double
  }

  private func make(_ count: Int, distinctTexts: Int, seed: UInt64) throws -> (
    rows: [Row], relation: Relation
  ) {
    var random = SeededGenerator(state: seed)
    let rows = (0..<count).map { _ in
      Row(
        text: random.next() % 50 == 0
          ? nil : "a long shared prefix \(random.next() % UInt64(distinctTexts))",
        small: random.next() % 20 == 0 ? nil : Int64(random.next() % 7) - 3,
        wide: Int64(bitPattern: random.next()), float: Double(random.next() % 1000) / 8 - 60)
    }
    let table = Table([
      ("text", Column(texts: rows.map(\.text))),
      ("small", Column(integers: rows.map { $0.small ?? 0 }, nulls: rows.map { $0.small == nil })),
      ("wide", Column(integers: rows.map(\.wide))), ("float", Column(floats: rows.map(\.float))),
      ("row", Column(integers: Array(0..<Int64(count)))),
    ])
    return (rows, Relation(table))
  }

  private func column(_ name: String, of relation: Relation) throws -> Formula {
    .column(try #require(relation.schema[name]))
  }

  @Test(
    arguments: [
      ["text", "-small"], ["-text", "float"], ["binary text", "wide"],
      ["-small", "-float", "text"], ["-wide"], ["first small", "float"],
    ], [40, 15_000])
  func `any page of a sort is that of a stable sort`(keys: [String], distinctTexts: Int) throws {
    let (rows, relation) = try make(
      20_000, distinctTexts: distinctTexts, seed: UInt64(distinctTexts))
    var expected = Array(rows.indices)
    func sort<Key: Comparable>(_ spelling: String, by key: (Row) -> Key?) {
      let (keys, isDescending, nullsFirst) = (
        rows.map(key), spelling.hasPrefix("-"), spelling.hasPrefix("first")
      )
      expected.sort { left, right in
        guard let a = keys[left], let b = keys[right] else {
          return (keys[left] == nil) == nullsFirst && (keys[right] == nil) != nullsFirst
        }
        return isDescending ? a > b : a < b
      }
    }
    var sortKeys: [SortKey] = []
    for spelling in keys.reversed() {
      let name = try #require(spelling.split { $0 == " " || $0 == "-" }.last.map(String.init))
      switch name {
      case "text" where spelling.hasPrefix("binary"): sort(spelling, by: \.text)
      case "text": sort(spelling) { $0.text?.split(separator: " ").last.flatMap { Int($0) } }
      case "small": sort(spelling, by: \.small)
      case "wide": sort(spelling, by: \.wide)
      default: sort(spelling, by: \.float)
      }
      let direction = SortDirection(
        isDescending: spelling.hasPrefix("-"), nullsFirst: spelling.hasPrefix("first"),
        collation: spelling.hasPrefix("binary") ? .binary : .natural)
      sortKeys.insert(SortKey(try column(name, of: relation), direction), at: 0)
    }
    // One sort by all keys, and a sort by each in turn, are the same.
    let stepwise = try sortKeys.reversed().reduce(relation) { try $0.applying(.sort([$1])) }
    for sorted in [try relation.applying(.sort(sortKeys)), stepwise] {
      for page in [0..<25, 300..<350, 10_000..<10_050, 0..<20_000] {
        #expect(
          try sorted.table(rows: page).column(named: "row").integers
            == expected[page].map(Int64.init))
      }
    }
  }

  @Test(arguments: [5, 30_000])
  func `groups total as a dictionary does`(distinctTexts: Int) throws {
    let (rows, relation) = try make(140_000, distinctTexts: distinctTexts, seed: 3)
    let (text, small, float) = (
      try column("text", of: relation), try column("small", of: relation),
      try column("float", of: relation)
    )
    let results = try [
      ("count", [small]), ("sum", [float]), ("max", [column("wide", of: relation)]),
      ("first", [column("row", of: relation)]),
    ]
    .map { NamedFormula($0, try .call($0, $1)) }
    let summary = try relation.applying(
      .aggregate(keys: [NamedFormula("text", text)], results: results)
    ).table().columns()
    let groups = Dictionary(grouping: rows.indices) { rows[$0].text }
    #expect(summary[0].count == groups.count)
    let wrong = (0..<summary[0].count).filter { group in
      let members = groups[summary[0][group].text] ?? []
      let expected: [Value] = [
        .integer(Int64(members.count { rows[$0].small != nil })),
        .float(members.reduce(0) { $0 + rows[$1].float }),
        .integer(members.map { rows[$0].wide }.max() ?? 0), .integer(Int64(members.first ?? -1)),
      ]
      return summary.dropFirst().map { $0[group] } != expected
    }
    #expect(wrong == [])
  }

  @Test func `a filter keeps the rows that pass, in order`() throws {
    let (rows, relation) = try make(100_000, distinctTexts: 4, seed: 4)
    let isSecond = try Formula.binary(
      .equal, column("text", of: relation), .literal(.text("a long shared prefix 2")))
    let isPositive = try Formula.binary(
      .greater, column("small", of: relation), .literal(.integer(0)))
    let kept = try relation.applying(.filter(.binary(.and, isPositive, isSecond))).table().column(
      named: "row"
    ).integers
    #expect(
      kept
        == rows.indices.filter { rows[$0].text?.last == "2" && rows[$0].small ?? 0 > 0 }.map(
          Int64.init))
  }

  @Test func `a comparison with a constant is right at the ends of the integers`() throws {
    let ends: [Int64] = [.min, .min + 1, -2, -1, 0, 1, .max - 1, .max]
    // Some rows fill whole vectors, and some are left over.
    let values = (0..<45).map { ends[$0 % ends.count] }
    let relation = Relation(Table([("n", Column(integers: values))]))
    let comparisons: [(BinaryOperator, (Int64, Int64) -> Bool)] = [
      (.less, <), (.lessOrEqual, <=), (.equal, ==), (.notEqual, !=), (.greaterOrEqual, >=),
      (.greater, >),
    ]
    for (symbol, holds) in comparisons {
      for end in ends {
        let test = try Formula.binary(symbol, column("n", of: relation), .literal(.integer(end)))
        let kept = try relation.applying(.filter(test)).table().column(named: "n").integers
        #expect(kept == values.filter { holds($0, end) }, "n \(symbol.rawValue) \(end)")
      }
    }
  }

  @Test func `work on the side belongs to the same job`() throws {
    let (job, started) = (Job(), DispatchSemaphore(value: 0))
    let results = try job.perform {
      try Parallel.both {
        // Waiting leaves the other work to another thread.
        started.wait()
        return "here"
      } aside: {
        started.signal()
        return Job.current === job
      }
    }
    #expect(results == ("here", true))
    job.cancel()
    #expect(throws: Interrupted.self) {
      try job.perform {
        try Parallel.both {
          1
        } aside: {
          try Job.checkCancellation()
        }
      }
    }
  }

  @Test func `the first row that overflows is the one named`() throws {
    let values = (0..<200_000).map { $0 == 70_000 || $0 > 90_000 ? Int64.max : 1 }
    let relation = Relation(Table([("n", Column(integers: values))]))
    let sum = try Formula.binary(.add, column("n", of: relation), .literal(.integer(1)))
    #expect(#expect(throws: TableError.self) { try relation.column(sum) }?.row == 70_000)
  }

  @Test func `a cancelled job stops a sort`() throws {
    let (_, relation) = try make(20_000, distinctTexts: 100, seed: 5)
    let sorted = try relation.applying(.sort([SortKey(column("wide", of: relation))]))
    let job = Job()
    job.cancel()
    #expect(throws: Interrupted.self) { try job.perform { try sorted.table().columns() } }
    #expect(try sorted.table().column(named: "row").count == 20_000)
  }
}
