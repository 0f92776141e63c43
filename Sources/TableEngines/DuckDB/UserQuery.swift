import Foundation
import TableCore

/// A query that the user wrote, in DuckDB's SQL.
package enum UserQuery {
  /// Below this many digits, DuckDB multiplies decimals in 64 bits, and overflows early.
  private static let leastDecimalDigits = 19

  /// One of DuckDB's readers, or a path where a table's name would stand.
  private static let readingFiles =
    #"(?i)\b(read_(csv|json|ndjson|parquet)\w*|parquet_scan)\s*\("#
    + #"|\b(from|join)\s+['"][^'"]*\.(csv|tsv|jsonl?|ndjson|parquet)(\.gz)?['"]"#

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
    let engine = DuckDB.shared
    let executor = SQLExecutor(engine: engine)
    let plans = try tables.map { try executor.adopting($0.rows.plan) }
    defer { withExtendedLifetime(plans) {} }
    var definitions: [SQL] = []
    // DuckDB can't write out a plan that reads CSV, so it is asked about tables without rows.
    var standIns: [SQL] = []
    for (table, plan) in zip(tables, plans) {
      let query = try executor.compile(plan)
      try query.checkFilesUnchanged()
      let fields = table.rows.schema.withoutInternalFields.fields
      let digits = try decimalDigits(of: fields, in: table.rows)
      func native(_ value: SQL, _ field: Field) -> SQL {
        guard let digits = digits[field.name] else { return DuckDBTypes.native(value, field.type) }
        return "CAST(\(value) AS DECIMAL(\(digits), \(field.type.exactScale ?? 0)))"
      }
      definitions.append("\(name: table.name) AS (\(try query.select(fields, converting: native)))")
      let nulls = fields.map { field -> SQL in
        "\(native(engine.dialect.cast("NULL", to: field.type), field)) AS \(name: field.name)"
      }
      standIns.append("\(name: table.name) AS (SELECT \(nulls))")
    }
    func query(over tables: [SQL]) -> SQL {
      let with: SQL = tables.isEmpty ? "" : "WITH \(tables) "
      // `query` takes one SELECT and nothing else.
      return "\(with)SELECT * FROM query(\(text: text))"
    }
    let whole = query(over: definitions)
    let columns = try engine.describe(whole).map(DuckDBTypes.column)
    try DecimalRounding.note(in: query(over: standIns), written: text)
    if try TextPattern(readingFiles).firstMatch(in: text) != nil {
      Job.note(
        "DuckDB guesses the layout and types of files that a query names, and may round or misread "
          + "them; for the values that `load` gives, write `t = scan \"…\"` and query `t`")
    }

    let file = try ScratchFile(".parquet")
    try engine.writeNumberedColumns(columns, from: "(\(whole))", to: file.path)
    var source = engine.source(
      ofNumberedColumns: columns.map(\.field), in: [file.path], keeping: file)
    source.summary = "the result of `sql`"
    let result = source.relation
    return try result.rowCount() <= SQLExecutor.mostRows ? result.collected() : result
  }

  /// How many digits to declare for each decimal column: as few as hold its values. Where two
  /// decimals meet and 38 digits can't hold both types, DuckDB rounds to the coarser one.
  private static func decimalDigits(of fields: [Field], in rows: Relation) throws -> [String: Int] {
    let decimals = fields.filter { $0.type.name == "decimal" }
    var digits: [String: Int] = [:]
    for field in decimals {
      digits[field.name] = max(leastDecimalDigits, field.type.exactScale ?? 0)
    }
    // No value of 64 bits has more than that.
    let wide = decimals.filter { rows.inMemory?.isWide($0.name) ?? true }
    guard !wide.isEmpty else { return digits }
    let ends = try wide.enumerated().flatMap { index, field in
      try ["min", "max"].map { NamedFormula("\($0) \(index)", try .call($0, [.column(field)])) }
    }
    let values = try rows.applying(.aggregate(keys: [], results: ends)).table().columns()
    for (index, field) in wide.enumerated() {
      let largest = values[2 * index...2 * index + 1].compactMap { $0[0].exact?.units.magnitude }
        .max()
      digits[field.name] = max(digits[field.name] ?? 0, String(largest ?? 0).count)
    }
    return digits
  }
}
