import JupyterKernel
import TableRendering

/// A report as GitHub's Markdown. Charts are files beside it, since GitHub shows no others.
struct MarkdownReport {
  /// SVG, by path from the report's folder.
  private(set) var figures: [String: String] = [:]

  mutating func text(_ outline: ReportOutline, failure: String?) -> String {
    let warning = failure.map { [ReportOutline.Part.listing($0, .error)] } ?? []
    return text(warning + outline.parts) + "\n"
  }

  private mutating func text(_ parts: [ReportOutline.Part]) -> String {
    parts.map { text($0) }.joined(separator: "\n\n")
  }

  private mutating func text(_ part: ReportOutline.Part) -> String {
    switch part {
    case .prose(let text, _):
      return Self.withoutLastLineEnds(text)
    case .listing(let text, let role):
      let longestRun = text.split { $0 != "`" }.map(\.count).max() ?? 0
      let fence = String(repeating: "`", count: max(3, longestRun + 1))
      return
        "\(fence)\(role == .code ? "rowan" : "text")\n\(Self.withoutLastLineEnds(text))\n\(fence)"
    case .display(let bundle):
      if let markdown = bundle["text/markdown"]?.string {
        return Self.withoutLastLineEnds(String(markdown.drop(while: \.isNewline)))
      }
      guard let svg = bundle["image/svg+xml"]?.string else {
        return text(.listing(bundle["text/plain"]?.string ?? "", .stdout))
      }
      // Named by content, so that reports in one folder never overwrite each other's.
      let path = "figures/chart-\(svg.digest).svg"
      figures[path] = svg
      let description = svg.firstMatch(of: /<title>([^<]*)/)?.1 ?? ""
      return "![\(description.filter { !"[]\\`".contains($0) })](\(path))"
    case .folded(let summary, let parts):
      return "<details>\n<summary>\(summary)</summary>\n\n\(text(parts))\n\n</details>"
    }
  }

  private static func withoutLastLineEnds(_ text: String) -> String {
    String(text.dropLast(text.reversed().prefix(while: \.isNewline).count))
  }
}
