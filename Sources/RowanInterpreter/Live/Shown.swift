import RowanSyntax
import TableCore
import TableViews

extension Registry {
  static let liveCommands: [any Command.Type] = [Shown.self]
}

/// `shown`: what the reader sees, for later cells.
struct Shown: SourceCommand {
  static let manual = Manual(
    name: "shown", syntax: [.optional([.names("name")])],
    summary: "The table last displayed (under that name), with what the reader has clicked since.",
    details:
      "With no clicks it is the table as it was displayed. A cell that is run again passes over its own earlier output.",
    example: "people | select rows 1, 2 | show\nshown | selected")

  func table(_ arguments: Arguments) throws -> TableView {
    let display = try display(arguments)
    arguments.session.displays.lastRead = display
    return try arguments.session.view(of: display, after: display.commands)
  }

  func preview(_ arguments: Arguments) throws -> TableView? { try display(arguments).view }

  private func display(_ arguments: Arguments) throws -> Display {
    let (argument, history) = (arguments.optional("name"), arguments.session.displays)
    if let extra = argument?.items.dropFirst().first { throw extra.error("`shown` takes one name") }
    let name = try argument?.word()
    if let display = history.latest(named: name) { return display }
    guard let argument, let name else {
      throw arguments.error("no table has been displayed yet")
    }
    let near = Wording.suggestion(for: name, among: history.names)
    throw argument.error(
      "no table has been displayed under the name `\(name)`",
      hint: arguments.session.workspace.tables[name] == nil
        ? near : "display it first, with `\(name)` in a cell of its own")
  }
}
