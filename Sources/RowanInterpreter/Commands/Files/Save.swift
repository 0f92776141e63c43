import RowanSyntax
import TableCore
import TableEngines
import TableFormats
import TableRendering
import TableViews

/// `save "out.xlsx"`: writes the table, and passes it on.
struct Save: StepCommand {
  static let manual = Manual(
    name: "save", syntax: [.path("path")],
    options: [
      Option(
        "format", .choice(OutputFormat.allCases.map(\.rawValue)),
        "The format, if the name does not say."),
      Option("hidden", .boolean, "`true` writes hidden columns too."),
      Option("overwrite", .boolean, "`true` allows replacing a file that was loaded."),
      Option("raw", .boolean, "`true` puts no `'` before CSV text that looks like a formula."),
      Option("sheet", .text, "Adds or replaces this sheet of a workbook that Rowan wrote."),
      Option("table", .text, "The SQLite table to add or replace. By default, the file's name."),
    ],
    summary: "Write the table to a file, in the format that its extension names, and pass it on.",
    details: """
      CSV, TSV, JSON, JSON Lines, Parquet and SQLite get every data row in display order, unformatted. Workbooks, \
      HTML, Markdown, LaTeX and text get the view, with its hierarchy, totals and formats. If a save \
      fails or is interrupted, the old file stays as it was.
      """,
    example: #"people | save "people.xlsx""#, traits: [.passesTableOn])

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    let target = arguments["path"]
    let typed = try target.text()
    let path = try target.blaming { try Paths.expanded(typed) }
    guard let format = try arguments.option("format")?.choice() ?? OutputFormat(path: path) else {
      throw target.error(
        "the name does not say which format to write",
        hint:
          "end it in .csv, .tsv, .json, .jsonl, .parquet, .sqlite, .xlsx, .html, .md, .tex or .txt, or give `format:`"
      )
    }
    for (label, needed) in [("sheet", OutputFormat.xlsx), ("table", .sqlite)] where format != needed
    {
      if let option = arguments.option(label) {
        throw option.error(
          "`\(label):` is for \(needed.rawValue) files, and this is \(format.rawValue)")
      }
    }
    let overwrites = try arguments.option("overwrite")?.boolean() ?? false
    if !overwrites, Paths.resolved(path).map(arguments.session.loadedFiles.contains) == true {
      throw target.error(
        "\(Value.text(typed).jsonText) was loaded, and saving would change it",
        hint: "choose another name, or add `overwrite: true`")
    }
    var view = table
    if try arguments.option("hidden")?.boolean() == true {
      for name in view.hiddenNames { view[column: name].isHidden = false }
    }
    try target.blaming {
      try TableError.prefixing("cannot save \(Value.text(typed).jsonText)") {
        try write(view, as: format, to: path, overwrites: overwrites, arguments)
      }
    }
  }

  private func write(
    _ view: TableView, as format: OutputFormat, to path: String, overwrites: Bool,
    _ arguments: Arguments
  ) throws {
    switch format {
    case .parquet:
      try ParquetFile.write(view.dataRelation(), to: path)
      try view.noteWhatDataLeavesOut()
    case .sqlite:
      let name = try arguments.option("table")?.word() ?? Paths.stem(of: path)
      try SQLiteWriter.save(view.dataTable(), named: name, to: path)
      try view.noteWhatDataLeavesOut()
    case .xlsx:
      let name = try arguments.option("sheet")?.text()
      let keepsOthers = name != nil && (!overwrites || WorkbookWriter.wroteFile(at: path))
      try WorkbookWriter.save(
        Sheet(view), named: name ?? "Sheet1", to: path, keepingOthers: keepsOthers)
    default:
      let raw = try arguments.option("raw")?.boolean() ?? false
      try AtomicFile.write(to: path) { try format.write(view, raw: raw, to: $0) }
    }
  }
}
