import RowanSyntax
import TableCore
import TableViews

/// Names of columns, column lists, and the keys and aggregates that commands take as items.
extension Binder {
  static let typeNames = ["number"] + Conversion.Target.allCases.map(\.rawValue)

  func reference(to name: String, at span: Span) throws -> Formula {
    guard case .groups(let keys) = scope.level else {
      return .column(try field(named: name, at: span))
    }
    if let earlier = scope.earlierResults[name] { return earlier }
    if let key = Schema(keys.map(\.field)).resolve(name) { return .column(key) }
    let field = try field(named: name, at: span)
    let spelling = Field.spelling(field.name)
    throw Diagnostic(
      "`\(field.name)` has many values in each group, so it needs an aggregate", at: span,
      hint: "write `\(field.type.isNumber ? "sum" : "first")(\(spelling))`, or group by it")
  }

  func isUnknown(_ name: String) -> Bool {
    guard case .rows = scope.level else { return false }
    return scope.schema.resolve(name) == nil && !context.names.hasValue(named: name)
      && scope.table?.totalOnlyNames.contains(name) != true
  }

  private func field(named name: String, at span: Span) throws -> Field {
    guard let field = scope.schema.resolve(name) else { throw unknownColumn(name, at: span) }
    return field
  }

  // MARK: Column lists

  /// The columns that one item of a column list stands for.
  func columns(_ item: ExpressionSyntax) throws -> [Field] {
    if let columns = try columnList(item) { return columns }
    var hint = "a column list takes names, `a..b`, `matching(\"…\")`, `typed(number)` and `all`"
    switch item.kind {
    case .number, .binary:
      hint =
        scope.schema.resolve(source[item.span]) == nil
        ? hint : "put its name in backticks: `` `\(source[item.span])` ``"
    case .negation(let column): hint = "to leave a column out, write `drop \(source[column.span])`"
    default: break
    }
    throw Diagnostic("a column is needed here", at: item.span, hint: hint)
  }

  /// Nil if the item is some other expression.
  func columnList(_ item: ExpressionSyntax) throws -> [Field]? {
    let fields = scope.schema.fields
    switch item.kind {
    case .name("all", isQuoted: false): return fields
    case .name(let name, _), .text(let name):
      let nested = scope.schema.fields(within: name)
      return nested.isEmpty ? [try field(named: name, at: item.span)] : nested
    case .list(let elements): return try elements.flatMap(columns)
    case .variable, .interpolation:
      let value = try constants.value(of: item)
      let names = (value.elements ?? [value]).map(\.text)
      return names.contains(nil)
        ? nil : try names.compactMap { $0 }.map { try field(named: $0, at: item.span) }
    case .range(let first, let last):
      let ends = try [first, last].compactMap {
        try columns($0).first.flatMap { scope.schema.index(of: $0.name) }
      }
      guard ends.count == 2, ends[0] <= ends[1] else {
        throw Diagnostic(
          "this range runs backwards", at: item.span,
          hint: "write `\(source[last.span])..\(source[first.span])`")
      }
      return Array(fields[ends[0]...ends[1]])
    case .call(let call) where call.name.text == "matching" || call.name.text == "typed":
      let matches = try fields.filter(selector(call, at: item.span))
      if matches.isEmpty {
        Job.note("`\(source[item.span])` matches no column; `schema` lists them")
      }
      return matches
    default: return nil
    }
  }

  private func selector(_ call: CallSyntax, at span: Span) throws -> (Field) throws -> Bool {
    if call.name.text == "typed" {
      let types = call.arguments.map { $0.bareWord ?? $0.textLiteral ?? "" }
      guard !types.isEmpty, types.allSatisfy(Self.typeNames.contains) else {
        throw Diagnostic(
          "`typed` needs a type", at: span, hint: "use \(Wording.names(Self.typeNames, "or"))")
      }
      return { types.contains($0.type.name) || ($0.type.isNumber && types.contains("number")) }
    }
    guard call.arguments.count == 1, let text = try constants.value(of: call.arguments[0]).text
    else {
      throw Diagnostic(
        "`matching` needs a regular expression in quotes", at: span,
        hint: "write `matching(\"^price\")`")
    }
    let pattern = try locating(call.arguments[0].span) { try TextPattern(text) }
    return { try pattern.firstMatch(in: $0.name) != nil }
  }

