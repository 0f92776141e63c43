import TableCore

/// How to write one primitive in SQL. The result must be safe to use as an operand.
///
/// Rules that suit several databases stand in families, in `Rules/`. A dialect takes the families
/// that mean in its database what they mean in Rowan, and adds rules of its own.
struct SQLRule: Sendable {
  fileprivate let function: ObjectIdentifier
  fileprivate let write: @Sendable (any Primitive, SQLCall) throws -> SQL?

  init<Function: Primitive>(
    _ type: Function.Type, _ write: @escaping @Sendable (Function, SQLCall) throws -> SQL
  ) {
    function = ObjectIdentifier(type)
    self.write = { function, call in try (function as? Function).map { try write($0, call) } }
  }

  /// Refuses the primitive in words that users know, where its name would not do.
  static func refusing(_ type: (some Primitive).Type, to what: String) -> SQLRule {
    SQLRule(type) { _, call in throw call.dialect.refusal(what) }
  }
}

/// The functions that a dialect can compute.
struct SQLRules: Sendable {
  private let byFunction: [ObjectIdentifier: SQLRule]
  /// Changes each call before its rule gets it.
  private var prepare: @Sendable (SQLCall) -> SQLCall = { $0 }

  /// A later rule for a primitive takes the place of an earlier one.
  init(_ families: [SQLRule]...) {
    byFunction = Dictionary(families.joined().map { ($0.function, $0) }) { _, later in later }
  }

  func preparingCalls(_ prepare: @escaping @Sendable (SQLCall) -> SQLCall) -> SQLRules {
    var rules = self
    rules.prepare = prepare
    return rules
  }

  /// A call without a rule is refused.
  func write(_ call: SQLCall) throws -> SQL {
    let function = call.formula.primitive
    if let function, let rule = byFunction[ObjectIdentifier(type(of: function))],
      let sql = try rule.write(function, prepare(call))
    {
      return sql
    }
    let subject = call.formula.operands.first.map { " of \($0.type.phrase)" } ?? ""
    throw call.dialect.refusal("compute `\(function?.name ?? "this")`\(subject)")
  }
}
