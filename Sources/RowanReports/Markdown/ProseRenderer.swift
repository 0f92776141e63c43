import TableRendering

/// Renders the Markdown of one document, piece by piece, and keeps its outline.
struct ProseRenderer {
  struct Heading {
    let level: Int
    let id: String
    /// Escaped for HTML, with no tags.
    let text: String
  }

  private(set) var headings: [Heading] = []
  private var idCounts: [String: Int] = [:]

  mutating func html(_ text: String, imageSource: @escaping (MarkdownLink) -> String?) -> String {
    let parsed = MarkdownParser(text)
    let context = MarkdownContext(definitions: parsed.definitions, imageSource: imageSource)
    return html(parsed.blocks, context) + context.closeTags(from: 0)
  }

  private mutating func html(
    _ blocks: [MarkdownBlock], _ context: MarkdownContext, isTight: Bool = false
  ) -> String {
    blocks.map { html($0, context, isTight: isTight) }.joined(separator: "\n")
  }

  private mutating func html(_ block: MarkdownBlock, _ context: MarkdownContext, isTight: Bool)
    -> String
  {
    switch block {
    case .heading(let level, let text):
      let inner = InlineRenderer.html(text, in: context)
      return "<h\(level) id=\"\(addHeading(level: level, html: inner))\">\(inner)</h\(level)>"
    case .paragraph(let text):
      let inner = InlineRenderer.html(text, in: context)
      var tag = inner.dropFirst(inner.hasPrefix("</") ? 2 : 1)
      let isRawBlock =
        inner.first == "<"
        && MarkdownContext.blockTags.contains(MarkdownContext.takeName(from: &tag))
      return isTight || isRawBlock || inner.isEmpty ? inner : "<p>\(inner)</p>"
    case .code(let code):
      return "<pre><code>\(HTML.escape(code))</code></pre>"
    case .quote(let blocks):
      return "<blockquote>\n\(html(blocks, context))\n</blockquote>"
    case .list(let start, let isTight, let items):
      let tag = start == nil ? "ul" : "ol"
      let numbering = start.flatMap { $0 == 1 ? nil : " start=\"\($0)\"" } ?? ""
      let inner = items.map { "<li>\(item($0, context, isTight: isTight))</li>\n" }.joined()
      return "<\(tag)\(numbering)>\n\(inner)</\(tag)>"
    case .table(let alignments, let header, let rows):
      func row(_ cells: [String], tag: String) -> String {
        let inner = alignments.enumerated().map { index, alignment in
          let text = index < cells.count ? InlineRenderer.html(cells[index], in: context) : ""
          return "<\(tag)\(alignment.map { " align=\"\($0)\"" } ?? "")>\(text)</\(tag)>"
        }
        return "<tr>\(inner.joined())</tr>\n"
      }
      let body = rows.map { row($0, tag: "td") }.joined()
      return "<table>\n<thead>\(row(header, tag: "th"))</thead>\n<tbody>\(body)</tbody>\n</table>"
    case .rule:
      return "<hr>"
    }
  }

  private mutating func item(_ blocks: [MarkdownBlock], _ context: MarkdownContext, isTight: Bool)
    -> String
  {
    guard case .paragraph(let text) = blocks.first,
      let state = ["[ ] ": "", "[x] ": " checked"][text.prefix(4).lowercased()]
    else { return html(blocks, context, isTight: isTight) }
    let rest = [.paragraph(String(text.dropFirst(4)))] + blocks.dropFirst()
    return "<input type=\"checkbox\" disabled\(state)> " + html(rest, context, isTight: isTight)
  }

  /// Ids are Jupyter's, so that a notebook's links to its own headings work in the report.
  private mutating func addHeading(level: Int, html: String) -> String {
    let text = html.split(separator: "<", omittingEmptySubsequences: false).enumerated()
      .map { $0.offset == 0 ? $0.element : $0.element.drop { $0 != ">" }.dropFirst() }.joined()
    var id = String(text.trimmed.map { $0.isWhitespace ? "-" : $0 })
    idCounts[id, default: 0] += 1
    if let count = idCounts[id], count > 1 { id += "-\(count)" }
    headings.append(Heading(level: level, id: id, text: text))
    return id
  }
}
