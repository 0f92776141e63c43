import TableCore

/// A column as the database holds it, where Rowan reads it through a conversion.
///
/// A filter on the converted column can't use the stored one's index. So the filter is given a
/// second test, of the stored column, that passes at least the same rows.
struct StoredColumn: Sendable {
  var value: SQL
  /// Whether the stored values are in the order of the converted ones.
  var keepsOrder = false
  /// One of Rowan's values as a constant of the stored type. Nil if that has no such value.
  var literal: @Sendable (Value) -> SQL?
}

extension Query {
  /// What must hold of stored columns wherever `test` is true.
  func storedTests(impliedBy test: Formula) -> [SQL] {
    guard !storedColumns.isEmpty else { return [] }
    var tests: [SQL] = []
    var waiting = [test]
    while let part = waiting.popLast() {
      switch part.node {
      case .logic(isAnd: true), .call(is Scalar.IsTrue): waiting += part.operands
      default: tests += [storedTest(for: part)].compactMap { $0 }
      }
    }
    return tests
  }

  private func storedTest(for test: Formula) -> SQL? {
    guard let name = test.operands.first?.columnName,
      let stored = columns[name].flatMap({ storedColumns[$0] })
    else { return nil }
    if let among = test.primitive as? Scalar.IsAmong {
      let literals = among.values.compactMap(stored.literal)
      return literals.count == among.values.count ? "\(stored.value) IN (\(literals))" : nil
    }
    guard let compare = test.primitive as? Scalar.Compare, compare.symbol != .notEqual,
      compare.symbol == .equal || stored.keepsOrder && compare.order == nil,
      let literal = test.operands[1].literal.flatMap(stored.literal)
    else { return nil }
    let sign: SQL = compare.symbol == .equal ? "=" : SQL(verbatim: compare.symbol.rawValue)
    return "\(stored.value) \(sign) \(literal)"
  }
}
