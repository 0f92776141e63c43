import TableCore

/// Which rows are selected. Rows picked one by one are listed, which costs nothing however large
/// the table is; rows picked by a test are marked in an internal column.
struct Selection: Sendable {
  static let mark = Field(Field.internalName("selected"), .boolean)

  var places: Set<Int64> = []
  var usesMarks = false
  var mode = SelectionMode.multiple
}

package enum SelectionMode: String, CaseIterable, Sendable { case single, multiple }

/// A way to name rows for selecting.
package enum RowChoice: Sendable {
  case none
  case all
  /// Data rows, counted from 0 in display order.
  case positions([Range<Int>])
  /// Values of the key or, without one, places in the source counted from 1.
  case identities([Value])
  case matching(Formula)
}

extension TableView {
  package var hasSelection: Bool { selection.usesMarks || !selection.places.isEmpty }

  package var selectionMode: SelectionMode { selection.mode }

  /// True in selected rows and false in the others.
  package var isSelected: Formula {
    get throws {
      let marked = selection.usesMarks ? Formula.column(Selection.mark) : .literal(.boolean(false))
      if selection.places.isEmpty { return marked }
      let listed = try Formula.column(Self.place).isAmong(selection.places.map(Value.integer))
      return selection.usesMarks ? try .binary(.or, marked, listed) : listed
    }
  }

  package func selectedCount() throws -> Int {
    guard hasSelection else { return 0 }
    return try cachedSelectedCount.value {
      try rows.unsorted.applying(.filter(isSelected)).rowCount()
    }
  }

  package mutating func select(_ choice: RowChoice, adding: Bool, mode: SelectionMode?) throws {
    var view = self
    view.selection.mode = mode ?? selection.mode
    if !adding { view.selection = Selection(mode: view.selection.mode) }
    switch relation.isInMemory ? choice : try byKey(choice) {
    case .none: break
    case .all: try view.mark(.literal(.boolean(true)))
    case .matching(let test): try view.mark(test)
    case .positions(let ranges): view.selection.places.formUnion(try places(at: ranges))
    case .identities(let values): view.selection.places.formUnion(try places(of: values))
    }
    if view.selection.mode == .single, case let count = try view.selectedCount(), count > 1 {
      throw TableError(
        "this selects \(Wording.count(count, "row")), and `mode: single` allows one",
        hint: "select one row, or add `mode: multiple`")
    }
    self = view
  }

  private mutating func mark(_ test: Formula) throws {
    var marks = test.isTrue
    if selection.usesMarks { marks = try .binary(.or, .column(Selection.mark), marks) }
    try addInternalColumn(NamedFormula(Selection.mark.name, marks))
    selection.usesMarks = true
  }

  private func places(at ranges: [Range<Int>]) throws -> [Int64] {
    let ordered = try rowsInDisplayOrder()
    try Self.check(ranges, within: ordered.rowCount)
    // They go into a set, and from there into a formula.
    try Memory.reserve(ranges.reduce(0) { $0 + $1.count }, each: 128, for: "the selection")
    return try ranges.flatMap { try ordered.rows($0).column(named: Self.place.name).integers }
  }

  private func places(of identities: [Value]) throws -> [Int64] {
    if key == nil, let other = identities.first(where: { $0.integer == nil }) {
      throw TableError(
        "the table has no key, so \(other.quoted) identifies no row",
        hint: "say which column identifies rows first, as in `key id`")
    }
    return try rows(whose: identity(), isAmong: identities).column(.column(Self.place)).integers
  }

  /// What `select ids` takes for each of the selected rows.
  package func selectedIdentities() throws -> [Value] {
    try relation.applying(.filter(isSelected)).column(identity()).values
  }

  private func identity() throws -> Formula {
    try key.flatMap { schema[$0] }.map(Formula.column)
      ?? .binary(.add, .column(Self.place), .literal(.integer(1)))
  }

  /// Notes the values that no row has.
  func rows(whose identity: Formula, isAmong identities: [Value]) throws -> Relation {
    let found = try rows.unsorted.applying(.filter(identity.isAmong(identities)))
    if try found.rowCount() < Set(identities).count {
      let present = Set(try found.column(identity).values.map(\.plainText))
      let missing = identities.filter { !present.contains($0.plainText) }
      Job.note("no row has the id \(Wording.list(missing.map(\.quoted), "or", limit: 5))")
    }
    return found
  }

  /// Says which column identifies rows. Nil goes back to their place in the source.
  package mutating func setKey(_ name: String?) throws {
    if let field = name.flatMap({ schema[$0] }) {
      let column = Formula.column(field)
      let hint = "a key must be unique and not null"
      let nulls = try rows.unsorted.applying(.filter(column.isNull))
        .rowCount()
      if nulls > 0 {
        throw TableError("`\(field.name)` is null in \(Wording.count(nulls, "row"))", hint: hint)
      }
      if let (value, count) = try rows.unsorted.firstRepeat(of: column) {
        throw TableError(
          "`\(field.name)` is \(value.quoted) in \(Wording.count(count, "row"))", hint: hint)
      }
    }
    key = name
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
