import TableCore

/// Reads one sheet of an xlsx, xls or ods file.
enum WorkbookReader {
  static func read(_ input: Input, options: LoadOptions) throws -> LoadedTable {
    try read(open(input.uncompressed()), size: input.size, options: options)
  }

  static func read(_ workbook: any Spreadsheet, size: Int, options: LoadOptions) throws
    -> LoadedTable
  {
    var options = options
    var range = try options.range.map(CellRange.init) ?? CellRange()
    if let skip = options.skip, case let top = range.rows.lowerBound + min(skip, 1 << 40) {
      range.rows = top...max(top, range.rows.upperBound)
    }
    let manifest = workbook.manifest
    options.isOwnWorkbook = manifest != nil
    var context = SheetRows.Context(
      is1904: workbook.is1904, wantsRecalculation: workbook.wantsRecalculation, range: range,
      isRowans: options.isOwnWorkbook, chunkSize: options.chunkSize)
    func hasData(_ sheet: Int) throws -> Bool {
      var probe = context
      probe.chunkSize = 0
      let block = RowBlock()
      try SheetRows(sheet: sheet, of: workbook, context: probe, merges: MergedCells())
        .fill(block)
      return block.rows.count > 0
    }
    let sheet = try choose(among: workbook.sheets, options.sheet, hasData: hasData)
    let written = manifest?.sheets.first { $0.name == workbook.sheets[sheet].name }
    let headerRowCount = written?.headerRowCount ?? 1
    // What follows the table is its footnotes.
    if let last = written?.lastRow, last >= range.rows.lowerBound, options.range == nil {
      context.range.rows = range.rows.lowerBound...last
    }
    if options.isOwnWorkbook {
      let rowsSkipped = range.rows.lowerBound - 1
      options.skip = options.skip ?? 0
      options.headerRows = options.headerRows ?? max(1, headerRowCount - rowsSkipped)
    }
    func read(merges: MergedCells?) throws -> LoadedTable {
      var reader = TableReader(syntax: .cells, options: options, size: size) {
        try SheetRows(sheet: sheet, of: workbook, context: context, merges: merges)
      }
      reader.unit = "row"
      return try reader.read()
    }
    // Rowan merges only headings, and writes each in all of its columns.
    if headerRowCount > 1 { return try read(merges: MergedCells()) }
    do {
      // Completion can't wait for the end of a sheet that a range would cut short.
      return try read(merges: options.isPeeking && options.range != nil ? MergedCells() : nil)
    } catch let found as SheetRows.FoundMerges {
      return try read(merges: found.merges)
    }
  }

  /// The contents decide, since the two formats that are zip archives start alike.
  private static func open(_ input: Input) throws -> any Spreadsheet {
    if try input.stored().next(CompoundFile.signature.count) == CompoundFile.signature {
      return try BIFFWorkbook(CompoundFile(input))
    }
    guard ZipArchive.signatures.contains(try input.stored().next(4)) else {
      throw TableError("it is not a workbook", hint: "leave out `format:`")
    }
    let archive = try ZipArchive(input)
    return archive.isOpenDocument ? try OpenDocument(archive) : try WorkbookFile(archive)
  }

  private static func choose(
    among sheets: [SheetEntry], _ choice: SheetChoice?, hasData: (Int) throws -> Bool
  ) throws -> Int {
    let list = "its sheets are \(Wording.list(sheets.map(\.name.quoted)))"
    let chosen: Int
    switch choice {
    case .named(let name):
      guard let found = sheets.firstIndex(where: { $0.name.lowercased() == name.lowercased() })
      else {
        throw TableError("it has no sheet named \(name.quoted)", hint: list)
      }
      chosen = found
    case .numbered(let number):
      guard number >= 1, number <= sheets.count else {
        throw TableError("it has no sheet number \(number)", hint: list)
      }
      chosen = number - 1
    case nil:
      let prefaces = ["readme", "about", "cover", "instructions"]
      let isAside: (Int) -> Bool = {
        sheets[$0].isHidden || prefaces.contains(sheets[$0].name.lowercased().filter(\.isLetter))
      }
      let inOrder = sheets.indices.filter { !isAside($0) } + sheets.indices.filter(isAside)
      guard let first = try inOrder.first(where: hasData) else { throw TableError("it is empty") }
      let others = sheets.indices.filter { $0 != first }.map { sheets[$0].name.quoted }
      if !others.isEmpty {
        Job.note(
          "read the sheet \(sheets[first].name.quoted); `sheet:` reads \(Wording.list(others, "or"))"
        )
      }
      return first
    }
    guard try hasData(chosen) else {
      throw TableError("there is nothing in that sheet or range", hint: list)
    }
    return chosen
  }
}
