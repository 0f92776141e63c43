import TableCore

/// A kind of file that `load` can't read, and names for what it is.
struct ForeignFile: Equatable {
  /// A tar archive's mark lies furthest in.
  static let signatureLength = 265

  private let what: String
  private let hint: String

  private static let exporting = "export it from its own program as CSV, xlsx or Parquet"
  private static let unpacking = "unpack it first"
  private static let resaving = "save it from Excel as .xlsx"

  static let duckDB = ForeignFile(
    what: "a DuckDB database",
    hint: "`scan` reads its tables, as in `scan \"…\", table: \"orders\"`")
  static let binaryWorkbook = ForeignFile(what: "a binary Excel workbook (.xlsb)", hint: resaving)
  static let earlyWorkbook = ForeignFile(what: "a workbook of Excel 95 or earlier", hint: resaving)
  static let lockedWorkbook = ForeignFile(
    what: "a workbook with a password", hint: "save it without the password")
  static let document = ForeignFile(
    what: "an office document, but not a workbook", hint: "copy its table into a workbook")

  private static let signatures: [(offset: Int, bytes: [UInt8], kind: ForeignFile)] = {
    let spss = ForeignFile(what: "an SPSS data file", hint: exporting)
    let stata = ForeignFile(what: "a Stata data file", hint: exporting)
    let sas = ForeignFile(what: "a SAS data file", hint: exporting)
    let marked: [(Int, String, ForeignFile)] = [
      (0, "%PDF-", ForeignFile(what: "a PDF document", hint: "export the table as CSV or xlsx")),
      (
        0, "version https://git-lfs",
        ForeignFile(what: "a Git LFS pointer, not the data", hint: "fetch it with `git lfs pull`")
      ),
      (0, "$FL2", spss), (0, "$FL3", spss), (40, "ASCII SPSS PORT FILE", spss),
      (0, "<stata_dta>", stata), (0, "HEADER RECORD*******", sas),
      (0, "Rar!\u{1A}\u{7}", ForeignFile(what: "a RAR archive", hint: unpacking)),
      (257, "ustar\0", ForeignFile(what: "a tar archive", hint: unpacking)),
      (257, "ustar  \0", ForeignFile(what: "a tar archive", hint: unpacking)),
    ]
    var all: [(offset: Int, bytes: [UInt8], kind: ForeignFile)] = marked.map {
      ($0, Array($1.utf8), $2)
    }
    all.append((12, [0xC2, 0xEA, 0x81, 0x60], sas))
    all.append(
      (0, [0x37, 0x7A, 0xBC, 0xAF], ForeignFile(what: "a 7-Zip archive", hint: unpacking)))
    // Until Stata 13: a version, a byte order, and a file type of 1.
    for version in UInt8(104)...115 {
      for order: UInt8 in [1, 2] { all.append((0, [version, order, 1], stata)) }
    }
    // The record that begins a worksheet in Excel 2, 3, 4 and 5.
    let beginnings: [[UInt8]] = [
      [9, 0, 4, 0], [9, 2, 6, 0], [9, 4, 6, 0], [9, 8, 6, 0], [9, 8, 8, 0],
    ]
    for bytes in beginnings { all.append((0, bytes, earlyWorkbook)) }
    return all
  }()

  var refusal: TableError { TableError("it is \(what)", hint: hint) }
}

extension ForeignFile {
  init?(firstBytes bytes: [UInt8]) {
    // The word follows a checksum. A version of eight bytes follows it, which keeps text out.
    if bytes.dropFirst(8).starts(with: "DUCK".utf8), bytes.dropFirst(16).starts(with: [0, 0, 0, 0])
    {
      self = .duckDB
      return
    }
    guard
      let found = Self.signatures.first(where: { bytes.dropFirst($0.offset).starts(with: $0.bytes) }
      )
    else { return nil }
    self = found.kind
  }
}
