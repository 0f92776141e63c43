/// Named columns of equal length, in memory. Cutting or reordering rows copies no values.
package struct Table: Sendable {
  /// A stored column, read through a list of row numbers.
  struct Slot: Sendable {
    enum Source: Sendable {
      case stored(Column)
      /// 0, 1, 2, …, which needs no storage.
      case rowNumbers
    }
    let source: Source
    var rows: RowList?
    /// See `ColumnView.bounds`.
    let bounds = Memo<ClosedRange<UInt64>?>()

    init(_ column: Column) { source = .stored(column) }
    init(source: Source) { self.source = source }
  }

  package private(set) var schema: Schema
  package let rowCount: Int
  private(set) var slots: [Slot]

  init(schema: Schema, slots: [Slot], rowCount: Int) {
    self.schema = schema
    self.slots = slots
    self.rowCount = rowCount
  }

  /// Names must be unique, and columns equally long.
  package init(_ columns: [(name: String, column: Column)], rowCount: Int? = nil) {
    self.init(
      schema: Schema(columns.map { Field($0.name, $0.column.type) }),
      slots: columns.map { Slot($0.column) }, rowCount: rowCount ?? columns.first?.column.count ?? 0
    )
  }

  /// Adds the columns of a table with the same rows, or replaces those of their names. In place it
  /// takes no longer for a wide table than for a narrow one.
  package mutating func setColumns(of other: Table) {
    for (field, slot) in zip(other.schema.fields, other.slots) {
      if let index = schema.index(of: field.name) {
        slots[index] = slot
      } else {
        slots.append(slot)
      }
      schema.set(field)
    }
  }

  package static func checkRowCount(_ count: Int) throws {
    guard count > Column.maximumRowCount else { return }
    throw TableError(
      "the result would have \(Wording.count(count, "row")), and a table in memory holds at most "
        + Wording.grouped(Column.maximumRowCount))
  }

  /// The values of one column, in the table's row order. Costs the table's length unless the rows
  /// are as they were stored, so cut a page out with `rows(_:)` first.
  package func column(at index: Int) throws -> Column {
    let slot = slots[index]
    switch (slot.source, try slot.rows?.all()) {
    case (.stored(let column), nil): return column
    case (.stored(let column), let rows?): return try column.taking(rows)
    case (.rowNumbers, nil): return Column(integers: try .generate(rowCount) { Int64($0) })
    case (.rowNumbers, let rows?):
      let nulls = try rows.hasNegative() ? try [Bool].generate(rowCount) { rows[$0] < 0 } : nil
      return Column(integers: try .generate(rowCount) { Int64(rows[$0]) }, nulls: nulls)
    }
  }

  package func column(named name: String) throws -> Column {
    try view(named: name).whole()
  }

  func view(named name: String) throws -> ColumnView {
    guard let index = schema.index(of: name) else { throw TableError("no column named `\(name)`") }
    let slot = slots[index]
    guard case .stored(let stored) = slot.source else { return ColumnView(try column(at: index)) }
    return ColumnView(stored, rows: try slot.rows?.all(), bounds: slot.bounds)
  }

  /// Whether a decimal column may hold values of more than 64 bits.
  package func isWide(_ name: String) -> Bool {
    guard let index = schema.index(of: name), case .stored(let column) = slots[index].source
    else { return false }
    return column.isWide
  }

  package func columns() throws -> [Column] { try slots.indices.map(column(at:)) }

  /// The rows in `range`, which is clamped to the table. Costs the window, not the table.
  package func rows(_ range: Range<Int>) throws -> Table {
    let range = range.clamped(to: 0..<rowCount)
    if range.count == rowCount { return self }
    return try replacingRowLists(count: range.count) { list in
      try list.map { RowList(try $0.part(range)) } ?? RowList(range)
    }
  }

  /// The rows at these positions, where -1 gives a row of nulls.
  package func taking(_ rows: [Int32]) throws -> Table { try taking(RowList(rows)) }

  func taking(_ rows: RowList) throws -> Table {
    try replacingRowLists(count: rows.count) { try $0?.taking(rows) ?? rows }
  }

  /// Columns that shared a list still share its replacement.
  private func replacingRowLists(count: Int, _ replace: (RowList?) throws -> RowList) throws
    -> Table
  {
    var replacements: [ObjectIdentifier?: RowList] = [:]
    var slots = slots
    for index in slots.indices {
      let key = slots[index].rows.map(ObjectIdentifier.init)
      if replacements[key] == nil { replacements[key] = try replace(slots[index].rows) }
      slots[index].rows = replacements[key]
    }
    return Table(schema: schema, slots: slots, rowCount: count)
  }
}
