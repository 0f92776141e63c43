import TableCore

/// A file of sheets, in any of the formats that spreadsheets save.
protocol Spreadsheet {
  var sheets: [SheetEntry] { get }
  var is1904: Bool { get }
  /// Whether the program that wrote it left its formulas for a spreadsheet to compute.
  var wantsRecalculation: Bool { get }
  /// Nil unless the workbook is as Rowan wrote it.
  var manifest: WorkbookManifest? { get }

  /// Something that hands a sheet's cells to `rows`, which owns it.
  func scanner(ofSheet index: Int, feeding rows: SheetRows) throws -> any SheetScanner
}

extension Spreadsheet {
  var manifest: WorkbookManifest? { nil }
}

struct SheetEntry {
  var name: String
  var isHidden: Bool
}

/// Goes through one sheet from the top, calling the methods of `SheetRows` for what it finds.
protocol SheetScanner: AnyObject {
  /// The share of the file that has been gone through, from 0 to 1.
  var progress: Double { get }
  /// Goes on a little, and says whether there is more.
  func advance() throws -> Bool
}

/// A cell as its file stores it.
struct StoredCell {
  enum Kind {
    case number, text, boolean, error
    /// ISO 8601, for a date, a time or a duration.
    case date
  }

  /// Counted from 0.
  var column: Int
  var kind: Kind
  var meaning = NumberMeaning.number(nil)
  var hasFormula = false
}
