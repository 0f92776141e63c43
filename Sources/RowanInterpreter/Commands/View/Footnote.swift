import RowanSyntax
import TableCore
import TableViews

struct Footnote: StepCommand {
  static let manual = Manual(
    name: "footnote",
    syntax: [.expressions("columns"), .optional(["where", .expressions("test")])],
    summary: "Put a numbered mark on headings or cells, and its text under the table.",
    details:
      "The text comes last, after a comma. With `where` the mark goes on the cells that pass the test, and with no columns the line has no mark.",
    example:
      #"people | footnote score, "Out of 100" | footnote name where score < 50, "Resits in May" | footnote "Made-up data""#
  )

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    var columns = arguments["columns"].syntax
    var tests = arguments.optional("test")?.syntax
    let last = tests == nil ? columns.popLast() : tests?.popLast()
    guard let last, tests?.count ?? 1 == 1, last.value.bareWord == nil else {
      throw arguments.error(
        "`footnote` ends with its text",
        hint: #"write `footnote price where price < 0, "A refund"`"#)
    }
    let text = try arguments["columns"].with([last]).text()
    guard !columns.isEmpty else { return table.presentation.remarks.append(text) }
    let names = try arguments["columns"].with(columns).columns(in: table.viewSchema).map(\.name)
    guard let typed = tests.map(arguments["columns"].with) else {
      for name in names where !table[column: name].footnotes.contains(text) {
        table[column: name].footnotes.append(text)
      }
      return
    }
    var look = CellLook()
    look.footnotes = [text]
    let test = try typed.blaming { try table.rows.settled(typed.test(in: .view(of: table))) }
    table.presentation.highlights.append(Highlight(columns: names, test: test, look: look))
  }
}
