import TableCore
import TableFormats

/// Files that DuckDB queries. They give the table that `load` would, or an error.
package struct FileScan {
  package struct Result {
    package var rows: Relation
    package var hints: [String: DisplayHint]
    /// The paths that it reads.
    package var files: [String]
  }

  private let formats: ScannableFormats
  let loader: Loader
  let options: LoadOptions

  package init(formats: ScannableFormats, loader: Loader, options: LoadOptions) {
    self.formats = formats
    self.loader = loader
    self.options = options
  }

  /// `table` is for a DuckDB database.
  package func open(_ path: String, table: String? = nil) throws -> Result {
    let files = try FileList(path, formats: formats)
    if files.paths.count == 1, let database = DatabaseScan(path: files.paths[0]) {
      guard !options.describesValues, options.formatOptions.isEmpty, options.format == nil else {
        throw TableError("a DuckDB database has its own types, and takes no option but `table:`")
      }
      var source = try database.source(table: table)
      source.summary = Value.text(path).quoted
      return Result(
        rows: source.relation, hints: [:], files: files.paths.compactMap(Paths.resolved))
    }
    guard table == nil else {
      throw TableError("`table:` is for a DuckDB database", hint: "`load` reads SQLite's")
    }
    let named = options.format.flatMap { formats.scanner(named: $0.name) }
    var (source, hints) = try (named ?? commonScanner(of: files)).source(self, files)
    source.summary = "\(Value.text(path).quoted), \(Wording.count(files.paths.count, "file"))"
    return Result(
      rows: source.relation, hints: hints, files: files.paths.compactMap(Paths.resolved))
  }

  /// Loads the files, and hands DuckDB their table.
  func loadedSource(_ files: FileList, options: LoadOptions) throws -> ScannedSource {
    var options = options
    let fileColumn = Field.internalName("file")
    if files.isPartitioned { options.source = fileColumn }
    let loaded = try loader.load(files: files.paths, options: options)
    var columns = Array(zip(loaded.table.schema.names, try loaded.table.columns()))
    if files.isPartitioned {
      let places = try columns.removeLast().1.positions(in: Column(texts: files.paths))
      columns += try Partitions(of: files, besides: columns.map(\.0)).columns(forFiles: places)
    }
    let table = Table(columns, rowCount: loaded.table.rowCount)
    return (try DuckDB.shared.source(for: table), loaded.hints)
  }

  private func commonScanner(of files: FileList) throws -> FormatScanner {
    let scanners = files.paths.map(formats.scanner(forFile:))
    let areMixed = Set(scanners.map { $0?.family.name }).count > 1
    guard !areMixed, case let scanner?? = scanners.first else {
      throw TableError(
        areMixed
          ? "these files are not all of one format" : "`scan` reads \(formats.titles("and")) files",
        hint: "pick them with a pattern such as \"*.parquet\", or say which with `format:`")
    }
    return scanner
  }
}

/// The rows of some files, and how their numbers were written.
typealias ScannedSource = (source: EngineSource, hints: [String: DisplayHint])
