import TableCore

/// Every line of a hierarchy, open or not, as a plain table that starts with `level` and `kind`.
struct FlatOutline {
  private static let kinds: [RowKind] = [.group, .row, .other, .subtotal, .total]

  let relation: Relation
  /// New names for the view's own columns called `level` or `kind`.
  let renames: [String: String]

  /// With `onlyInSight`, closed groups stay closed.
  init(_ arrangement: Arrangement, columns known: Schema, onlyInSight: Bool = false) throws {
    let nesting = try arrangement.nesting()
    let outline =
      try onlyInSight
      ? arrangement.lines()
      : OutlineLines(fullyOpen: nesting, cutoffs: arrangement.outline.down.cutoffs)
    var lines = try outline.lines(in: 0..<outline.lineCount)
    var blocks = try outline.blocks(of: lines, in: nesting)
    if arrangement.outline.hasTotalLine {
      blocks.append(Block(positions: [lines.count], values: try arrangement.grandTotal()))
      lines.append(.grandTotal)
    }
    try Table.checkRowCount(lines.count)
    try self.init(
      leading: Self.levelsAndKinds(of: lines), fields: known.fields, of: blocks,
      labelledIn: arrangement.outline.labelColumn)
  }

  /// The blocks' `fields`, between columns that describe each row. A subtotal's label stands in the
  /// column `labelledIn` if that holds text, and otherwise in a column of its own.
  init(
    leading: [Table.NamedColumn], fields: [Field], of blocks: [Block], labelledIn key: String?,
    trailing: [Table.NamedColumn] = []
  ) throws {
    var (fields, blocks) = (fields, blocks)
    let known = Schema(fields)
    let holdsText = key.flatMap { known[$0]?.type } == .text
    let labelName = (holdsText ? key : nil) ?? Schema.freeName("label") { known[$0] != nil }
    for index in blocks.indices {
      guard let label = blocks[index].label else { continue }
      let labels = try Column(texts: [label]).broadcast(to: blocks[index].positions.count)
      blocks[index].values.setColumns(of: Table([(labelName, labels)]))
      if !fields.contains(where: { $0.name == labelName }) {
        fields.append(Field(labelName, .text))
      }
    }

    let order = Table.order(ofPieces: blocks.map(\.positions))
    let reserved = Set((leading + trailing).map(\.name))
    var columns = leading
    var results = leading.map { Field($0.name, $0.column.type) }
    var renames: [String: String] = [:]
    for field in fields {
      var name = field.name
      if reserved.contains(name) {
        name = Schema.freeName(name) { known[$0] != nil }
        renames[field.name] = name
      }
      let column = try Self.column(field, of: blocks).taking(order)
      columns.append((name, column))
      results.append(Field(name, column.type, order: column.type == field.type ? field.order : nil))
    }
    results += trailing.map { Field($0.name, $0.column.type) }
    self.renames = renames
    relation = try Relation(Table(columns + trailing))
      .applying(.project(results.map(NamedFormula.init)))
  }

  static func levelsAndKinds(of lines: [Line]) throws -> [Table.NamedColumn] {
    let kindCodes = lines.map { Int32(kinds.firstIndex(of: $0.kind) ?? 0) }
    return [
      ("level", Column(integers: lines.map { Int64($0.node.level) })),
      ("kind", try Column(texts: kinds.map(\.rawValue)).taking(kindCodes)),
    ]
  }

  /// One column of all the blocks, end to end. Values and totals with no type in common are text.
  private static func column(_ field: Field, of blocks: [Block]) throws -> Column {
    let pieces = try blocks.map { block in
      block.values.schema[field.name] == nil
        ? Column(nulls: block.positions.count, type: .null)
        : try block.values.column(named: field.name)
    }
    let common = pieces.reduce(DataType?.some(field.type)) { type, piece in
      type?.common(with: piece.type)
    }
    let type = common ?? .text
    return try Column.concatenating(pieces.map { try $0.cast(to: type) }, type: type)
  }
}
