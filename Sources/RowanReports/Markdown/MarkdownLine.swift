/// One line of Markdown, and what it could start.
struct MarkdownLine {
  let indent: Int
  /// What follows the indent.
  let text: Substring

  init(_ line: Substring) {
    let margin = line.prefix { $0 == " " || $0 == "\t" }
    indent = margin.reduce(0) { $1 == "\t" ? $0 / 4 * 4 + 4 : $0 + 1 }
    text = line[margin.endIndex...]
  }

  private init(indent: Int, text: Substring) {
    self.indent = indent
    self.text = text
  }

  var isBlank: Bool { text.isEmpty }
  var whole: String { String(repeating: " ", count: indent) + text }

  func outdented(by columns: Int) -> MarkdownLine {
    MarkdownLine(indent: max(0, indent - columns), text: text)
  }

  var heading: MarkdownBlock? {
    let level = text.prefix { $0 == "#" }.count
    let rest = text.dropFirst(level)
    guard indent < 4, (1...6).contains(level), rest.first?.isWhitespace ?? true else { return nil }
    let title = rest.trimmed
    let open = title.dropLast(title.reversed().prefix { $0 == "#" }.count)
    return .heading(level: level, String(open.last?.isWhitespace ?? true ? open.trimmed : title))
  }

  /// The level that this line gives the paragraph above it, if it underlines one.
  var underlineLevel: Int? {
    guard indent < 4, let mark = text.first, text.trimmed.allSatisfy({ $0 == mark }) else {
      return nil
    }
    return mark == "=" ? 1 : mark == "-" ? 2 : nil
  }

  var isRule: Bool {
    guard indent < 4, let mark = text.first, "-*_".contains(mark) else { return false }
    return text.allSatisfy { $0 == mark || $0.isWhitespace } && text.count { $0 == mark } >= 3
  }

  /// The run of backticks or tildes that opens or closes a code block.
  var fence: Substring? {
    guard indent < 4, let mark = text.first, mark == "`" || mark == "~" else { return nil }
    let run = text.prefix { $0 == mark }
    return run.count >= 3 && !(mark == "`" && text[run.endIndex...].contains("`")) ? run : nil
  }

  var quoted: MarkdownLine? {
    indent < 4 && text.first == ">" ? MarkdownLine(text.dropFirst()).outdented(by: 1) : nil
  }

  struct ListItem {
    /// The bullet, or what follows the number. A different one starts a new list.
    let mark: Character
    let number: Int?
    let contentIndent: Int
    let firstLine: MarkdownLine
  }

  var listItem: ListItem? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    let rest = text[digits.endIndex...]
    guard indent < 4, digits.count < 10, !isRule, let mark = rest.first,
      (digits.isEmpty ? "-+*" : ".)").contains(mark), rest.dropFirst().first?.isWhitespace ?? true
    else { return nil }
    let content = MarkdownLine(rest.dropFirst())
    let gap = content.isBlank || content.indent > 4 ? 1 : content.indent
    return ListItem(
      mark: mark, number: Int(digits), contentIndent: indent + digits.count + 1 + gap,
      firstLine: content.outdented(by: gap))
  }

  var interruptsParagraph: Bool {
    isBlank || heading != nil || isRule || fence != nil || quoted != nil
      || listItem.map { !$0.firstLine.isBlank && $0.number ?? 1 == 1 } ?? false
  }

  /// The line as a table row, split at pipes that are not escaped.
  var cells: [String] {
    var cells = [""]
    for character in text.trimmed.dropFirst(text.first == "|" ? 1 : 0) {
      if character == "|", cells[cells.count - 1].last != "\\" {
        cells.append("")
      } else {
        if character == "|" { cells[cells.count - 1].removeLast() }
        cells[cells.count - 1].append(character)
      }
    }
    if cells.count > 1, cells.last == "" { cells.removeLast() }
    return cells.map { String($0.trimmed) }
  }

  /// The columns' alignments, if this is the line under a table's header.
  var alignments: [String?]? {
    guard text.contains("|"), case let cells = cells,
      cells.allSatisfy({ $0.contains("-") && $0.allSatisfy("-:".contains) })
    else { return nil }
    return cells.map {
      $0.last == ":" ? ($0.first == ":" ? "center" : "right") : $0.first == ":" ? "left" : nil
    }
  }
}
