import TableRendering

/// Turns the text of one block into HTML, by CommonMark's rules for emphasis and links.
struct InlineRenderer {
  /// A run of `*`, `_` or `~` that may turn out to be emphasis.
  private struct Delimiter {
    let mark: Character
    let length: Int
    let canOpen: Bool
    let canClose: Bool
    var unused: Int
    var closingTags = ""
    var openingTags = ""
  }

  private enum Piece {
    case html(String)
    case delimiter(Delimiter)

    var html: String {
      switch self {
      case .html(let html): html
      case .delimiter(let run):
        run.closingTags + String(repeating: run.mark, count: run.unused) + run.openingTags
      }
    }
  }

  /// How many unpaired brackets or delimiters are looked back over, which keeps the time linear.
  private static let deepestNesting = 64

  private let context: MarkdownContext
  private let source: String
  private var rest: Substring
  private var pieces: [Piece] = []
  /// The `[` and `![` that still wait for their `]`.
  private var brackets: [(piece: Int, text: String.Index, isImage: Bool)] = []
  /// Saves each unclosed comment from searching the rest of the text again.
  private var mayHaveCommentEnd = true

  static func html(_ text: String, in context: MarkdownContext) -> String {
    var renderer = InlineRenderer(context: context, source: text, rest: text[...])
    while let character = renderer.rest.first { renderer.read(character) }
    return renderer.takeHTML(from: 0)
  }

  private init(context: MarkdownContext, source: String, rest: Substring) {
    self.context = context
    self.source = source
    self.rest = rest
  }

  private mutating func read(_ character: Character) {
    let next = rest.dropFirst().first
    switch character {
    case "\\" where next == "\n": emit("<br>\n", consuming: 2)
    case "\\" where next?.isASCIIPunctuation == true:
      emit(HTML.escape(String(rest.dropFirst().prefix(1))), consuming: 2)
    case " ": readSpaces()
    case "`": readCode()
    case "$" where readMath(): break
    case "*", "_", "~": readDelimiter(character)
    case "[": openBracket(isImage: false)
    case "!" where next == "[": openBracket(isImage: true)
    case "]" where closeBracket(): break
    case "<" where skipComment() || readAngleBracket(): break
    case "&" where readEntity(): break
    case "h" where readBareAddress(): break
    default:
      let word = rest.prefix { $0.isLetter || $0.isNumber }
      let text = word.isEmpty ? rest.prefix(1) : word
      emit(HTML.escape(String(text)), consuming: text.count)
    }
  }

  private mutating func emit(_ html: String, consuming count: Int) {
    pieces.append(.html(html))
    rest = rest.dropFirst(count)
  }

  private mutating func readSpaces() {
    let spaces = rest.prefix { $0 == " " }
    let endsLine = rest[spaces.endIndex...].first == "\n"
    emit(endsLine ? (spaces.count > 1 ? "<br>" : "") : String(spaces), consuming: spaces.count)
  }

  private mutating func readCode() {
    let opening = rest.prefix { $0 == "`" }
    var search = rest[opening.endIndex...]
    while let start = search.firstIndex(of: "`") {
      let closing = search[start...].prefix { $0 == "`" }
      search = search[closing.endIndex...]
      guard closing == opening else { continue }
      var code = rest[opening.endIndex..<start].replacing("\n", with: " ")
      if code.first == " ", code.last == " ", !code.trimmed.isEmpty {
        code = code.dropFirst().dropLast()
      }
      rest = search
      return emit("<code>\(HTML.escape(String(code)))</code>", consuming: 0)
    }
    emit(String(opening), consuming: opening.count)
  }

