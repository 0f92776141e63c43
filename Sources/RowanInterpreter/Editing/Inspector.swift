import RowanSyntax
import TableCore
import TableViews

/// Finds the page for what is under the cursor.
struct Inspector {
  let session: Session
  let source: SourceText

  private var pages: HelpPages { HelpPages(session: session) }

  func page(at position: Int) throws -> String? {
    let tokens = Lexer.tokens(of: source)
    let touching = tokens.indices.first {
      tokens[$0].isName && tokens[$0].span.lowerBound <= position
        && position <= tokens[$0].span.upperBound
    }
    if let touching,
      let page = try page(about: tokens[touching], isCalled: tokens[touching + 1].symbol == "(")
    {
      return page
    }
    if let function = enclosingCall(in: tokens, at: position), let page = pages.function(function) {
      return page
    }
    let start = tokens.last {
      $0.span.lowerBound < position && $0.span.upperBound >= position && $0.symbol == nil
    }?.span.lowerBound
    return context(at: start ?? position)?.step.flatMap { pages.command($0.name.text) }
  }

  private func context(at position: Int) -> CursorContext? {
    CursorContext(in: source, at: position, grammar: session.grammar)
  }

  private func page(about token: Token, isCalled: Bool) throws -> String? {
    let name: String
    switch token.kind {
    case .variable(let name): return try pages.description(ofName: name)
    case .word(let word), .quotedName(let word): name = word
    default: return nil
    }
    let context = context(at: token.span.lowerBound)
    let expectations = context?.expectations ?? []
    if expectations.contains(.step) {
      return try pages.command(name) ?? pages.description(ofName: name)
    }
    if !expectations.contains(.expression), !expectations.contains(.columns) {
      guard expectations.contains(where: { $0 == .statement || $0 == .table || $0 == .name }) else {
        return nil
      }
      return try? pages.page(about: Name(text: name, span: token.span))
    }
    if isCalled, let page = pages.function(name) { return page }
    guard let context,
      let field = DryRun(of: session, upTo: context, in: source).table?.viewSchema.resolve(name)
    else {
      return pages.function(name)
    }
    // Nothing is run, so only a column that the pipeline's first table already has can be profiled.
    guard let table = session.workspace.startingTable(of: context),
      table.schema[field.name] == field
    else {
      return pages.heading(of: field)
    }
    return try pages.profile(of: field, in: table)
  }

  /// The function whose brackets are open at `position`.
  private func enclosingCall(in tokens: [Token], at position: Int) -> String? {
    var open: [String?] = []
    for (index, token) in tokens.enumerated() where token.span.upperBound <= position {
      if token.symbol == "(" { open.append(index > 0 ? tokens[index - 1].word : nil) }
      if token.symbol == ")" { _ = open.popLast() }
    }
    return open.last ?? nil
  }
}

extension Token {
  fileprivate var isName: Bool {
    switch kind {
    case .word, .quotedName, .variable: true
    default: false
    }
  }
}
