import RowanSyntax
import TableCore
import TableFormats
import TableViews

/// `load "people.csv"`: a file, in memory.
struct Load: SourceCommand {
  static let manual = makeManual(for: .builtIn)
  var formats = FormatRegistry.builtIn

  static func makeManual(for formats: FormatRegistry) -> Manual {
    Manual(
      name: "load", syntax: [.path("path")], options: formats.loadOptions,
      summary: "Read a \(formats.loader.formats.titles("or")) file into memory.",
      details: """
        The format, encoding, layout and types are detected, and a note tells of anything that was \
        guessed or set aside. A pattern such as `"sales/*.csv"` appends its files by column name, and \
        `"-"` is standard input. The path may be an `https://` address or a zip archive, and the file \
        may be compressed with gzip, zstd, xz or bzip2.
        """,
      example: #"load "data/penguins.csv", nulls: ["NA"]"#)
  }

  func table(_ arguments: Arguments) throws -> TableView {
    let loader = formats.loader
    let path = try arguments["path"].text()
    let options = try LoadOptions(arguments, formats: loader.formats)
    let loaded = try arguments["path"].blaming { try loader.load(path: path, options: options) }
    arguments.session.loadedFiles.formUnion(loaded.files)
    return try arguments.session.view(of: loaded)
  }

  func preview(_ arguments: Arguments) throws -> TableView? {
    let loader = formats.loader
    let options = try LoadOptions(arguments, formats: loader.formats)
    return try loader.peek(path: arguments["path"].text(), options: options)
      .map(arguments.session.view(of:))
  }
}

extension Session {
  /// A new table whose amounts and percentages show as they did in the file.
  func view(of loaded: LoadedTable) throws -> TableView {
    var view = try view(of: loaded.table)
    view.show(as: loaded.hints)
    return view
  }
}

extension TableView {
  mutating func show(as hints: [String: DisplayHint]) {
    for (name, hint) in hints {
      switch hint {
      case .percent(let decimals):
        self[column: name].format = ColumnFormat(.percent(digits: decimals))
      case .currency(let code):
        // Prices such as $1.459 keep their last digit.
        let scale = schema[name]?.type.exactScale ?? 0
        self[column: name].format = ColumnFormat(
          .currency(code: .literal(.text(code)), digits: (3...6).contains(scale) ? scale : nil))
      }
    }
  }
}
