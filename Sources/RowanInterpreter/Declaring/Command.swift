import RowanSyntax
import TableCore
import TableViews

/// One form of a command. Parsing, completion, `help` and the reference all come from its manual.
///
/// Forms may share a name, as `select a, b` and `select rows 1` do: the parser picks the one whose
/// own words were typed. Adopt one of the four protocols below, and add the type to its folder's list.
protocol Command: Sendable {
  static var manual: Manual { get }
  static var role: CommandRole { get }
  init()
  /// A `TableError` thrown here is shown under the whole step. The command may take `table`
  /// away, so as to change it in place.
  func run(_ arguments: Arguments, on table: inout TableView?) throws -> Outcome
}

enum CommandRole {
  case source, step, ending, statement

  var takesTable: Bool { self == .step || self == .ending }
  var givesTable: Bool { self == .source || self == .step }
}

/// Starts a pipeline.
protocol SourceCommand: Command {
  func table(_ arguments: Arguments) throws -> TableView
  /// For completion: a table with the same columns, found cheaply and without side effects.
  func preview(_ arguments: Arguments) throws -> TableView?
  /// The texts that an option can take, given what has been typed before it. It may ask a server.
  func completions(forOption label: String, _ arguments: Arguments) throws -> [String]
}

/// Takes a table and gives one.
protocol StepCommand: Command {
  func apply(_ arguments: Arguments, to table: inout TableView) throws
}

/// Takes a table and ends the pipeline, leaving `_` alone.
protocol EndingCommand: Command {
  func finish(_ arguments: Arguments, with table: TableView) throws -> Outcome
}

/// Stands alone.
protocol StatementCommand: Command {
  func perform(_ arguments: Arguments) throws
}

extension SourceCommand {
  static var role: CommandRole { .source }
  func run(_ arguments: Arguments, on table: inout TableView?) throws -> Outcome {
    .table(try self.table(arguments))
  }
  func preview(_ arguments: Arguments) throws -> TableView? { nil }
  func completions(forOption label: String, _ arguments: Arguments) throws -> [String] { [] }
}

extension StepCommand {
  static var role: CommandRole { .step }
  func run(_ arguments: Arguments, on table: inout TableView?) throws -> Outcome {
    var taken = try arguments.require(table.take())
    try apply(arguments, to: &taken)
    taken.noteLostTotals()
    return .table(taken)
  }
}

extension EndingCommand {
  static var role: CommandRole { .ending }
  func run(_ arguments: Arguments, on table: inout TableView?) throws -> Outcome {
    try finish(arguments, with: arguments.require(table))
  }
}

extension StatementCommand {
  static var role: CommandRole { .statement }
  func run(_ arguments: Arguments, on table: inout TableView?) throws -> Outcome {
    try perform(arguments)
    return .nothing
  }
}
