import TableCore

/// A view's rows: their values, their order, what identifies each, and which are selected. It knows
/// nothing of groups, totals or looks.
package struct DataRows: Sendable {
  /// A row's place in its source, from 0: its identity, and the order that `sort none` restores.
  static let place = Field(Field.internalName("place"), .integer)

  var data: SortedRows { didSet { (revision, valuesRevision) = (Revision(), Revision()) } }
  /// Rows that a filter removed from a tree and that still have descendants in it.
  private(set) var context: Relation? { didSet { revision = Revision() } }
  /// The keys that the rows are known to be sorted by, the most significant first.
  var sorts: [Sorting] = [] { didSet { revision = Revision() } }
  var selection = Selection() { didSet { selectionRevision = Revision() } }

  /// The column that identifies rows, if not their place in the source.
  package private(set) var key: String?
  package internal(set) var search: Search?

  /// The columns as users know them, hidden ones included.
  package private(set) var schema: Schema

  private(set) var revision = Revision()
  /// Like `revision`, but a sort leaves it alone.
  private(set) var valuesRevision = Revision()
  private(set) var selectionRevision = Revision()

  /// The users' columns of `source`, with a fresh identity for each row.
  init(_ source: Relation) throws {
    schema = source.schema.withoutInternalFields
    let columns = schema.fields.map(NamedFormula.init)
    let places = NamedFormula(Self.place.name, .position)
    data = SortedRows(try source.applying(.project(columns + [places])))
  }

  /// The rows in order, with Rowan's internal columns.
  var relation: Relation { data.sorted }

  // MARK: Rows

  /// Keeps these of the rows. If they are in a tree, their other ancestors stay as context.
  mutating func keep(_ kept: SortedRows, withAncestorsIn tree: TreeShape?) throws {
    if let tree {
      let places = try kept.unsorted.column(.column(Self.place)).integers
      context = try tree.ancestors(ofPlaces: Set(places)).map(Relation.init)
    }
    data = kept
  }

  /// Takes the same rows in another order.
  mutating func reorder(as sorted: SortedRows) {
    let unchanged = valuesRevision
    data = sorted
    valuesRevision = unchanged
  }

  mutating func dropContext() {
    context = nil
  }

  /// Brings the rows into memory.
  package mutating func collect() throws {
    if relation.offers(.randomAccess) { return }
    data = try SortedRows(Self.collected(data.unsorted)).sorting(by: data.keys)
  }

  /// To number its rows, a database would read them all, even for a filter that an index serves.
  /// Rows that are still in its order can as well be numbered once they are here.
  private static func collected(_ rows: Relation) throws -> Relation {
    let isSorted = rows.plan.steps.contains { if case .sort = $0 { true } else { false } }
    guard rows.offers(.cheapFirstRows), !isSorted else { return try rows.collected() }
    let others = rows.schema.fields.filter { $0.name != place.name }.map(NamedFormula.init)
    return try rows.applying(.project(others)).collected().deriving([
      NamedFormula(place.name, .position)
    ])
  }

  func requireRandomAccess(for command: String) throws {
    if relation.offers(.randomAccess) { return }
    throw TableError(
      "`\(command)` needs every row, and an engine holds these", hint: Wording.collectHint)
  }

  /// Fails unless the ranges, which count from 0, lie within a table of this many rows.
  static func check(_ ranges: [Range<Int>], within rowCount: Int) throws {
    for range in ranges where !range.isEmpty {
      guard range.lowerBound < 0 || range.upperBound > rowCount else { continue }
      let row = range.lowerBound < 0 ? range.lowerBound + 1 : range.upperBound
      throw TableError(
        "there is no row \(row): the table has \(Wording.count(rowCount, "row"))",
        hint: row < 1 ? "rows are counted from 1" : nil)
    }
  }

  // MARK: Columns

  /// The rows are then known to be sorted only by the leading keys that read `unchanged` columns.
  mutating func apply(_ projection: Projection, leaving unchanged: Set<String>) throws {
    data = SortedRows(try relation.applying(.project(projection.columns)))
    context = try context.map { try Self.project(projection.columns, context: $0) }
    schema = relation.schema.withoutInternalFields
    sorts = Array(sorts.prefix { $0.key.formula.columnNames.isSubset(of: unchanged) })
  }

  /// Whether `setInPlace` can give the column `name` new values.
  func canSetInPlace(_ name: String) -> Bool {
    relation.offers([.randomAccess, .cheapSteps]) && context == nil && key != name
      && !sorts.contains { $0.column == name || $0.key.formula.columnNames.contains(name) }
  }

  /// Adds or replaces a column without visiting the others, so that a long run of such steps is
  /// linear.
  mutating func setInPlace(_ column: NamedFormula) throws {
    let computed = try relation.applying(.project([column])).table()
    var table = try relation.table()
    // While `data` holds the table too, changing it would copy its list of columns.
    data = SortedRows(Relation(computed))
    table.setColumns(of: computed)
    data = SortedRows(Relation(table))
    schema.set(column.field)
  }

  mutating func follow(_ change: ColumnChange) {
    key = key.map(change.name)
    sorts = sorts.map { sort in
      Sorting(
        key: SortKey(change.formula(sort.key.formula), sort.key.direction),
        column: sort.column.map(change.name),
        at: sort.at.map { Value.Entry(change.name($0.key), $0.value) },
        ordersColumns: sort.ordersColumns)
    }
  }

  /// Context rows are not data, so what can't be computed for them is null and never an error.
  private static func project(_ columns: [NamedFormula], context: Relation) throws -> Relation {
    func isComputable(_ formula: Formula) throws -> Bool {
      if formula.columnName != nil { return true }
      if formula.readsOtherRows { return false }
      do {
        _ = try context.column(formula)
        return true
      } catch is TableError {
        return false
      }
    }
    let safe = try columns.map { column -> NamedFormula in
      if try isComputable(column.formula) { return column }
      var null = Formula.null(column.formula.type)
      null.order = column.formula.order
      return NamedFormula(column.name, null)
    }
    return try context.applying(.project(safe))
  }

  /// Adds an internal column, with a value for each row in order.
  mutating func attach(_ column: Column, named name: String) throws {
    data = SortedRows(Relation(try relation.table().overlaid(with: Table([(name, column)]))))
  }

  /// Adds or replaces an internal column of booleans, which is false in context rows.
  mutating func mark(_ test: Formula, as name: String) throws {
    data = try data.deriving(NamedFormula(name, test))
    context = try context?.deriving([NamedFormula(name, .literal(.boolean(false)))])
  }

  /// A test that means the same on every page. One that reads other rows, such as
  /// `score == max(score)`, is worked out now, and its answers travel with the rows.
  package mutating func settled(_ test: Formula) throws -> Formula {
    guard test.readsOtherRows else { return test }
    let known = relation.schema
    guard let adapted = try test.adapted(to: known) else {
      throw TableError(
        "an aggregate or a window can't be taken of totals here",
        hint: "`flatten` first, to make them rows")
    }
    let name = Schema.freeName(Field.internalName("test")) { known[$0] != nil }
    try mark(adapted.isTrue, as: name)
    return .column(Field(name, .boolean))
  }

  // MARK: Identity

  var keyColumn: Formula? { key.flatMap { schema[$0] }.map(Formula.column) }

  /// The key's value or, without a key, the place in the source counted from 1.
  func identity() throws -> Formula {
    try keyColumn ?? .binary(.add, .column(Self.place), .literal(.integer(1)))
  }

  /// Says which column identifies rows. Nil goes back to their place in the source.
  package mutating func setKey(_ name: String?) throws {
    if let field = name.flatMap({ schema[$0] }) {
      let column = Formula.column(field)
      let hint = "a key must be unique and not null"
      let nullCount = try data.unsorted.applying(.filter(column.isNull)).rowCount()
      if nullCount > 0 {
        throw TableError(
          "`\(field.name)` is null in \(Wording.count(nullCount, "row"))", hint: hint)
      }
      if let (value, count) = try data.unsorted.firstRepeat(of: column) {
        throw TableError(
          "`\(field.name)` is \(value.quoted) in \(Wording.count(count, "row"))", hint: hint)
      }
    }
    key = name
  }

  func checkKey(survives projection: Projection) throws {
    guard let key else { return }
    try projection.require(columns: [key], for: "the key", remedy: "`key none` removes the key")
  }
}

extension Relation {
  /// The least value, null aside, that several rows have.
  func firstRepeat(of formula: Formula) throws -> (value: Value, count: Int)? {
    let count = NamedFormula("count", try .call("count", [formula]))
    let repeats = try applying(.aggregate(keys: [NamedFormula("value", formula)], results: [count]))
      .applying(.filter(.binary(.less, .literal(.integer(1)), .column(count.field))))
      .table(rows: 0..<1)
    guard repeats.rowCount > 0 else { return nil }
    return (try repeats.column(at: 0)[0], try repeats.column(at: 1)[0].integer ?? 0)
  }
}
