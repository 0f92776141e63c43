import TableCore

/// What the user said about a file. Whatever is nil is detected.
package struct LoadOptions: Sendable {
  package var format: FileFormat?
  package var encoding: String?
  package var delimiter: String?
  /// Empty for a file in which quotes mean nothing.
  package var quote: String?
  package var escape: String?
  /// How many rows the header has: 0 for none.
  package var headerRows: Int?
  /// Lines to leave out at the top.
  package var skip: Int?
  /// Rows to leave out at the bottom.
  package var footer: Int?
  package var comment: String?
  package var decimal: DecimalMark?
  /// `dmy`, `mdy`, `ymd` or a pattern such as `dd MMM yy`.
  package var dates: String?
  package var nulls: [String]?
  package var trim: Bool?
  /// Types by column name. A decimal's scale comes from its values.
  package var types: [String: DataType] = [:]
  /// Every column is text, with its values untouched.
  package var isAllText = false
  package var sheet: SheetChoice?
  package var range: String?
  package var table: String?
  package var path: String?
  /// The name of a column to hold each row's file.
  package var source: String?
  package var unguard = false
  /// Parquet is read by an engine, which this module does not know.
  package var readParquet: (@Sendable (_ path: String, _ isPeeking: Bool) throws -> Table)?

  /// Bytes to split into rows at a time: small enough to stay in a core's cache.
  var chunkSize = 1 << 18
  /// Reads only the first chunk.
  var isPeeking = false
  /// Among several files, each need not have every column that `types` names.
  var allowsAbsentTypes = false
  /// Types that the file itself claims, which hold if every value fits.
  var declaredTypes: [String: DataType] = [:]
  /// Rowan writes no footnotes, and stores as text only what is text.
  var isOwnWorkbook = false

  package init() {}

  func checkApplyToParquet() throws {
    let others: [Any?] = [
      format, encoding, delimiter, quote, escape, headerRows, skip, footer, comment, decimal, dates,
      nulls, trim, sheet, range, table, path,
    ]
    guard others.contains(where: { $0 != nil }) || !types.isEmpty || isAllText || unguard else {
      return
    }
    throw TableError(
      "a Parquet file has its own layout and types, and takes no option but `source:`",
      hint: "change a type afterwards with `cast`")
  }

  /// An option that would be ignored is refused.
  func checkApply(to format: FileFormat) throws {
    let text: [FileFormat] = [.csv, .tsv]
    let uses: [(name: String, isGiven: Bool, formats: [FileFormat])] = [
      ("delimiter", delimiter != nil, text), ("quote", quote != nil, text),
      ("escape", escape != nil, text), ("comment", comment != nil, text),
      ("skip", skip != nil, text + [.xlsx]), ("sheet", sheet != nil, [.xlsx]),
      ("range", range != nil, [.xlsx]), ("table", table != nil, [.sqlite]),
      ("path", path != nil, [.json, .jsonl]),
    ]
    guard let misfit = uses.first(where: { $0.isGiven && !$0.formats.contains(format) }) else {
      return
    }
    throw TableError(
      "`\(misfit.name):` is for \(Wording.list(misfit.formats.map(\.rawValue))) files, and this is \(format.rawValue)"
    )
  }

  func checkTypedColumnsExist(among names: [String]) throws {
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

package enum DecimalMark: String, Sendable {
  case point = "."
  case comma = ","
}

package enum SheetChoice: Sendable {
  case named(String)
  /// Counted from 1.
  case numbered(Int)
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
}
