import Foundation
import TableCore

/// A query that the user wrote, in DuckDB's SQL.
package enum UserQuery {
  /// Whether the query might name the table. SQL's names ignore case.
  package static func mentions(_ name: String, in query: String) throws -> Bool {
    let word = NSRegularExpression.escapedPattern(for: name)
    return try TextPattern(#"(?i)(?<!\w)\#(word)(?!\w)"#).firstMatch(in: query) != nil
  }

  /// Runs the query once, into a scratch file, so that its rows and their order never change. A
  /// small result comes into memory, and a large one stays with DuckDB.
  package static func run(_ text: String, over tables: [(name: String, rows: Relation)]) throws
    -> Relation
  {
    let (engine, executor) = (DuckDB.shared, SQLExecutor(engine: DuckDB.shared))
    let plans = try tables.map { try executor.adopting($0.rows.plan) }
    defer { withExtendedLifetime(plans) {} }
    let definitions = try zip(tables, plans).map { table, plan -> SQL in
      let fields = table.rows.schema.withoutInternalFields.fields
      let rows = try executor.compile(plan).select(fields, converting: DuckDBTypes.native)
      return "\(name: table.name) AS (\(rows))"
    }
    let with: SQL = definitions.isEmpty ? "" : "WITH \(definitions) "
    // `query` takes one SELECT and nothing else.
    let query: SQL = "\(with)SELECT * FROM query(\(text: text))"
    var columns = try engine.describe(query).map(DuckDBTypes.column)

    let file = try ScratchFile(".parquet")
    let outputs = columns.enumerated().map { "\($1.value) AS v\($0)" as SQL }
    try engine.writeParquet("SELECT \(outputs) FROM (\(query))", to: file.path)
    for index in columns.indices { columns[index].value = "v\(index)" }
    let result = EngineSource(
      engine: engine, summary: "the result of `sql`",
      from: "read_parquet(\(FileList(file: file.path).arguments))", columns: columns,
      rowNumber: ["file_row_number"], file: file
    ).relation
    return try result.rowCount() <= SQLExecutor.mostRows ? result.collected() : result
  }
}
