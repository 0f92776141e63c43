import TableCore

/// Finds the rows above a table's header: titles, comments and the details of an export.
enum Titles {
  private static let mostTitles = 40

  /// How many of the first rows are titles.
  static func count(in sample: [SampleRow]) -> Int {
    let rows = markingHeaderOfPeriods(sample)
    let several = rows.filter { $0.filledCount > 1 }
    guard let filled = several.map(\.filledCount).commonest,
      let width = several.map(\.fieldCount).commonest
    else { return 0 }
    // pandas leaves the index column unnamed, so its header over two columns has one name.
    let lone = rows.prefix { row in
      let isIndexHeader = row.fieldCount == 2 && width == 2 && row.shape(0) == .blank
      return (row.filledCount <= 1 && !isIndexHeader)
        || (row.firstText.hasPrefix("# ") && row.fieldCount != width)
    }.count
    guard lone < rows.count else { return 0 }
    if isTable(rows[lone...], certainly: true) { return lone }
    if let header = headerBelowDetails(in: rows, from: lone, width: width, filledCount: filled) {
      return header
    }
    // Over a row of data, even a single name is the header.
    let next = Array(rows[lone...])
    if lone > 0, !next[0].followsBlank, rows[lone - 1].fieldCount >= width,
      !HeaderRows.startsWithHeader(next)
    {
      return lone - 1
    }
    return lone
  }

  /// The place of the header, if the rows from `start` up to it are the details of an export. Those
  /// end at a blank line, or else fill too little of their rows to be a header.
  ///
  /// A typical row of the table has `width` fields, of which `filledCount` hold something.
  private static func headerBelowDetails(
    in rows: [SampleRow], from start: Int, width: Int, filledCount: Int
  ) -> Int? {
    func isFull(_ row: SampleRow) -> Bool {
      row.filledCount > 1 && row.filledCount * 2 > filledCount
    }
    for index in rows.indices.prefix(mostTitles) where index > start {
      let row = rows[index]
      guard isFull(row), row.fieldCount >= width - 1, !row.hasValue else { continue }
      let wordsBelow = rows[(index + 1)...].prefix { !$0.hasValue }
      if let last = wordsBelow.last, last.filledCount > row.filledCount,
        wordsBelow.endIndex < rows.count
      {
        continue
      }
      let above = rows[start..<index]
      let isOverValues = !HeaderRows.wordsOverValues(rows, at: index).isEmpty
      let isSetApart = above.last?.fieldCount != width || row.followsBlank
      if !above.contains(where: isFull), isOverValues || isSetApart { return index }
      let arePairs = above.allSatisfy { $0.filledCount <= 2 } && row.followsBlank
      if arePairs, isOverValues || row.filledCount > 2 { return index }
      let isFullest = above.allSatisfy { $0.filledCount < row.filledCount }
      if isFullest, isOverValues, rows[index + 1].hasValue,
        !HeaderRows.hasUnitsRow(Array(rows[(index - 1)...]))
      {
        return index
      }
    }
    return nil
  }

  /// Whether the header at `index` has blanks or repeats that the row above it explains.
  static func needsRowAbove(_ rows: [SampleRow], at index: Int) -> Bool {
    let (upper, lower) = (rows[index - 1], rows[index])
    guard !lower.followsBlank, upper.filledCount > 1 || upper.shape(0) == .blank else {
      return false
    }
    let names = lower.texts.indices.filter { !lower[$0].isEmpty || !upper[$0].isEmpty }
      .map { lower[$0] }
    return names.contains("") || Set(names).count < names.count
  }

  /// For titles that were left out. `advice` replaces the usual advice.
  static func note(onSettingAside titles: ArraySlice<SampleRow>, unit: String, advice: String?)
    -> String?
  {
    guard let first = titles.first else { return nil }
    let filled = titles.drop { $0.filledCount <= 1 }
    let keeping =
      isTable(filled, certainly: false)
      ? "if they are a table, and this a second table, `skip: \((filled.first?.line ?? 1) - 1)` reads them"
      : "`skip: 0` keeps them"
    return "set aside \(Wording.count(titles.count, unit)) above the table, starting "
      + "\(first.firstText.quoted); \(advice ?? keeping)"
  }

  /// `types: text` keeps every row, and so takes a title for the header.
  static func note(onKeepingThoseIn sample: [SampleRow], unit: String) -> String? {
    let rows = sample.withoutBlankRows
    var titles = count(in: rows)
    if titles > 0, needsRowAbove(rows, at: titles) { titles -= 1 }
    guard titles < rows.count, rows[titles].line > sample[0].line else { return nil }
    let line = rows[titles].line
    return
      "the table seems to start on \(unit) \(line), but `types: text` keeps the rows above it; "
      + "`skip: \(line - 1)` leaves them out"
  }

  /// The rows, with the years of a header below narrower titles counted as words.
  private static func markingHeaderOfPeriods(_ rows: [SampleRow]) -> [SampleRow] {
    for index in rows.indices.prefix(mostTitles).dropFirst() where rows[index].filledCount > 2 {
      let row = rows[index]
      let isBelowTitles = rows[..<index].allSatisfy { above in
        above.filledCount * 2 <= row.filledCount || (above.filledCount <= 2 && row.followsBlank)
      }
      guard isBelowTitles else { continue }
      var marked = rows
      marked[index] = row.withPeriodsAsWords(over: rows[(index + 1)...])
      if marked[index].shapes != row.shapes { return marked }
    }
    return rows
  }

  /// Whether the rows up to the first break are a header over values. A few pairs such as `Page,1`
  /// could also be the details of an export, so they are not certainly one.
  private static func isTable(_ rows: ArraySlice<SampleRow>, certainly: Bool) -> Bool {
    guard let header = rows.first, !header.hasValue, !header.firstText.hasSuffix(":") else {
      return false
    }
    let body = rows.dropFirst().prefix { !$0.followsBlank && $0.hasValue }
    let fewestRows = certainly && header.filledCount <= 2 ? 3 : 2
    return body.count >= fewestRows && body.allSatisfy { $0.extent <= header.extent }
      && header.shapes.indices.contains { column in
        let shapes = Set(body.map { $0.shape(column) })
        return header.shapes[column] == .text && shapes.count == 1 && shapes.allSatisfy(\.isValue)
      }
  }
}
