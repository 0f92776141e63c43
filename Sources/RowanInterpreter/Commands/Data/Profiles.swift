import Foundation
import RowanSyntax
import TableCore
import TableViews

struct Describe: StepCommand {
  static let manual = Manual(
    name: "describe", syntax: [.optional([.columns])],
    summary: "A profile of each visible column, or of those given. It leaves `_` alone.",
    details: """
      `distribution` is a histogram from the lowest value to the highest for numbers and dates, and the counts of the \
      most common values for the rest. `top` is the most common of those.
      """,
    example: "orders | describe", traits: [.onlyLooks])

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let hidden = Set(table.hiddenNames)
    let fields =
      try arguments.optional("columns")?.columns(in: table.schema)
      ?? table.schema.fields.filter { !hidden.contains($0.name) }
    let profiles = try fields.map { try ColumnProfile(of: $0, in: table.relation) }
    func texts(_ text: (ColumnProfile) -> String?) -> Column { Column(texts: profiles.map(text)) }
    func counts(_ count: (ColumnProfile) -> Int) -> Column {
      Column(integers: profiles.map { Int64(count($0)) })
    }
    func floats(_ value: (ColumnProfile) -> Value) -> Column {
      Column(profiles.map(value), as: .float) ?? Column(nulls: profiles.count, type: .float)
    }
    table = try arguments.session.view(
      of: Table([
        ("column", texts(\.field.name)), ("type", texts(\.field.type.name)),
        ("count", counts(\.count)), ("nulls", counts(\.nulls)),
        ("distinct", counts(\.distinct)), ("distribution", texts(\.sparkline)),
        ("min", texts { $0.minimum.brief }), ("median", texts { $0.median.brief }),
        ("max", texts { $0.maximum.brief }),
        ("mean", floats(\.mean)), ("stddev", floats(\.standardDeviation)),
        ("top", texts { $0.commonest.first?.value.brief }),
      ]))
    // Null here means that a figure does not apply, not that data is missing.
    for name in table.schema.names { table[column: name].format.nullText = "" }
    var look = CellLook()
    look.color = try Color("blue")
    table.presentation.highlights.append(
      Highlight(columns: ["distribution"], test: .literal(.boolean(true)), look: look))
  }
}

struct ListSchema: StepCommand {
  static let manual = Manual(
    name: "schema",
    summary: "The `column` and `type` of each column, hidden ones too. It leaves `_` alone.",
    example: "orders | schema", traits: [.onlyLooks])

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let fields = table.schema.fields
    table = try arguments.session.view(
      of: Table([
        ("column", Column(texts: fields.map(\.name))),
        ("type", Column(texts: fields.map(\.type.name))),
      ]))
    table.presentation.showAtLeast(rows: fields.count)
  }
}

extension Value {
  /// Short text for a profile: a float loses its `.0` and the noise in its last digits.
  var brief: String? {
    guard case .float(let float) = self else { return isNull ? nil : plainText }
    return float.isFinite ? String(format: "%.12g", float) : plainText
  }
}
