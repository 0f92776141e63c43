import TableCore

extension FileFormat {
  /// A workbook holds a table's looks as well as its values, so `TableRendering` has its writer.
  package static let xlsx = FileFormat(
    name: "xlsx", title: "xlsx", extensions: ["xlsx"], readOnlyExtensions: ["xlsm"],
    signature: ZipArchive.signatures[0], reader: sheetReader)

  package static let xls = FileFormat(
    name: "xls", title: "xls", extensions: ["xls"], signature: CompoundFile.signature,
    reader: sheetReader)

  package static let ods = FileFormat(
    name: "ods", title: "ods", extensions: ["ods"], signature: ZipArchive.signatures[0],
    reader: sheetReader)

  private static let sheetReader = FormatReader(
    options: [.skip, .sheet, .range], read: WorkbookReader.read)
}

extension FormatOption {
  static let sheet = FormatOption(
    "sheet", .numberOrText, "A workbook's sheet, by name or by number from 1.")
  static let range = FormatOption("range", .text, #"A sheet's cells, as `"A5:F15"`."#)
}

enum SheetChoice {
  case named(String)
  /// Counted from 1.
  case numbered(Int)
}

extension LoadOptions {
  var sheet: SheetChoice? {
    let given = formatOptions[.sheet]
    return given?.integer.map(SheetChoice.numbered) ?? given?.text.map(SheetChoice.named)
  }

  var range: String? { formatOptions[.range]?.text }
}