  /// The arguments of a function such as `row_sum`, with the columns of each list one by one.
  func spellingOutColumnLists(in call: CallSyntax, at span: Span) throws -> [ExpressionSyntax] {
    let operands = try call.arguments.flatMap { argument -> [ExpressionSyntax] in
      guard isColumnList(argument, isAlone: call.arguments.count == 1) else { return [argument] }
      // In `s = row_sum(all), m = row_mean(all)`, the mean is not meant to count the sum.
      let isOpenEnded = argument.bareWord == "all" || argument.call?.name.text == "typed"
      let listed = try columns(argument).filter {
        !isOpenEnded || !scope.addedNames.contains($0.name)
      }
      return listed.map {
        ExpressionSyntax(.name($0.name, isQuoted: true), at: argument.span)
      }
    }
    guard operands.isEmpty, !call.arguments.isEmpty else { return operands }
    throw Diagnostic("`\(call.name.text)` has no columns to work on", at: span)
  }

  /// What can be read as a value stays one, but for a list of columns that is the only argument.
  private func isColumnList(_ argument: ExpressionSyntax, isAlone: Bool) -> Bool {
    func isName(_ part: ExpressionSyntax) -> Bool {
      if case .name = part.kind { true } else { false }
    }
    switch argument.kind {
    case .name(let name, _):
      return scope.schema.resolve(name) == nil && scope.earlierResults[name] == nil
        && (isPlural(argument) || !scope.schema.fields(within: name).isEmpty)
    case .range(let first, let last): return isName(first) || isName(last)
    case .list(let elements): return isAlone && !elements.isEmpty && elements.allSatisfy(isName)
    case .variable:
      guard isAlone, let names = (try? value(of: argument))?.elements else { return false }
      return !names.isEmpty && names.allSatisfy { $0.text.flatMap(scope.schema.resolve) != nil }
    default: return isPlural(argument)
    }
  }

  // MARK: Keys and aggregates

  /// What one item of `by`, `group` or `sort` stands for.
  func keys(_ item: ItemSyntax) throws -> [NamedFormula] {
    let isText = if case .interpolation = item.value.kind { true } else { false }
    if item.name == nil, !isText, let columns = try columnList(item.value) {
      return columns.map(NamedFormula.init)
    }
    let formula = try formula(item.value)
    if case .number(let digits) = item.value.kind, item.name == nil {
      let meant =
        scope.schema[digits]?.name
        ?? Int(digits).flatMap { scope.schema.names.dropFirst(max(1, $0) - 1).first }
      throw Diagnostic(
        "a key is a column, not a number", at: item.span,
        hint: meant.map { "did you mean `` \(Field.spelling($0)) ``?" })
    }
    return [NamedFormula(item.name?.text ?? defaultName(item.value), formula)]
  }

  /// One aggregate, or one for each column if its first argument is a column list.
  func aggregates(_ item: ItemSyntax) throws -> [NamedFormula] {
    guard item.name == nil, let call = item.value.call, let first = call.arguments.first,
      isPlural(first), !Function.takingColumnLists.contains(call.name.text)
    else {
      return [NamedFormula(item.name?.text ?? defaultName(item.value), try formula(item.value))]
    }
    var keyNames: [String] = []
    if case .groups(let keys) = scope.level { keyNames = keys.map(\.name) }
    return try columns(first).filter { !keyNames.contains($0.name) }.flatMap { column in
      var single = call
      single.arguments[0] = ExpressionSyntax(.name(column.name, isQuoted: true), at: first.span)
      return try aggregates(ItemSyntax(ExpressionSyntax(.call(single), at: item.span)))
    }
  }

  func isPlural(_ item: ExpressionSyntax) -> Bool {
    if case .range = item.kind { return true }
    return item.bareWord == "all" || ["matching", "typed"].contains(item.call?.name.text)
  }

  /// `mean(price)` is `mean_price` and `count()` is `count`. Anything else is named as it was typed.
  func defaultName(_ expression: ExpressionSyntax) -> String {
    if case .name(let name, _) = expression.kind { return scope.schema.resolve(name)?.name ?? name }
    guard let call = expression.call else { return source[expression.span] }
    guard let first = call.arguments.first else { return call.name.text }
    let isSimple = if case .name = first.kind { true } else { first.call != nil }
    return isSimple ? "\(call.name.text)_\(defaultName(first))" : source[expression.span]
  }
}

extension Schema {
  /// The columns that a nested record became, such as `address.city` for `address`. None if a
  /// column has that very name.
  func fields(within record: String) -> [Field] {
    resolve(record) == nil ? fields.filter { $0.name.hasPrefix(record + ".") } : []
  }
}
