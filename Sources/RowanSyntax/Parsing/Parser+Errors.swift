/// The wording of syntax errors that no other language's habit explains.
extension Parser {
  private var found: String {
    switch token.kind {
    case .end, .newline, .cursor: "the end of the line"
    default: token.span.count > 30 ? "this" : "`\(source[token.span])`"
    }
  }

  func expected(_ what: String, hint: String? = nil) -> Diagnostic {
    if case .invalid(let diagnostic) = token.kind { return diagnostic }
    let isAtEnd = token.kind == .end || token.kind == .newline
    let end = index > 0 ? previousSpan.upperBound : token.span.lowerBound
    var error = Diagnostic(
      "expected \(what), but found \(found)", at: isAtEnd ? end..<end : token.span, hint: hint)
    error.isIncomplete =
      token.kind == .end && index > 0
      && (tokens[index - 1].wantsMore || tokens.reduce(0) { $0 + $1.nesting } > 0)
    return error
  }

  func missingValue() -> Diagnostic {
    let previous = index > 0 ? tokens[index - 1] : token
    switch token.symbol {
    case "!": return Diagnostic("`!` is not an operator", at: token.span, hint: "write `not`")
    case "*" where previous.symbol == "(":
      return Diagnostic("`*` is not needed here", at: token.span, hint: "`count()` counts the rows")
    case "*":
      return Diagnostic("`*` does not mean every column", at: token.span, hint: "write `all`")
    case "=" where previous.symbol == "=":
      return expected("a value", hint: "write `==` without a space")
    case ">" where previous.symbol == "=", "<" where previous.symbol == "=":
      return expected("a value", hint: "write `\(token.symbol ?? "")=`")
    default: return expected("a value")
    }
  }

  func missing(_ name: String, _ slot: SyntaxPart.Slot, of step: StepSyntax, usage: String)
    -> Diagnostic
  {
    let what =
      switch slot {
      case .columns: "a column"
      case .items, .assignments, .expressions, .sortKeys, .names:
        name.hasSuffix("s") ? name : name + "s"
      case _ where name == "levels": "a number of levels"
      default: "aeiou".contains(name.prefix(1)) ? "an \(name)" : "a \(name)"
      }
    let hasNextLine = token.kind == .newline && peek(1).kind != .end
    let cause =
      "\nthe step ends here, as a line goes on only after `|`, `,`, `=` or an operator"
    var error = Diagnostic(
      "`\(step.name.text)` needs \(what)", at: step.name.span.through(previousSpan),
      hint: hasNextLine ? usage + cause : usage)
    error.isIncomplete = expected("").isIncomplete
    return error
  }

  func unknownCommand(_ name: Name, startsStatement: Bool) -> Diagnostic {
    let word = name.text
    if startsStatement, grammar.values.contains(word) {
      return Diagnostic(
        "`\(word)` is a value, so it needs a `$`", at: name.span, hint: "write `$\(word)`")
    }
    if grammar.functions.contains(word), !grammar.tables.contains(word) {
      return Diagnostic(
        "`\(word)` is a function, not a step", at: name.span,
        hint: "use it in one, as in `derive x = \(word)(…)` or `summarize \(word)(…)`")
    }
    if grammar.tables.contains(word) {
      guard startsStatement else {
        return Diagnostic(
          "`\(word)` is a table, not a command", at: name.span,
          hint: "to combine two tables, use `join` or `append`")
      }
      let isCommand = token.word.map { grammar.commands[$0] != nil } ?? false
      let hint =
        token.symbol == "["
        ? "write `\(word) | select …` or `\(word) | where …`"
        : isCommand ? "write `\(word) | \(token.word ?? "") …`" : nil
      return typo() ?? expected("`|` after the table's name", hint: hint)
    }
    let known = grammar.commands.keys.sorted() + grammar.definitions.sorted()
    var hint =
      foreignCommandHint(word) ?? grammar.nearest(word, known).map { "did you mean `\($0)`?" }
    if let symbol = token.symbol, ["==", "!=", "<", "<=", ">", ">="].contains(symbol) {
      hint =
        startsStatement
        ? "to keep the rows where it holds, write `where \(word) \(symbol) …`"
        : "between two tests, write `or` for `|`"
    } else if token.symbol == "=" {
      hint = "to add a column, write `derive \(word) = …`"
    }
    return Diagnostic(
      "no command named `\(word)`", at: name.span, hint: hint ?? "`help` lists the commands")
  }

