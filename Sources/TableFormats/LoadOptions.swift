import TableCore

/// What the user said about a file. Whatever is nil is detected.
package struct LoadOptions: Sendable {
  package var format: FileFormat?
  package var encoding: String?
  /// How many rows the header has: 0 for none.
  package var headerRows: Int?
  /// Rows to leave out at the bottom.
  package var footer: Int?
  package var decimal: DecimalMark?
  /// `dmy`, `mdy`, `ymd` or a pattern such as `dd MMM yy`.
  package var dates: String?
  package var nulls: [String]?
  package var trim: Bool?
  /// Types by column name. A decimal's scale comes from its values.
  package var types: [String: DataType] = [:]
  /// Every column is text, with its values untouched.
  package var isAllText = false
  /// The name of a column to hold each row's file.
  package var source: String?
  package var unguard = false
  /// The file to read from a zip archive.
  package var member: String?
  /// The name of the environment variable that holds a bearer token for an address.
  package var tokenVariable: String?
  /// The options that only some formats take. Each format's declaration gives them names here.
  package var formatOptions: [FormatOption: Value] = [:]

  /// Bytes to split into rows at a time: small enough to stay in a core's cache.
  var chunkSize = 1 << 18
  /// Set while a file is read a piece at a time.
  var pieceReader: PieceReader?
  /// JSON objects are values of type `json`, and not a column for each member.
  package var keepsObjectsWhole = false
  /// Reads only the first chunk.
  package var isPeeking = false
  /// Among several files, each need not have every column that `types` names.
  package var allowsAbsentTypes = false
  /// Types that the file itself claims, which hold if every value fits.
  var declaredTypes: [String: DataType] = [:]
  /// Rowan writes no footnotes, and stores as text only what is text.
  var isOwnWorkbook = false

  package init() {}

  /// Whether any option that all formats share says which rows are data or what values mean.
  package var describesValues: Bool {
    let given: [Any?] = [encoding, headerRows, footer, decimal, dates, nulls, trim]
    return given.contains { $0 != nil } || !types.isEmpty || isAllText || unguard
  }

  package func checkTypedColumnsExist(among names: [String]) throws {
    guard !allowsAbsentTypes, let unknown = Set(types.keys).subtracting(names).min() else { return }
    throw TableError(
      "`types:` names `\(unknown)`, which is not one of its columns",
      hint: Wording.nearest(to: unknown, among: names).map { "did you mean `\($0)`?" }
        ?? "the columns are \(Wording.names(names))")
  }

  /// Whether the user gave all these columns a type, in which case no row is set aside.
  func givesTypes(ofAll names: [String]) -> Bool {
    isAllText || (!types.isEmpty && names.allSatisfy { types[$0] != nil })
  }
}

/// How a column's numbers were written in the file, so that they can be shown that way.
package enum DisplayHint: Equatable, Sendable {
  /// An ISO code, such as `USD`.
  case currency(String)
  case percent(decimals: Int)
}

package struct LoadedTable: Sendable {
  package var table: Table
  package var hints: [String: DisplayHint] = [:]
  /// The paths that were read.
  package var files: [String] = []
  var statesItsSchema = false

  // What `PieceReader` needs to know of a piece.

  /// Whether it has a total or a second table, which only the whole file can show to be one.
  var hasSummaryRows = false
  /// Where its first row of data is.
  var firstLine = 1
  var evidence: [String: Evidence] = [:]
  /// Whether other evidence might have changed how a column was read.
  var wantsEvidence = false

  package init(table: Table, hints: [String: DisplayHint] = [:]) {
    self.table = table
    self.hints = hints
  }
}
