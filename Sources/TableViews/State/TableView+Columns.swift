import TableCore

extension TableView {
  package subscript(column name: String) -> ColumnSettings {
    get { settings[name] ?? ColumnSettings() }
    set { settings[name] = newValue }
  }

  /// The columns that have a total, whether or not the data has them too.
  package var totalNames: [String] { totals.map(\.name) }

  /// The names that only `total` defines.
  package var totalOnlyNames: [String] {
    totals.map(\.name).filter { relation.schema[$0] == nil }
  }

  /// The columns that sorting and view settings see, in display order: the data's, and those that
  /// only `total` defines. A column with a total has a type that holds both, where there is one.
  package var viewSchema: Schema {
    var fields = schema.fields
    if totals.isEmpty { return Schema(fields) }
    var placed: [Total] = []
    for total in totals {
      if let index = fields.firstIndex(where: { $0.name == total.name }) {
        fields[index].type = fields[index].type.common(with: total.type) ?? fields[index].type
      } else if total.before == nil {
        fields.append(Field(total.name, total.type))
      } else {
        placed.append(total)
      }
    }
    for total in placed.reversed() {
      let index = fields.firstIndex { $0.name == total.before } ?? fields.count
      fields.insert(Field(total.name, total.type), at: index)
    }
    return Schema(fields)
  }

  /// The types of what a column shows: its values, its total, or both.
  package func shownTypes(of name: String) -> [DataType] {
    [relation.schema[name]?.type, totals.first { $0.name == name }?.type].compactMap { $0 }
  }

  package var hiddenNames: [String] { viewSchema.names.filter { self[column: $0].isHidden } }

  /// Where `move` puts columns.
  package enum ColumnPlace: Sendable {
    case first, last
    case before(String)
    case after(String)
  }

  package mutating func moveColumns(_ names: [String], to place: ColumnPlace) throws {
    let moved = Set(names)
    var order = viewSchema.names.filter { !moved.contains($0) }
    func position(of anchor: String) throws -> Int {
      guard let index = order.firstIndex(of: anchor) else {
        throw TableError("`\(anchor)` can't be moved next to itself")
      }
      return index
    }
    let index =
      switch place {
      case .first: 0
      case .last: order.count
      case .before(let anchor): try position(of: anchor)
      case .after(let anchor): try position(of: anchor) + 1
      }
    order.insert(contentsOf: names.uniqued { $0 }, at: index)

    let data = schema
    try transform(.project(order.compactMap { data[$0].map(NamedFormula.init) }))
    totals = order.enumerated().compactMap { index, name in
      guard var total = totals.first(where: { $0.name == name }) else { return nil }
      total.before = index + 1 < order.count ? order[index + 1] : nil
      return total
    }
  }

  /// Shows each column as `column …, hidden:` declared it.
  package mutating func showDefaultColumns() {
    for (name, column) in settings { settings[name]?.isHidden = column.isHiddenByDefault }
  }
}
