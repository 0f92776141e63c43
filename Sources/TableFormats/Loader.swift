import Foundation
import TableCore

/// Reads files into tables. What had to be guessed is told through `Job.note`.
package enum Loader {
  /// Reads a file, the files that a pattern matches, or standard input for `-`.
  package static func load(path: String, options: LoadOptions = LoadOptions()) throws -> LoadedTable
  {
    let files = try Paths.files(matching: Paths.expanded(path))
    var loaded = try FileSet(files, options: options, read: read(file:options:)).table()
    loaded.files = files.filter { $0 != "-" }.compactMap(Paths.resolved)
    return loaded
  }

  /// Reads pasted CSV, TSV, Markdown or JSON, as a file of that text would be read.
  package static func read(text: String, options: LoadOptions = LoadOptions()) throws -> LoadedTable
  {
    try TableError.prefixing("cannot read the text") {
      try read(Input(bytes: Array(text.utf8)), name: "", options: options)
    }
  }

  /// The first rows of the first file, for completion. Later rows may change a column's type.
  package static func peek(path: String, options: LoadOptions = LoadOptions()) -> Table? {
    var options = options
    (options.isPeeking, options.chunkSize) = (true, 1 << 15)

    guard let file = try? Paths.files(matching: Paths.expanded(path)).first,
      Paths.isOrdinaryFile(file)
    else { return nil }
    let set = FileSet([file], options: options, read: read(file:options:))
    return try? Job.collectingNotes(set.table).result.table
  }

  private static func read(file: String, options: LoadOptions) throws -> LoadedTable {
    let subject = file == "-" ? "standard input" : Value.text(file).jsonText
    return try TableError.prefixing("cannot load \(subject)") {
      let input = try Input(path: file)
      // SQLite's own locks give a steady view of a database that is in use.
      if try input.stored().next(16) == FormatDetector.sqliteMark {
        return try read(input, name: file, options: options)
      }
      return try input.whileUnchanged(named: subject) {
        guard let readParquet = options.readParquet, let path = input.path,
          try input.stored().next(5) == FormatDetector.parquetMark
        else { return try read(input, name: file, options: options) }
        try options.checkApplyToParquet()
        return LoadedTable(table: try readParquet(path, options.isPeeking))
      }
    }
  }

  static func read(_ input: Input, name: String, options: LoadOptions) throws -> LoadedTable {
    let format = try FormatDetector.format(of: input, name: name, options: options)
    try options.checkApply(to: format)
    switch format {
    case .json, .jsonl:
      return try JSONReader(input: input, options: options).read(isLines: format == .jsonl)
    case .xlsx: return try WorkbookReader.read(input, options: options)
    case .sqlite: return try SQLiteRows.read(input, options: options)
    case .csv, .tsv:
      return try DialectDetector(input, format: format, options: options).reader(for: input).read()
    }
  }
}
