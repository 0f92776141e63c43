import TableCore

/// PostgreSQL's types as Rowan's.
///
/// A column is read as it is stored wherever that means the same, so that a filter can use its
/// index. An `integer` stays 32 bits wide until it is computed with, and a `timestamptz` is an
/// instant because the transaction's zone is UTC.
extension PostgreSQL {
  struct SourceColumns {
    /// The rows, with their columns called `v0`, `v1`, ….
    let from: SQL
    let all: [SourceColumn]
    fileprivate let names: [String]

    func value(of term: FoundTable.OrderTerm) -> SQL {
      switch term {
      case .column(let name): "v\(names.firstIndex(of: name) ?? 0)"
      case .system(let column): column
      }
    }
  }

  private struct TypeEntry {
    /// Empty unless it is one of the server's own.
    var builtInName: String
    var isArray: Bool
    /// Those of an enum, in their order.
    var labels: [String]?
  }

  /// A `numeric` that declares no digits takes the most that this many rows have.
  private static let rowsToMeasure = 100_000

  /// - Parameter readsEveryRow: Whether every row may be read, to learn a `numeric`'s digits.
  /// - Parameter withOwnCollations: The text columns that compare for equality as Rowan's do.
  func readColumns(
    describedBy query: SQL, of rows: SQL, readsEveryRow: Bool, withOwnCollations: Set<String> = []
  ) throws -> SourceColumns {
    let attributes = try client.inTransaction { try $0.describe(query) }
    guard !attributes.isEmpty else { throw TableError("PostgreSQL gave no columns for this table") }
    let values = attributes.indices.map { "v\($0)" as SQL }
    let from: SQL = "\(rows) AS source(\(values))"
    // Describing asks for no privilege, and a missing one should be the error of `connect`.
    _ = try table("SELECT * FROM \(from) LIMIT 0", fields: [])
    let types = try typeEntries(ids: Set(attributes.map(\.typeID)))
    var taken: Set<String> = []
    var columns: [SourceColumn] = []
    var unmeasured: [Int] = []
    for (attribute, value) in zip(attributes, values) {
      let name = Schema.freeName(attribute.name, isTaken: taken.contains)
      taken.insert(name)
      let type = types[attribute.typeID] ?? TypeEntry(builtInName: "", isArray: false)
      if type.builtInName == "numeric", let scale = Self.scale(in: attribute.typeModifier) {
        columns.append(SourceColumn(name, .decimal(scale: scale), value))
        continue
      }
      if type.builtInName == "numeric" { unmeasured.append(columns.count) }
      columns.append(
        Self.column(name, value, type, keepsCollation: withOwnCollations.contains(attribute.name)))
    }
    try measure(unmeasured, of: &columns, from: from, readsEveryRow: readsEveryRow)
    return SourceColumns(from: from, all: columns, names: attributes.map(\.name))
  }

  private func typeEntries(ids: Set<Int>) throws -> [Int: TypeEntry] {
    let query: SQL = """
      SELECT t.oid, CASE WHEN t.typnamespace = CAST('pg_catalog' AS regnamespace) THEN t.typname END, \
      t.typcategory, (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_catalog.pg_enum \
      WHERE enumtypid = t.oid) FROM pg_catalog.pg_type t WHERE t.oid IN (\(ids.map { "\($0)" as SQL }))
      """
    var entries: [Int: TypeEntry] = [:]
    for row in try texts(query, columns: 4) {
      entries[Int(row[0]) ?? 0] = TypeEntry(
        builtInName: row[1], isArray: row[2] == "A",
        labels: Value(json: row[3])?.elements?.compactMap(\.text))
    }
    return entries
  }

  /// The digits after the point that a `numeric` declares, if a decimal can have them.
  private static func scale(in modifier: Int) -> Int? {
    let headerSize = 4
    guard modifier >= headerSize else { return nil }
    // The scale is the lowest 11 bits, and may be negative.
    let scale = max(0, ((modifier - headerSize) & 0x7FF ^ 0x400) - 0x400)
    return (modifier - headerSize) >> 16 <= ExactDecimal.maximumDigits
      && scale <= ExactDecimal.maximumDigits ? scale : nil
  }

  private static func column(_ name: String, _ value: SQL, _ type: TypeEntry, keepsCollation: Bool)
    -> SourceColumn
  {
    let text: SQL = "CAST(\(value) AS TEXT)"
    let asStored: [String: DataType] = [
      "bool": .boolean, "int2": .integer, "int4": .integer, "int8": .integer, "float8": .float,
      "date": .date, "timestamp": .datetime(zone: nil), "timestamptz": .instant,
    ]
    if let same = asStored[type.builtInName] { return SourceColumn(name, same, value) }
    if type.isArray || ["json", "jsonb"].contains(type.builtInName) {
      return SourceColumn(name, .json, PostgreSQLDialect.compactJSON(value))
    }
    var column = SourceColumn(name, .text, "(\(text) COLLATE \"default\")")
    func stored(where isValid: @escaping @Sendable (String) -> Bool) -> StoredColumn {
      StoredColumn(value: value) { $0.text.flatMap { isValid($0) ? "\(text: $0)" : nil } }
    }
    switch type.builtInName {
    case "text" where keepsCollation, "varchar" where keepsCollation: column.value = value
    // By way of its text, 0.1 stays 0.1.
    case "float4": column = SourceColumn(name, .float, "CAST(\(text) AS DOUBLE PRECISION)")
    case "time":
      column = SourceColumn(name, .time, "CAST(EXTRACT(EPOCH FROM \(value)) * 1000000 AS BIGINT)")
    case "uuid":
      column.stored = stored {
        $0.wholeMatch(of: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/) != nil
      }
    case "text", "varchar", "bpchar": column.stored = stored { _ in true }
    default:
      guard let labels = type.labels else { break }
      column.field = Field(name, .text, order: labels.map(Value.text))
      column.stored = stored(where: labels.contains)
    }
    return column
  }

  /// Makes decimals of the `numeric` columns at `places`, which are text so far. A later row with
  /// more digits stops the query that meets it.
  private func measure(
    _ places: [Int], of columns: inout [SourceColumn], from: SQL, readsEveryRow: Bool
  ) throws {
    guard !places.isEmpty else { return }
    let values = places.map { "v\($0)" as SQL }
    let measures = values.flatMap { value -> [SQL] in
      ["max(scale(\(value)))", "max(length(CAST(trunc(abs(\(value))) AS TEXT)))"]
    }
    let limit: SQL = readsEveryRow ? "" : " LIMIT \(Self.rowsToMeasure)"
    let found = try texts(
      "SELECT \(measures) FROM (SELECT \(values) FROM \(from)\(limit)) AS measured",
      columns: measures.count
    ).joined().map { Int($0) ?? 0 }
    for (index, place) in places.enumerated() {
      let (name, value, scale) = (columns[place].field.name, values[index], found[2 * index])
      guard scale + found[2 * index + 1] <= ExactDecimal.maximumDigits else {
        Job.note(
          "`\(name)` is text, as it needs more than \(ExactDecimal.maximumDigits) digits; "
            + "`query:` can round it")
        continue
      }
      let message =
        "`\(name)` has a value with more decimals than the \(scale) of its first rows; "
        + "`query: \"select * from …\"` looks at every row for them"
      let checked = dialect.failing(
        "\(text: message)", where: "min_scale(\(value)) > \(scale)", else: value)
      columns[place] = SourceColumn(name, .decimal(scale: scale), checked)
      columns[place].stored = StoredColumn(value: value, keepsOrder: true) { literal in
        literal.exact.map { "\(text: $0.description)" }
      }
    }
  }
}
