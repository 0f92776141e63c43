import RowanSyntax
import TableCore
import TableViews

/// What an editor asks while a cell is being typed. None of it runs a pipeline or changes anything.
/// Positions count Unicode code points.
extension Session {
  package enum Completeness: Equatable, Sendable {
    case complete, incomplete, invalid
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

/// The names and columns that would exist at the cursor, found by running what comes before it on
/// tables without rows.
struct DryRun {
  let session: Session
  /// Nil if its columns can't be known.
  let table: TableView?

  init(of real: Session, upTo context: CursorContext, in source: SourceText) {
    let session = real.copy()
    session.isDryRun = true
    self.session = session
    table =
      Job.collectingNotes {
        for statement in context.statements {
          if (try? session.execute(statement, in: source, isLast: false)) == nil,
            let name = statement.name
          {
            // It is still a name to offer.
            session.workspace.assign(
              statement.givesValue ? .value(.null) : Self.unknownTable(in: session), to: name.text)
          }
        }
        guard let pipeline = context.pipeline else { return session.workspace.current }
        let isOnCurrent =
          if case .table = pipeline.start { false } else if case .brackets = pipeline.start {
            false
          } else { pipeline.steps.isEmpty }
        return isOnCurrent ? session.workspace.current : try? session.run(pipeline).table
      }.result
  }

  private static func unknownTable(in session: Session) -> Outcome {
    (try? session.view(of: Table([]))).map(Outcome.table) ?? .nothing
  }
}

extension StatementSyntax {
  fileprivate var givesValue: Bool {
    if case .pipeline(let pipeline) = body {
      pipeline.steps.last?.name.text == "value"
    } else {
      true
    }
  }
}
