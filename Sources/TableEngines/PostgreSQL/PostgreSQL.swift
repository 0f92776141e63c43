import Foundation
import TableCore
import TableFormats

/// A database on a PostgreSQL server.
struct PostgreSQL: Engine, Connection {
  static let phrase = "a PostgreSQL database"
  static let addressHint = #"write "postgresql://user@host/database""#

  let dialect: any SQLDialect
  var capabilities: Capabilities { .cheapFirstRows }
  let client: PostgreSQLClient
  private let database: String

  /// The server takes about a hundred times as much memory to parse them.
  private static let longestValues = 4_000_000

  /// An address is a URI, or libpq's `host=… dbname=…`.
  static func recognizes(_ address: String) -> Bool {
    ["postgresql", "postgres"].contains(Connections.scheme(of: address))
      || address.prefixMatch(of: /\s*[a-z_]+\s*=/) != nil
  }

  init(address: String) throws {
    let settings = try address.utf8.contains(0) ? nil : LibPQ.shared().settings(in: address)
    // libpq takes a password with a `/` in it for a port, and would quote that in its error.
    guard !Wording.holdsPassword(address), settings?["password"] == nil,
      settings?["sslpassword"] == nil
    else {
      throw TableError(
        "an address can't hold a password, as it is saved with the notebook",
        hint: "put it in ~/.pgpass, or set PGPASSWORD in the environment")
    }
    guard settings != nil else { throw Connections.notAnAddress(of: [Self.self]) }
    client = PostgreSQLClient.shared(for: address)
    let server = try client.inTransaction { (database: $0.database, encoding: $0.encoding) }
    database = server.database
    dialect = PostgreSQLDialect(isUnicode: server.encoding == "UTF8")
  }

  func canRead(_ source: EngineSource) -> Bool { (source.engine as? PostgreSQL)?.client === client }

  func table(_ query: SQL, fields: [Field], expectedRows: Int?) throws -> Table {
    let names = fields.indices.map { "v\($0)" as SQL }
    let outputs = zip(names, fields).map { name, field -> SQL in
      // Digits that the type has no room for must be an error, and not be rounded away.
      if case .decimal = field.type { return "CAST(\(name) AS NUMERIC)" }
      return dialect.cast(name, to: field.type)
    }
    let aliases: SQL = names.isEmpty ? "" : "(\(names))"
    let statement: SQL =
      "COPY (SELECT \(outputs) FROM (\(query)) AS answer\(aliases)) TO STDOUT (FORMAT binary)"
    let rows = BinaryCopyReader(fields, expectedRows: expectedRows)
    try client.inTransaction { try $0.copy(statement, receive: rows.read) }
    return try Table(fields: fields, columns: rows.finish(), rowCount: rows.rowCount)
  }

  func source(for table: Table) throws -> EngineSource {
    var source = try valuesSource(for: table, rowKeyword: "", longest: Self.longestValues)
    let values = source.from()
    source.from = { "\(values) AS uploaded" }
    return source
  }

  func table(named name: String) throws -> Relation {
    let found = try findTable(named: name)
    let columns = try readColumns(
      describedBy: "SELECT * FROM \(found.name)", of: found.name, readsEveryRow: false,
      withOwnCollations: found.columnsWithExactCollations)
    return EngineSource(
      engine: self, summary: "\(found.name.text) in \(database)", from: { columns.from },
      columns: columns.all, rowNumber: found.order?.map(columns.value(of:))
    ).relation
  }

  func table(query: String) throws -> Relation {
    guard !query.utf8.contains(0) else { throw TableError("a query can't hold a NUL character") }
    // By itself it must be one whole statement, and so can't close the brackets that it is put in.
    _ = try client.inTransaction { try $0.describe(SQL(verbatim: query)) }
    let rows = SQL(subquery: query)
    let columns = try readColumns(
      describedBy: "SELECT * FROM \(rows) AS source", of: rows, readsEveryRow: true)
    return EngineSource(
      engine: self, summary: "a query in \(database)", from: { columns.from }, columns: columns.all
    ).relation
  }
}
