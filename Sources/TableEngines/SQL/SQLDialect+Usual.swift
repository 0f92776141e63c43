import TableCore

/// The spellings that DuckDB and Trino share. A database that lacks one of these functions rejects
/// the query, so none of them can give a wrong answer.
extension SQLDialect {
  var inlinesColumns: Bool { false }
  var hashesFullJoins: Bool { false }

  func failing(_ message: SQL, as type: DataType) -> SQL { cast(failure(message), to: type) }

  func failing(_ message: SQL, where test: SQL, else result: SQL) -> SQL {
    "CASE WHEN \(test) THEN \(failure(message)) ELSE \(result) END"
  }

  func tryCast(_ value: SQL, from source: DataType, to type: DataType) throws -> SQL {
    "TRY_CAST(\(value) AS \(name(of: type)))"
  }

  func characterCount(_ integer: SQL) -> SQL { integer }
  func fraction(of float: SQL) -> SQL { "\(float) % 1" }
  func sortable(text: SQL) -> SQL { text }
  func withoutNUL(_ text: SQL) -> SQL { "replace(\(text), chr(0), chr(1))" }
  func orderingKey(_ texts: [SQL]) -> SQL { "(\(texts, separator: " || chr(0) || "))" }

  /// The engines change one letter into one, and Unicode makes two of `İ`.
  func lowercasing(_ text: SQL) -> SQL { "lower(replace(\(text), 'İ', \(text: "i\u{307}")))" }
  func roughlyLowercasing(_ text: SQL) -> SQL { "lower(\(text))" }
  func lowercasing(ascii text: SQL) -> SQL { "lower(\(text))" }
  func uppercasing(_ text: SQL) -> SQL { "upper(\(text))" }

  func naming(_ values: [SQL], in result: ([SQL]) throws -> SQL) throws -> SQL {
    let names = try values.indices.map { try element(of: "operands", at: "\($0 + 1)") }
    return try element(
      of: mapping("ARRAY[ARRAY[\(values)]]", "operands", to: result(names)), at: "1")
  }

  func extremeFunction(of type: DataType, isGreatest: Bool) -> SQL { isGreatest ? "max" : "min" }

  func picking(_ value: SQL, _ type: DataType, by key: SQL, greatest: Bool, over: (SQL) -> SQL)
    -> SQL
  {
    over("\(greatest ? "max_by" : "min_by" as SQL)(\(value), \(key))")
  }
}
