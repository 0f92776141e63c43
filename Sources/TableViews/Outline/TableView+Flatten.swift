import TableCore

extension TableView {
  /// Replaces the rows with every line of the hierarchy, open or not, as a plain table.
  package mutating func flatten() throws {
    let nesting = try nesting()
    let outline = try Outline(nesting, cutoffs: cutoffs) { _ in true }
    var lines = try outline.lines(in: 0..<outline.lineCount)
    var blocks = try outline.blocks(of: lines, in: nesting)
    if hasTotals {
      blocks.append(Block(positions: [lines.count], values: try grandTotal()))
      lines.append(Line(kind: .total, node: Node(level: 0, index: 0), parent: -1, isLast: true))
    }

    try Table.checkRowCount(lines.count)
    var order = [Int32](repeating: 0, count: lines.count)
    for (index, position) in blocks.lazy.flatMap(\.positions).enumerated() {
      order[position] = Int32(index)
    }
    let kinds: [RowKind] = [.group, .row, .other, .total]
    let kindCodes = lines.map { Int32(kinds.firstIndex(of: $0.kind) ?? 0) }
    var columns: [Table.NamedColumn] = [
      ("level", Column(integers: lines.map { Int64($0.node.level) })),
      ("kind", try Column(texts: kinds.map(\.rawValue)).taking(kindCodes)),
    ]
    var fields = columns.map { Field($0.name, $0.column.type) }

    let known = viewSchema
    var renames: [String: String] = [:]
    for field in known.fields {
      var name = field.name
      if name == "level" || name == "kind" {
        name = Schema.freeName(name) { known[$0] != nil }
        renames[field.name] = name
      }
      let column = try Self.column(field, of: blocks).taking(order)
      columns.append((name, column))
      fields.append(Field(name, column.type, order: column.type == field.type ? field.order : nil))
    }
    let table = try Relation(Table(columns)).applying(.project(fields.map(NamedFormula.init)))
    fixedRows = []
    try replaceRows(with: table, renames: renames)
  }

  /// One column of all the blocks, end to end. Values and totals with no type in common are text.
  private static func column(_ field: Field, of blocks: [Block]) throws -> Column {
    let pieces = try blocks.map { block in
      block.values.schema[field.name] == nil
        ? Column(nulls: block.positions.count, type: .null)
        : try block.values.column(named: field.name)
    }
    let type = pieces.reduce(DataType?.some(field.type)) { $0?.common(with: $1.type) } ?? .text
    return try Column.concatenating(pieces.map { try $0.cast(to: type) }, type: type)
  }
}
