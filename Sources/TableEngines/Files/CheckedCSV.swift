import TableCore
import TableFormats

/// CSV files as DuckDB reads them with plain quotes and casts, checked against Rowan's own reading.
struct CheckedCSV {
  /// DuckDB holds decimals of up to this many digits in 64 bits, and reads those far faster.
  private static let narrowDigits = 18

  private let files: ScannedFiles
  private let layout: PieceReader.DelimitedLayout
  private let fields: [Field]
  private let checksums: [Checksum]
  private let rowCount: Int
  private let nullWords: [String]
  private let dialect = DuckDBDialect()

  /// Nil unless the files are all laid out alike, and checksums would show any misreading.
  init?(_ files: ScannedFiles, surveys: [TextSurvey], fields: [Field], options: LoadOptions) {
    // DuckDB would take the point in `1.234` for a decimal mark, and floats are only counted.
    if options.decimal == .comma, fields.contains(where: { $0.type == .float }) { return nil }
    let names = fields.map(\.name)
    guard let layout = surveys.first?.reader.layout, layout.delimiter < 0x80, !fields.isEmpty,
      surveys.allSatisfy({ $0.reader.layout == layout && $0.fields.map(\.name) == names })
    else { return nil }
    var checksums: [Checksum] = []
    for field in fields {
      var total = Checksum()
      for (type, part) in surveys.flatMap({ $0.checksums[field.name] ?? [:] }) {
        guard let widened = part.widened(from: type, to: field.type) else { return nil }
        total.add(widened)
      }
      checksums.append(total)
    }
    self.files = files
    self.layout = layout
    self.fields = fields
    self.checksums = checksums
    rowCount = surveys.reduce(0) { $0 + $1.rowCount }
    nullWords = options.nulls ?? NullWords.inText
  }

  /// Nil if DuckDB fails on the files, or gets other values from them.
  func source() throws -> EngineSource? {
    let readings = fields.indices.map(readings(ofColumn:))
    guard !readings.contains(where: \.isEmpty) else { return nil }
    let types = fields.indices.map { "'v\($0)': 'VARCHAR'" as SQL }
    let options: SQL = """
      auto_detect = false, header = false, skip = \(layout.linesAboveData), \
      delim = \(text: String(Unicode.Scalar(layout.delimiter))), quote = '"', escape = '"', \
      comment = '', allow_quoted_nulls = false, hive_partitioning = false, columns = {\(types)}
      """
    let from: @Sendable () -> SQL = { [files] in "read_csv(\(files.list()), \(options))" }

    var answers: ArraySlice<String>
    do {
      answers = try measure(readings, from: from())[...]
    } catch is TableError {
      return nil
    }
    guard answers.popFirst() == String(rowCount) else { return nil }
    var columns: [SourceColumn] = []
    for (index, field) in fields.enumerated() {
      let expected = "\(checksums[index].count) \(checksums[index].size)"
      let matching = readings[index].filter { _ in answers.popFirst() == expected }
      guard let value = matching.first else { return nil }
      columns.append(SourceColumn(field: field, value: value))
    }
    return EngineSource(
      engine: DuckDB.shared, from: from, columns: columns, rowNumber: ["row_number() OVER ()"],
      scannedFiles: files)
  }

  /// The ways in which DuckDB might get a column's values. Every value is known to fit its type, so
  /// what doesn't convert is a word for null.
  private func readings(ofColumn index: Int) -> [SQL] {
    let text: SQL = "v\(index)"
    let hasNulls = checksums[index].count < rowCount
    func cast(to type: SQL) -> SQL {
      // DuckDB hands a bare column's TRY_CAST to its reader, which then fails as a CAST would.
      hasNulls ? "TRY_CAST(trim(\(text)) AS \(type))" : "CAST(\(text) AS \(type))"
    }
    switch fields[index].type {
    case .text:
      guard hasNulls, !nullWords.isEmpty else { return [text] }
      let words = nullWords.map { "\(text: $0)" as SQL }
      return [text, "CASE WHEN \(text) NOT IN (\(words)) THEN \(text) END"]
    case .null: return [dialect.cast("NULL", to: .null)]
    case .decimal(let scale)
    where scale <= Self.narrowDigits
      && checksums[index].largest < ExactDecimal.powersOfTen[Self.narrowDigits]:
      return [cast(to: "DECIMAL(\(Self.narrowDigits), \(scale))")]
    case .time: return ["epoch_us(\(cast(to: "TIME")))"]
    case .datetime(.some): return ["make_timestamp(epoch_us(\(cast(to: "TIMESTAMPTZ"))))"]
    case .json, .duration, .months: return []
    case let type: return [cast(to: dialect.name(of: type))]
    }
  }

  /// The number of rows, then each reading's count and size, as in its `Checksum`.
  private func measure(_ readings: [[SQL]], from: SQL) throws -> [String] {
    var values: [SQL] = []
    var measures: [SQL] = ["CAST(count(*) AS VARCHAR)"]
    for (field, readings) in zip(fields, readings) {
      for reading in readings {
        let value = SQL(column: values.count)
        values.append("\(reading) AS \(value)")
        let size: SQL =
          switch field.type {
          case .text: "strlen(\(value))"
          case .float: "0"
          case .null, .boolean: "CAST(\(value) AS INTEGER)"
          default: "abs(\(try dialect.number(of: value, field.type)))"
          }
        // Without its point, a decimal is the number that stores it.
        let digits: SQL = "CAST(replace(CAST(sum(\(size)) AS VARCHAR), '.', '') AS HUGEINT)"
        measures.append("count(\(value)) || ' ' || coalesce(\(digits), 0)")
      }
    }
    let query: SQL = "SELECT \(measures) FROM (SELECT \(values) FROM \(from))"
    return try DuckDB.shared.texts(query, columns: measures.count).first ?? []
  }
}
