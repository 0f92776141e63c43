import RowanSyntax
import TableCore
import TableRendering
import TableViews

struct DrawChart: EndingCommand {
  static let manual = Manual(
    name: "chart",
    syntax: [.choice("kind", Chart.Kind.allCases.map(\.rawValue)), .items("columns")],
    options: [
      Option("color", .column, "Splits the rows into series, eight at most."),
      Option("facet", .column, "Draws a small chart for each of its values, 24 at most."),
      Option("size", .column, "The area of each point of a scatter chart."),
      Option("label", .column, "The text beside each point of a scatter or line chart."),
      Option("title", .text, "A heading above the chart."),
      Option(
        "stack", .boolean,
        "Piles series up. Areas are piled unless it is `false`, and bars are not."),
      Option("bins", .integer, "How many bins a histogram has, if not a number that is round."),
      Option(
        "log", .choice(["x", "y", "both"]), "Which axes of a line or scatter chart are logarithmic."
      ),
    ],
    summary: "Draw a bar, line, scatter, histogram, box or area chart.",
    details: """
      The first column goes along the bottom, and each of the others is a series. Bars keep the \
      order of the rows and add up rows that share a category; with one column they count rows, \
      and an aggregate such as `mean(price)` is taken within each bar. Naming a hierarchy's totals draws \
      those. \
      A large table is binned or thinned, and a line under the chart says so.
      """,
    example: #"people | chart bar name, score, title: "Scores""#, traits: [.onlyLooks])

  private static let columnOptions = ["color", "facet", "size", "label"]
  private static let kindsByOption: KeyValuePairs<String, [Chart.Kind]> = [
    "stack": [.bar, .area], "bins": [.histogram], "log": [.line, .scatter], "size": [.scatter],
    "label": [.scatter, .line],
  ]

  func finish(_ arguments: Arguments, with given: TableView) throws -> Outcome {
    let kind: Chart.Kind = try arguments["kind"].choice()
    for (name, kinds) in Self.kindsByOption where !kinds.contains(kind) {
      if let option = arguments.option(name) {
        throw option.error("`\(name):` is for \(Wording.names(kinds.map { "chart \($0)" }))")
      }
    }
    let totals =
      try kind == .histogram || kind == .box ? nil : totals(namedIn: arguments, of: given)
    let table = totals ?? given

    var spans: [Span] = []
    func columns(_ argument: Argument, mayAggregate: Bool = false) throws -> [ChartColumn] {
      try argument.keys(of: table).map { key in
        var key = key
        // Groups are drawn in the order in which they are shown.
        if totals != nil, spans.isEmpty { key.formula.order = nil }
        var column = column(key, at: spans.count, of: table, headedAs: given)
        column.isAggregated =
          mayAggregate && !spans.isEmpty && key.formula.spansRows
          && !key.formula.readsRowsOutsideAggregates
        spans.append(argument.span)
        return column
      }
    }
    var listed = try arguments["columns"].items.flatMap {
      try columns($0, mayAggregate: kind == .bar || kind == .area)
    }
    guard !listed.isEmpty else { throw arguments.error("there is no column to draw") }
    // A single box has no category.
    if kind == .box, listed.count == 1 {
      listed.insert(
        ChartColumn(title: "", formula: .literal(.text("")), place: 0) { _ in nil }, at: 0)
    }
    var request = ChartRequest(
      kind: kind, of: table.relation, x: listed[0], measures: Array(listed.dropFirst()))
    let extras = try Self.columnOptions.map {
      try arguments.option($0).flatMap { try columns($0).first }
    }
    (request.color, request.facet, request.size, request.label) = (
      extras[0], extras[1], extras[2], extras[3]
    )
    if let axes = try arguments.option("log")?.word(among: ["x", "y", "both"]) {
      request.x.isLogarithmic = axes != "y"
      for index in request.measures.indices { request.measures[index].isLogarithmic = axes != "x" }
    }
    request.isStacked = try arguments.option("stack")?.boolean() ?? (kind == .area)
    request.binCount = try arguments.option("bins")?.integer(in: 1...500)
    var chart = try locating(arguments.step.span, operands: spans, request.chart)
    chart.title = try arguments.option("title")?.text()

    let (session, svg) = (arguments.session, chart.svg)
    try session.emit(
      .bundle([
        "text/plain": chart.text(width: session.defaults.width ?? session.environment.width ?? 80),
        "image/svg+xml": svg,
        "text/html": chart.html(of: svg, isInteractive: session.defaults.isInteractive),
      ]))
    return .chart(chart)
  }

  /// The table of groups, if all that is to be drawn is their keys and totals.
  private func totals(namedIn arguments: Arguments, of table: TableView) throws -> TableView? {
    guard table.outline.hasTotals else { return nil }
    let items = arguments["columns"].items + Self.columnOptions.compactMap(arguments.option)
    let names = items.map {
      $0.name == nil ? try? $0.columns(in: table.viewSchema).map(\.name) : nil
    }
    return try names.contains(nil)
      ? nil : table.groupTotals(named: Array(names.compactMap(\.self).joined()))
  }

  /// A column keeps its title and format in a chart, unless the format reads other columns.
  /// `original` is the table whose headings name its periods.
  private func column(
    _ key: NamedFormula, at place: Int, of table: TableView, headedAs original: TableView
  ) -> ChartColumn {
    let settings = table[column: key.name]
    let formatFits = table.presentation.formatFits(key)
    return ChartColumn(title: settings.title ?? key.name, formula: key.formula, place: place) {
      values in
      let cells = Relation(Table([("", values)]))
      let cell = Formula.column(cells.schema.fields[0])
      if case .automatic = settings.format.kind {
        guard values.type == key.formula.type else { return nil }
        return try original.periodHeading(of: key, values: values, for: cell).map(
          cells.column)
      }
      let text = try? settings.format.text(of: cell, locale: table.presentation.locale)
      guard formatFits, let text, text.columnNames == [""] else { return nil }
      return try? cells.column(text)
    }
  }
}
