import RowanSyntax
import TableCore
import TableEngines
import TableFormats
import TableRendering
import TableViews

/// `save "out.xlsx"`: writes the table, and passes it on.
struct Save: StepCommand {
  static let manual = makeManual(for: .builtIn)
  var formats = FormatRegistry.builtIn

  static func makeManual(for formats: FormatRegistry) -> Manual {
    let writable = formats.writable
    let dataFormats = writable.filter { $0.viewWriter == nil }.map(\.declaration)
    let viewFormats = writable.filter { $0.viewWriter != nil }.map(\.declaration)
    return Manual(
      name: "save", syntax: [.path("path"), .by],
      options: [
        Option("format", .choice(writable.map(\.name)), "The format, if the name does not say."),
        Option("caption", .text, "The caption in the file. With `by`, it can use the keys."),
        Option("hidden", .boolean, "`true` writes hidden columns too."),
        Option("overwrite", .boolean, "`true` allows replacing a file that was loaded."),
        Option("raw", .boolean, "`true` puts no `'` before CSV text that looks like a formula."),
      ] + writable.flatMap(\.saveOptions).manualOptions,
      summary: "Write the table to a file, in the format that its extension names, and pass it on.",
      details: """
        \(dataFormats.titles("and")) get every data row in display order, unformatted. The view, with \
        its hierarchy, totals and formats, goes to \(viewFormats.titles("and")). If a save fails or is \
        interrupted, the old file stays as it was. With `by`, each group gets a file or a sheet, whose name \
        can use the keys. After `chart`, it writes SVG, PNG or PDF.
        """,
      example: #"people | save "people.xlsx""#, traits: [.passesTableOn])
  }

  func apply(_ arguments: Arguments, to table: inout TableView) throws {
    var view = table
    if try arguments.option("hidden")?.boolean() == true {
      for name in view.hiddenNames { view[column: name].isHidden = false }
    }
    if let keys = try arguments.groupKeys(of: table), !keys.isEmpty {
      return try save(view, by: keys, arguments)
    }
    if let caption = try arguments.option("caption")?.text() { view.setCaption(caption) }
    let target = try Target(arguments["path"].text(), arguments)
    let format = try format(for: target.path, arguments)
    let options = try options(for: format, arguments)
    try target.write { try format.save(view, options: options, to: target.path) }
  }

  /// `chart … | save "a.svg"`.
  static func save(_ chart: Chart, _ arguments: Arguments) throws {
    let target = try Target(arguments["path"].text(), arguments)
    if let extra = arguments.step.options.first(where: { $0.label.text != "overwrite" }) {
      throw Diagnostic("`\(extra.label.text):` is for saving a table", at: extra.label.span)
    }
    if let keys = arguments.optional("keys") {
      throw keys.error(
        "`by` is for saving a table", hint: "`facet:` gives a chart a panel for each value")
    }
    guard let format = Chart.FileKind(rawValue: Paths.fileExtension(of: target.path)) else {
      throw arguments["path"].error("a chart is saved as .svg, .png or .pdf")
    }
    try target.write {
      let bytes = try chart.file(format)
      try AtomicFile.write(to: target.path) { try $0(bytes) }
    }
  }

  /// A file that may be written.
  struct Target {
    let path: String
    let quoted: String
    private let argument: Argument

    init(_ typed: String, _ arguments: Arguments) throws {
      argument = arguments["path"]
      path = try argument.blaming { try Paths.expanded(typed) }
      quoted = Value.text(typed).jsonText
      let wasLoaded = Paths.resolved(path).map(arguments.session.loadedFiles.contains) == true
      if wasLoaded, try arguments.option("overwrite")?.boolean() != true {
        throw argument.error(
          "\(quoted) was loaded, and saving would change it",
          hint: "choose another name, or add `overwrite: true`")
      }
    }

    func write(_ save: () throws -> Void) throws {
      try argument.blaming {
        try TableError.prefixing("cannot save \(quoted)") {
          try ScannedFiles.keepAside(path)
          try save()
        }
      }
    }
  }

  func format(for path: String, _ arguments: Arguments) throws -> RegisteredFormat {
    let writable = formats.writable
    let name = try arguments.option("format")?.word(among: writable.map(\.name))
    if let format = writable.first(where: { $0.name == name })
      ?? formats.writableFormat(forFile: path)
    {
      return format
    }
    let endings = writable.compactMap(\.declaration.extensions.first).map { "." + $0 }
    throw arguments["path"].error(
      "the name does not say which format to write",
      hint: "end it in \(Wording.list(endings, "or", limit: .max)), or give `format:`")
  }

  /// An option that only other formats take is refused.
  /// Those in `varying` differ from group to group, and are left for the caller.
  func options(for format: RegisteredFormat, _ arguments: Arguments, varying: [FormatOption] = [])
    throws -> SaveOptions
  {
    for option in formats.writable.flatMap(\.saveOptions)
    where !format.saveOptions.contains(option) {
      guard let given = arguments.option(option.name) else { continue }
      let owners = formats.writable.filter { $0.saveOptions.contains(option) }.map(\.declaration)
      try given.blaming { throw option.refusal(for: format.declaration, owners: owners) }
    }
    if let caption = arguments.option("caption"), format.viewWriter == nil {
      throw caption.error("\(format.declaration.title) has no place for a caption")
    }
    var options = SaveOptions(isRaw: try arguments.option("raw")?.boolean() ?? false)
    options.overwrites = try arguments.option("overwrite")?.boolean() ?? false
    options.formatOptions = try arguments.values(
      of: format.saveOptions.filter { !varying.contains($0) })
    return options
  }
}
