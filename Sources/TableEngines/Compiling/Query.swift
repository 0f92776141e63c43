import Foundation
import TableCore

/// A plan as SQL.
///
/// Rowan's rows always have an order, and SQL's have none. So the order travels beside the rows, as
/// the terms of an `ORDER BY`, and is only written where it matters: in a window, a limit and the
/// last `SELECT`. Numbering the rows after each step would be simpler, but would make every page
/// wait for a sort of the whole table.
struct Query {
  /// What makes two answers the same. A file that is scanned again may have changed.
  struct Key: Hashable {
    var sql: [UInt8]
    var sources: [UUID]
    var fields: [Field]
  }

  let dialect: any SQLDialect
  var rows: CommonTableExpression
  var columns: [String: SQL]
  /// Rows that tie on these are the same in every column.
  var order: [SQLOrder]
  /// Whether no rows tie at all.
  var isStrictlyOrdered: Bool
  /// Whether the engine gives the rows in `order` unasked, as DuckDB does with a file's.
  var isInSourceOrder: Bool
  /// The columns that number the rows, with the order in which they do so.
  var positions: [SQL: [SQLOrder]] = [:]
  var sources: [EngineSource]
  /// By the columns that are read from them.
  var storedColumns: [SQL: StoredColumn] = [:]

  /// What must be written to get the rows in order.
  var orderBy: SQL { isInSourceOrder ? "" : dialect.orderBy(order) }

  var count: SQL { WithClause.statement(["count(*)"], from: rows) }

  /// Call before it is run.
  func checkFilesUnchanged() throws {
    for source in sources { try source.scannedFiles?.checkUnchanged() }
  }

  func key(_ sql: SQL, _ fields: [Field] = []) -> Key {
    Key(sql: Array(sql.text.utf8), sources: sources.map(\.id), fields: fields)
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
    // Some engines won't order by a column that is selected twice under one name.
    var seen: Set<SQL> = []
    let outputs = fields.enumerated().map { index, field -> SQL in
      let column = columns[field.name] ?? "NULL"
      return seen.insert(column).inserted ? column : "\(column) AS copy_\(index)"
    }
    return WithClause.statement(outputs, from: rows, "\(orderBy)\(limit)")
  }
}
