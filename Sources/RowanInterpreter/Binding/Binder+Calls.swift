import RowanSyntax
import TableCore
import TableViews

extension Binder {
  func bind(_ call: CallSyntax, at span: Span) throws -> Formula {
    let name = call.name.text
    if name == "selected", call.arguments.isEmpty, let table = scope.table {
      return try selection(in: table, at: span)
    }
    if let function = userFunction(for: call) { return try bind(call, of: function, at: span) }
    guard let function = Function.named(name) else { throw unknownFunction(call, at: span) }
    var inner = self
    if function.family == .aggregates || function.family == .windows {
      try checkPlace(of: function, call, at: span)
      noteColumnsReadAsNumbers(Array(call.arguments.prefix(1)))
      if !Function.relativeTotalNames.contains(name) { inner.scope = scope.withinAggregate }
    }
    let operands =
      Function.takingColumnLists.contains(name)
      ? try spellingOutColumnLists(in: call, at: span) : call.arguments
    let arguments = try operands.map(inner.bind)
    if function.family == .aggregates, let first = arguments.first {
      try checkNotNested(first, in: call, at: span)
    }
    if name == "concat" { noteListReadAsText(in: call) }
    var options: [String: Formula] = [:]
    for option in call.options {
      guard options[option.label.text] == nil else {
        throw Diagnostic("`\(option.label.text):` is given twice", at: option.label.span)
      }
      options[option.label.text] = try inner.bind(option.value, after: option.label.text)
    }
    return try locating(span, operands: operands.map(\.span)) {
      try function.call(arguments, options: options, probe: inner.scope.probe)
    }
  }

  /// `unit: ms` and `side: left` are words, as they would be after a command. `within:` and `at:`
  /// name keys, and read none.
  private func bind(_ value: ExpressionSyntax, after label: String) throws -> Formula {
    switch (label, value.kind) {
    case ("unit", .name(let word, false)), ("side", .name(let word, false)),
      ("of", .name(let word, false)), ("named", .name(let word, false)):
      .literal(.text(word))
    case ("within", .name(let name, _)): .literal(.text(scope.schema.resolve(name)?.name ?? name))
    case ("at", _): .literal(.record(try columnKeys(value)))
    default: try bind(value)
    }
  }

  /// What `at:` names a column of a cross-tab by. Unlike those of a record, which is JSON, the
  /// values keep their types.
  func columnKeys(_ expression: ExpressionSyntax) throws -> [Value.Entry] {
    let entries: [Value.Entry]?
    if case .record(let typed) = expression.kind {
      entries = try typed.map { Value.Entry($0.label.text, try constants.value(of: $0.value)) }
    } else {
      entries = try constants.value(of: expression).entries
    }
    guard let entries else {
      let key = scope.table?.outline.across.groupKeys.first.map { Field.spelling($0.name) } ?? "key"
      throw Diagnostic(
        "`at:` needs the keys of a column", at: expression.span,
        hint: "write `at: {\(key): \(source[expression.span])}`")
    }
    return entries.map { Value.Entry(scope.schema.resolve($0.key)?.name ?? $0.key, $0.value) }
  }

  private func selection(in table: TableView, at span: Span) throws -> Formula {
    guard case .groups = scope.level else { return try table.rows.isSelected }
    throw Diagnostic(
      "`selected()` differs from row to row, so it needs an aggregate", at: span,
      hint: "write `count(where: selected())`")
  }

  /// Refuses an aggregate of an aggregate, or of one of the user's measures.
  private func checkNotNested(_ first: Formula, in call: CallSyntax, at span: Span) throws {
    let name = call.name.text
    guard !Function.relativeTotalNames.contains(name), let nested = call.arguments.first?.call
    else { return }
    let isAggregate =
      userFunction(for: nested) == nil
      ? Function.named(nested.name.text)?.family == .aggregates
      : first.spansRows && !first.readsRowsOutsideAggregates
    guard isAggregate else { return }
    throw Diagnostic(
      "`\(name)` can't take another aggregate", at: span,
      hint: "`summarize` twice: once for `\(nested.name.text)`, then for `\(name)`")
  }

  private func checkPlace(of function: Function, _ call: CallSyntax, at span: Span) throws {
    let name = function.name
    if let quoted = call.arguments.first, quoted.textLiteral != nil {
      throw Self.quotedColumn(quoted, problem: "so `\(name)` has nothing to work on")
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
}
