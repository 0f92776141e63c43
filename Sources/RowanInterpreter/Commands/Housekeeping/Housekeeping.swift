import RowanSyntax
import TableCore

struct Print: StatementCommand {
  static let manual = Manual(
    name: "print", syntax: [.optional([.expressions("values")])],
    summary: "Write values on a line of standard output, with spaces between them.",
    example: #"print f"{(orders | count | value)} orders""#)

  func perform(_ arguments: Arguments) throws {
    let texts = try arguments["values"].items.map { try $0.value().plainText }
    try arguments.session.emit(.text(texts.joined(separator: " ") + "\n"))
  }
}

struct Help: StatementCommand {
  static let manual = Manual(
    name: "help", syntax: [.optional([.names("topic")])],
    summary:
      "Show the manual: its contents, or the entry for a command, a function or a topic. `topic?` does the same.",
    example: "help sort")

  func perform(_ arguments: Arguments) throws {
    let pages = HelpPages(session: arguments.session)
    let page = try arguments.optional("topic").map {
      try pages.page(about: Name(text: $0.word(), span: $0.span))
    }
    try arguments.session.emit(.help(page ?? pages.contents))
  }
}

struct Clear: StatementCommand {
  static let manual = Manual(name: "clear", summary: "Clear the cell's output.", example: "clear")

  func perform(_ arguments: Arguments) throws { try arguments.session.emit(.clear) }
}

struct Exit: StatementCommand {
  static let manual = Manual(name: "exit", summary: "Leave the console.", example: "exit")

  func perform(_ arguments: Arguments) throws { try arguments.session.emit(.exit) }
}

struct Quit: StatementCommand {
  static let manual = Manual(name: "quit", summary: "The same as `exit`.", example: "quit")

  func perform(_ arguments: Arguments) throws { try Exit().perform(arguments) }
}
