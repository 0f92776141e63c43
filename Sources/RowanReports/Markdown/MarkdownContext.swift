import TableRendering

/// What the blocks of one piece of Markdown share. Every tag that carries the author's own
/// attributes is made here, so this is the one place that keeps scripts out of a report.
final class MarkdownContext {
  static let blockTags: Set = words(
    "blockquote center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre "
      + "summary table tbody td tfoot th thead tr ul")
  private static let inlineTags = words(
    "a abbr b br code del em i img ins kbd mark s small span strong sub sup u")
  private static let keptAttributes = words("align colspan height open rowspan title width")

  let definitions: [String: MarkdownLink]
  private let imageSource: (MarkdownLink) -> String?
  private var openTags: [String] = []

  /// `imageSource` gives what an `img` should load, or nil to show its description instead.
  init(definitions: [String: MarkdownLink], imageSource: @escaping (MarkdownLink) -> String?) {
    self.definitions = definitions
    self.imageSource = imageSource
  }

  func anchor(_ link: MarkdownLink, html: String) -> String {
    guard link.isSafe else { return html }
    return "<a\(Self.attributes([("href", link.address), ("title", link.title)]))>\(html)</a>"
  }

  func image(_ link: MarkdownLink, alt: String, extra: String = "") -> String {
    guard let source = imageSource(link) else { return HTML.escape(alt) }
    return "<img\(Self.attributes([("src", source), ("alt", alt), ("title", link.title)]))\(extra)>"
  }

  /// Reads a harmless tag from the front of `text`. Any other tag stays text.
  func rawHTML(takenFrom text: inout Substring) -> String? {
    var rest = text.dropFirst(text.hasPrefix("</") ? 2 : 1)
    let isClosing = text.hasPrefix("</")
    let name = Self.takeName(from: &rest)
    guard Self.blockTags.contains(name) || Self.inlineTags.contains(name),
      let attributes = Self.takeAttributes(from: &rest)
    else { return nil }
    text = rest

    if isClosing { return openTags.lastIndex(of: name).map(closeTags) ?? "" }
    var kept = Self.attributes(
      attributes.filter { Self.keptAttributes.contains($0.key) }.sorted { $0.key < $1.key }
        .map { ($0.key, $0.value) })
    if name == "img" {
      let link = MarkdownLink(address: attributes["src"] ?? "")
      return image(link, alt: attributes["alt"] ?? "", extra: kept)
    }
    if name == "a", let address = attributes["href"], MarkdownLink(address: address).isSafe {
      kept += Self.attributes([("href", address)])
    }
    if name != "br", name != "hr" { openTags.append(name) }
    return "<\(name)\(kept)>"
  }

  /// Closes what the author left open, which would otherwise swallow the rest of the report.
  func closeTags(from index: Int) -> String {
    defer { openTags.removeSubrange(index...) }
    return openTags[index...].reversed().map { "</\($0)>" }.joined()
  }

  static func takeName(from text: inout Substring) -> String {
    let name = text.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
    text = text[name.endIndex...]
    return name.lowercased()
  }

  /// Reads up to and including the tag's `>`.
  private static func takeAttributes(from text: inout Substring) -> [String: String]? {
    var attributes: [String: String] = [:]
    while true {
      text = text.drop { $0.isWhitespace || $0 == "/" }
      let name = takeName(from: &text)
      if name.isEmpty { return text.popFirst() == ">" ? attributes : nil }
      attributes[name] = ""
      guard text.first == "=" else { continue }
      text.removeFirst()
      let quote = text.first == "\"" || text.first == "'" ? text.popFirst() : nil
      let value = text.prefix { quote == nil ? !$0.isWhitespace && $0 != ">" : $0 != quote }
      text = text[value.endIndex...].dropFirst(quote == nil ? 0 : 1)
      attributes[name] = String(value)
    }
  }

  private static func attributes(_ pairs: [(String, String?)]) -> String {
    pairs.compactMap { name, value in value.map { " \(name)=\"\(HTML.escape($0))\"" } }.joined()
  }
}

private func words(_ text: String) -> Set<String> {
  Set(text.split(separator: " ").map(String.init))
}
