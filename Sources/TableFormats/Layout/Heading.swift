import TableCore

/// What lies above a table's data: titles, the header, and perhaps a row of units.
struct Heading {
  /// One for each field of the header, blank where it has none.
  private(set) var names: [String] = []
  /// The rows that come before the data.
  private(set) var rows: [SampleRow] = []
  /// Among `rows`. Nil if there is no header.
  private(set) var lastHeaderIndex: Int?
  private(set) var notes: [String] = []
  /// The first rows of data.
  private(set) var body: [SampleRow] = []
  /// Whether the header looks like a row of data.
  private(set) var mayLackHeader = false
  /// Whether the user has ruled out setting any row aside.
  private(set) var keepsEveryRow = false

  var rowCount: Int { rows.count }

  init() {}

  /// `titleAdvice` replaces the usual advice on titles, where something else is more likely wrong.
  init(
    _ sample: [SampleRow], options: LoadOptions, unit: String, titleAdvice: String?,
    mergedColumns: (_ line: Int) -> [Range<Int>] = { _ in [] }
  ) {
    guard let first = sample.first else { return }
    let isNamedByTypes = !options.isAllText && options.givesTypes(ofAll: first.texts)
    keepsEveryRow = isNamedByTypes || options.isAllText
    var start = keepsEveryRow ? 0 : sample.prefix(while: \.isCodeFence).count
    var headerRows = options.headerRows ?? (isNamedByTypes ? 1 : nil)
    var isGuessed = headerRows == nil

    let mayHaveTitles = options.skip == nil && options.range == nil && headerRows ?? 1 == 1
    if mayHaveTitles, options.isAllText,
      let note = Titles.note(onKeepingThoseIn: sample, unit: unit)
    {
      notes.append(note)
      isGuessed = false
    } else if mayHaveTitles, !keepsEveryRow {
      var end = start + Titles.count(in: Array(sample[start...]))
      if end > start, headerRows == nil, Titles.needsRowAbove(sample, at: end) {
        end -= 1
        headerRows = 2
      }
      if let note = Titles.note(
        onSettingAside: sample[start..<end], unit: unit, advice: titleAdvice)
      {
        notes.append(note)
      }
      start = end
    }

    let rest = Array(sample[start...])
    var hasUnits = false
    if headerRows == nil, !HeaderRows.startsWithHeader(rest) {
      headerRows = 0
      notes.append(
        "the first row looks like data, so the columns are numbered; `header: true` takes it as names"
      )
    } else if headerRows == nil, !keepsEveryRow {
      hasUnits = HeaderRows.hasUnitsRow(rest)
      if !hasUnits { headerRows = 1 + HeaderRows.extraRowCount(rest) }
    }
    let header = rest.prefix(headerRows ?? 1)
    if isGuessed {
      explainGuess(
        of: header.count, in: rest, hasUnits: hasUnits, followsTitles: start > 0, unit: unit)
    }

    lastHeaderIndex = header.isEmpty ? nil : start + header.count - 1
    rows = Array(sample.prefix(start + header.count + (hasUnits ? 1 : 0)))
    body = Array(sample[rowCount...])
    names =
      isNamedByTypes && header.count == 1
      ? first.texts
      : Self.joined(Array(header), mergedColumns: mergedColumns, isExact: options.isOwnWorkbook)
    if header.isEmpty { names = Array(repeating: "", count: body.map(\.fieldCount).commonest ?? 0) }
  }

  /// Adds a note unless the header, which is the first `headerRows` of `table`, is one plain row.
  private mutating func explainGuess(
    of headerRows: Int, in table: [SampleRow], hasUnits: Bool, followsTitles: Bool, unit: String
  ) {
    guard let first = table.first else { return }
    // Most values of `header:` turn the search for titles off, so advice has to skip them too.
    let skippingTitles = "skip: \(first.line - 1), "
    let skipping = followsTitles ? skippingTitles : ""
    if hasUnits {
      notes.append(
        "set aside \(unit) \(table[1].line), which looks like units (\(table[1].firstText.quoted)); "
          + "`\(skipping)header: 2` adds it to the names, and `header: 1` keeps it as data")
    } else if headerRows > 1 {
      // Left to itself, `header: 1` would take a sparse upper row for a title.
      let isSparse = Titles.count(in: table) > 0
      notes.append(
        "joined \(headerRows) header rows into the names; "
          + "`\(isSparse ? skippingTitles : skipping)header: 1` takes only the first, and "
          + "`skip: \(table[headerRows - 1].line - 1)` only the last")
    } else if headerRows == 1, let doubt = HeaderDoubt.reason(about: first, over: table.dropFirst())
    {
      mayLackHeader = true
      notes.append(
        "the first row was taken as names, though \(doubt); "
          + "`\(skipping)header: false` keeps it as data, and `header: true` confirms the names")
    }
  }

  /// The advice for when a row of words near the top may be the real header, below titles that
  /// were not recognized. `width` is that of the rows below it.
  func adviceOnLaterHeader(width: Int, within count: Int, unit: String) -> String? {
    guard let row = body.withoutBlankRows.prefix(count).first(where: { $0.fieldCount == width }),
      row.filledCount > 1, Set(row.texts).count >= row.filledCount,
      !row.withPeriodsAsWords(over: body.filter { $0.line > row.line }).hasValue
    else { return nil }
    return "if \(unit) \(row.line) is the header, `skip: \(row.line - 1)` starts there"
  }

  /// A name in an upper row covers the columns of its merged cell. Where the file has none, it covers
  /// the blanks to its right, unless the header `isExact`, and a blank means that there is no name.
  private static func joined(
    _ header: [SampleRow], mergedColumns: (Int) -> [Range<Int>], isExact: Bool
  ) -> [String] {
    var merges = header.dropLast().map { mergedColumns($0.line) }
    let hasMerges = isExact || merges.contains { !$0.isEmpty }
    merges.append([])
    var spanning = [String](repeating: "", count: header.count)
    return (0..<(header.map(\.fieldCount).max() ?? 0)).map { column in
      let isBlank = header.allSatisfy { $0[column].isEmpty }
      var startsSpan = false
      for (index, row) in header.enumerated() {
        startsSpan = startsSpan || isBlank || !row[column].isEmpty || index == header.count - 1
        if hasMerges {
          let first = merges[index].first { $0.contains(column) }?.lowerBound ?? column
          spanning[index] = row[max(0, first)]
        } else if startsSpan {
          spanning[index] = row[column]
        }
      }
      return spanning.filter { !$0.isEmpty }.joined(separator: " ")
    }
  }
}
