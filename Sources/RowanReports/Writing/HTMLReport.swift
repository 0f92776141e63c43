import CResources
import Foundation
import JupyterKernel
import TableCore
import TableRendering

/// One page that needs no other file and no network.
struct HTMLReport {
  private static let imageTypes = [
    "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif",
    "svg": "image/svg+xml", "webp": "image/webp", "avif": "image/avif",
  ]

  /// Where a table's bundle says whether it needs the page on its side.
  static let turnsPage = "turns page"

  private let folder: URL
  private let paper: Paper
  private var isTurned = false
  private var notes: [Substring] = []
  private let warn: (String) -> Void
  private var markdown = ProseRenderer()

  /// Pictures that the prose names are read from `folder`.
  init(folder: URL, paper: Paper, warn: @escaping (String) -> Void) {
    self.paper = paper
    self.folder = folder
    self.warn = warn
  }

  /// Without a `title`, the page takes its first heading, or else `name`.
  mutating func page(_ outline: ReportOutline, title: String?, name: String, failure: String?)
    -> String
  {
    let body = html(outline.parts)
    let heading = markdown.headings.first { $0.level == 1 }?.text
    let warning = failure.map { "<p class=\"stopped\" role=\"alert\">\(HTML.escape($0))</p>\n" }
    return """
      <!doctype html>
      <html>
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="generator" content="Rowan \(KernelInfo.rowan.version)">
      <title>\(title.map(HTML.escape) ?? heading ?? HTML.escape(name))</title>
      <style>
      \(String(decoding: embedded_report_css.contents, as: UTF8.self))\(paper.style(isTurned: isTurned))</style>
      </head>
      <body>
      \(contents)<main>
      \(warning ?? "")\(body)\(foldedNotes)</main>
      </body>
      </html>

      """
  }

  private var foldedNotes: String {
    guard !notes.isEmpty else { return "" }
    let items = notes.map {
      "<li class=\"note\">\(Self.html(note: $0.trimmingPrefix("note: ")))</li>\n"
    }
    let summary = "<summary>\(Wording.count(notes.count, "note")) on the data</summary>"
    return "<details class=\"notes\">\n\(summary)\n<ul>\n\(items.joined())</ul>\n</details>\n"
  }

  /// The top two levels of headings, leaving out one that is the title of the whole.
  private var contents: String {
    var headings = markdown.headings
    if headings.count(where: { $0.level == 1 }) == 1 { headings.removeAll { $0.level == 1 } }
    guard let top = headings.map(\.level).min() else { return "" }
    let items = headings.filter { $0.level <= top + 1 }.map {
      "<li\($0.level > top ? " class=\"deeper\"" : "")><a href=\"#\($0.id)\">\($0.text)</a></li>\n"
    }
    return
      "<nav aria-label=\"Contents\">\n<h2>Contents</h2>\n<ul>\n\(items.joined())</ul>\n</nav>\n"
  }

  private mutating func html(_ parts: [ReportOutline.Part]) -> String {
    parts.map { html($0) + "\n" }.joined()
  }

  private mutating func html(_ part: ReportOutline.Part) -> String {
    switch part {
    case .prose(let text, let attachments):
      let inner = markdown.html(text) { [self] in imageSource($0, attachments: attachments) }
      return "<section class=\"prose\">\n\(inner)\n</section>"
    case .listing(let lines, .stderr):
      notes += lines.split(separator: "\n")
      return ""
    case .listing(let text, let role):
      return "<pre class=\"\(role)\">\n\(HTML.escape(text))</pre>"
    case .display(let bundle):
      isTurned = isTurned || bundle[Self.turnsPage] == true
      if let svg = bundle["image/svg+xml"]?.string {
        return "<div class=\"output chart\">\(Chart.inheritingColor(svg))</div>"
      }
      if let html = bundle["text/html"]?.string { return "<div class=\"output\">\(html)</div>" }
      if let text = bundle["text/markdown"]?.string {
        return html(.prose(text, attachments: .null))
      }
      return html(.listing(bundle["text/plain"]?.string ?? "", .stdout))
    case .folded(let summary, let parts):
      return "<details>\n<summary>\(summary)</summary>\n\(html(parts))</details>"
    }
  }

  /// What a note has between backticks is code. Nothing else in it is markup.
  private static func html(note: Substring) -> String {
    let pieces = note.split(separator: "`", omittingEmptySubsequences: false)
      .map { HTML.escape(String($0)) }
    guard pieces.count % 2 == 1 else { return pieces.joined(separator: "`") }
    return pieces.enumerated().map { $0 % 2 == 0 ? $1 : "<code>\($1)</code>" }.joined()
  }

  private func imageSource(_ link: MarkdownLink, attachments: JSON) -> String? {
    let path = link.address.removingPercentEncoding ?? link.address
    switch link.scheme {
    case "data" where path.hasPrefix("data:image/"):
      return link.address
    case "http", "https":
      warn("the picture \(link.address) is not in the report, which will need a network to show it")
      return link.address
    case "attachment":
      let bundle = attachments[String(path.dropFirst("attachment:".count))]
      for type in Self.imageTypes.values.sorted() {
        guard let stored = bundle[type].multilineText else { continue }
        let base64 = stored.contains("<") ? Data(stored.utf8).base64EncodedString() : stored
        return "data:\(type);base64,\(base64.filter { !$0.isWhitespace })"
      }
    case nil:
      let file = URL(filePath: path, relativeTo: folder)
      if let type = Self.imageTypes[file.pathExtension.lowercased()],
        let data = try? Data(contentsOf: file)
      {
        return "data:\(type);base64,\(data.base64EncodedString())"
      }
    default:
      break
    }
    warn("can't read the picture \(link.address), so the report has its description")
    return nil
  }
}
