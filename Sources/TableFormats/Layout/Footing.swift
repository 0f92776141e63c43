import TableCore

/// What lies below a table's data: footnotes, and perhaps a row of totals.
struct Footing {
  /// How many rows come after the data.
  private(set) var rowCount = 0
  private(set) var notes: [String] = []
  /// A last row that calls itself a total. It counts as one only if it equals the sums.
  private(set) var total: SampleRow?

  init() {}

  init(_ tail: [SampleRow], heading: Heading, findsFootnotes: Bool, keepsTotal: Bool, unit: String)
  {
    var rows = tail[...]
    if rows.last?.isCodeFence == true { rows.removeLast() }
    let footnotes = findsFootnotes ? Self.footnotes(rows, heading: heading) : []
    if let first = footnotes.first {
      notes.append(
        "set aside \(Wording.count(footnotes.count, unit)) below the table, starting "
          + "\(first.firstText.quoted); `footer: 0` keeps them")
    }
    rows.removeLast(footnotes.count)
    if !keepsTotal, let last = rows.last, last.line != heading.body.first?.line, Self.isTotal(last)
    {
      total = rows.popLast()
    }
    rowCount = tail.count - rows.count
  }

  /// For `types: text`, which keeps every row: only a note on what would have been set aside.
  init(keeping tail: [SampleRow], heading: Heading, unit: String) {
    let filled = tail.withoutBlankRows
    let usual = Footing(
      filled, heading: heading, findsFootnotes: true, keepsTotal: false, unit: unit)
    guard let first = filled.suffix(usual.rowCount).first else { return }
    let count = tail.count { $0.line >= first.line }
    notes = [
      "kept what looks like totals or footnotes from \(unit) \(first.line) on, starting "
        + "\(first.firstText.quoted); `footer: \(count)` leaves them out"
    ]
  }

  private static func isTotal(_ row: SampleRow) -> Bool {
    let words = row.firstText.lowercased().split { !$0.isLetter }
    return row.shapes.contains(.number)
      && words.prefix(2).contains(where: TotalLabel.words.contains)
  }

  private static func footnotes(_ rows: ArraySlice<SampleRow>, heading: Heading) -> [SampleRow] {
    let width = heading.names.count
    func isSparse(_ row: SampleRow) -> Bool {
      width > 1 && row.filledCount <= max(1, width / 2) && (!row.hasValue || row.followsBlank)
        || row.isRemark && row.filledCount <= 2 && row.fieldCount < width
    }
    let sparse = Array(rows.reversed().prefix(while: isSparse).reversed())
    guard let start = sparse.first?.line, case let body = heading.body.filter({ $0.line < start }),
      !body.isEmpty
    else { return [] }
    let shapes = body.columnShapes
    let isEverSparse = body.contains(where: isSparse)
    // A last row may simply have few values, so something must mark these as prose.
    let first = sparse.firstIndex { row in
      let isOutOfPlace = zip(row.shapes, shapes).contains { $0 == .text && $1.isValue }
      let isSentence = row.firstText.split(separator: " ").count > 3 && !row.hasValue
      let isCutOff = row.followsBlank && !body.dropFirst().contains(where: \.followsBlank)
      return row.isRemark || isOutOfPlace || (isCutOff && !row.hasValue)
        || (isSentence && !isEverSparse && row.fieldCount < width)
    }
    guard let first else { return [] }
    // Scattered words have no clear start, as a remark or a blank line is.
    let isScattered = !isEverSparse && !sparse[first].isRemark && !sparse[first].followsBlank
    return isScattered ? sparse : Array(sparse[first...])
  }

  /// Whether at least half of the numbers in `total` are their columns' sums. A column of nothing
  /// but zeros counts only if there is no other.
  ///
  /// The row is still text, so each number must match to the digits written. Rows that have been
  /// typed with their columns are checked by `TotalProof`.
  static func matchesSums(_ total: SampleRow, of columns: [Column]) throws -> Bool {
    var comparedCount = 0
    var equalCount = 0
    var hasColumnOfZeros = false
    for (index, measure) in Measure.all(in: columns) where total.shape(index) == .number {
      try Job.checkCancellation()
      let rows = 0..<columns[index].count
      let sum = measure.sum(of: rows) / measure.unitsInOne
      let readings = [DecimalMark.point, .comma].compactMap { mark in
        total[index].withBytes { WrittenNumber($0, mark: mark) }
      }
      let isEqual = readings.contains { number in
        let lastDigit = Double("1e\(number.exponent)") ?? 0
        return abs(number.float.value - sum) <= max(lastDigit / 2, abs(sum) * 1e-11)
      }
      if isEqual, rows.allSatisfy({ measure.value(at: $0) ?? 0 == 0 }) {
        hasColumnOfZeros = true
        continue
      }
      comparedCount += 1
      if isEqual { equalCount += 1 }
    }
    return comparedCount == 0 ? hasColumnOfZeros : equalCount * 2 >= comparedCount
  }
}
