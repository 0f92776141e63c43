import TableCore
import TableFormats
import TableViews

extension ViewWriter {
  package static let workbook = needingFile(options: [.sheetToWrite]) { view, options, path in
    let name = options.formatOptions[.sheetToWrite]?.text
    let mode: WorkbookWriter.Mode =
      name == nil ? .replaceWorkbook : .keepOtherSheets(mayReplaceForeign: options.overwrites)
    try WorkbookWriter.save([(name ?? "Sheet1", Sheet(view))], to: path, mode: mode)
  }
}

extension FormatOption {
  package static let sheetToWrite = FormatOption(
    "sheet", .text, "Adds or replaces this sheet of a workbook that Rowan wrote.")
}
