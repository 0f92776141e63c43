import TableCore

/// What the system catalogs say of tables.
extension PostgreSQL {
  struct FoundTable {
    enum OrderTerm {
      case column(String)
      /// One of the server's own columns, which say where a row is stored.
      case system(SQL)
    }

    /// With its schema, in quotes.
    var name: SQL
    /// What tells its rows apart. Nil for a view.
    var order: [OrderTerm]?
    /// The text columns whose collation takes only the same bytes for equal.
    var columnsWithExactCollations: Set<String>
  }

  private static let relations: SQL = """
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace \
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
    """

  /// Those that the user may read. A table on the search path goes by its name alone.
  func tables() throws -> Table {
    let query: SQL = """
      SELECT (CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE n.nspname || '.' END || c.relname) \
      COLLATE "C", CASE c.relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' \
      WHEN 'f' THEN 'foreign table' ELSE 'table' END, \
      CASE WHEN c.reltuples >= 0 AND c.relkind <> 'v' THEN c.reltuples END, \
      obj_description(c.oid, 'pg_class') \(Self.relations) AND NOT c.relispartition \
      AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_' \
      AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') \
      ORDER BY NOT pg_table_is_visible(c.oid), 1
      """
    return try table(
      query,
      fields: [
        Field("table", .text), Field("kind", .text), Field("estimated_rows", .integer),
        Field("comment", .text),
      ])
  }

  /// A name is taken as it is listed, and failing that as SQL would read it.
  func findTable(named name: String) throws -> FoundTable {
    let asListed: SQL = """
      (c.relname = \(text: name) AND pg_table_is_visible(c.oid)) \
      OR n.nspname || '.' || c.relname = \(text: name)
      """
    let parts = Self.identifiers(in: name)
    let schema: SQL =
      parts.count == 2 ? "n.nspname = \(text: parts[0])" : "pg_table_is_visible(c.oid)"
    let asSQL: SQL =
      parts.count > 2 ? "FALSE" : "c.relname = \(text: parts.last ?? "") AND \(schema)"
    let matches: SQL = """
      SELECT c.oid, n.nspname, c.relname, c.relkind, c.relhassubclass \(Self.relations) \
      AND (\(asListed) OR \(asSQL)) ORDER BY \(asListed) DESC, pg_table_is_visible(c.oid) DESC LIMIT 1
      """
    guard !name.utf8.contains(0), let row = try texts(matches, columns: 5).first else {
      throw TableError(
        "there is no table named \(Value.text(name).quoted)",
        hint: try Wording.nearest(to: name, among: tableNames()).map {
          "did you mean \(Value.text($0).quoted)?"
        } ?? "`connect` without `table:` lists the tables")
    }
    let (id, kind, hasChildren) = (row[0], row[3], row[4] == "true")
    return FoundTable(
      name: "\(name: row[1]).\(name: row[2])",
      order: try order(ofTable: id, kind: kind, hasChildren: hasChildren),
      columnsWithExactCollations: Set(
        try texts(
          """
          SELECT a.attname FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_collation l \
          ON l.oid = a.attcollation WHERE a.attrelid = \(text: id) AND l.collisdeterministic
          """, columns: 1
        ).joined()))
  }

  /// The primary key, whose index then serves the pages, or else where the rows are stored.
  private func order(ofTable id: String, kind: String, hasChildren: Bool) throws
    -> [FoundTable.OrderTerm]?
  {
    guard ["r", "p", "m"].contains(kind) else { return nil }
    let key = try texts(
      """
      SELECT a.attname FROM pg_catalog.pg_constraint k \
      CROSS JOIN unnest(k.conkey) WITH ORDINALITY AS part(number, place) \
      JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = part.number \
      WHERE k.conrelid = \(text: id) AND k.contype = 'p' ORDER BY part.place
      """, columns: 1
    ).joined()
    // A key holds across partitions, but not across tables that inherit.
    if !key.isEmpty, kind == "p" || !hasChildren { return key.map(FoundTable.OrderTerm.column) }
    return (hasChildren ? [.system("tableoid")] : []) + [.system("ctid")]
  }

  /// The parts of `Sales."Order Items"`: unquoted ones are in lower case.
  private static func identifiers(in name: String) -> [String] {
    name.matches(of: /"((?:[^"]|"")*)"|([^."]+)/).map { match in
      match.1.map { $0.replacing("\"\"", with: "\"") }.map(String.init)
        ?? match.2?.lowercased() ?? ""
    }
  }
}
