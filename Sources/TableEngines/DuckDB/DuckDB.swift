import Foundation
import TableCore
import TableFormats

/// DuckDB, as a child process that starts when it is first needed and stays up between queries.
final class DuckDB: TextEngine, @unchecked Sendable {  // `process` is only reached under `lock`.
  static let shared = DuckDB()
  private static let usualRowsPerGroup = 122_880

  let dialect: any SQLDialect = DuckDBDialect()
  let uploads = Uploads()
  private let lock = NSLock()
  private var process: DuckDBProcess?

  func canRead(_ source: EngineSource) -> Bool { source.engine is DuckDB }

  /// Throws if DuckDB can't be started, so that long work for it need not be done first.
  func checkInstalled() throws { try withProcess { _ in } }

  func run(_ query: SQL, into rows: inout RowDecoder) throws {
    var splitter = CSVSplitter()
    try withProcess { process in
      let pipe = try NamedPipe()
      let statement = Self.copying(query, to: pipe.path, options: "FORMAT csv, HEADER false")
      try process.run(statement, reading: pipe) { try splitter.split($0, into: &rows) }
    }
  }

  func writeParquet(
    _ query: SQL, to path: String, metadata: [String: String] = [:], mostRowsPerGroup: Int? = nil
  ) throws {
    var options: [SQL] = ["COMPRESSION zstd"]
    let entries = metadata.map { "\(text: $0): \(DuckDBProcess.encoded($1))" as SQL }
    if !entries.isEmpty { options.append("KV_METADATA {\(entries)}") }
    if let mostRowsPerGroup, mostRowsPerGroup < Self.usualRowsPerGroup {
      options.append("ROW_GROUP_SIZE \(max(1, mostRowsPerGroup))")
    }
    try writeParquet(query, selecting: "*", to: path, options: options)
  }

  /// `outputs` is shown to DuckDB's shell as it is, so it must hold none of the user's text.
  func writeParquet(_ query: SQL, selecting outputs: SQL, to path: String, options: [SQL]) throws {
    let statement = Self.copying(
      query, selecting: outputs, to: path, options: "FORMAT parquet, \(options)")
    try withProcess { try $0.run(statement) }
  }

  /// The first argument of `read_parquet` and its kin.
  static func fileList(_ paths: [String]) -> SQL { "[\(paths.map(fileName))]" }

  /// DuckDB takes every path for a pattern.
  private static func fileName(_ path: String) -> SQL {
    let parts = path.unicodeScalars.map {
      "*?[".unicodeScalars.contains($0) ? "[\($0)]" : String($0)
    }
    return "\(text: parts.joined())"
  }

  /// The names and types of a query's columns, as DuckDB calls them.
  func describe(_ query: SQL) throws -> [(name: String, type: String)] {
    try texts("SELECT column_name, column_type FROM (DESCRIBE \(query))", columns: 2)
      .map { ($0[0], $0[1]) }
  }

  /// The tables of a database file, which is attached only for as long as this takes.
  func tables(inDatabaseAt path: String) throws -> [(schema: String, name: String)] {
    // `ATTACH` takes only a plain literal, which the shell must not be given the user's text in.
    let link = try ScratchFile(".duckdb")
    guard symlink(Paths.resolved(path) ?? path, link.path) == 0 else {
      throw ChildProcess.failure("link to \(path)")
    }
    try withProcess { try $0.run("ATTACH \(text: link.path) AS listed (READ_ONLY, TYPE duckdb)") }
    defer { withExtendedLifetime(link) { try? withProcess { try $0.run("DETACH listed") } } }
    return try texts(
      "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'listed' ORDER BY ALL",
      columns: 2
    ).map { ($0[0], $0[1]) }
  }

  private static func copying(
    _ query: SQL, selecting outputs: SQL = "*", to path: String, options: SQL
  ) -> SQL {
    """
    COPY (SELECT \(outputs) FROM query(\(DuckDBProcess.encoded(query.text)))) \
    TO (\(DuckDBProcess.encoded(path))) (\(options), USE_TMP_FILE false)
    """
  }

  private func withProcess(_ work: (DuckDBProcess) throws -> Void) throws {
    while !lock.lock(before: Date(timeIntervalSinceNow: 0.02)) { try Job.checkCancellation() }
    defer { lock.unlock() }
    do {
      try work(runningProcess())
    } catch let refusal as DuckDBProcess.Refusal {
      if ["FATAL", "INTERNAL"].contains(refusal.kind) { process = nil }
      let isMemory = refusal.kind == "Out of Memory"
      throw TableError(
        reportedBy: dialect, refusal.message,
        hint: isMemory ? "ROWAN_DUCKDB_MEMORY sets how much it may use" : nil)
    } catch {
      process = nil
      throw error
    }
  }

  private func runningProcess() throws -> DuckDBProcess {
    if let process, !process.hasEnded { return process }
    // Ending a process ends its group, which the next one joins.
    process = nil
    let started = try DuckDBProcess()
    try started.configure()
    process = started
    return started
  }
}
