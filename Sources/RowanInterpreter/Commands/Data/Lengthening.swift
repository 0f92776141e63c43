import RowanSyntax
import TableCore
import TableViews

struct Unpivot: StepCommand {
  static let manual = Manual(
    name: "unpivot", syntax: [.columns],
    options: [
      Option("names", .text, "What to call the column of names, in place of `name`."),
      Option("values", .text, "What to call the column of values, in place of `value`."),
    ],
    summary: "Turn columns into rows: each row becomes one for each of these columns, null or not.",
    example:
      #"orders | select order_id, quantity, price | unpivot quantity..price, names: "measure""#)

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let columns = try arguments.columns(in: table.schema)
    guard !columns.isEmpty else {
      throw arguments["columns"].error("there are no columns to unpivot")
    }
    let melted = Set(columns.map(\.name))
    let kept = table.schema.fields.filter { !melted.contains($0.name) }.map(NamedFormula.init)
    var taken = Set(kept.map(\.name))
    let (nameColumn, valueColumn) = (
      try newName("names", taken: &taken, arguments),
      try newName("values", taken: &taken, arguments)
    )
    let values = try arguments["columns"].blaming {
      try Formula.unify(columns.map(Formula.column), for: "`unpivot`")
    }
    try Memory.reserve(table.relation.rowCount() * columns.count, each: 8 * (kept.count + 4))

    let place = NamedFormula(Field.internalName("unpivot"), .position)
    let parts = try zip(columns, values).map { column, value in
      let pair = [
        NamedFormula(nameColumn, .literal(.text(column.name))), NamedFormula(valueColumn, value),
      ]
      return try table.relation.applying(.project(kept + pair + [place]))
    }
    let long = try parts[0].applying(.union(Array(parts.dropFirst())))
    try table.replaceRows(with: long.applying(.sort([SortKey(.column(place.field))])))
  }

  private func newName(_ label: String, taken: inout Set<String>, _ arguments: Arguments) throws
    -> String
  {
    let name =
      try arguments.option(label)?.word()
      ?? Schema.freeName(String(label.dropLast()), isTaken: taken.contains)
    guard taken.insert(name).inserted else {
      throw arguments.error(
        "there would be two columns named `\(name)`", hint: "choose another name with `\(label):`")
    }
    return name
  }
}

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
    let lists = NamedFormula(column.name, try Formula.column(column).converted(to: .json))
    let long = try table.relation.deriving([lists]).applying(.unnest(column.name))
    let elements = try Formula.column(lists.field).unwrappingJSON(probe: long.probe)
    try table.replaceRows(with: long.deriving([NamedFormula(column.name, elements)]))
  }

  private func shortenNames(within record: String, of table: inout TableView) throws {
    var (renames, kept) = ([String: String](), [String]())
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
    try table.transform(.project(table.schema.renaming(renames)), renames: renames)
  }
}
