import TableCore

/// Tells a file's format from its first bytes, since names mislead: many an `.xls` is really CSV.
enum FormatDetector {
  static let parquetMark = Array("PAR1".utf8) + [0x15]
  static let sqliteMark = Array("SQLite format 3\0".utf8)

  private static let unreadable: [(start: [UInt8], what: String, hint: String)] = [
    (
      [0xD0, 0xCF, 0x11, 0xE0], "an old Excel workbook (.xls), or one with a password",
      "save it from Excel as .xlsx, without a password"
    ),
    (parquetMark, "a Parquet file", "load it from an uncompressed file, or convert it to CSV"),
    (Array("%PDF-".utf8), "a PDF document", "export the table as CSV or xlsx"),
    ([0xFD, 0x37, 0x7A, 0x58, 0x5A], "compressed with xz", "decompress it first, or use gzip"),
    ([0x28, 0xB5, 0x2F, 0xFD], "compressed with zstd", "decompress it first, or use gzip"),
    (Array("BZh91AY".utf8), "compressed with bzip2", "decompress it first, or use gzip"),
    (
      Array("version https://git-lfs".utf8), "a Git LFS pointer, not the data",
      "fetch it with `git lfs pull`"
    ),
  ]

  static func format(of input: Input, name: String, options: LoadOptions) throws -> FileFormat {
    let start = try input.contents().next(32)
    if let known = unreadable.first(where: { start.starts(with: $0.start) }) {
      throw TableError("it is \(known.what)", hint: known.hint)
    }
    if start.starts(with: [0x50, 0x4B, 3, 4]) { return .xlsx }
    if start.starts(with: sqliteMark) { return .sqlite }
    let head = try TextSource(input, encoding: options.encoding).next(4096)
    let text = head.drop { $0 <= .space }
    guard !text.isEmpty || head.count == 4096 else { throw TableError("it is empty") }
    if let format = options.format { return format }
    let named = FileFormat(path: name)
    if named == .json || named == .jsonl { return named ?? .json }
    let opening = String(decoding: text.prefix(14)).lowercased()
    if ["<!doctype html", "<html", "<?xml", "<table"].contains(where: opening.hasPrefix) {
      throw TableError("it is HTML or XML, not a table of data", hint: "export it as CSV or xlsx")
    }
    if named == .csv || named == .tsv { return named ?? .csv }

    if opening.hasPrefix("```json") { return .json }
    let marks = String(decoding: text.filter { $0 > .space }.prefix(2))
    let isJSON = ["{\"", "{}", "[{", "[[", "[\"", "[]"].contains(marks)
    return isJSON && options.delimiter == nil ? .json : .csv
  }
}
