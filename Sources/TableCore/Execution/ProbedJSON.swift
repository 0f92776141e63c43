/// The JSON that was last computed only to learn what type its values have. The step that is being
/// bound asks for the same JSON next, and so need not parse it twice.
struct ProbedJSON: Sendable {
  private let formula: Formula
  private let inputs: Table.Identity
  private let values: Column

  static func remember(_ values: Column, of formula: Formula, in table: Table) {
    guard formula.type == .json, !formula.readsOtherRows else { return }
    let inputs = table.identity(ofColumns: formula.columnNames)
    Job.current?.probedJSON.withLock { $0 = Self(formula: formula, inputs: inputs, values: values) }
  }

  static func values(of formula: Formula, in table: Table) -> Column? {
    guard formula.type == .json, let probed = Job.current?.probedJSON.withLock({ $0 }),
      probed.formula == formula,
      probed.inputs.matches(table.identity(ofColumns: formula.columnNames))
    else { return nil }
    return probed.values
  }
}
