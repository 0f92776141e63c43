import TableCore
import TableFormats

/// How DuckDB queries files of a format. Formats that share one can be scanned as
/// one table, as CSV and TSV files can.
package struct FormatScanner: Sendable {
  /// The format that messages name for it.
  package let family: FileFormat
  let source: @Sendable (FileScan, FileList) throws -> ScannedSource

  package static let delimited = FormatScanner(family: .csv) {
    try TextScan($0, files: $1).source()
  }
  package static let json = FormatScanner(family: .json) { try TextScan($0, files: $1).source() }
  package static let parquet = FormatScanner(family: .parquet) { try ParquetScan.source($0, $1) }
}

/// The formats that `scan` reads, each with its scanner.
package struct ScannableFormats: Sendable {
  package let all: [(format: FileFormat, scanner: FormatScanner)]

  package init(_ all: [(format: FileFormat, scanner: FormatScanner)]) { self.all = all }

  /// `CSV, JSON and Parquet`.
  package func titles(_ conjunction: String) -> String {
    let families = all.filter { $0.format == $0.scanner.family }
    return Wording.list(families.map(\.format.title), conjunction)
  }

  func scanner(named name: String) -> FormatScanner? {
    all.first { $0.format.name == name }?.scanner
  }

  func scanner(forFile path: String) -> FormatScanner? {
    all.first { $0.format.matchesName(of: path) }?.scanner
  }

  /// Whether a scan of its folder takes this file. A copy that was packed away beside the data would
  /// count its rows twice.
  func takesFromFolder(_ path: String) -> Bool {
    scanner(forFile: path) != nil
      && Paths.fileExtension(of: path) == Paths.contentsExtension(of: path)
  }

  func isPassedOverAsPacked(_ path: String) -> Bool {
    scanner(forFile: path) != nil && !takesFromFolder(path)
  }
}
