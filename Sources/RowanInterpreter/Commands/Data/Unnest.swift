import RowanSyntax
import TableCore
import TableViews

struct Unnest: StepCommand {
  static let manual = Manual(
    name: "unnest", syntax: [.column("column")],
    summary:
      "Give each element of a list a row of its own, or a record's columns their short names.",
    details: """
      An empty list or a null keeps its row, with null. Scalars come out typed; records stay `json`, for `x["key"]`. \
      Where `load` made columns of a nested record, `unnest address` renames `address.city` to `city`.
      """,
    example: #"table [{post: 1, tags: ["swift", "csv"]}, {post: 2, tags: []}] | unnest tags"#)

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    if case .name(let record, _) = arguments["column"].expression.kind,
      !table.schema.fields(within: record).isEmpty
    {
      return try shortenNames(within: record, of: &table)
    }
    let column = try arguments["column"].column(in: table.schema)
    guard column.type == .json || column.type == .null else {
      let spelling = Field.spelling(column.name)
      throw arguments["column"].error(
        "`unnest` needs a column of lists, but `\(column.name)` is \(column.type.phrase)",
        hint: column.type == .text
          ? "split it first: `derive \(spelling) = split(\(spelling), \",\")`" : nil)
    }
    try noteIfRecords(column, in: table.relation)
    let lists = NamedFormula(column.name, try Formula.column(column).converted(to: .json))
    let long = try table.relation.deriving([lists]).applying(.unnest(column.name))
    let elements = try Formula.column(lists.field).unwrappingJSON(probe: long.probe)
    arguments.noteLossOfPivotTotals(in: table)
    try table.replaceRows(with: long.deriving([NamedFormula(column.name, elements)]))
  }

  /// Records stay as they are, which would look as if nothing had run.
  private func noteIfRecords(_ column: Field, in rows: Relation) throws {
    guard rows.offers(.randomAccess) else { return }
    let first = try rows.table(rows: 0..<100).column(named: column.name).values
      .filter { !$0.isNull }
    guard let key = first.first?.entries?.first?.key, first.allSatisfy({ $0.entries != nil })
    else { return }
    let field = "\(Field.spelling(column.name))[\(Value.text(key).quoted)]"
    Job.note("`\(column.name)` holds records, not lists; `\(field)` reads a field")
  }

  private func shortenNames(within record: String, of table: inout TableView) throws {
    var renames: [String: String] = [:]
    var kept: [String] = []
    let taken = table.viewSchema
    for name in table.schema.fields(within: record).map(\.name) {
      let short = String(name.dropFirst(record.count + 1))
      if short.isEmpty || taken[short] != nil { kept.append(name) } else { renames[name] = short }
    }
    if !kept.isEmpty {
      Job.note(
        "kept the whole of \(Wording.names(kept)), as another column has the short name; `drop` or `rename` that one first"
      )
    }
    try table.project(table.schema.renaming(renames), renames: renames)
  }
}
