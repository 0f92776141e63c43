import TableCore
import TableFormats

/// `scan` of a DuckDB database. DuckDB opens the file for each query, read-only, and holds no lock
/// on it in between.
struct DatabaseScan {
  private let path: String

  /// Nil unless the file is such a database.
  init?(path: String) {
    guard FormatDetector.isDuckDBDatabase(at: path) else { return nil }
    self.path = path
  }

  /// With no `name`, its only table.
  func source(table name: String?) throws -> EngineSource {
    let engine = DuckDB.shared
    let files = ScannedFiles([path])
    let table = try choose(name, among: engine.tables(inDatabaseAt: path))
    let options: SQL = "schema_name = \(text: table.schema), table_name = \(text: table.name)"
    let from: @Sendable () -> SQL = { "read_duckdb(\(files.list()), \(options))" }
    let described = try engine.describe("SELECT * FROM \(from())")
    // A column of that name hides the numbers of the rows.
    let hasRowNumbers = !described.contains { $0.name.lowercased() == "rowid" }
    return EngineSource(
      engine: engine, from: from, columns: described.map(DuckDBTypes.column),
      rowNumber: hasRowNumbers ? ["rowid"] : nil, scannedFiles: files)
  }

  private func choose(_ wanted: String?, among tables: [(schema: String, name: String)]) throws
    -> (schema: String, name: String)
  {
    let names = tables.map { $0.schema == "main" ? $0.name : "\($0.schema).\($0.name)" }
    let list =
      names.isEmpty
      ? "it has none" : "its tables are \(Wording.list(names.map { Value.text($0).quoted }))"
    guard let wanted else {
      guard tables.count == 1 else {
        throw TableError("say which of the database's tables with `table:`", hint: list)
      }
      return tables[0]
    }
    let isWanted = { (name: String) in name.lowercased() == wanted.lowercased() }
    guard
      let place = names.firstIndex(where: isWanted)
        ?? tables.firstIndex(where: { isWanted("\($0.schema).\($0.name)") })
    else {
      throw TableError(
        "the database has no table named \(Value.text(wanted).quoted)",
        hint: list + "; views are not read")
    }
    return tables[place]
  }
}
