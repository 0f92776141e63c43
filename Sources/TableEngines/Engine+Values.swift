import TableCore

extension Engine {
  /// A table as a `VALUES` list of at most `longest` bytes. Its rows are written into each query, so
  /// there can only be a few.
  func valuesSource(for table: Table, rowKeyword: SQL, longest: Int) throws -> EngineSource {
    let rowCount = Wording.count(table.rowCount, "row")
    let tooLarge = TableError(
      "a table of \(rowCount) in memory is too large to send to \(dialect.name)",
      hint: "`collect` the other table, or make this one smaller")
    let fields = table.schema.fields
    guard table.rowCount * (fields.count + 1) < longest / 8 else { throw tooLarge }
    let columns = try table.columns()
    // `VALUES` needs a row, so there is always one of nulls, which is filtered out.
    let rows = (-1..<table.rowCount).map { row -> SQL in
      let values = zip(fields, columns).map {
        dialect.literal(row < 0 ? .null : $1[row], as: $0.type)
      }
      return "\(rowKeyword)(\(["\(row)" as SQL] + values))"
    }
    let names = ["number"] + fields.indices.map { "v\($0)" as SQL }
    let from: SQL = "(SELECT * FROM (VALUES \(rows)) AS sent(\(names)) WHERE number >= 0)"
    guard from.text.utf8.count <= longest else { throw tooLarge }
    return EngineSource(
      engine: self, summary: "\(rowCount) from memory", from: { from },
      columns: zip(fields, names.dropFirst()).map { SourceColumn(field: $0, value: $1) },
      rowNumber: ["number"])
  }
}
