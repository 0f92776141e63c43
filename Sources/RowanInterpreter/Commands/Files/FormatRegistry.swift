import TableCore
import TableEngines
import TableFormats
import TableRendering

/// Every format. `load`, `save`, `scan` and `--format` take their choices, options, help and
/// messages from here.
package struct FormatRegistry: Sendable {
  package static let builtIn = FormatRegistry([
    RegisteredFormat(.csv, scanner: .delimited),
    RegisteredFormat(.tsv, scanner: .delimited),
    RegisteredFormat(.json, scanner: .json),
    RegisteredFormat(.jsonl, scanner: .json),
    RegisteredFormat(.parquet, scanner: .parquet),
    RegisteredFormat(.arrow),
    RegisteredFormat(.sqlite),
    RegisteredFormat(.xlsx, viewWriter: .workbook),
    RegisteredFormat(.xls),
    RegisteredFormat(.ods),
    RegisteredFormat(.html, viewWriter: .html),
    RegisteredFormat(.pdf, viewWriter: .pdf),
    RegisteredFormat(.png, viewWriter: .png),
    RegisteredFormat(.markdown, viewWriter: .markdown),
    RegisteredFormat(.latex, viewWriter: .latex),
    RegisteredFormat(.text, viewWriter: .text),
  ])

  let all: [RegisteredFormat]

  init(_ all: [RegisteredFormat]) { self.all = all }

  var loader: Loader { Loader(formats: all.map(\.declaration)) }

  var scannable: ScannableFormats {
    ScannableFormats(all.compactMap { format in format.scanner.map { (format.declaration, $0) } })
  }

  package var writable: [RegisteredFormat] { all.filter(\.isWritable) }

  /// The extensions of the files that `load` reads.
  package var readableExtensions: [String] {
    let readable = all.map(\.declaration).filter { $0.reader != nil }
    return readable.flatMap { $0.extensions + $0.readOnlyExtensions }
  }

  /// The format that `save` writes to a file of this name.
  func writableFormat(forFile path: String) -> RegisteredFormat? {
    let fileExtension = Paths.fileExtension(of: path)
    return writable.first { $0.declaration.extensions.contains(fileExtension) }
  }
}

extension [FileFormat] {
  /// `CSV, TSV and JSON`.
  func titles(_ conjunction: String) -> String {
    Wording.list(map(\.title), conjunction, limit: .max)
  }
}
