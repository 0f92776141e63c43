import TableCore

/// A connection to a Trino cluster.
struct Trino: TextEngine, Connection {
  static let phrase = "a Trino cluster"
  static let addressHint =
    #"write "trino://user@host:8080/catalog/schema", or "trinos://…" for TLS"#

  let dialect: any SQLDialect = TrinoDialect()
  private let client: TrinoClient

  /// Trino takes a million characters of SQL, unless it was set up otherwise.
  private static let longestValues = 400_000

  static func recognizes(_ address: String) -> Bool {
    ["trino", "trinos"].contains(Connections.scheme(of: address))
  }

  init(address: String) throws { client = try TrinoClient(TrinoAddress(address)) }

  /// Those of the address's schema, or of its catalog, or else all.
  func tables() throws -> Table {
    let scope = client.address.scope
    let parts: [SQL] = ["table_cat", "table_schem", "table_name"]
    let tests: [SQL] =
      zip(parts, scope).map { "\($0) = \(text: $1.lowercased())" }
      + (scope.count < 2 ? ["table_schem <> 'information_schema'"] : [])
    let query: SQL = """
      SELECT \(Array(parts.dropFirst(scope.count)), separator: " || '.' || "), lower(table_type) \
      FROM system.jdbc.tables WHERE \(tests, separator: " AND ") ORDER BY 1
      """
    return try table(query, fields: [Field("table", .text), Field("kind", .text)])
  }

  func table(named name: String) throws -> Relation {
    let name = try client.address.name(ofTable: name)
    return try source(from: name, summary: name.text).relation
  }

  func table(query: String) throws -> Relation {
    var source = try source(from: SQL(subquery: query), summary: "a query")
    source.usesDefaultSchema = true
    return source.relation
  }

  func canRead(_ source: EngineSource) -> Bool {
    guard let theirs = (source.engine as? Trino)?.client.address else { return false }
    let ours = client.address
    return source.usesDefaultSchema
      ? theirs == ours : theirs.origin == ours.origin && theirs.user == ours.user
  }

  func run(_ query: SQL, into rows: inout RowDecoder) throws {
    try client.run(query) { answer in
      for row in answer["data"]?.elements ?? [] {
        for value in row.elements ?? [] {
          var text = value.plainText
          try text.withUTF8 { try rows.append(value.isNull ? nil : $0) }
        }
        try rows.endRow()
      }
    }
  }

  func source(for table: Table) throws -> EngineSource {
    try valuesSource(for: table, rowKeyword: "ROW", longest: Self.longestValues)
  }

  private func source(from: SQL, summary: String) throws -> EngineSource {
    var described: [Value] = []
    try client.run("SELECT * FROM \(from) LIMIT 0") {
      described = $0["columns"]?.elements ?? described
    }
    guard !described.isEmpty else { throw TableError("Trino gave no columns for this table") }
    let names = described.indices.map { "v\($0)" as SQL }
    let named: SQL = "\(from) AS source(\(names))"
    var taken: Set<String> = []
    var columns: [SourceColumn] = []
    for (column, value) in zip(described, names) {
      let name = Schema.freeName(column["name"]?.text ?? "", isTaken: taken.contains)
      taken.insert(name)
      let typeName = column["type"]?.text ?? ""
      let type = TrinoType(typeName[...])
      let reading = type.reading(value)
      guard try type.isKnown || canCompute("SELECT \(reading.value) FROM \(named) LIMIT 0") else {
        Job.note(
          "`\(name)` was left out, as Trino can't write its \(typeName) as text; `query:` can convert it"
        )
        continue
      }
      columns.append(SourceColumn(name, reading.type, reading.value))
    }
    return EngineSource(
      engine: self, summary: "\(summary) at \(client.address.origin)", from: { named },
      columns: columns)
  }

  private func canCompute(_ query: SQL) throws -> Bool {
    do {
      try client.run(query) { _ in }
      return true
    } catch let error as TableError where error.kind == .refusedByEngine {
      return false
    }
  }
}
