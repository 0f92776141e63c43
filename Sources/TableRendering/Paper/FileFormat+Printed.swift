import TableCore
import TableFormats
import TableViews

extension FileFormat {
  package static let pdf = FileFormat(name: "pdf", title: "PDF", extensions: ["pdf"])
  package static let png = FileFormat(name: "png", title: "PNG", extensions: ["png"])
}

extension FormatOption {
  fileprivate static let paper = FormatOption(
    "paper", .word, "For PDF: `a4`, which is the default, or `letter`.")
}

extension HTML {
  /// A body that is no larger than what it holds.
  static func picture(_ body: String, style: String = "") -> String {
    document(
      body, title: "",
      style: "body { margin: 0; padding: 12px; width: max-content; } svg { display: block; }"
        + style)
  }
}

extension ViewWriter {
  package static let pdf = needingFile(options: [.paper]) { view, options, path in
    let name = options.formatOptions[.paper]?.text ?? Paper.a4.rawValue
    guard let paper = Paper(rawValue: name.lowercased()) else {
      throw TableError("`paper:` is `a4` or `letter`, not \(Value.text(name).quoted)")
    }
    let page = try printedPage(of: view)
    let bytes = try HTMLPrinter.pdf(
      of:
        DocumentTable(page, snapshot: nil).document(titled: page.caption, on: paper)
    )
    try AtomicFile.write(to: path) { try $0(bytes) }
  }

  package static let png = needingFile { view, _, path in
    var page = try printedPage(of: view)
    page.isOnPaper = true
    page.style.height = .unlimited
    let bytes = try HTMLPrinter.png(of: HTML.picture(HTMLRenderer.root(page, longestText: nil)))
    try AtomicFile.write(to: path) { try $0(bytes) }
  }

  private static func printedPage(of table: TableView) throws -> Page {
    let view = table.withoutPreview
    let frame = try view.page(0..<0)
    guard frame.lineCount * frame.columns.count <= PaperTable.mostCells else {
      throw TableError(
        "it has more than \(Wording.count(PaperTable.mostCells, "cell")), too many to print",
        hint: "keep fewer rows, or save it as a workbook")
    }
    return try view.wholePage().withoutEmptyColumns()
  }
}
