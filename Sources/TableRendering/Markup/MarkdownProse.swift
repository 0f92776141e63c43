/// Markdown that is put together from an author's markup and from values, which stay text.
package struct MarkdownProse {
  package private(set) var source = ""
  /// Until a line has a letter, what comes next may still decide what kind of block it is.
  private var lineHasLetter = false

  package init() {}

  /// A paragraph that is only text.
  static func plain(_ text: String) -> String {
    var prose = MarkdownProse()
    prose.append(value: text, dollar: #"\$"#)
    return prose.source
  }

  package mutating func append(markup: String) {
    source += markup
    for character in markup {
      if character.isNewline { lineHasLetter = false }
      if character.isLetter { lineHasLetter = true }
    }
  }

  /// `dollar` is how a dollar sign is written.
  package mutating func append(value: String, dollar: String) {
    var text = MarkdownRenderer.escape(value).replacing(#"\$"#, with: dollar)
    if !lineHasLetter { text = Self.startingNoBlock(text) }
    source += Self.endingNothing(text)
    if value.contains(where: \.isLetter) { lineHasLetter = true }
  }

  /// Text that starts no heading, list, rule, table or block of code, and underlines nothing.
  private static func startingNoBlock(_ text: String) -> String {
    if text.hasPrefix(" ") { return "&#32;" + text.dropFirst() }
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    let rest = text[digits.endIndex...]
    let marks = digits.isEmpty ? "#-+=:.)" : ".)"
    guard let mark = rest.first, marks.contains(mark) else { return text }
    // As in -5, 1.5 and #tag, a mark that touches a word is no mark.
    if let next = rest.dropFirst().first, next.isLetter || next.isNumber { return text }
    return digits + "\\" + rest
  }

  /// Text that closes no heading and breaks no line.
  private static func endingNothing(_ text: String) -> String {
    if text.hasSuffix("  ") { return text.dropLast() + "&#32;" }
    let hashes = text.reversed().prefix { $0 == "#" }.count
    let before = text.dropLast(hashes)
    if hashes > 0, before.last == nil || before.last == " " {
      return before + "\\" + text.suffix(hashes)
    }
    return text
  }
}
