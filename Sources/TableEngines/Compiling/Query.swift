import Foundation
import TableCore

/// A plan as SQL. SQL's rows have no order, so the order that Rowan gives them travels beside them
/// as the terms of an `ORDER BY`, which is only written where it matters.
struct Query {
  /// What makes two answers the same. A file that is scanned again may have changed.
  struct Key: Hashable {
    var sql: [UInt8]
    var sources: [UUID]
    var fields: [Field]
  }

  let dialect: SQLDialect
  var rows: Layer
  var columns: [String: SQL]
  /// Rows that tie on these are the same in every column.
  var order: [SQLOrder]
  /// Whether no rows tie at all.
  var isStrictlyOrdered: Bool
  /// Whether the engine gives the rows in `order` unasked, as DuckDB does with a file's.
  var isInSourceOrder: Bool
  /// The columns that number the rows, with the order in which they do so.
  var positions: [SQL: [SQLOrder]] = [:]
  var sources: [UUID]

  /// The terms that must be written to get the rows in order.
  var explicitOrder: [SQLOrder] { isInSourceOrder ? [] : order }

  var count: SQL { LayerWriter.statement(["count(*)"], from: rows) }

  func key(_ sql: SQL, _ fields: [Field] = []) -> Key {
    Key(sql: Array(sql.text.utf8), sources: sources, fields: fields)
  }

  /// The terms that sort by a column. One that numbers the rows need not be computed for that.
  func order(by column: SQL, of formula: Formula, _ direction: SortDirection) throws -> [SQLOrder] {
    guard let numbered = positions[column] else {
      return try dialect.order(column, of: formula, direction)
    }
    return direction.isDescending ? numbered.map(\.reversed) : numbered
  }

  /// Numbering every row would cost a page a sort of the whole table.
  func withoutPositions(_ fields: [Field]) -> [Field] {
    fields.filter { !$0.isInternal || columns[$0.name].flatMap { positions[$0] } == nil }
  }

  /// The rows in order.
  func select(_ fields: [Field], rows window: Range<Int>? = nil) -> SQL {
    let limit = window.map { dialect.window(offset: $0.lowerBound, count: $0.count) } ?? ""
    // Trino won't order by a column that is selected twice under one name.
    var seen: Set<SQL> = []
    let outputs = fields.enumerated().map { index, field -> SQL in
      let column = columns[field.name] ?? "NULL"
      return seen.insert(column).inserted ? column : "\(column) AS copy_\(index)"
    }
    return LayerWriter.statement(outputs, from: rows, "\(explicitOrder.clause)\(limit)")
  }

  /// DuckDB's rows in order, under their names, each value as `convert` writes it. The names are
  /// given last of all, as they may be those of the query's own columns.
  func select(_ fields: [Field], converting convert: (SQL, DataType) -> SQL) throws -> SQL {
    var seen: Set<String> = []
    if let twin = fields.first(where: { !seen.insert($0.name.lowercased()).inserted }) {
      throw TableError(
        "DuckDB takes `\(twin.name)` and another column for the same, as it ignores case",
        hint: "`rename` one of them")
    }
    let outputs = fields.enumerated().map { index, field -> SQL in
      "\(convert("#\(index + 1)", field.type)) AS \(name: field.name)"
    }
    return "SELECT \(outputs) FROM (\(select(fields)))"
  }
}

extension SQLDialect {
  func window(offset: Int, count: Int) -> SQL {
    let largest = 1 << 61
    let skip: SQL = offset > 0 ? " OFFSET \(min(offset, largest))" : ""
    let keep: SQL = count < largest ? " LIMIT \(max(0, count))" : ""
    return pick(duckdb: "\(keep)\(skip)", trino: "\(skip)\(keep)")
  }
}
