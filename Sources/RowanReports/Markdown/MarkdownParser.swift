/// Splits Markdown into blocks, and gathers its link definitions.
struct MarkdownParser {
  private typealias Lines = ArraySlice<MarkdownLine>
  /// Deeper quotes and lists are read as plain paragraphs.
  private static let maximumDepth = 32

  private(set) var blocks: [MarkdownBlock] = []
  /// By lower-case label.
  private(set) var definitions: [String: MarkdownLink] = [:]

  init(_ text: String) {
    let lines = text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }
    blocks = parse(lines.map(MarkdownLine.init)[...], depth: 0).blocks
  }

  private mutating func parse(_ lines: Lines, depth: Int) -> (
    blocks: [MarkdownBlock], hasGap: Bool
  ) {
    var lines = lines
    var blocks: [MarkdownBlock] = []
    var hasGap = false
    while let line = lines.first {
      if line.isBlank {
        lines = lines.drop(while: \.isBlank)
        hasGap = hasGap || (!blocks.isEmpty && !lines.isEmpty)
      } else if let block = block(startingWith: line, in: &lines, depth: depth) {
        blocks.append(block)
      }
    }
    return (blocks, hasGap)
  }

  private mutating func block(
    startingWith line: MarkdownLine, in lines: inout Lines, depth: Int
  ) -> MarkdownBlock? {
    if line.indent >= 4 {
      var code = lines.prefix { $0.isBlank || $0.indent >= 4 }
      while code.last?.isBlank == true { code.removeLast() }
      lines = lines[code.endIndex...]
      return .code(code.map { $0.outdented(by: 4).whole + "\n" }.joined())
    }
    if let fence = line.fence {
      var code = lines.dropFirst().prefix {
        !($0.fence?.starts(with: fence) == true && $0.text.trimmed == $0.fence)
      }
      lines = lines[code.endIndex...].dropFirst()
      if code.endIndex == lines.startIndex, code.last?.isBlank == true { code.removeLast() }
      return .code(code.map { $0.outdented(by: line.indent).whole + "\n" }.joined())
    }
    if let block = line.heading ?? (line.isRule ? .rule : nil) {
      lines.removeFirst()
      return block
    }
    if depth < Self.maximumDepth {
      if line.quoted != nil { return quote(&lines, depth: depth + 1) }
      if let item = line.listItem { return list(startingWith: item, &lines, depth: depth + 1) }
    }
    if let table = Self.table(&lines) { return table }
    if let (label, link) = MarkdownLink.definition(in: line.text) {
      lines.removeFirst()
      if definitions[label] == nil { definitions[label] = link }
      return nil
    }
    return Self.paragraph(&lines)
  }

  private mutating func quote(_ lines: inout Lines, depth: Int) -> MarkdownBlock {
    var content: Lines = []
    while let line = lines.first,
      let inner = line.quoted ?? (Self.continuesLazily(line, after: content) ? line : nil)
    {
      content.append(inner)
      lines.removeFirst()
    }
    return .quote(parse(content, depth: depth).blocks)
  }

  private mutating func list(
    startingWith first: MarkdownLine.ListItem, _ lines: inout Lines, depth: Int
  ) -> MarkdownBlock {
    var items: [[MarkdownBlock]] = []
    var isTight = true
    while case let rest = lines.drop(while: \.isBlank), let item = rest.first?.listItem,
      item.mark == first.mark
    {
      if rest.startIndex > lines.startIndex { isTight = false }
      lines = rest.dropFirst()
      var content: Lines = [item.firstLine]
      while case let next = lines.drop(while: \.isBlank), let line = next.first {
        let isLazy =
          next.startIndex == lines.startIndex && line.listItem == nil
          && Self.continuesLazily(line, after: content)
        guard line.indent >= item.contentIndent || isLazy else { break }
        content += lines[...next.startIndex].map { $0.outdented(by: item.contentIndent) }
        lines = next.dropFirst()
      }
      let parsed = parse(content, depth: depth)
      items.append(parsed.blocks)
      if parsed.hasGap { isTight = false }
    }
    return .list(start: first.number, isTight: isTight, items: items)
  }

  /// A paragraph's later lines may leave out their quote marks and indents.
  private static func continuesLazily(_ line: MarkdownLine, after content: Lines) -> Bool {
    guard let last = content.last else { return false }
    return !line.interruptsParagraph && !last.isBlank && last.heading == nil && last.fence == nil
  }

  private static func tableAlignments(_ lines: Lines) -> [String?]? {
    guard let alignments = lines.dropFirst().first?.alignments else { return nil }
    return lines.first?.cells.count == alignments.count ? alignments : nil
  }

  private static func table(_ lines: inout Lines) -> MarkdownBlock? {
    guard let alignments = tableAlignments(lines), let header = lines.first else { return nil }
    let body = lines.dropFirst(2).prefix { !$0.interruptsParagraph }
    lines = lines[body.endIndex...]
    return .table(alignments: alignments, header: header.cells, rows: body.map(\.cells))
  }

  private static func paragraph(_ lines: inout Lines) -> MarkdownBlock {
    var text = String(lines.removeFirst().text)
    while let line = lines.first {
      if let level = line.underlineLevel {
        lines.removeFirst()
        return .heading(level: level, String(text.trimmed))
      }
      if line.interruptsParagraph || tableAlignments(lines) != nil { break }
      text += "\n" + lines.removeFirst().text
    }
    return .paragraph(String(text.trimmed))
  }
}
