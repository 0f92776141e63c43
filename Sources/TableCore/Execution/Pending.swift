struct Groups: Sendable {}
struct WindowFrame: Sendable {}
struct MemoryExecutor: PlanExecutor {
  func extend(_ plan: Plan, with step: Step) throws -> Plan { throw TableError("not built yet") }
  func rowCount(of plan: Plan) throws -> Int { throw TableError("not built yet") }
  func fetch(_ plan: Plan, rows: Range<Int>?) throws -> Table { throw TableError("not built yet") }
}
extension Formula {
  package static func column(_ field: Field) -> Formula {
    Formula(.column(field.name), type: field.type, order: field.order)
  }
}
