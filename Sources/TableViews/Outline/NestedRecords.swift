import TableCore

/// A table whose JSON column holds lists of records, unrolled so that each record is a row after
/// its parent's.
struct NestedRecords {
  let table: Table
  /// The position of each row's parent, or null.
  let parents: Column

  init(_ source: Table, children name: String) throws {
    let lists = try source.column(named: name)
    guard lists.type == .json || lists.type == .null else {
      throw TableError(
        "`\(name)` is \(lists.type.phrase), not a column of nested records",
        hint:
          "for ids write `tree \(name), parent: …`, and for paths `tree \(name), separator: \"/\"`"
      )
    }
    let fields = source.schema.withoutInternalFields.fields.filter { $0.name != name }
    var names = fields.map(\.name)
    var records: [[String: Value]] = []
    // Rows of the source keep their numbers, and records are numbered after them.
    var order: [Int32] = []
    var parents: [Value] = []
    var known = Set(names + [name])
    try Parallel.inOrder(0..<source.rowCount) { row in
      var pending = try Self.records(in: lists[row], of: name).reversed().map { ($0, order.count) }
      order.append(Int32(row))
      parents.append(.null)
      while let (entries, parent) = pending.popLast() {
        try Job.checkCancellation()
        try Table.checkRowCount(source.rowCount + records.count + 1)
        names += entries.map(\.key).filter { known.insert($0).inserted }
        let record = Dictionary(entries.map { ($0.key, $0.value) }) { _, last in last }
        pending += try Self.records(in: record[name] ?? .null, of: name).reversed().map {
          ($0, order.count)
        }
        order.append(Int32(source.rowCount + records.count))
        parents.append(.integer(Int64(parent)))
        records.append(record)
      }
    }
    try Memory.reserve(order.count, each: 48 * names.count)
    let columns = try names.map { name in
      let top =
        source.schema[name] == nil
        ? Column(nulls: source.rowCount, type: .null) : try source.column(named: name)
      return (name, try Self.joined(top, Column(records.map { $0[name] ?? .null })))
    }
    table = try Table(columns, rowCount: order.count).taking(order)
    self.parents = Column(parents, as: .integer) ?? Column(nulls: order.count, type: .integer)
  }

  private static func records(in value: Value, of name: String) throws -> [[Value.Entry]] {
    if value.isNull { return [] }
    return try (value.elements ?? [value]).map {
      guard let entries = $0.entries else {
        throw TableError("`\(name)` holds \($0.quoted) where a record should be")
      }
      return entries
    }
  }

  private static func joined(_ top: Column, _ nested: Column) throws -> Column {
    // JSON has no dates, so nested ones are still text when the top level's have been read.
    let isTemporal = top.type.isOnCalendar || top.type == .time
    if let type = top.type.common(with: nested.type) ?? (isTemporal ? top.type : nil) {
      do {
        return try Column.concatenating([top.cast(to: type), nested.cast(to: type)], type: type)
      } catch is TableError {}
    }
    return Column(json: top.values + nested.values)
  }
}
