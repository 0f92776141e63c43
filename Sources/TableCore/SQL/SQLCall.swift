/// Writes an operation in SQL. The result must be safe to use as an operand.
package typealias SQLRule = @Sendable (SQLCall) throws -> SQL

/// What a rule has to work with.
package struct SQLCall {
  /// The rows that an aggregate or a window runs over.
  package struct Rows {
    /// What follows each aggregate function: its `OVER`, or nothing under `GROUP BY`.
    var over: SQL
    /// The window's own ordering key, on which rows may tie.
    var key: [SQLOrder]
    /// The order of the rows, the key included.
    var order: [SQLOrder]
    /// Adds a column, computed by a window function within each group, and gives its name.
    var window: (_ function: SQL, _ order: [SQLOrder], _ frame: SQL) -> SQL

    package init(
      over: SQL, key: [SQLOrder], order: [SQLOrder],
      window: @escaping (SQL, [SQLOrder], SQL) -> SQL
    ) {
      (self.over, self.key, self.order, self.window) = (over, key, order, window)
    }
  }

  package let dialect: SQLDialect
  let formula: Formula
  let operands: [SQL]
  let rows: Rows

  package init(_ formula: Formula, operands: [SQL], dialect: SQLDialect, rows: Rows? = nil) {
    (self.formula, self.operands, self.dialect) = (formula, operands, dialect)
    self.rows = rows ?? Rows(over: "", key: [], order: []) { function, _, _ in function }
  }

  package subscript(index: Int) -> SQL { operands[index] }

  func type(_ index: Int) -> DataType { formula.operands[index].type }

  /// `value` in the type of the result.
  func typed(_ value: SQL) -> SQL { dialect.cast(value, to: formula.type) }

  /// An operand, with all the digits that its type can hold.
  func wide(_ index: Int) -> SQL {
    guard case .decimal = type(index) else { return self[index] }
    return dialect.cast(self[index], to: type(index))
  }

  func aggregate(_ function: SQL, _ arguments: SQL...) -> SQL {
    "\(function)(\(arguments))\(rows.over)"
  }

  /// A window function over the rows in their order.
  func window(_ function: SQL, frame: SQL = "") -> SQL { rows.window(function, rows.order, frame) }

  /// The first operand's value in the row where `key` is least or greatest, nulls aside.
  func picking(by key: SQL, greatest: Bool) -> SQL {
    aggregate(
      greatest ? "max_by" : "min_by", self[0], "CASE WHEN \(self[0]) IS NOT NULL THEN \(key) END")
  }
}

extension Formula {
  /// This call, aggregate or window, with the way to write it in SQL. Engines refuse one without.
  package func inSQL(_ rule: @escaping SQLRule) -> Formula {
    var node = node
    switch node {
    case .call(var operation):
      operation.sql = rule
      node = .call(operation)
    case .aggregate(var operation):
      operation.sql = rule
      node = .aggregate(operation)
    case .window(var operation):
      operation.sql = rule
      node = .window(operation)
    default: break
    }
    return Formula(node, operands, type: type, order: order)
  }
}
