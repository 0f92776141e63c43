import RowanSyntax
import TableCore
import TableViews

struct SetDefaults: StatementCommand {
  static let manual = Manual(
    name: "set",
    options: [
      Option("style", .choice(TableStyle.Kind.allCases.map(\.rawValue)), "The look of tables."),
      Option("locale", .text, #"How numbers and dates are written, such as "de_DE"."#),
      Option("rows", .integer, "How many rows are displayed, or `all`."),
      Option("width", .integer, "Characters on a line of plain text."),
      Option("interactive", .boolean, "`false` leaves the snapshot and the script out of outputs."),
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
    var isInteractive: Bool? = defaults.isInteractive
    try read("interactive", into: &isInteractive) { try $0.boolean() }
    defaults.isInteractive = isInteractive ?? true
    try read("locale", into: &defaults.locale) { option in
      let name = try option.word()
      try option.blaming { try Locales.check(name) }
      return name
    }
    arguments.session.defaults = defaults
  }
}
