import RowanSyntax
import TableCore
import TableViews

extension Binder {
  /// What other tools call Rowan's functions.
  private static let foreignFunctions = [
    "avg": "mean(x)", "average": "mean(x)", "n": "count()", "size": "count()", "len": "length(x)",
    "nchar": "length(x)",
    "nunique": "count_distinct(x)", "n_distinct": "count_distinct(x)",
    "distinct": "count_distinct(x)",
    "std": "stddev(x)", "sd": "stddev(x)", "stdev": "stddev(x)", "var": "variance(x)",
    "corr": "correlation(x, y)",
    "cumsum": "running_sum(x)", "shift": "lag(x)", "ifelse": "if(test, a, b)",
    "if_else": "if(test, a, b)", "iif": "if(test, a, b)",
    "case_when": "case(test, a, test, b, otherwise)", "coalesce": "a ?? b", "ifnull": "a ?? b",
    "nvl": "a ?? b",
    "isnull": "x == null", "is_null": "x == null", "isna": "x == null", "is.na": "x == null",
    "notnull": "x != null",
    "substr": "slice(text, from, to)", "substring": "slice(text, from, to)",
    "left": "slice(text, 1, n)", "right": "slice(text, -n)",
    "strip": "trim(text)", "tolower": "lower(text)", "toupper": "upper(text)",
    "paste": "concat(a, b)", "str": "text(x)",
    "int": "integer(x)", "to_date": "date(x)", "to_datetime": "datetime(x)",
    "date_trunc": "truncate(date, \"month\")",
    "strftime": "text(date, format: \"…\")", "datediff": "(a - b) / days(1)", "pow": "x ^ y",
    "power": "x ^ y", "ln": "log(x)",
    "ceiling": "ceil(x)", "percentile": "quantile(x, 0.9)", "desc": "sort x desc", "c": "[a, b]",
    "cast": "integer(x)",
  ]

  func bind(_ call: CallSyntax, at span: Span) throws -> Formula {
    let name = call.name.text
    if name == "selected", call.arguments.isEmpty, let table = scope.table {
      return try selection(in: table, at: span)
    }
    guard let function = Function.named(name) else { throw unknownFunction(call, at: span) }
    var inner = self
    if function.family == .aggregates || function.family == .windows {
      try checkPlace(of: function, call, at: span)
      if name != "share" { inner.scope = scope.withinAggregate }
    }
    let arguments = try call.arguments.map(inner.bind)
    var options: [String: Formula] = [:]
    for option in call.options {
      guard options[option.label.text] == nil else {
        throw Diagnostic("`\(option.label.text):` is given twice", at: option.label.span)
      }
      // `unit: ms` and `side: left` are words, as they would be after a command.
      let word = ["unit", "side"].contains(option.label.text) ? option.value.bareWord : nil
      options[option.label.text] = try word.map { .literal(.text($0)) } ?? inner.bind(option.value)
    }
    return try locating(span, operands: call.arguments.map(\.span)) {
      try function.call(arguments, options: options, probe: inner.scope.probe)
    }
  }

  private func selection(in table: TableView, at span: Span) throws -> Formula {
    guard case .groups = scope.level else { return try table.isSelected }
    throw Diagnostic(
      "`selected()` differs from row to row, so it needs an aggregate", at: span,
      hint: "write `count(where: selected())`")
  }

  private func checkPlace(of function: Function, _ call: CallSyntax, at span: Span) throws {
    let name = function.name
    if let quoted = call.arguments.first, quoted.textLiteral != nil {
      throw Self.quotedColumn(quoted, problem: "so `\(name)` has nothing to work on")
    }
    if function.family == .aggregates, name != "share",
      let nested = call.arguments.first?.call?.name,
      Function.named(nested.text)?.family == .aggregates
    {
      throw Diagnostic(
        "`\(name)` can't take another aggregate", at: span,
        hint: "`summarize` twice: once for `\(nested.text)`, then for `\(name)`")
    }
    switch scope.level {
    case .constant:
      throw Diagnostic(
        "`\(name)` needs a table's rows, and there are none here", at: span,
        hint: "write `(_ | summarize \(source[span]) | value)`")
    case .groups where function.family == .windows:
      throw Diagnostic(
        "`\(name)` gives a value for each row, not for each group", at: span,
        hint: "use it in a `derive`, before or after this step")
    default: break
    }
  }

  private func unknownFunction(_ call: CallSyntax, at span: Span) -> Diagnostic {
    let name = call.name.text
    if name == "matching" || name == "typed" {
      return Diagnostic(
        "`\(name)` gives a list of columns, where one value is needed", at: span,
        hint:
          "it works in column lists, and in an aggregate without a name, such as `summarize mean(typed(number))`"
      )
    }
    let hint: String
    if let ours = Self.foreignFunctions[name.lowercased()] {
      let isRenaming = ours.hasSuffix("(x)") && call.arguments.count == 1
      hint =
        "write `\(isRenaming ? ours.dropLast(2) + source[call.arguments[0].span] + ")" : ours)`"
    } else if let dot = name.lastIndex(of: "."),
      case (let object, let method) = (name[..<dot], String(name[dot...].dropFirst()))
    {
      hint =
        "Rowan has no methods: write `\(Function.named(method) == nil ? "\(object) | \(method)" : "\(method)(\(object))")`"
    } else if let near = Wording.nearest(to: name, among: Function.names) {
      hint = "did you mean `\(near)`?"
    } else {
      hint =
        Registry.commands[name] == nil
        ? "`help functions` lists them" : "`\(name)` is a command, and takes no brackets"
    }
    return Diagnostic("no function named `\(name)`", at: call.name.span, hint: hint)
  }
}
