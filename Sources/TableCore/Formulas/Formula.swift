/// A checked expression over a table's columns. Build one with the members in
/// `Formula+Building.swift`, or by calling a `Function`. (Foundation has taken the name `Expression`.)
package struct Formula: Sendable {
  package indirect enum Node: Sendable {
    case column(String)
    case literal(Value)
    /// The row's position in the step's input, from 0.
    case position
    /// One result for each row, from that row's operands.
    case call(RowOperation)
    /// Operands are tests and results in turn, then the result when no test holds.
    case choice
    /// One result for each group.
    case aggregate(GroupOperation)
    /// One result for each row, from the rows of its partition in order. The operands are the
    /// operation's `argumentCount` arguments, then its ordering key if it has one.
    case window(WindowOperation)
    /// The first operand, with its aggregates and windows computed within each group of rows that
    /// agree on the other operands.
    case partitioned
    /// Three-valued `and` or `or`. The second operand may fail in rows that the first decides.
    case logic(isAnd: Bool)
    /// The operand, an aggregate, as a part of the parent's in a hierarchy. Views rewrite it.
    case share
  }

  package let node: Node
  package let operands: [Formula]
  package let type: DataType
  /// Values that sort first, in this order: the column's own order, where the values are still its.
  package var order: [Value]?

  package init(_ node: Node, _ operands: [Formula] = [], type: DataType, order: [Value]? = nil) {
    self.node = node
    self.operands = operands
    self.type = type
    self.order = order
  }

  package var columnName: String? {
    if case .column(let name) = node { name } else { nil }
  }

  package var literal: Value? {
    if case .literal(let value) = node { value } else { nil }
  }

  /// Whether this or any formula inside it passes `test`.
  package func contains(where test: (Formula) -> Bool) -> Bool {
    test(self) || operands.contains { $0.contains(where: test) }
  }

  /// Whether it looks beyond the current row.
  package var spansRows: Bool {
    contains {
      switch $0.node {
      case .aggregate, .window, .share: true
      default: false
      }
    }
  }

  /// The names of the columns that it reads.
  package var columnNames: Set<String> {
    operands.reduce(into: Set(columnName.map { [$0] } ?? [])) { $0.formUnion($1.columnNames) }
  }

  /// A copy in which each outermost formula that `replace` answers for is replaced.
  package func replacing(_ replace: (Formula) throws -> Formula?) rethrows -> Formula {
    if let replacement = try replace(self) { return replacement }
    return Formula(node, try operands.map { try $0.replacing(replace) }, type: type, order: order)
  }

  package func renamingColumns(_ newNames: [String: String]) -> Formula {
    replacing { part in
      part.columnName.flatMap { newNames[$0] }.map {
        .column(Field($0, part.type, order: part.order))
      }
    }
  }
}

/// A loop that gives one value for each row. An argument of one row stands for every row.
package struct RowOperation: Sendable {
  package let name: String
  let run: @Sendable ([Column]) throws -> Column
  /// The rows where `run` gives true, for those arguments that allow a short cut.
  var test: (@Sendable ([Column]) throws -> RowTest?)?
  package internal(set) var sql: SQLRule?

  package init(_ name: String, run: @escaping @Sendable ([Column]) throws -> Column) {
    self.name = name
    self.run = run
  }
}

/// A loop that gives one value for each group. Its arguments have a value for every row.
package struct GroupOperation: Sendable {
  package let name: String
  let run: @Sendable ([Column], Groups) throws -> Column
  package internal(set) var sql: SQLRule?
}

/// A loop that gives one value for each row from its neighbours.
package struct WindowOperation: Sendable {
  package let name: String
  let argumentCount: Int
  /// How rows are ordered, if by the last operand and not as they come.
  package let direction: SortDirection?
  let run: @Sendable ([Column], WindowFrame) throws -> Column
  package internal(set) var sql: SQLRule?
}

/// A formula and the name of the column that it makes.
package struct NamedFormula: Sendable {
  package var name: String
  package var formula: Formula

  package init(_ name: String, _ formula: Formula) {
    self.name = name
    self.formula = formula
  }

  /// A column, passed on as it is.
  package init(_ field: Field) { self.init(field.name, .column(field)) }

  package var field: Field { Field(name, formula.type, order: formula.order) }
}
