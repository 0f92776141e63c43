import Foundation
import TableCore
import TableFormats

/// `scan` of CSV or JSON. DuckDB is left to guess nothing: Rowan's own reader reads every row once.
///
/// Small files are loaded, and DuckDB is given the table. Larger ones are read in pieces, for their
/// types and a checksum of each column. If DuckDB, told the layout and the types, gets the same
/// checksums, it reads the files where they lie. If not, it is given a copy as Parquet.
/// A large file that pieces can't settle, such as one with totals, is loaded whole if it fits.
struct TextScan {
  /// How much text is read at a time. A piece takes about five times as much memory.
  private static var pieceSize: Int {
    let given = ProcessInfo.processInfo.environment["ROWAN_SCAN_BYTES"].flatMap(Int.init)
    return max(1, given ?? 32 << 20)
  }

  /// What is taken for the ratio of a compressed file's text to its size.
  private static let usualCompression = 10

  private let scan: FileScan
  private let files: FileList
  private var options: LoadOptions

  init(_ scan: FileScan, files: FileList) {
    self.scan = scan
    self.files = files
    options = scan.options
    options.keepsObjectsWhole = true
  }

  func source() throws -> ScannedSource {
    try DuckDB.shared.checkInstalled()
    var scanned = try rows()
    if options.headerRows == 0 { Self.numberColumnsFromZero(&scanned) }
    return scanned
  }

  private func rows() throws -> ScannedSource {
    if textSize > Self.pieceSize {
      do {
        return try largeSource()
      } catch let error as TableError where error.kind == .needsWholeFile {
        guard (try? Memory.reserve(textSize)) != nil else { throw error }
      }
    }
    return try scan.loadedSource(files, options: options)
  }

  private var textSize: Int {
    files.paths.reduce(0) { total, path in
      var status = stat()
      guard stat(path, &status) == 0 else { return total }
      return total + Int(status.st_size)
        * (ScannedFiles.compressionSuffix(of: path) == nil ? 1 : Self.usualCompression)
    }
  }

  private func largeSource() throws -> ScannedSource {
    let inPlace = ScannedFiles(files.paths)
    var options = options
    options.allowsAbsentTypes = true
    var surveys = try files.paths.map { try survey($0, options: options) }
    let conflicts = try commonColumns(of: surveys).conflicts
    for name in conflicts { options.types[name] = .text }
    for index in surveys.indices
    where surveys[index].fields.contains(where: { conflicts.contains($0.name) && $0.type != .text })
    {
      let notes = surveys[index].notes
      surveys[index] = try survey(files.paths[index], options: options)
      surveys[index].notes = notes
    }
    let common = try commonColumns(of: surveys)
    let fields = common.fields
    try self.options.checkTypedColumnsExist(among: fields.map(\.name))
    CommonColumns.tell(
      surveys.flatMap { survey in
        surveys.count == 1 ? survey.notes : survey.notes.map { "\(survey.path): \($0)" }
      }
        + common.notes(
          on: surveys.map { ($0.path, $0.fields.map(\.name)) }, conflicts: conflicts,
          takesTypes: true))

    let partitions = Partitions(of: files, besides: fields.map(\.name))
    let csv = CheckedCSV(inPlace, surveys: surveys, fields: fields, options: options)
    var (source, fileOfEach) =
      try csv?.source().map { ($0, Array(0..<Int32(surveys.count))) }
      ?? copy(of: surveys, as: fields)
    source.columns += try partitions.sourceColumns(forFiles: fileOfEach, at: "file_index")
    try inPlace.checkUnchanged()
    return (source, common.hints)
  }

  private func survey(_ path: String, options: LoadOptions) throws -> TextSurvey {
    let reader = PieceReader(path, loader: scan.loader, options: options, pieceSize: Self.pieceSize)
    return try TextSurvey(path, reader: reader, keepsEveryRow: options.footer == 0)
  }

  private func commonColumns(of surveys: [TextSurvey]) throws -> CommonColumns {
    var common = CommonColumns()
    for survey in surveys { try common.add(survey.fields, hints: survey.columns.hints) }
    return common
  }

  /// The rows as Parquet in the scratch folder, and which file each of its parts came from.
  private func copy(of surveys: [TextSurvey], as fields: [Field]) throws -> (EngineSource, [Int32])
  {
    let engine = DuckDB.shared
    let folder = try ScratchFile(".parts")
    guard mkdir(folder.path, 0o700) == 0 else { throw ChildProcess.failure("make \(folder.path)") }
    var parts: [(path: String, file: Int32)] = []
    for (index, survey) in surveys.enumerated() {
      // The survey has given the notes.
      _ = try Job.collectingNotes {
        try survey.reader.read { piece in
          let columns = try fields.map { ($0.name, try CommonColumns.column($0, of: piece.table)) }
          let path = "\(folder.path)/\(parts.count).parquet"
          try DuckDB.writeNumberedColumns(
            of: Table(columns, rowCount: piece.table.rowCount), to: path, isCompressed: true)
          parts.append((path, Int32(index)))
        }
      }
    }
    return (
      engine.source(ofNumberedColumns: fields, in: parts.map(\.path), keeping: folder),
      parts.map(\.file)
    )
  }

  /// Without a header, `scan` has always named columns as DuckDB does: `column0`, or `column00`
  /// among more than ten.
  private static func numberColumnsFromZero(_ scanned: inout ScannedSource) {
    let numbered = scanned.source.columns.indices.prefix { index in
      scanned.source.columns[index].field.name == "column_\(index + 1)"
    }
    let width = String(max(0, numbered.count - 1)).count
    for index in numbered {
      let name =
        "column" + String(repeating: "0", count: width - String(index).count) + String(index)
      scanned.hints[name] = scanned.hints.removeValue(forKey: "column_\(index + 1)")
      scanned.source.columns[index].field.name = name
    }
  }
}
