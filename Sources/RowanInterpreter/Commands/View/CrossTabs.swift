import RowanSyntax
import TableCore
import TableViews

struct Across: StepCommand {
  private static let margins = ["both", "rows", "columns", "none"]

  static let manual = Manual(
    name: "across", syntax: [.items("keys")],
    options: [
      Option(
        "totals", .choice(margins),
        "A grand total for each row (the last columns), for each column (the last row), both (the default), or none."
      ),
      Option("fill", .value, "The number that stands for a null sum or count."),
    ],
    summary: "Make a cross-tab: a column for each total under each value of the keys.",
    details:
      "It nests columns as `group` nests rows, with a subtotal under each outer key. The rows stay underneath, so every number follows a later `where` or `search`. With no `total`, cells count rows. A truncated date is headed as its period. `across none` undoes it.",
    example: "orders | group region | across year = year(ordered) | total sales = sum(price)")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let typed = arguments["keys"]
    if typed.bareWord == "none" { return table.removeAcross() }
    let margins = try arguments.option("totals")?.word(among: Self.margins) ?? "both"
    var crossing = Crossing()
    crossing.hasRowTotals = margins == "both" || margins == "rows"
    crossing.hasColumnTotals = margins == "both" || margins == "columns"
    if let fill = arguments.option("fill"), case let value = try fill.value(), !value.isNull {
      guard value.type.isNumber else {
        throw fill.error(
          "`fill:` needs a number, not \(value.quoted)",
          hint: "to show a mark in empty cells, write `format all, null: \(fill.sourceText)`")
      }
      crossing.fill = value
    }
    try table.spread(across: typed.levels(of: table), crossing)
  }
}

struct ExpandAcross: StepCommand {
  static let manual = Manual(
    name: "expand", syntax: ["across", .expression("levels")],
    summary: "Open this many levels of a cross-tab's headings, or `all`, and close the rest.",
    details: "A closed heading shows only its subtotal. A new cross-tab has all of them open.",
    example: "orders | across year = year(ordered), region, country | expand across 1")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let levels = arguments["levels"]
    try table.outline.requireCrossTab()
    try table.outline.across.expand(toDepth: levels.bareWord == "all" ? .max : levels.integer())
  }
}

struct ExpandAcrossWhere: StepCommand {
  static let manual = Manual(
    name: "expand", syntax: ["across", "where", .expression("test")],
    summary: "Open the headings whose keys or totals pass the test, and those above them.",
    example:
      "orders | across region, country | collapse across all | expand across where region == \"Asia\""
  )

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.setOpenAcross(true, where: arguments["test"].test(in: .outline(of: table)))
  }
}

struct CollapseAcross: StepCommand {
  static let manual = Manual(
    name: "collapse", syntax: ["across", .optional([.expression("levels")])],
    summary: "Close `all` of a cross-tab's headings, or this many levels from the innermost.",
    example: "orders | across region, country | collapse across all")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.outline.requireCrossTab()
    let openable = table.outline.across.groupKeys.count - 1
    let levels = try arguments.optional("levels").flatMap {
      $0.bareWord == "all" ? nil : try $0.integer()
    }
    try table.outline.across.expand(toDepth: max(0, openable - (levels ?? openable)))
  }
}

struct CollapseAcrossWhere: StepCommand {
  static let manual = Manual(
    name: "collapse", syntax: ["across", "where", .expression("test")],
    summary: "Close the headings whose keys or totals pass the test.",
    example: "orders | across region, country | collapse across where region == \"Asia\"")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.setOpenAcross(false, where: arguments["test"].test(in: .outline(of: table)))
  }
}

struct TopAcross: StepCommand {
  static let manual = Manual(
    name: "top", syntax: ["across", .expression("count")],
    options: [Option("level", .integer, "The one level of headings to cut, counted from 0.")],
    summary: "Show a cross-tab's first headings, and fold the rest into an \"Other\" column.",
    details:
      "They are in the order of their keys, unless `sort …, across: true` orders them by a total. `top across all` shows every one again.",
    example: "orders | across country | sort count desc, across: true | top across 2")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.outline.requireCrossTab()
    let deepest = table.outline.across.groupKeys.count - 1
    try table.outline.across.keepTop(
      arguments["count"].cutoff(), level: arguments.option("level")?.integer(in: 0...deepest))
  }
}

struct AddSubtotal: StepCommand {
  static let manual = Manual(
    name: "subtotal", syntax: [.expression("label"), "where", .expression("test")],
    options: [
      Option(
        "over", .expression, "A second test. Each aggregate is divided by itself over those groups."
      ),
      Option(
        "format", .expression,
        "The format of the line's totals. With `over:` it is `percent(1)` unless given."),
    ],
    summary: "Add a line with every total over the top-level groups that pass the test.",
    details:
      "It stands after the last group that it covers, or last when groups are sorted by a total. It counts in no other total, and `top` never folds it.",
    example:
      "orders | group region | total sales = sum(price) | subtotal \"Overseas\" where region != \"Europe\""
  )

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let scope = Scope.outline(of: table)
    let format = try arguments.option("format").map { typed in
      let format = try FormatColumns.format(typed, in: scope)
      try typed.blaming { try format.check(suits: [.float], subject: "a total") }
      return format
    }
    try table.outline.add(
      Subtotal(
        label: arguments["label"].text(), test: arguments["test"].test(in: scope),
        base: arguments.option("over")?.test(in: scope), format: format))
    for test in [arguments["test"], arguments.option("over")] {
      try test?.expression.noteNearMisses(among: table.relation, notingAll: true)
    }
  }
}

struct SubtotalNone: StepCommand {
  static let manual = Manual(
    name: "subtotal", syntax: ["none"],
    summary: "Remove the lines that `subtotal` added.",
    example:
      "orders | group region | subtotal \"Asia alone\" where region == \"Asia\" | subtotal none")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    table.outline.removeSubtotals()
  }
}

struct Drill: StepCommand {
  static let manual = Manual(
    name: "drill", syntax: [.optional(["where", .expression("test")])],
    summary: "The rows behind a number, as a plain table with no hierarchy, `across` or totals.",
    details:
      "In the test, a key's name means the key. In a tree, a test of the id or the path finds whole subtrees.",
    example:
      "orders | group region | across year = year(ordered) | drill where region == \"Asia\" and year == 2024"
  )

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let keys = Schema(table.outline.allKeys.map(\.field))
    var scope = Scope.rows(of: table, by: [])
    scope.schema = Schema(scope.schema.fields.map { keys[$0.name] ?? $0 })
    try table.drill(where: arguments.optional("test")?.test(in: scope))
  }
}
