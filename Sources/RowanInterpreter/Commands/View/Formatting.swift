import Foundation
import RowanSyntax
import TableCore
import TableViews

struct FormatColumns: StepCommand {
  static let manual = Manual(
    name: "format", syntax: [.columns, .optional(["as", .expression("format")])],
    options: [
      Option("locale", .expression, "A locale such as \"de_DE\", or a column of them."),
      Option("null", .text, "What to show for null."),
      Option(
        "scale", .integer, "The unit that numbers are shown in, such as 1000. It is a power of ten."
      ),
      Option("shared", .boolean, "Whether these columns' bars or shades have one scale."),
    ],
    summary: "Say how values are shown. Sorting and data files still use the values.",
    details:
      "The formats are `number(2)`, `percent(1)`, `currency(\"USD\")`, `bytes`, `compact(1)`, `pattern(\"#,##0;(#,##0);-\")`, `date(\"d MMM y\")`, `relative`, `link(url)`, `badge`, `check`, `toggle`, `bar`, `heat`, `sparkline`, `automatic`, and any text expression. `link`, `badge`, `bar` and `heat` keep the text of an earlier format.",
    example:
      "orders | format price as currency(\"EUR\"), locale: \"de_DE\" | format returned as check")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let typed = arguments.optional("format")
    let scope = Scope.view(of: table)
    let format = try typed.map { try Self.format($0, in: scope) }
    let locale = try arguments.option("locale").map { try Self.locale($0, in: scope) }
    let nullText = try arguments.option("null")?.text()
    let sharedRange = UUID()
    guard format != nil || !arguments.step.options.isEmpty else {
      throw arguments.error("`format` needs a format", hint: "write `format price as number(2)`")
    }
    for column in try arguments.columns(in: table.viewSchema) {
      try typed?.blaming {
        try format?.check(suits: table.shownTypes(of: column.name), subject: "`\(column.name)`")
      }
      let earlier = table[column: column.name].format
      var chosen = format?.replacing(earlier) ?? earlier
      chosen.locale = locale ?? chosen.locale
      chosen.nullText = nullText ?? chosen.nullText
      if let option = arguments.option("scale") {
        try Self.scale(&chosen, by: option)
        try option.blaming {
          try chosen.check(suits: table.shownTypes(of: column.name), subject: "`\(column.name)`")
        }
      }
      if let option = arguments.option("shared") {
        chosen.sharedRange = try Self.isShared(chosen, in: table, option) ? sharedRange : nil
      }
      if format == nil {
        table[column: column.name].format = chosen
      } else {
        table.setFormat(chosen, ofColumn: column.name)
      }
    }
  }

  static func format(_ typed: Argument, in scope: Scope) throws -> ColumnFormat {
    let call = typed.expression.call
    let isUsersOwn = call.flatMap(typed.binder(scope).userFunction) != nil
    if !isUsersOwn, let name = call?.name.text ?? typed.bareWord {
      let isExpression =
        call == nil ? scope.schema.resolve(name) != nil : Function.named(name) != nil
      let yields = ColumnFormat.yieldingNames.contains(name)
      if (ColumnFormat.names.contains(name) && !yields) || !isExpression {
        if let label = call?.options.first?.label {
          throw Diagnostic(
            "`\(name)` takes no options in its brackets", at: label.span,
            hint: "options follow the format, as in `as number(2), locale: \"de_DE\"`")
        }
        let arguments = try call?.arguments.map { try typed.part($0).setting(in: scope) } ?? []
        return try typed.blaming { try ColumnFormat(named: name, arguments: arguments) }
      }
    }
    if let text = typed.expression.textLiteral, let meant = ForeignPattern.format(meantBy: text) {
      Job.note(
        "every value is shown as the text \(Value.text(text).quoted); to format it, write `as \(meant)`"
      )
    }
    return ColumnFormat(.text(try typed.setting(in: scope)))
  }

  private static func scale(_ format: inout ColumnFormat, by option: Argument) throws {
    let unit = String(try option.integer(in: 1...Int.max))
    guard unit.wholeMatch(of: /10*/) != nil else {
      throw option.error(
        "`scale:` is a power of ten, such as 1000", hint: "`derive` divides by anything else")
    }
    switch format.kind {
    case .automatic: format.kind = .number(digits: 0)
    case .number, .currency, .pattern: break
    default: throw option.error("`scale:` is for `number`, `currency` and `pattern`")
    }
    format.scale = unit.count - 1
  }

  private static func isShared(_ format: ColumnFormat, in table: TableView, _ option: Argument)
    throws -> Bool
  {
    guard format.decoration?.hasScale == true else {
      throw option.error("`shared:` is for `heat` and `bar`")
    }
    let isShared = try option.boolean()
    guard isShared || !table.outline.isCrossTab else {
      throw option.error("a total has one scale in all of a cross-tab's columns")
    }
    return isShared
  }

  private static func locale(_ typed: Argument, in scope: Scope) throws -> Formula {
    let locale = try typed.setting(in: scope)
    guard locale.type == .text else {
      throw typed.error("`locale:` needs text such as \"de_DE\", not \(locale.type.phrase)")
    }
    if let name = locale.literal?.text { try typed.blaming { try Locales.check(name) } }
    return locale
  }
}

struct HighlightRows: StepCommand {
  static let manual = Manual(
    name: "highlight", syntax: [.optional([.columns]), .optional(["where", .expression("test")])],
    options: [
      Option("color", .choice(Color.names), "The text's colour: a name or \"#rrggbb\"."),
      Option("background", .choice(Color.names), "The colour behind it."),
      Option("bold", .boolean, "Set it in bold."),
      Option("italic", .boolean, "Set it in italics."),
      Option("icon", .text, "A symbol to put before it."),
      Option("separator", .choice(Color.names), "The colour of the line under the row."),
    ],
    summary: "Change the look of some columns, or whole rows, where the test is true.",
    details:
      "With no options the background is yellow. Later highlights win. A test applies to every kind of row that has the columns it reads.",
    example: "people | highlight score where score == max(score), color: green, bold: true")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    var look = CellLook(icon: try arguments.option("icon")?.text())
    look.color = try arguments.option("color")?.color()
    look.background = try arguments.option("background")?.color()
    look.isBold = try arguments.option("bold")?.boolean()
    look.isItalic = try arguments.option("italic")?.boolean()
    let separator = try arguments.option("separator")?.color()
    if look == CellLook(), separator == nil { look.background = try Color("yellow") }
    let columns = try arguments.optional("columns")?.columns(in: table.viewSchema).map(\.name)
    var test = Formula.literal(.boolean(true))
    if let typed = arguments.optional("test") {
      test = try typed.blaming { try table.rows.settled(typed.test(in: .view(of: table))) }
    }
    table.presentation.highlights.append(
      Highlight(columns: columns, test: test, look: look, separator: separator))
  }
}

extension Argument {
  func color() throws -> Color { try blaming { try Color(word()) } }

  /// An expression that a setting evaluates for each page, and so must not depend on other rows.
  func setting(in scope: Scope) throws -> Formula {
    let formula = try formula(in: scope)
    guard formula.spansRows else { return formula }
    throw error(
      "an aggregate or a window can't be used here",
      hint: "`derive` a column from it first, and `hide` that")
  }
}
