import TableCore
import TableFormats

package enum ScanFormat: String, CaseIterable, Sendable {
  case parquet, csv, json

  init?(path: String) {
    switch (FileFormat.fileExtension(of: path), FileFormat(path: path)) {
    case ("parquet", _), ("parq", _), ("pq", _): self = .parquet
    case (_, .csv), (_, .tsv): self = .csv
    case (_, .json), (_, .jsonl): self = .json
    default: return nil
    }
  }
}

/// Files that DuckDB queries where they lie.
package struct FileScan {
  package var format: ScanFormat?
  package var delimiter: String?
  package var hasHeader: Bool?
  /// The types of a CSV file's columns, where its first rows would mislead.
  package var types: [String: DataType] = [:]

  package init() {}

  /// The table, and the files that it reads.
  package func open(_ path: String) throws -> (rows: Relation, files: [String]) {
    let files = try FileList(path)
    let format = try format ?? Self.format(of: files)
    guard format == .csv || (delimiter == nil && hasHeader == nil && types.isEmpty) else {
      throw TableError(
        "`delimiter:`, `header:` and `types:` are for CSV, and this is \(format.rawValue)")
    }
    var source =
      switch format {
      case .parquet: try ParquetFile.source(files).source
      case .csv: try csv(files)
      case .json: try Self.json(files)
      }
    source.summary = "\(Value.text(path).quoted), \(Wording.count(files.paths.count, "file"))"
    return (source.relation, files.paths.compactMap(Paths.resolved))
  }

  private static func format(of files: FileList) throws -> ScanFormat {
    let formats = Set(files.paths.map(ScanFormat.init(path:)))
    guard formats.count == 1, case let format?? = formats.first else {
      throw TableError(
        formats.count > 1
          ? "these files are not all of one format" : "`scan` reads Parquet, CSV and JSON files",
        hint: "pick them with a pattern such as \"*.parquet\", or say which with `format:`")
    }
    return format
  }

  /// DuckDB is left to guess only how values are separated and quoted.
  private func csv(_ files: FileList) throws -> EngineSource {
    let separator: SQL = delimiter.map { ", delim = \(text: $0)" } ?? ""
    let from: SQL = """
      read_csv(\(files.arguments), all_varchar = true, allow_quoted_nulls = false, skip = 0, \
      comment = '', header = \(hasHeader == false ? "false" as SQL : "true")\(separator))
      """
    return Self.numbered(from, try TextColumns(from: from).typed(given: types))
  }

  private static func json(_ files: FileList) throws -> EngineSource {
    let from: SQL = """
      read_json(\(files.arguments), sample_size = -1, maximum_sample_files = -1, \
      dateformat = 'iso', timestampformat = 'iso')
      """
    let columns = try DuckDB.shared.describe("SELECT * FROM \(from)")
    return numbered(from, columns.map(DuckDBTypes.column))
  }

  private static func numbered(_ from: SQL, _ columns: [SourceColumn]) -> EngineSource {
    EngineSource(
      engine: DuckDB.shared, summary: "", from: from, columns: columns,
      rowNumber: ["row_number() OVER ()"])
  }
}
