import TableCore

extension Formula {
  /// Aggregates whose loops can be chosen again from their name and their argument alone.
  private static let plainAggregates: Set = [
    "count", "count_distinct", "sum", "mean", "min", "max", "first", "last",
  ]

  /// The same computation after some columns have changed type, as `price = price * 1.1` changes
  /// a decimal's scale. Nil if it can't be rebuilt for the new types.
  func retyped(for changed: Schema) -> Formula? {
    if let name = columnName { return changed[name].map(Formula.column) ?? self }
    if !columnNames.contains(where: { changed[$0] != nil }) { return self }
    let new = operands.compactMap { $0.retyped(for: changed) }
    guard new.count == operands.count else { return nil }
    if zip(new, operands).allSatisfy({ $0.type == $1.type }) {
      return Formula(node, new, type: type, order: order)
    }
    return try? rebuilt(on: new)
  }

  private func rebuilt(on new: [Formula]) throws -> Formula {
    switch node {
    case .share where new[0].type.isNumber:
      return Formula(.share, new, type: type)
    case .choice:
      let cases = stride(from: 0, to: new.count - 1, by: 2).map { (new[$0], new[$0 + 1]) }
      return try .choice(cases, otherwise: new[new.count - 1])
    case .aggregate(let operation) where Self.plainAggregates.contains(operation.name):
      return try .call(operation.name, new)
    case .call(let operation):
      if let symbol = BinaryOperator(rawValue: operation.name), new.count == 2 {
        return try .binary(symbol, new[0], new[1])
      }
      // A widening that arithmetic added, and will add again if it needs to.
      if operation.name == "decimal", new[0].type.isNumber,
        type.common(with: operands[0].type) == type
      {
        return new[0]
      }
      if operation.name == "float", new[0].type.isNumber { return try new[0].converted(to: .float) }
      if operation.name == "is_null" { return new[0].isNull }
    default: break
    }
    let widened = try zip(new, operands).map { try $0.converted(to: $1.type) }
    return Formula(node, widened, type: type, order: order)
  }
}