  func unknownOption(_ label: Name, of step: StepSyntax, form: Grammar.Form) -> Diagnostic {
    let near =
      Self.foreignOptions[label.text].flatMap { form.options.contains($0) ? $0 : nil }
      ?? grammar.nearest(label.text, form.options)
    let all =
      form.options.isEmpty
      ? "it takes none" : "it takes " + form.options.map { "`\($0):`" }.joined(separator: ", ")
    return Diagnostic(
      "`\(step.name.text)` has no option `\(label.text):`", at: label.span,
      hint: near.map { "did you mean `\($0):`?" } ?? all)
  }

  func notAnOption(of step: StepSyntax, form: Grammar.Form) -> Diagnostic {
    if let word = token.word, peek(1).symbol == "=", !form.options.isEmpty {
      return Diagnostic(
        "an option takes `:`, not `=`", at: peek(1).span,
        hint: "write `\(Self.foreignOptions[word] ?? word): \(source[peek(2).span])`")
    }
    if step.slots["test"] != nil, !token.endsStatement, form.options.isEmpty {
      return Diagnostic(
        "`\(step.name.text)` takes one test", at: previousSpan, hint: "join tests with `and`")
    }
    return form.options.first.map { expected("an option, such as `\($0):`") }
      ?? Diagnostic("unexpected `,`", at: previousSpan, hint: "remove it")
  }

  func unexpected(after step: StepSyntax, form: Grammar.Form, usage: String) -> Diagnostic {
    if case .invalid(let diagnostic) = token.kind { return diagnostic }
    var hint = usage
    if token.symbol == ".", peek(1).symbol == "*", let prefix = tokens[index - 1].word {
      hint = "for the columns whose names start with `\(prefix).`, write `\(prefix)`"
    }
    if let word = token.word {
      if let near = ["descending": "desc", "ascending": "asc", "DESC": "desc", "ASC": "asc"][word] {
        hint = "write `\(near)`"
      } else if form.options.contains(word) {
        hint = "an option is written `, \(word): …`"
      } else if grammar.commands[word] != nil {
        hint = "steps are joined with `|`: `… | \(word) …`"
      } else if word == "by", step.name.text == "top", let key = peek(1).word {
        hint = "write `sort \(key) desc | head \(source[previousSpan])`"
      } else if word == "by" {
        hint = "`\(step.name.text)` takes no `by`; \(usage)"
      } else if let spaced = spacedNameHint() {
        hint = spaced
      }
    }
    return Diagnostic("unexpected \(found)", at: token.span, hint: hint)
  }

  /// For two bare words in a row.
  func spacedNameHint() -> String? {
    guard let second = token.word, index > 1, let first = tokens[index - 1].word,
      grammar.commands[first] == nil || tokens[index - 2].word != nil
    else { return nil }
    return
      "put a comma between two items, or backticks around a name with spaces: `` `\(first) \(second)` ``"
  }

  func unexpectedAfterStatement(from start: Int) -> Diagnostic {
    if case .invalid(let diagnostic) = token.kind { return diagnostic }
    if token.symbol == "=", index == start + 1, case .variable(let name) = tokens[start].kind {
      return Diagnostic(
        "a value is named without `$`", at: tokens[start].span,
        hint: "write `\(name) = …`, then use it as `$\(name)`")
    }
    if token.symbol == ")" {
      return Diagnostic("this `)` closes nothing", at: token.span, hint: "remove it")
    }
    if token.symbol == "|" {
      let isPath = if case .text = tokens[index - 1].kind { true } else { false }
      return Diagnostic(
        "only a table can go before `|`", at: previousSpan,
        hint: isPath
          ? "to read a file, write `load \(source[previousSpan])`"
          : "a table's name has no `$` or quotes")
    }
    return typo() ?? Diagnostic("unexpected \(found)", at: token.span)
  }
}
