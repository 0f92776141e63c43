import TableCore
import Testing

@testable import TableEngines

/// A database that declares only what every dialect must, and one family of rules.
private struct Plain: SQLDialect, TextEngine {
  var name: String { "Plain" }
  var rules: SQLRules { SQLRules(SQLRule.comparisons) }
  var keepsSourceOrder: Bool { false }
  var sortsNullsLast: Bool { false }
  var floatType: SQL { "DOUBLE PRECISION" }
  var timestampType: SQL { "TIMESTAMP" }

  func paging(offset: SQL, limit: SQL) -> SQL { "\(limit)\(offset)" }
  func failure(_ message: SQL) -> SQL { "raise(\(message))" }

  var dialect: any SQLDialect { self }
  func run(_ query: SQL, into rows: inout RowDecoder) throws { throw TableError("no server") }
  func source(for table: Table) throws -> EngineSource { throw TableError("no server") }
  func canRead(_ source: EngineSource) -> Bool { true }
}

struct DialectTests {
  private let n = Formula.column(Field("n", .integer))
  private let rows = EngineSource(
    engine: Plain(), summary: "", from: { "t" },
    columns: [
      SourceColumn("n", .integer, "n"), SourceColumn("s", .text, "s"),
      SourceColumn("f", .float, "f"), SourceColumn("j", .json, "j"),
    ], rowNumber: ["id"]
  ).relation

  @Test func `a new dialect gets the SQL that it declares`() throws {
    let sql = try rows.applying(.filter(.binary(.less, n, .literal(.integer(3)))))
      .applying(.sort([SortKey(n, SortDirection(isDescending: true))])).explanation()
    #expect(sql.contains("WHERE (c1 < BIGINT '3')"))
    #expect(sql.hasSuffix("ORDER BY c1 DESC NULLS LAST, c5 NULLS LAST\n"))
  }

  @Test func `what a dialect does not declare is refused`() throws {
    let (s, f) = (Formula.column(Field("s", .text)), Formula.column(Field("f", .float)))
    let refused: [(Step, String)] = [
      (.project([NamedFormula("x", try .call("lower", [s]))]), "compute `lower` of text"),
      (
        .aggregate(keys: [], results: [NamedFormula("x", try .call("sum", [n]))]),
        "compute `sum` of an integer"
      ),
      (.filter(try .binary(.less, f, f)), "compare floats"),
      (.sort([SortKey(f)]), "sort floats"),
      (.sort([SortKey(s)]), "look for patterns in text"),
      (.unnest("j"), "take JSON apart"),
    ]
    for (step, what) in refused {
      let error = #expect(throws: TableError.self) { try rows.applying(step) }
      #expect(error?.message == "Plain can't \(what) as Rowan does")
    }
  }

  @Test func `an engine is found by its address's scheme`() throws {
    #expect(try Connections.open("TRINOS://ada@host/shop/main") is Trino)
    let error = #expect(throws: TableError.self) { try Connections.open("other://ada:secret@host") }
    #expect(error?.message == "this is not the address of a PostgreSQL database or a Trino cluster")
  }
}