  /// Keeps TeX as it was typed. Pandoc's rule tells `$x_1$` from `$5 to $10`.
  private mutating func readMath() -> Bool {
    let fence = rest.hasPrefix("$$") ? "$$" : "$"
    let tex = rest.dropFirst(fence.count).prefix { $0 != "$" }
    let after = rest[tex.endIndex...]
    guard !tex.isEmpty, after.hasPrefix(fence),
      fence == "$$" || (tex.trimmed == tex && after.dropFirst().first?.isNumber != true)
    else { return false }
    let whole = fence + tex + fence
    emit(#"<span class="math">\#(HTML.escape(whole))</span>"#, consuming: whole.count)
    return true
  }

  private mutating func readEntity() -> Bool {
    let name = rest.dropFirst().prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "#") }
    guard !name.isEmpty, rest[name.endIndex...].first == ";" else { return false }
    emit("&\(name);", consuming: name.count + 2)
    return true
  }

  private mutating func skipComment() -> Bool {
    guard mayHaveCommentEnd, rest.hasPrefix("<!--") else { return false }
    guard let end = rest.firstRange(of: "-->") else {
      mayHaveCommentEnd = false
      return false
    }
    rest = rest[end.upperBound...]
    return true
  }

  private mutating func readAngleBracket() -> Bool {
    if let html = context.rawHTML(takenFrom: &rest) {
      emit(html, consuming: 0)
      return true
    }
    let text = rest.dropFirst().prefix { !$0.isWhitespace && $0 != "<" && $0 != ">" }
    var link = MarkdownLink(address: String(text))
    if link.scheme == nil, text.contains("@") { link.address = "mailto:" + text }
    guard rest[text.endIndex...].first == ">", link.scheme != nil, link.isSafe else { return false }
    emit(context.anchor(link, html: HTML.escape(String(text))), consuming: text.count + 2)
    return true
  }

  private mutating func readBareAddress() -> Bool {
    guard brackets.isEmpty, rest.hasPrefix("http://") || rest.hasPrefix("https://") else {
      return false
    }
    var text = rest.prefix { !$0.isWhitespace && $0 != "<" }
    let trailing = ".,:;!?*_~\"'" + (text.contains("(") ? "" : ")")
    while let last = text.last, trailing.contains(last) { text.removeLast() }
    let link = MarkdownLink(address: String(text))
    emit(context.anchor(link, html: HTML.escape(link.address)), consuming: text.count)
    return true
  }

  private mutating func openBracket(isImage: Bool) {
    emit(isImage ? "![" : "[", consuming: isImage ? 2 : 1)
    if brackets.count == Self.deepestNesting { brackets.removeFirst() }
    brackets.append((pieces.count - 1, rest.startIndex, isImage))
  }

  private mutating func closeBracket() -> Bool {
    guard let opening = brackets.popLast() else { return false }
    let text = source[opening.text..<rest.startIndex]
    var after = rest.dropFirst()
    guard let link = takeTarget(from: &after, text: text) else { return false }
    let inner = takeHTML(from: opening.piece + 1)
    pieces[opening.piece] = .html(
      opening.isImage ? context.image(link, alt: String(text)) : context.anchor(link, html: inner))
    if !opening.isImage { brackets.removeAll { !$0.isImage } }
    rest = after
    return true
  }

  /// Reads the `(address)` or `[label]` after a link's text, which is its own label otherwise.
  private func takeTarget(from after: inout Substring, text: Substring) -> MarkdownLink? {
    var inner = after.dropFirst()
    if after.first == "(", let link = MarkdownLink.take(from: &inner), inner.popFirst() == ")" {
      after = inner
      return link
    }
    guard !context.definitions.isEmpty else { return nil }
    var label = text
    if after.first == "[", let close = after.firstIndex(of: "]") {
      if after[..<close].count > 1 { label = after[..<close].dropFirst() }
      after = after[close...].dropFirst()
    }
    return context.definitions[label.lowercased()]
  }

  private mutating func readDelimiter(_ mark: Character) {
    let run = rest.prefix { $0 == mark }
    let before = source[..<run.startIndex].last ?? " "
    let after = source[run.endIndex...].first ?? " "
    func isSign(_ character: Character) -> Bool { character.isPunctuation || character.isSymbol }
    func flanks(_ inside: Character, _ outside: Character) -> Bool {
      !inside.isWhitespace && (!isSign(inside) || outside.isWhitespace || isSign(outside))
    }
    let (left, right) = (flanks(after, before), flanks(before, after))
    guard mark != "~" || run.count == 2 else { return emit(String(run), consuming: run.count) }
    // Underscores inside a word, as in a column's name, are not emphasis.
    pieces.append(
      .delimiter(
        Delimiter(
          mark: mark, length: run.count, canOpen: left && (mark != "_" || !right || isSign(before)),
          canClose: right && (mark != "_" || !left || isSign(after)), unused: run.count)))
    rest = rest[run.endIndex...]
  }

  /// Pairs the delimiters from `start` on, and removes those pieces as HTML.
  private mutating func takeHTML(from start: Int) -> String {
    var openers: [(piece: Int, run: Delimiter)] = []
    for index in pieces.indices[start...] {
      guard case .delimiter(var closer) = pieces[index] else { continue }
      while closer.canClose, closer.unused > 0,
        let match = openers.suffix(Self.deepestNesting).lastIndex(where: {
          Self.pairs($0.run, closer)
        })
      {
        var (piece, opener) = openers[match]
        let used = min(2, opener.unused, closer.unused)
        let tag = closer.mark == "~" ? "del" : used == 2 ? "strong" : "em"
        opener.unused -= used
        opener.openingTags = "<\(tag)>" + opener.openingTags
        closer.unused -= used
        closer.closingTags += "</\(tag)>"
        pieces[piece] = .delimiter(opener)
        openers[match...] = opener.unused > 0 ? [(piece, opener)] : []
      }
      pieces[index] = .delimiter(closer)
      if closer.canOpen, closer.unused > 0 { openers.append((index, closer)) }
    }
    defer { pieces.removeSubrange(start...) }
    return pieces[start...].map(\.html).joined()
  }

  /// CommonMark's "rule of three" is what makes `*a**b**c*` nest.
  private static func pairs(_ opener: Delimiter, _ closer: Delimiter) -> Bool {
    let isAmbiguous = opener.canClose || closer.canOpen
    return opener.mark == closer.mark
      && !(isAmbiguous && (opener.length + closer.length) % 3 == 0 && closer.length % 3 != 0)
  }
}
