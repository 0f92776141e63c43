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

extension DataRows {
  /// What a listed row takes in the set of places, and again as a `Value` in `isSelected`.
  private static let bytesPerListedRow = 128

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

  func countSelected() throws -> Int {
    guard hasSelection else { return 0 }
    return try data.unsorted.applying(.filter(isSelected)).rowCount()
  }

  /// What `select ids` takes for each of the selected rows.
  package func selectedIdentities() throws -> [Value] {
    try relation.applying(.filter(isSelected)).column(identity()).values
  }

  mutating func select(
    _ choice: RowChoice, adding: Bool, mode: SelectionMode?, displayedAs display: Arrangement
  ) throws {
    selection.mode = mode ?? selection.mode
    if !adding { selection = Selection(mode: selection.mode) }
    // Without random access, places are dear to find, so such rows are chosen by their key.
    let usesPlaces = relation.offers(.randomAccess)
    switch choice {
    case .none:
      break
    case .all:
      try select(where: .literal(.boolean(true)))
    case .matching(let test):
      try select(where: test)
    case .positions(let ranges) where usesPlaces:
      let found = try places(at: ranges, in: display.rowsInDisplayOrder())
      selection.places.formUnion(found)
    case .identities(let values) where usesPlaces:
      let found = try places(of: values)
      selection.places.formUnion(found)
    case .positions(let ranges):
      let key = try requireKey()
      try select(where: key.isAmong(display.values(of: key, inDataRows: ranges)))
    case .identities(let values):
      let key = try requireKey()
      _ = try rows(whose: key, isAmong: values)
      try select(where: key.isAmong(values))
    }
  }

  private mutating func select(where test: Formula) throws {
    var marks = test.isTrue
    if selection.usesMarks { marks = try .binary(.or, .column(Selection.mark), marks) }
    try mark(marks, as: Selection.mark.name)
    selection.usesMarks = true
  }

  private func requireKey() throws -> Formula {
    if let keyColumn { return keyColumn }
    throw TableError(
      "an engine's rows can only be selected by a key or a test",
      hint: "say which column identifies rows, as in `key id`; or use `select where`, or `collect`")
  }

  private func places(at ranges: [Range<Int>], in displayed: Table) throws -> [Int64] {
    try Self.check(ranges, within: displayed.rowCount)
    let count = ranges.reduce(0) { sum, range in sum + range.count }
    try Memory.reserve(count, each: Self.bytesPerListedRow, for: "the selection")
    return try ranges.flatMap { try displayed.rows($0).column(named: Self.place.name).integers }
  }

  private func places(of identities: [Value]) throws -> [Int64] {
    if key == nil, let other = identities.first(where: { $0.integer == nil }) {
      throw TableError(
        "the table has no key, so \(other.quoted) identifies no row",
        hint: "say which column identifies rows first, as in `key id`")
    }
    return try rows(whose: identity(), isAmong: identities).column(.column(Self.place)).integers
  }

  /// Notes the values that no row has.
  private func rows(whose identity: Formula, isAmong identities: [Value]) throws -> Relation {
    let found = try data.unsorted.applying(.filter(identity.isAmong(identities)))
    if try found.rowCount() < Set(identities).count {
      let present = Set(try found.column(identity).values.map(\.plainText))
      let missing = identities.filter { !present.contains($0.plainText) }
      Job.note("no row has the id \(Wording.list(missing.map(\.quoted), "or", limit: 5))")
    }
    return found
  }
}
