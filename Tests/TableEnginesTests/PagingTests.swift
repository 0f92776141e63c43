import TableCore
import Testing

@testable import TableEngines

/// DuckDB, keeping a note of how many rows each answer had.
private struct Watched: TextEngine {
  let dialect: any SQLDialect = DuckDBDialect()
  let answers = Locked<[Int]>([])

  func run(_ query: SQL, into rows: inout RowDecoder) throws {
    try DuckDB.shared.run(query, into: &rows)
    answers.withLock { [count = rows.rowCount] in $0.append(count) }
  }

  func source(for table: Table) throws -> EngineSource { try DuckDB.shared.source(for: table) }
  func canRead(_ source: EngineSource) -> Bool { true }
}

struct PagingTests {
  private let engine = Watched()

  private func numbers(_ count: Int) -> Relation {
    EngineSource(
      engine: engine, summary: "", from: { "range(\(count))" },
      columns: [SourceColumn("n", .integer, "range")]
    ).relation
  }

  @Test(
    .enabled(if: (try? DuckDBProgram.path()) != nil, "it needs DuckDB, which `make test` installs"),
    arguments: [0..<25, 990..<1_010, 7_000..<7_040, 10_480..<10_600, 20_000..<20_010])
  func `a window is the same from either end, and is fetched once`(window: Range<Int>) throws {
    let key = SortKey(.column(Field("n", .integer)), SortDirection(isDescending: true))
    let rows = try numbers(10_500).applying(.sort([key]))
    #expect(try rows.rowCount() == 10_500)
    let expected = window.clamped(to: 0..<10_500).map { Int64(10_499 - $0) }
    for _ in 1...2 { #expect(try rows.table(rows: window).column(at: 0).integers == expected) }
    let answers = engine.answers.withLock { $0 }
    #expect(answers.count == 2 && answers[1] <= 2_000)
  }

  @Test func `steps, and a table cut to no rows, ask the engine nothing`() throws {
    let empty = try numbers(10).applying(.filter(.literal(.boolean(true))))
      .applying(.limit(offset: 0, count: 0))
    #expect(try empty.rowCount() == 0 && empty.schema.names == ["n"])
    #expect(engine.answers.withLock { $0.isEmpty })
  }

  @Test func `a formula whose SQL would be huge is refused`() throws {
    var formula = Formula.column(Field("n", .integer))
    for _ in 1...30 { formula = try .binary(.floorDivide, formula, .literal(.integer(2))) }
    #expect(throws: PlanCompiler.tooLarge) { try numbers(1).column(formula) }
  }
}
