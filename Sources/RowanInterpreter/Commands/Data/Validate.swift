import RowanSyntax
import TableCore
import TableViews

struct Validate: StepCommand {
  static let manual = Manual(
    name: "validate", syntax: [.items("rules"), .by],
    options: [
      Option(
        "failures", .boolean, "Give the failing rows instead, rule by rule, with `rule` in front.")
    ],
    summary:
      "A row for each rule, with how many `rows` it tested, how many `failed`, and `failed_part`. It leaves `_` alone.",
    details: """
      A rule is `name = test`, or a test that names itself. Null fails. An aggregate or a window runs over the whole \
      table, or within each `by` group. `each(COLUMNS) = …` makes a rule for each column, with `it` as that column. \
      To stop a run at a failure, follow it with `assert failed == 0`.
      """,
    example: "people | validate scored = score != null, known_team = team in [\"Red\", \"Blue\"]",
    traits: [.onlyLooks, .takesEach])

  private struct Rule {
    var name: String
    var test: Formula

    var fails: Formula { get throws { try .not(test.isTrue) } }
  }

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let rules = try rules(arguments, of: table)
    if try arguments.option("failures")?.boolean() == true {
      try listFailures(of: rules, in: &table)
    } else {
      table = try report(on: rules, in: table.relation, arguments)
    }
  }

  private func rules(_ arguments: Arguments, of table: TableView) throws -> [Rule] {
    let scope = try arguments.rowScope(of: table)
    var taken: Set<String> = []
    var rules: [Rule] = []
    for item in arguments["rules"].items {
      let written = item.part(item.expression).sourceText
      for one in try item.repetitions(in: table.schema) {
        let name =
          item.syntax[0].each == nil ? item.name ?? written : "\(one.name ?? ""): \(written)"
        guard taken.insert(name).inserted else {
          throw item.error("two rules are named `\(name)`", hint: "give each its own name")
        }
        rules.append(Rule(name: name, test: try test(one, in: scope)))
      }
    }
    guard !rules.isEmpty else {
      throw arguments["rules"].error("there are no such columns, and so no rules")
    }
    return rules
  }

  private func test(_ rule: Argument, in scope: Scope) throws -> Formula {
    // `status = "paid"` reads as a rule named `status`.
    if let name = rule.name, rule.syntax[0].each == nil, scope.schema.resolve(name) != nil,
      let value = try? rule.formula(in: scope), value.isConstant
    {
      throw rule.error(
        "`=` names a rule, and `==` compares",
        hint: "write `\(Field.spelling(name)) == \(rule.part(rule.expression).sourceText)`")
    }
    return try rule.part(rule.expression).test(in: scope)
  }

  /// All the rules are counted in one pass, which is one query on an engine.
  private func report(on rules: [Rule], in rows: Relation, _ arguments: Arguments) throws
    -> TableView
  {
    let marks = try rules.enumerated().map { NamedFormula("rule \($0)", try $1.fails) }
    let counts =
      try [NamedFormula("rows", .call("count", []))]
      + marks.map { NamedFormula($0.name, try .call("sum", [.column($0.field)])) }
    let found = try rows.applying(.project(marks)).applying(.aggregate(keys: [], results: counts))
      .table(rows: 0..<1).columns().map { Int64($0[0].integer ?? 0) }
    let (tested, failed) = (found[0], Array(found.dropFirst()))
    if tested == 0, !arguments.context.isDryRun {
      Job.note("the table has no rows, so no rule can fail; `assert count() > 0` checks for that")
    }
    let parts = failed.map { tested == 0 ? Value.null : .float(Double($0) / Double(tested)) }
    var report = try arguments.session.view(
      of: Table([
        ("rule", Column(texts: rules.map(\.name))),
        ("rows", Column(integers: rules.map { _ in tested })),
        ("failed", Column(integers: failed)),
        ("failed_part", Column(parts, as: .float) ?? Column(nulls: parts.count, type: .float)),
      ]))
    report.setFormat(ColumnFormat(.percent(digits: 1)), ofColumn: "failed_part")
    report.presentation.showAtLeast(rows: rules.count)
    for (symbol, icon, color) in [(BinaryOperator.equal, "✓", "green"), (.greater, "✗", "red")] {
      var look = CellLook(icon: icon)
      look.color = try Color(color)
      let test = try Formula.binary(
        symbol, .column(Field("failed", .integer)), .literal(.integer(0)))
      report.presentation.highlights.append(Highlight(columns: ["rule"], test: test, look: look))
    }
    return report
  }

  private func listFailures(of rules: [Rule], in table: inout TableView) throws {
    let label = Schema.freeName("rule") { table.schema[$0] != nil }
    let columns = table.schema.fields.map(NamedFormula.init)
    let parts = try rules.map { rule in
      try table.relation.applying(.filter(rule.fails))
        .applying(.project([NamedFormula(label, .literal(.text(rule.name)))] + columns))
    }
    let others = Array(parts.dropFirst())
    try table.replaceRows(with: others.isEmpty ? parts[0] : parts[0].applying(.union(others)))
  }
}
