package struct StatementSyntax: Sendable {
  package enum Body: Sendable {
    case pipeline(PipelineSyntax)
    case expression(ExpressionSyntax)
    /// `define name = steps`.
    case definition([StepSyntax])
    /// `topic?`.
    case help(Name)
  }

  /// What it assigns or defines.
  package var name: Name?
  package var body: Body
  package var span: Span
  /// Whether a `;` follows it.
  package var isQuiet = false
}

package struct PipelineSyntax: Sendable {
  package indirect enum Start: Sendable {
    /// The first step is a source, or works on the current table.
    case command
    /// The statement starts with `|`.
    case pipe
    case table(Name)
    case brackets(PipelineSyntax)
  }

  package var start: Start
  package var steps: [StepSyntax]
  package var span: Span
}

/// A command and its arguments, or the name of a `define`.
package struct StepSyntax: Sendable {
  package var name: Name
  /// Which of the command's forms it is. Nil for a `define`.
  package var form: Int?
  /// The form's own words that were typed.
  package var words: Set<String> = []
  package var slots: [String: [ItemSyntax]] = [:]
  package var options: [Labelled] = []
  package var span: Span
  /// The cell that its spans refer to.
  package var source: SourceText
}

/// One of a command's comma-separated items.
package struct ItemSyntax: Sendable {
  /// What stands before `=`.
  package var name: Name?
  package var value: ExpressionSyntax
  package var isDescending = false
  package var nullsFirst = false
  /// What follows `using`.
  package var collation: ExpressionSyntax?

  package init(_ value: ExpressionSyntax, named name: Name? = nil) {
    self.value = value
    self.name = name
  }

  package var span: Span { name?.span.through(value.span) ?? value.span }
}
