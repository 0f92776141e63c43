import TableCore

/// What a rule has to work with: one call, whose operands are already SQL.
struct SQLCall {
  /// The rows that an aggregate or a window runs over.
  struct Rows {
    /// What follows each aggregate function: its `OVER`, or nothing under `GROUP BY`.
    var over: SQL = ""
    /// The window's own ordering key, on which rows may tie.
    var key: [SQLOrder] = []
    /// The order of the rows, the key included.
    var order: [SQLOrder] = []
    /// Adds a column, computed by a window function within each group, and gives its name.
    var window: (_ function: SQL, _ order: [SQLOrder], _ frame: SQL) -> SQL = { function, _, _ in
      function
    }
  }

  let formula: Formula
  var operands: [SQL]
  let dialect: any SQLDialect
  var rows = Rows()

  /// The first operand.
  var operand: SQL { operands[0] }
  var operandType: DataType { formula.operands[0].type }

  /// `value` in the type of the result.
  func typed(_ value: SQL) -> SQL { dialect.cast(value, to: formula.type) }

  /// An operand, with all the digits that its type can hold.
  func wide(_ index: Int) -> SQL {
    let type = formula.operands[index].type
    guard case .decimal = type else { return operands[index] }
    return dialect.cast(operands[index], to: type)
  }

  func aggregate(_ function: SQL, _ arguments: SQL...) -> SQL {
    "\(function)(\(arguments))\(rows.over)"
  }

  /// A window function over the rows in their order.
  func window(_ function: SQL, frame: SQL = "") -> SQL { rows.window(function, rows.order, frame) }
}
