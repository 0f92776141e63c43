import RowanSyntax
import TableCore
import TableViews

extension Registry {
  static let housekeepingCommands: [any Command.Type] = [
    TakeValue.self, Print.self, Assert.self, ListTables.self, Forget.self, Help.self,
    SetDefaults.self, Clear.self, Exit.self, Quit.self,
  ]
}

struct TakeValue: EndingCommand {
  static let manual = Manual(
    name: "value",
    summary:
      "Make a value of a table with one column: a scalar if it has one row, otherwise a list.",
    example: "best = people | summarize max(score) | value\npeople | where score == $best")

  func finish(_ arguments: Arguments, with table: TableView) throws -> Outcome {
    let data = try table.dataTable()
    guard data.schema.fields.count == 1 else {
      throw arguments.error(
        "`value` needs a table of one column, and this has \(data.schema.fields.count)",
        hint: data.schema.names.last.map {
          "pick one first: `select \(Field.spelling($0)) | value`"
        })
    }
    try Memory.reserve(data.rowCount, each: 4 * MemoryLayout<Value>.stride, for: "this list")
    let column = try data.column(at: 0)
    let values = try Parallel.mapChunks(of: column.count) { $0.map { column[$0] } }.flatMap { $0 }
    return .value(values.count == 1 ? values[0] : .list(values))
  }
}

struct Print: StatementCommand {
  static let manual = Manual(
    name: "print", syntax: [.optional([.expressions("values")])],
    summary: "Write values on a line of standard output, with spaces between them.",
    example: #"print f"{(orders | count | value)} orders""#)

  func perform(_ arguments: Arguments) throws {
    let texts = try arguments["values"].items.map { try $0.value().plainText }
    try arguments.session.emit(.text(texts.joined(separator: " ") + "\n"))
  }
}

struct ListTables: SourceCommand {
  static let manual = Manual(
    name: "tables", summary: "List the named tables, values and `define`s. It leaves `_` alone.",
    example: "tables", traits: [.onlyLooks])

  func table(_ arguments: Arguments) throws -> TableView {
    let workspace = arguments.session.workspace
    let tables =
      workspace.tables.sorted { $0.key < $1.key } + (workspace.current.map { [("_", $0)] } ?? [])
    var rows: [[Value]] = try tables.map { name, table in
      let size = [try table.relation.rowCount(), table.schema.fields.count].map {
        Value.integer(Int64($0))
      }
      return [.text(name), .text("table")] + size + [
        .text(Wording.list(table.schema.names, limit: 5))
      ]
    }
    rows += workspace.values.sorted { $0.key < $1.key }.map {
      [.text("$" + $0), .text($1.type.name), .null, .null, .text($1.quoted)]
    }
    rows += workspace.definitions.sorted { $0.key < $1.key }.map {
      [.text($0), .text("define"), .null, .null, .text($1.sourceText)]
    }
    let fields = [
      Field("name", .text), Field("kind", .text), Field("rows", .integer),
      Field("columns", .integer), Field("holds", .text),
    ]
    return try arguments.session.view(
      of: Table(
        fields.enumerated().compactMap { index, field in
          Column(rows.map { $0[index] }, as: field.type).map { (field.name, $0) }
        }))
  }
}

extension [StepSyntax] {
  var sourceText: String { map { $0.source[$0.span] }.joined(separator: " | ") }
}

struct Forget: StatementCommand {
  static let manual = Manual(
    name: "forget", syntax: [.names("names")],
    summary:
      "Release tables, values or `define`s. A table's memory is freed once `_` and other tables no longer use it.",
    example: "forget targets")

  func perform(_ arguments: Arguments) throws {
    var workspace = arguments.session.workspace
    let known = (Array(workspace.tables.keys) + workspace.values.keys + workspace.definitions.keys)
      .sorted()
    for item in arguments["names"].items {
      let name = try item.word()
      guard known.contains(name) || name == "_" else {
        throw item.error(
          "nothing is named `\(name)`",
          hint: Wording.nearest(to: name, among: known).map { "did you mean `\($0)`?" }
            ?? "`tables` lists what is")
      }
      if name == "_" { workspace.setCurrent(nil) }
      workspace.assign(.nothing, to: name)
      workspace.definitions[name] = nil
    }
    arguments.session.workspace = workspace
    for item in arguments["names"].items { arguments.session.displays.forget(try item.word()) }
  }
}

struct Help: StatementCommand {
  static let manual = Manual(
    name: "help", syntax: [.optional([.names("topic")])],
    summary:
      "Show the manual: its contents, or the entry for a command, a function or a topic. `topic?` does the same.",
    example: "help sort")

  func perform(_ arguments: Arguments) throws {
    let pages = HelpPages(session: arguments.session)
    let page = try arguments.optional("topic").map {
      try pages.page(about: Name(text: $0.word(), span: $0.span))
    }
    try arguments.session.emit(.help(page ?? pages.contents))
  }
}

struct SetDefaults: StatementCommand {
  static let manual = Manual(
    name: "set",
    options: [
      Option("style", .choice(TableStyle.Kind.allCases.map(\.rawValue)), "The look of tables."),
      Option("locale", .text, #"How numbers and dates are written, such as "de_DE"."#),
      Option("rows", .integer, "How many rows are displayed, or `all`."),
      Option("width", .integer, "Characters on a line of plain text."),
    ],
    summary: "Choose defaults for later tables. `null` restores one.",
    example: "set style: bordered, rows: 40")

  func perform(_ arguments: Arguments) throws {
    guard !arguments.step.options.isEmpty else {
      throw arguments.error("`set` needs an option", hint: "as in `set rows: 40`")
    }
    var defaults = arguments.session.defaults
    func read<Setting>(
      _ label: String, into setting: inout Setting?, _ parse: (Argument) throws -> Setting
    ) throws {
      guard let option = arguments.option(label) else { return }
      if case .null = option.expression.kind { setting = nil } else { setting = try parse(option) }
    }
    var kind: TableStyle.Kind? = defaults.style.kind
    try read("style", into: &kind) { try $0.choice() }
    defaults.style.kind = kind ?? TableStyle().kind
    try read("rows", into: &defaults.rows) {
      $0.bareWord == "all" ? .max : try $0.integer(in: 1 ... .max)
    }
    try read("width", into: &defaults.width) { try $0.integer(in: 20...10_000) }
    try read("locale", into: &defaults.locale) { option in
      let name = try option.word()
      try option.blaming { try Locales.check(name) }
      return name
    }
    arguments.session.defaults = defaults
  }
}

struct Clear: StatementCommand {
  static let manual = Manual(name: "clear", summary: "Clear the cell's output.", example: "clear")

  func perform(_ arguments: Arguments) throws { try arguments.session.emit(.clear) }
}

struct Exit: StatementCommand {
  static let manual = Manual(name: "exit", summary: "Leave the console.", example: "exit")

  func perform(_ arguments: Arguments) throws { try arguments.session.emit(.exit) }
}

struct Quit: StatementCommand {
  static let manual = Manual(name: "quit", summary: "The same as `exit`.", example: "quit")

  func perform(_ arguments: Arguments) throws { try Exit().perform(arguments) }
}
