import TableCore

/// Turns a plan's steps into a query.
final class PlanCompiler {
  private let engine: any Engine
  private var columnCount = 0
  private var depth = 0
  /// For computed columns, how long their SQL would be with that of the columns they read.
  private var inlinedLengths: [Int: Int] = [:]

  /// Past this, writing formulas out in one another costs a planner more than it gains.
  private static let longestInlined = 20_000

  init(engine: any Engine) { self.engine = engine }

  var dialect: any SQLDialect { engine.dialect }

  func compile(_ plan: Plan) throws -> Query {
    guard let source = plan.source as? EngineSource, engine.canRead(source) else {
      throw TableError(
        "these tables are in different engines, or on different connections",
        hint: "`collect` the smaller one first")
    }
    depth += 1
    defer { depth -= 1 }
    guard depth < 32, columnCount < 1_000_000 else { throw Self.tooLarge }
    var query = start(source)
    for step in plan.steps {
      try Job.checkCancellation()
      try apply(step, to: &query)
    }
    return query
  }

  static let tooLarge = TableError("this is too much for one query", hint: Wording.collectHint)

  func define(_ value: SQL) -> ColumnDefinition {
    columnCount += 1
    return ColumnDefinition(number: columnCount, value: value)
  }

  /// Gives the values columns of their own, unless they are columns already.
  func add(_ values: [SQL], to query: inout Query) -> [SQL] {
    var definitions: [ColumnDefinition] = []
    let columns = values.map { value in
      if value.columns.first.map(SQL.init(column:)) == value { return value }
      definitions.append(define(value))
      return SQL(column: columnCount)
    }
    guard !definitions.isEmpty else { return columns }
    query.rows = .adding(definitions, to: query.rows)
    if dialect.inlinesColumns { limitInlining(of: definitions, in: &query) }
    return columns
  }

  /// A chain of formulas that each repeat their operand would grow exponentially in the planner,
  /// and fill the server's memory. It does not look through an `OFFSET`.
  private func limitInlining(of definitions: [ColumnDefinition], in query: inout Query) {
    let lengths = definitions.map { definition in
      definition.value.text.split { !$0.isLetter && !$0.isNumber }
        .reduce(definition.value.text.utf8.count) { length, word in
          length
            + (word.first == "c" ? Int(word.dropFirst()).flatMap { inlinedLengths[$0] } ?? 0 : 0)
        }
    }
    if lengths.contains(where: { $0 > Self.longestInlined }) {
      query.rows = .limiting(query.rows, orderBy: "", window: " OFFSET 0")
    } else {
      for (definition, length) in zip(definitions, lengths) {
        inlinedLengths[definition.number] = length
      }
    }
  }

  private func start(_ source: EngineSource) -> Query {
    let values = source.columns.map { define($0.value) }
    let numbers = source.rowNumber?.map(define)
    var storedColumns: [SQL: StoredColumn] = [:]
    var extras = numbers ?? []
    for (column, value) in zip(source.columns, values) {
      guard var stored = column.stored else { continue }
      let definition = define(stored.value)
      extras.append(definition)
      stored.value = definition.column
      storedColumns[value.column] = stored
    }
    return Query(
      dialect: dialect, rows: .source(source.from(), values + extras),
      columns: Self.named(source.schema.names, values.map(\.column)),
      order: (numbers ?? values).map { SQLOrder($0.column) }, isStrictlyOrdered: numbers != nil,
      isInSourceOrder: numbers != nil && dialect.keepsSourceOrder, sources: [source],
      storedColumns: storedColumns)
  }

  private func apply(_ step: Step, to query: inout Query) throws {
    switch step {
    case .filter(let test):
      let tests = try query.storedTests(impliedBy: test) + values(of: [test], in: &query)
      query.rows = .filtering(query.rows, by: "\(tests, separator: " AND ")")
    case .project(let projected):
      query.columns = Self.named(
        projected.map(\.name), try columns(for: projected.map(\.formula), in: &query))
    case .sort(let keys):
      let terms = try zip(keys, columns(for: keys.map(\.formula), in: &query)).flatMap {
        try query.order(by: $1, of: $0.formula, $0.direction)
      }
      var seen: Set<SQL> = []
      let order = (terms + query.order).filter { seen.insert($0.value).inserted }
      query.isInSourceOrder = query.isInSourceOrder && order == query.order
      query.order = order
    case .limit(let offset, let count):
      query.rows = .limiting(
        query.rows, orderBy: query.orderBy, window: dialect.window(offset: offset, count: count)
      )
    case .aggregate(let keys, let results): try aggregate(results, by: keys, in: &query)
    case .join(let join): try self.join(join, to: &query)
    case .union(let others): try append(others, to: &query)
    case .unnest(let name): try unnest(name, in: &query)
    }
  }

