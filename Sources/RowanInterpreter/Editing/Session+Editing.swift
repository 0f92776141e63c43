import RowanSyntax
import TableCore

/// What an editor asks while a cell is being typed. None of it changes anything, and only the names
/// of a database's tables are asked of an engine.
/// Positions count Unicode code points.
extension Session {
  package enum Completeness: Equatable, Sendable {
    case complete, incomplete, invalid
  }

  /// The words that can start a statement, for highlighting and completion.
  package static var commandNames: [String] {
    (Registry.commands.keys + ["define", "function"]).sorted()
  }

  package func completeness(of code: String) -> Completeness {
    do throws(Diagnostic) {
      _ = try Parser.statements(in: SourceText(code), grammar: grammar)
      return .complete
    } catch {
      return error.isIncomplete ? .incomplete : .invalid
    }
  }

  package func complete(_ code: String, at position: Int) -> Completions {
    let source = SourceText(code)
    let position = max(0, min(position, source.scalars.count))
    guard let context = CursorContext(in: source, at: position, grammar: grammar) else {
      return Completions(items: [], span: position..<position)
    }
    return Completer(
      context: context, source: source, dryRun: DryRun(of: self, upTo: context, in: source)
    ).completions
  }

  /// The manual's entry for the command or function at `position`, or the profile of the table or
  /// column there. Elsewhere in a step, the entry for its command.
  package func inspect(_ code: String, at position: Int, job: Job = Job()) -> String? {
    let source = SourceText(code)
    return try? job.perform {
      try Inspector(session: self, source: source).page(
        at: max(0, min(position, source.scalars.count)))
    }
  }
}
