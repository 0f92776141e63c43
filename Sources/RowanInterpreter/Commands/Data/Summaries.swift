import RowanSyntax
import TableCore
import TableViews

struct Summarize: StepCommand {
  static let manual = Manual(
    name: "summarize", syntax: [.items("aggregates"), .by],
    summary: "One row for each group, in ascending order: the keys, then the aggregates.",
    details: """
      Keys may be `name = expression`; after `group`, they are its keys unless `by` is given. Null is a group of its \
      own. An unnamed `mean(price)` is `mean_price`, and `mean(typed(number))` gives one for each column. A later \
      aggregate can use an earlier one's name.
      """,
    example: "orders | summarize revenue = sum(price * quantity), mean(price) by region")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let keys = try arguments.groupKeys(of: table) ?? table.groupKeys
    try table.summarize(arguments["aggregates"].aggregates(of: table, by: keys), by: keys)
  }
}

struct Count: StepCommand {
  static let manual = Manual(
    name: "count",
    summary: "How many rows there are; after `group`, in each group. It leaves `_` alone.",
    example: "orders | count", traits: [.onlyLooks])

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.count(by: table.groupKeys)
  }
}

struct CountBy: StepCommand {
  static let manual = Manual(
    name: "count", syntax: ["by", .items("keys")],
    summary: "One row for each group, with the number of its rows in `count`.",
    example: "orders | count by region, year = year(ordered)")

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    try table.count(by: arguments.groupKeys(of: table) ?? [])
  }
}

extension TableView {
  fileprivate mutating func summarize(_ results: [NamedFormula], by keys: [NamedFormula]) throws {
    guard !(keys + results).isEmpty else {
      throw TableError.noColumnsLeft
    }
    try replaceRows(with: relation.applying(.aggregate(keys: keys, results: results)))
  }

  fileprivate mutating func count(by keys: [NamedFormula]) throws {
    let name = Schema.freeName("count") { name in keys.contains { $0.name == name } }
    try summarize([NamedFormula(name, .call("count", []))], by: keys)
  }
}