  private func aggregate(_ results: [NamedFormula], by keys: [NamedFormula], in query: inout Query)
    throws
  {
    let keyColumns = try columns(for: keys.map(\.formula), in: &query)
    var formulas = FormulaCompiler(plans: self, query: query)
    var named = Self.named(keys.map(\.name), keyColumns)
    var aggregates: [ColumnDefinition] = []
    let finishing = try results.map { result in
      let formula = try result.formula.replacing { part in
        guard case .aggregate = part.node else { return nil }
        let name = Field.internalName("aggregate \(aggregates.count)")
        let definition = define(try formulas.aggregate(part, by: keyColumns))
        aggregates.append(definition)
        named[name] = definition.column
        return .column(Field(name, part.type, order: part.order))
      }
      return NamedFormula(result.name, formula)
    }
    var seen: Set<SQL> = []
    query.rows = .grouping(
      formulas.query.rows, keys: keyColumns.filter { seen.insert($0).inserted }, results: aggregates
    )
    query.order = try zip(keys, keyColumns).flatMap {
      try dialect.order($1, of: $0.formula, SortDirection())
    }
    query.columns = named
    query.positions = [:]
    query.storedColumns = [:]
    query.isStrictlyOrdered = true
    query.isInSourceOrder = false
    try apply(.project(keys.map { NamedFormula($0.field) } + finishing), to: &query)
  }

  private func join(_ join: Join, to query: inout Query) throws {
    let ours = try columns(for: join.keys.map(\.left), in: &query)
    let ourBounds = try columns(for: join.inequalities.map(\.left), in: &query)
    let isPresent = join.kind.keepsUnmatchedRight ? add(["1"], to: &query) : []
    let first = columnCount + 1
    var right = try compile(join.right.plan)
    let needsEquality = dialect.hashesFullJoins && join.kind == .full && join.keys.isEmpty
    let constantKey = needsEquality ? add(["1"], to: &right) : []
    let theirs = try columns(for: join.keys.map(\.right), in: &right)
    let theirBounds = try columns(for: join.inequalities.map(\.right), in: &right)
    var tests = try join.keys.indices.map { index -> SQL in
      let type = join.keys[index].left.type
      return try
        "\(dialect.equatable(ours[index], type)) = \(dialect.equatable(theirs[index], type))"
    }
    tests += zip(isPresent, constantKey).map { "\($0) = \($1)" }
    for (inequality, operands) in zip(join.inequalities, zip(ourBounds, theirBounds)) {
      let sides = inequality.sides
      let test = try Formula.binary(inequality.symbol, .column(sides.left), .column(sides.right))
      let call = SQLCall(formula: test, operands: [operands.0, operands.1], dialect: dialect)
      tests.append(try dialect.rules.write(call))
    }
    query.rows = .joining(
      query.rows, right.rows, kind: join.kind, on: "\(tests, separator: " AND ")",
      rightColumns: Set(first..<columnCount + 1))
    query.sources += right.sources
    query.isInSourceOrder = false
    if join.kind.filtersOnly { return }
    query.columns.merge(right.columns) { ours, _ in ours }
    query.storedColumns.merge(right.storedColumns) { ours, _ in ours }
    query.order = isPresent.map { SQLOrder($0) } + query.order + right.order
    query.isStrictlyOrdered = query.isStrictlyOrdered && right.isStrictlyOrdered
  }

  private func append(_ others: [Relation], to query: inout Query) throws {
    guard let names = others.first?.schema.names else { return }
    let queries = try [query] + others.map { try compile($0.plan) }
    let branches = try queries.enumerated().map { index, branch in
      var branch = branch
      let position = try columns(for: [.position], in: &branch)
      let values = names.map { branch.columns[$0] ?? "NULL" } + ["\(index)" as SQL] + position
      return (rows: branch.rows, values: values)
    }
    let merged = branches[0].values.map(define)
    query = Query(
      dialect: dialect, rows: .union(branches, columns: merged.map(\.number)),
      columns: Self.named(names, merged.map(\.column)),
      order: merged.suffix(2).map { SQLOrder($0.column) }, isStrictlyOrdered: true,
      isInSourceOrder: queries.allSatisfy(\.isInSourceOrder), sources: queries.flatMap(\.sources))
  }

  /// An empty list keeps its row, with null, and a value that is no list stays as it is.
  private func unnest(_ name: String, in query: inout Query) throws {
    let json = query.columns[name] ?? "NULL"
    let elements = try dialect.keepingSpelling(
      of: json, dialect.jsonElements("NULLIF(\(json), '[]')"))
    let list = add(["coalesce(\(elements), ARRAY[NULLIF(\(json), '[]')])"], to: &query)[0]
    let (element, index) = (define(""), define(""))
    query.rows = .unnesting(query.rows, list: list, element: element.number, index: index.number)
    query.columns[name] = add(["NULLIF(\(element.column), 'null')"], to: &query)[0]
    query.order.append(SQLOrder(index.column))
    query.isInSourceOrder = false
  }

  private func values(of formulas: [Formula], in query: inout Query) throws -> [SQL] {
    var compiler = FormulaCompiler(plans: self, query: query)
    let values = try formulas.map { try compiler.value(of: $0, by: []) }
    query = compiler.query
    return values
  }

  private func columns(for formulas: [Formula], in query: inout Query) throws -> [SQL] {
    let values = try values(of: formulas, in: &query)
    return add(values, to: &query)
  }

  private static func named(_ names: [String], _ columns: [SQL]) -> [String: SQL] {
    Dictionary(zip(names, columns)) { first, _ in first }
  }
}
