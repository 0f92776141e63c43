import Foundation
import TableCore

/// Something that answers SQL.
protocol Engine: Sendable {
  var dialect: any SQLDialect { get }
  /// What it can do beyond running queries.
  var capabilities: Capabilities { get }
  /// - Parameter expectedRows: How many rows are coming, if progress is to be reported.
  func table(_ query: SQL, fields: [Field], expectedRows: Int?) throws -> Table
  /// The same, for a result that may be long.
  func wholeTable(_ query: SQL, fields: [Field], expectedRows: Int?) throws -> Table
  /// Makes a table in memory readable by queries.
  func source(for table: Table) throws -> EngineSource
  func canRead(_ source: EngineSource) -> Bool
}

/// An engine whose answers come as text.
protocol TextEngine: Engine {
  /// Runs a query, and hands each value of its result to `rows`.
  func run(_ query: SQL, into rows: inout RowDecoder) throws
}

extension TextEngine {
  func table(_ query: SQL, fields: [Field], expectedRows: Int?) throws -> Table {
    var rows = RowDecoder(fields)
    rows.expectedRows = expectedRows
    try run(query, into: &rows)
    return try rows.finish()
  }
}

extension Engine {
  var capabilities: Capabilities { [] }

  func wholeTable(_ query: SQL, fields: [Field], expectedRows: Int?) throws -> Table {
    try table(query, fields: fields, expectedRows: expectedRows)
  }

  func table(_ query: SQL, fields: [Field]) throws -> Table {
    try table(query, fields: fields, expectedRows: nil)
  }

  /// The result of a query whose columns are all text.
  func texts(_ query: SQL, columns: Int) throws -> [[String]] {
    let result = try table(query, fields: (0..<columns).map { Field("\($0)", .text) })
    let columns = try result.columns()
    return (0..<result.rowCount).map { row in columns.map { $0[row].text ?? "" } }
  }
}

/// A column of a source, and the SQL that reads it as Rowan's type.
struct SourceColumn: Sendable {
  var field: Field
  var value: SQL
  /// Set if `value` converts the column, and so hides it from an index.
  var stored: StoredColumn?
}

extension SourceColumn {
  init(_ name: String, _ type: DataType, _ value: SQL) {
    self.init(field: Field(name, type), value: value)
  }
}

/// Rows that an engine can read.
struct EngineSource: PlanSource {
  let id = UUID()
  var engine: any Engine
  /// What `explain` calls it.
  var summary = ""
  /// What stands after `FROM`. It is asked for at each query, as a scanned file may be moved aside.
  var from: @Sendable () -> SQL
  var columns: [SourceColumn]
  /// What tells the rows apart, in their order. Without it they are ordered by their columns.
  var rowNumber: [SQL]?
  /// Whether its SQL names tables by the connection's catalog and schema.
  var usesDefaultSchema = false
  /// The file that holds the rows, which lasts as long as the source.
  var file: ScratchFile?
  /// The user's files that it reads where they lie.
  var scannedFiles: ScannedFiles?
  /// The bytes in an average row, if that is known.
  var usualRowSize: Int?

  var schema: Schema { Schema(columns.map(\.field)) }

  var relation: Relation {
    Relation(Plan(source: self, steps: []), executor: SQLExecutor(engine: engine))
  }
}

extension Table {
  /// An engine's answer, whose columns keep their fields' own orders.
  init(fields: [Field], columns: [Column], rowCount: Int) throws {
    let table = Table(Array(zip(fields.map(\.name), columns)), rowCount: rowCount)
    self = try Relation(table).applying(.project(fields.map(NamedFormula.init))).table()
  }
}

extension DataType {
  /// The decimal that an engine calls `decimal(12, 2)`.
  init?(sqlDecimal name: String) {
    guard name.lowercased().hasPrefix("decimal("), name.hasSuffix(")"),
      let scale = name.split(whereSeparator: { !$0.isNumber }).last.flatMap({ Int($0) }),
      scale <= ExactDecimal.maximumDigits
    else { return nil }
    self = .decimal(scale: scale)
  }
}

extension TableError {
  /// An engine's own message, cut to its first paragraph. What follows a line's end or a `; ` in
  /// it is advice.
  init(reportedBy dialect: any SQLDialect, _ message: String, hint: String? = nil) {
    let paragraph = message.split(separator: "\n\n").first ?? ""
    var lines = paragraph.prefix(1_000).split(separator: "\n").map(String.init)
    var first = lines.isEmpty ? "the query failed" : lines.removeFirst()
    if let advice = first.range(of: "; `", options: .backwards) {
      lines = ["`" + first[advice.upperBound...]]
      first = String(first[..<advice.lowerBound])
    }
    self.init(
      "in \(dialect.name): \(first)",
      hint: hint ?? (lines.isEmpty ? nil : lines.prefix(3).joined(separator: " ")))
    kind = .refusedByEngine
  }
}
