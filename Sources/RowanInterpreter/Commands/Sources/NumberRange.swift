import RowanSyntax
import TableCore
import TableViews

/// `range 1..100`: a column of whole numbers.
struct NumberRange: SourceCommand {
  static let manual = Manual(
    name: "range", syntax: [.expression("range")],
    summary: "A table of whole numbers, both ends included, in a column `n`.",
    example: "range 1..5 | derive square = n * n")

  func table(_ arguments: Arguments) throws -> TableView {
    let range = arguments["range"]
    guard case .range = range.expression.kind else {
      throw range.error(
        "`range` needs both of its ends", hint: "write `range 1..\(range.sourceText)`")
    }
    let (low, high) = try range.integerBounds(in: .min ... .max)
    let count = Int(clamping: max(0, Int128(high) - Int128(low) + 1))
    try Table.checkRowCount(count)
    return try arguments.session.view(
      of: Table([("n", Column(integers: .generate(count) { Int64(low + $0) }))]))
  }

  func preview(_ arguments: Arguments) throws -> TableView? {
    try arguments.session.view(of: Table([("n", Column(integers: []))]))
  }
}
