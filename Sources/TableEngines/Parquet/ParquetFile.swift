import TableCore
import TableFormats

/// One Parquet file. Rowan's own reader and writer do all but what DuckDB is needed for.
enum ParquetFile {
  private static let rowsToPeekAt = 100
  /// DuckDB holds a whole row group in memory while it writes it.
  private static let rowGroupBytes = 64 << 20

  /// The file's rows, or only the first few.
  static func read(_ input: Input, isPeeking: Bool) throws -> Table {
    let file = try ParquetReader.open(input)
    // DuckDB may read it by its path, which for a temporary file goes with it.
    defer { withExtendedLifetime(file) {} }
    let flat: [Column]
    do {
      flat = try file.read(
        file.columns.filter(\.isReadable), firstRows: isPeeking ? rowsToPeekAt : .max)
    } catch let error as TableError where error.kind == .missingLibrary {
      // DuckDB has codecs of its own, so a file that it could load needs no further package.
      guard file.path != nil, !file.columns.contains(where: \.hasWideDecimals),
        (try? DuckDB.shared.checkInstalled()) != nil
      else { throw error }
      let columns = try askDuckDB(
        forColumnsAt: Array(file.columns.indices), of: file, isPeeking: isPeeking)
      return Table(Array(zip(file.columns.map(\.name), columns)))
    }
    let places = file.columns.indices.filter { !file.columns[$0].isReadable }
    let nested = try askDuckDB(forColumnsAt: places, of: file, isPeeking: isPeeking)
    guard Set((flat + nested).map(\.count)).count == 1 else {
      throw TableError("its columns are not all of one length")
    }
    var flatLeft = flat[...]
    var nestedLeft = nested[...]
    return Table(
      file.columns.map { column in
        (column.name, column.isReadable ? flatLeft.removeFirst() : nestedLeft.removeFirst())
      })
  }

  private static func askDuckDB(forColumnsAt places: [Int], of file: ParquetReader, isPeeking: Bool)
    throws -> [Column]
  {
    guard let first = places.first else { return [] }
    guard let path = file.path.flatMap(Paths.resolved) else {
      throw TableError(
        "`\(file.columns[first].name)` needs DuckDB to read it, and so needs a file",
        hint: "load it from a file, and not from a pipe")
    }
    if places.contains(where: { file.columns[$0].hasWideDecimals }) {
      Job.note("decimals of more than 38 digits inside lists or records were read as floats")
    }
    let types = try types(of: DuckDB.fileList([path]))
    guard types.count == file.columns.count else { throw TableError("its footer is damaged") }
    let columns = places.map { types[$0] }.map(ParquetLayout(of: file).column)
    let rows = source(columns) { DuckDB.fileList([path]) }.relation
    return try (isPeeking ? rows.table(rows: 0..<rowsToPeekAt) : rows.collected().table()).columns()
  }

  static func write(_ rows: Relation, to path: String) throws {
    let fields = rows.schema.withoutInternalFields.fields
    try ParquetWriter.check(fields)
    if let source = rows.plan.source as? EngineSource, DuckDB.shared.canRead(source) {
      return try write(rows.plan, from: source, fields: fields, to: path)
    }
    let table = try rows.applying(.project(fields.map(NamedFormula.init))).table()
    try AtomicFile.replace(path) { draft in try ParquetWriter(table, as: fields).write(to: draft) }
  }

  /// Rows that DuckDB holds go straight to the file.
  private static func write(
    _ plan: Plan, from source: EngineSource, fields: [Field], to path: String
  ) throws {
    let query = try SQLExecutor(engine: DuckDB.shared).compile(plan)
    try query.checkFilesUnchanged()
    let sql = try query.select(fields) { value, field in
      field.type.name == "duration" ? value : DuckDBTypes.native(value, field.type)
    }
    let rowsPerGroup = source.usualRowSize.map { rowGroupBytes / max(1, $0) }
    try AtomicFile.replace(path) { draft in
      try DuckDB.shared.writeParquet(
        sql, to: draft, metadata: [ColumnMeaning.metadataKey: ColumnMeaning.metadata(for: fields)],
        mostRowsPerGroup: rowsPerGroup)
    }
    withExtendedLifetime(plan) {}
  }

  /// The names of the files' columns, and what DuckDB calls their types.
  static func types(of files: SQL) throws -> [(name: String, type: String)] {
    try DuckDB.shared.describe("SELECT * FROM \(reading(files))")
  }

  /// Files that all have these columns.
  static func source(_ columns: [SourceColumn], files: @escaping @Sendable () -> SQL)
    -> EngineSource
  {
    // A real column hides the one in which DuckDB numbers the rows.
    let numbers = ["file_index", "file_row_number"]
    let isHidden = columns.contains { numbers.contains($0.field.name.lowercased()) }
    return EngineSource(
      engine: DuckDB.shared, from: { reading(files()) }, columns: columns,
      rowNumber: isHidden ? ["row_number() OVER ()"] : numbers.map(SQL.init(verbatim:)))
  }

  private static func reading(_ files: SQL) -> SQL {
    "read_parquet(\(files), hive_partitioning = false)"
  }
}
