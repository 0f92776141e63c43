import Foundation
import JupyterKernel

@testable import RowanReports

/// What `rowan run` reads and renders. No cell is run.
enum ReportTarget {
  static func readNotebook(_ bytes: [UInt8]) throws {
    guard var notebook = try? Notebook(parsing: bytes) else { return }
    _ = notebook.kernelName(ifOtherThan: .rowan)
    notebook.stamp(with: .rowan)
    let again = try Notebook(parsing: notebook.bytes)
    try promise(
      again.cells.map(\.source) == notebook.cells.map(\.source), "a saved notebook has its cells")

    let outline = ReportOutline(notebook.cells, showsCode: true)
    var markdown = MarkdownReport()
    _ = markdown.text(outline, failure: nil)
    var html = HTMLReport(folder: URL(filePath: "/dev/null/"), paper: .a4) { _ in }
    let page = html.page(outline, title: notebook.metadata["title"].string, name: "", failure: nil)
    try checkHasNoScript(page.utf8.split(separator: "</style>".utf8).dropFirst().joined())
  }

  static func renderMarkdown(_ bytes: [UInt8]) throws {
    var renderer = ProseRenderer()
    let html = renderer.html(String(decoding: bytes, as: UTF8.self)) { _ in "picture.png" }
    try checkHasNoScript(html.utf8)
    for heading in renderer.headings {
      try checkHasNoScript("<a href=\"#\(heading.id)\">\(heading.text)</a>".utf8)
    }
  }

  private static let activeTags: Set = [
    "script", "style", "iframe", "object", "embed", "svg", "math", "form", "link", "meta", "base",
  ]

  /// Reads tags byte by byte, as a browser does, and shares no code with the renderer.
  private static func checkHasNoScript(_ html: some Sequence<UInt8>) throws {
    func words(_ bytes: ArraySlice<UInt8>) -> [String] {
      bytes.split { $0 <= 0x20 || "/=".utf8.contains($0) }
        .map { String(decoding: $0, as: UTF8.self).lowercased() }
    }
    let pieces = Array(html).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
    for piece in pieces.dropFirst() {
      let tag = piece.prefix { $0 != UInt8(ascii: ">") }
      let shown = "<" + String(decoding: piece, as: UTF8.self)
      // Names and quoted values alternate.
      let parts = tag.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
      try promise(tag.count < piece.count && parts.count % 2 == 1, "a tag is whole: \(shown)")
      try promise(!activeTags.contains(words(tag).first ?? ""), "no tag is active: \(shown)")
      for index in stride(from: 0, to: parts.count, by: 2) {
        let names = words(parts[index])
        try promise(!names.contains { $0.hasPrefix("on") }, "no tag has a handler: \(shown)")
        guard names.last == "href", index + 1 < parts.count else { continue }
        let address = words(parts[index + 1].filter { $0 > 0x20 }[...]).first ?? ""
        try promise(!address.utf8.starts(with: "javascript:".utf8), "no link is a script: \(shown)")
      }
    }
  }
}
