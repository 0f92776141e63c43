import RowanSyntax
import TableCore
import TableViews

/// What was probably meant by a name that is not there, or by a number that is a column's name.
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
    "weighted_mean": "mean(x, weight: w)", "weighted.mean": "mean(x, weight: w)",
    "weighted_avg": "mean(x, weight: w)", "cummax": "running_max(x)", "cummin": "running_min(x)",
    "cummean": "running_mean(x)", "clip": "clamp(x, low, high)", "cut": "bin(x, [0, 30, 60])",
    "qcut": "ntile(x, 4)", "duplicated": "not unique(x)", "strpos": "position(text, part)",
    "instr": "position(text, part)", "levenshtein": "similarity(a, b)",
    "to_numeric": "parse_number(x)",
    "arg_max": "last(x, order: y)", "max_by": "last(x, order: y)",
    "arg_min": "first(x, order: y)", "min_by": "first(x, order: y)",
    "diff": "x - lag(x)", "pct_change": "x / lag(x) - 1", "log10": "log(x, 10)",
    "countif": "count(where: test)", "sumif": "sum(x, where: test)",
    "from_unixtime": "datetime(x, unit: \"s\")", "to_timestamp": "datetime(x, unit: \"s\")",
  ]

  func unknownFunction(_ call: CallSyntax, at span: Span) -> Diagnostic {
    let name = call.name.text
    if name == "matching" || name == "typed" {
      return Diagnostic(
        "`\(name)` gives a list of columns, where one value is needed", at: span,
        hint:
          "it works in column lists, and in an aggregate without a name, such as `summarize mean(typed(number))`"
      )
    }
    if name == "each" {
      return Diagnostic(
        "`each` goes before `=`", at: span,
        hint: "write `\(source[span]) = …`, with `it` for the column")
    }
    let workspace = context.session.workspace
    let hint: String
    if let definition = workspace.definitions[name] {
      hint = "`\(name)` is a `define`, so it is a step: `… | \(definition.signature.usage)`"
    } else if let ours = Self.foreignFunctions[name.lowercased()] {
      let isRenaming = ours.hasSuffix("(x)") && call.arguments.count == 1
      hint =
        "write `\(isRenaming ? ours.dropLast(2) + source[call.arguments[0].span] + ")" : ours)`"
    } else if let dot = name.lastIndex(of: "."),
      case (let object, let method) = (name[..<dot], String(name[dot...].dropFirst()))
    {
      hint =
        "Rowan has no methods: write `\(Function.named(method) == nil ? "\(object) | \(method)" : "\(method)(\(object))")`"
    } else if let suggestion = Wording.suggestion(
      for: name, among: workspace.functions.keys.sorted() + Function.names)
    {
      hint = suggestion
    } else {
      hint =
        Registry.commands[name] == nil
        ? "`help functions` lists them" : "`\(name)` is a command, and takes no brackets"
    }
    return Diagnostic(
      "no function named `\(name)`", at: call.name.span, hint: hint, kind: .unknownName)
  }

  func unknownColumn(_ name: String, at span: Span) -> Diagnostic {
    func error(hint: String) -> Diagnostic {
      Diagnostic("no column named `\(name)`", at: span, hint: hint, kind: .unknownColumn)
    }
    func error(_ message: String, hint: String) -> Diagnostic {
      Diagnostic(message, at: span, hint: hint)
    }
    if scope.table?.totalOnlyNames.contains(name) == true {
      return error(
        "`\(name)` is a total, which only `sort`, `expand`, `collapse` and view settings can use",
        hint: "`flatten` first, to make it a column")
    }
    if context.names.hasValue(named: name) {
      return error(hint: "for the named value, write `$\(name)`")
    }
    if let function = context.names.function(named: name) {
      return error(hint: "to call the function, write `\(function.signature.usage)`")
    }
    if name == Substitution.it {
      return error(hint: "`it` is each column in turn, after `each(COLUMNS) =`")
    }
    if ["TRUE", "FALSE"].contains(name) { return error(hint: "write `\(name.lowercased())`") }
    if ["NULL", "NA", "nil"].contains(name) { return error(hint: "write `null`") }
    if case .constant = scope.level {
      if context.names.hasTable(named: name) {
        return error(
          "`\(name)` is a table, where a value is needed",
          hint: "`\(name)` alone displays it, and `(\(name) | … | value)` gives a value")
      }
      let isColumn = context.session.workspace.current?.schema.resolve(name) != nil
      return error(
        "`\(name)` would be a column, but there are no rows here",
        hint: isColumn
          ? "take it from the table: `(_ | select \(Field.spelling(name)) | value)`"
          : "text goes in quotes: \"\(name)\"")
    }
    let twins = scope.schema.names.filter { $0.lowercased() == name.lowercased() }
    if twins.count > 1 {
      return error(
        "`\(name)` could be \(Wording.names(twins, "or"))",
        hint: "type it with the capitals that the column has")
    }
    if context.names.hasTable(named: name),
      Wording.nearest(to: name, among: scope.schema.names) == nil
    {
      return error(
        hint: "`\(name)` is a table, which goes first: `\(name) | …`; " + likelyColumn(for: name))
    }
    return error(hint: likelyColumn(for: name))
  }

  private func likelyColumn(for name: String) -> String {
    let names = scope.schema.names
    if let bare = name.split(separator: ".").last.map(String.init), scope.schema[bare] != nil {
      return "did you mean `\(bare)`?"
    }
    let parts = name.split(separator: ".").map(String.init)
    if parts.count > 1, scope.schema[parts[0]]?.type == .json {
      let fields = parts.dropFirst().map { "[\(Value.text($0).quoted)]" }.joined()
      return "for a record's field, write `\(Field.spelling(parts[0]))\(fields)`"
    }
    let nested = names.filter { $0.lowercased().hasSuffix("." + name.lowercased()) }
    if let first = nested.first {
      let record = Field.spelling(String(first.dropLast(name.count + 1)))
      return "did you mean \(Wording.names(nested, "or"))? `unnest \(record)` shortens such names"
    }
    guard let near = Wording.nearest(to: name, among: names) else {
      return names.isEmpty ? "the table has no columns" : "the table has \(Wording.names(names))"
    }
    let spelling = Field.spelling(near)
    return spelling == near ? "did you mean `\(near)`?" : "did you mean `` \(spelling) ``?"
  }

  /// `concat(list(x))` looks as if it would join a group's values.
  func noteListReadAsText(in call: CallSyntax) {
    guard call.arguments.count == 1, let list = call.arguments[0].call, list.name.text == "list",
      userFunction(for: list) == nil, let value = list.arguments.first
    else { return }
    let separator = call.options.first.map { source[$0.value.span] } ?? #"", ""#
    Job.note(
      "`concat` wrote the list as JSON; to join its values, write `concat_rows(\(source[value.span]), separator: \(separator))`"
    )
  }

  /// After `pivot`, columns have names such as 2007. Where no operand reads a column, a number
  /// like that was surely meant as one.
  func noteColumnsReadAsNumbers(_ operands: [ExpressionSyntax]) {
    guard operands.allSatisfy(\.isLiteral) else { return }
    for case .number(let digits) in operands.map(\.kind) where scope.schema[digits] != nil {
      return Job.note(
        "\(digits) was read as a number; the column of that name goes in backticks: `` `\(digits)` ``"
      )
    }
  }
}
