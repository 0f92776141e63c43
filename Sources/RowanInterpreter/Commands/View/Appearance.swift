import RowanSyntax
import TableCore
import TableViews

struct ConfigureColumns: StepCommand {
  private static let alignments = Option.Kind.choice(Alignment.allCases.map(\.rawValue))

  static let manual = Manual(
    name: "column", syntax: [.columns],
    options: [
      Option("title", .text, "The heading, in place of the name."),
      Option("width", .value, "In characters: a number, or a range such as `8..14`."),
      Option("ideal", .integer, "The width that it takes when there is room."),
      Option("align", alignments, "Where values stand."),
      Option(
        "valign", .choice(VerticalAlignment.allCases.map(\.rawValue)),
        "Where they stand in a tall row."),
      Option("header_align", alignments, "Where the title stands."),
      Option("lines", .integer, "How many lines a value may wrap to."),
      Option("detail", .expression, "Secondary text, under the value."),
      Option("under", .text, "A heading that spans these columns."),
      Option("pinned", .boolean, "Keep it at the left, and in sight."),
      Option("sortable", .boolean, "Whether readers can sort by it."),
      Option(
        "sort_by", .expression, "What sorting by this column compares. A group goes by its least."),
      Option("locked", .boolean, "Readers can't hide or move it."),
      Option("hidden", .boolean, "Whether it is hidden by default."),
    ],
    summary: "Set how columns are titled, sized and aligned.",
    example: "people | column name, title: \"Person\", width: 8..20, detail: email | hide email")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    guard !arguments.step.options.isEmpty else {
      throw arguments.error(
        "`column` needs something to set",
        hint: "write `column price, title: \"Price\"`, or see `help column`")
    }
    let scope = Scope.view(of: table)
    for column in try arguments.columns(in: table.viewSchema) {
      var settings = table[column: column.name]
      try size(&settings, arguments)
      try arguments.read("title", into: &settings.title) { try $0.text() }
      try arguments.read("align", into: &settings.alignment) { try $0.choice(of: Alignment.self) }
      try arguments.read("valign", into: &settings.verticalAlignment) {
        try $0.choice(of: VerticalAlignment.self)
      }
      try arguments.read("header_align", into: &settings.headerAlignment) {
        try $0.choice(of: Alignment.self)
      }
      try arguments.read("detail", into: &settings.detail) { try $0.setting(in: scope) }
      try arguments.read("under", into: &settings.heading) { try $0.text() }
      try arguments.read("sort_by", into: &settings.sortBy) { try $0.setting(in: scope) }
      try arguments.read("pinned", into: &settings.isPinned) { try $0.boolean() }
      try arguments.read("sortable", into: &settings.isSortable) { try $0.boolean() }
      try arguments.read("locked", into: &settings.isLocked) { try $0.boolean() }
      if let isHidden = try arguments.option("hidden")?.boolean() {
        (settings.isHidden, settings.isHiddenByDefault) = (isHidden, isHidden)
      }
      table[column: column.name] = settings
    }
  }

  private func size(_ settings: inout ColumnSettings, _ arguments: Arguments) throws {
    let widths = 1...ColumnSettings.maximumWidth
    if let typed = arguments.option("width") {
      let width = try typed.integerRange(in: widths)
      settings.width = width
      settings.idealWidth = settings.idealWidth.map {
        min(max($0, width.lowerBound), width.upperBound)
      }
    }
    let allowed = settings.width ?? widths
    try arguments.read("ideal", into: &settings.idealWidth) { try $0.integer(in: allowed) }
    try arguments.read("lines", into: &settings.lines) { try $0.integer(in: 1...1000) }
  }
}

struct AddRow: StepCommand {
  static let manual = Manual(
    name: "row", syntax: [.choice("place", ["first", "last"]), .expressions("content")],
    options: [Option("span", .integer, "How many columns the first cell covers.")],
    summary: "Add a fixed row, which sorting and filtering leave alone.",
    details:
      "Its content is a label, a record of values by column, or both. It is not data: totals and data files leave it out.",
    example:
      "people | row first {name: \"Target\", score: 90} | row last \"Scores are out of 100\", span: 3"
  )

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    var row = FixedRow(
      isFirst: arguments["place"].bareWord == "first", label: nil,
      span: try arguments.option("span")?.integer(in: 1...Int.max), values: [])
    for item in arguments["content"].items {
      if case .record(let fields) = item.expression.kind {
        // Field by field, as a record's value is JSON, which has no dates.
        row.values += try fields.map { field in
          let name = ExpressionSyntax(.name(field.label.text, isQuoted: true), at: field.label.span)
          return Value.Entry(
            try item.part(name).column(in: table.viewSchema).name,
            try item.part(field.value).value())
        }
      } else if let label = try item.value().text, row.label == nil {
        row.label = label
      } else {
        throw item.error(
          "a row takes one label in quotes, and a record",
          hint: "write `row last \"Budget\", {score: 0}`")
      }
    }
    table.presentation.fixedRows.append(row)
  }
}

struct StyleTable: StepCommand {
  static let manual = Manual(
    name: "style", syntax: [.optional([.choice("kind", TableStyle.Kind.allCases.map(\.rawValue))])],
    options: [
      Option(
        "stripes", .choice(TableStyle.Stripes.allCases.map(\.rawValue)), "What to shade in turn."),
      Option("rounded", .boolean, "Whether the frame's corners are round."),
      Option("separators", .boolean, "Whether there are lines between rows."),
      Option("header", .boolean, "Whether the titles are shown."),
      Option("height", .value, "How many rows show before scrolling, or `none`."),
      Option("accent", .choice(Color.names), "The colour of selections, bars and links."),
      Option(
        "compact", .choice(["auto", "true", "false"]),
        "Fold the other columns under the first: always, never, or when they don't fit."),
    ],
    summary: "Choose the look of the whole table.",
    example: "people | style bordered, stripes: rows, rounded: true")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    var style = table.presentation.style
    style.kind = try arguments.optional("kind")?.choice() ?? style.kind
    // Assigning would stop these from following the kind.
    if let stripes = arguments.option("stripes") { style.stripes = try stripes.choice() }
    if let rounded = arguments.option("rounded") { style.isRounded = try rounded.boolean() }
    if let separators = arguments.option("separators") {
      style.showsSeparators = try separators.boolean()
    }
    try arguments.read("header", into: &style.showsHeader) { try $0.boolean() }
    try arguments.read("accent", into: &style.accent) { try $0.color() }
    try arguments.read("height", into: &style.height) {
      $0.bareWord == "none" ? .unlimited : .rows(try $0.integer(in: 1...10_000))
    }
    try arguments.read("compact", into: &style.compact) {
      let word = try $0.word(among: ["auto", "true", "false"])
      return word == "auto" ? .whenNarrow : word == "true" ? .always : .never
    }
    table.presentation.style = style
  }
}

struct Caption: StepCommand {
  static let manual = Manual(
    name: "caption", syntax: [.expression("text")],
    summary: "Give the table a caption, which screen readers announce.",
    details: "An empty one removes it.",
    example: "people | caption \"Scores in spring\"")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    table.setCaption(try arguments["text"].text())
  }
}

extension Arguments {
  /// Changes `setting` if the option was given.
  fileprivate func read<Setting>(
    _ label: String, into setting: inout Setting, _ value: (Argument) throws -> Setting
  ) throws {
    if let given = option(label) { setting = try value(given) }
  }
}
