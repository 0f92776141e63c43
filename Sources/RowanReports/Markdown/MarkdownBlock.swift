/// A block of Markdown. Its text still holds inline markup.
///
/// The parser is our own because cmark would be one more library to install before building. It
/// covers CommonMark as notebooks use it, with GitHub's tables, task lists and strikethrough.
indirect enum MarkdownBlock {
  case heading(level: Int, String)
  case paragraph(String)
  case code(String)
  case quote([MarkdownBlock])
  /// `start` is nil for bullets. A tight list has no blank lines between its blocks.
  case list(start: Int?, isTight: Bool, items: [[MarkdownBlock]])
  case table(alignments: [String?], header: [String], rows: [[String]])
  case rule
}
