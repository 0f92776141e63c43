import TableCore

/// Subtotals, and totals that come first or have no label, which would count everything twice.
///
/// Only a table's first and last rows and its distinct texts are searched unless they hold a suspect,
/// so a long table without totals costs little more than a short one.
struct TotalRows {
  enum Verdict {
    /// They are totals.
    case proven
    /// They equal the sums, but could be data, as a category named "Total" is.
    case equalSums
    /// They are labelled as totals, but do not equal the sums.
    case unequal
    /// They are blank where totals would be, and equal the sums but for rounding.
    case nearSums
    /// They are labelled as totals or averages, and their numbers can't be checked.
    case labelled
    /// It is a grand total, and the other rows add up to a multiple of it.
    case overSubtotals
  }

  struct Finding {
    let rows: [Int]
    let verdict: Verdict
    /// False if only the first rows were searched.
    var isComplete = true
    /// The column in which these rows are blank, if that is what marks them.
    var blankColumn: Int?
  }

  private static let sampleLength = 1000
  private static let mostLabelColumns = 8
  private static let mostMeasures = 32
  private static let mostSearchedTexts = 100_000
  private static let statisticWords: Set<String> = [
    "average", "avg", "mean", "median", "mittelwert", "durchschnitt", "moyenne", "promedio",
    "min", "max", "minimum", "maximum", "count", "stdev", "std",
  ]

  private let columns: [Column]
  private let rowCount: Int
  private var measures: [Measure]
  /// The first columns of text.
  private let labelColumns: [Int]

  init(columns: [Column], rowCount: Int) {
    self.columns = columns
    self.rowCount = rowCount
    measures = Measure.all(in: columns).prefix(Self.mostMeasures).map(\.measure)
    labelColumns = Array(
      columns.indices.filter { columns[$0].type == .text }.prefix(Self.mostLabelColumns))
  }

  func findings() throws -> [Finding] {
    guard rowCount >= 3 else { return [] }
    guard !measures.isEmpty else { return totalOfTimes() }
    var labels = try labels(in: head)
    if rowCount > head.count, isCategory(labels.keys.sorted(), labels) {
      // Nothing will be set aside, so there is no need to find them all.
      let proof = try proof(of: suspects(labels), rowCount: head.count)
      if proof.longestRun > 1, proof.totals.count * 2 >= labels.count {
        return [Finding(rows: proof.totals, verdict: .equalSums, isComplete: false)]
      }
      labels = [:]
    } else if rowCount > head.count {
      labels = try mayHaveTotals(labelsInHead: labels) ? self.labels(in: 0..<rowCount) : [:]
    }
    // A shop named "Total Wine" among the rows would spoil the sums of the real totals.
    let firmLabels = labels.filter { row, label in isMarked(row, label) }
    let choices = firmLabels.count < labels.count ? [labels, firmLabels] : [labels]
    var doubts: [Finding] = []
    for labels in choices {
      if let withBlanks = try totalsWithBlanks(labels) { return [withBlanks] }
      doubts = try labelledTotals(labels)
      let isSettled = doubts.count == 1 && doubts[0].verdict != .unequal
      if isSettled { return doubts }
    }
    if let named = try namedSubtotals(labels) { return [named] }
    guard doubts.isEmpty else { return doubts }
    return try roundedTotals(labels) ?? unmarkedTotals()
  }

  /// What may still not be data in a table whose proven totals have been left out.
  func leftovers() -> [Finding] {
    let rows = statisticRows
    return rows.isEmpty ? unmarkedTotals() : [Finding(rows: rows, verdict: .labelled)]
  }

  /// Whether every row that is blank in the column is among `rows`.
  func areOnlyBlanks(_ rows: [Int], in column: Int) -> Bool {
    rows.allSatisfy(columns[column].isNull)
      && (0..<rowCount).count(where: columns[column].isNull) == rows.count
  }

  /// The cell that says best what a row is.
  func label(ofRow row: Int) -> (column: Int, text: String)? {
    let filled = labelColumns.filter { !isBlank(row, in: $0) }
    let column = filled.first { totalLabel(at: row, in: $0) != nil } ?? filled.first
    return column.map { ($0, columns[$0][row].plainText) }
  }

  // MARK: Suspects

  private var head: Range<Int> { 0..<min(rowCount, Self.sampleLength) }

  private func totalLabel(at row: Int, in column: Int) -> TotalLabel? {
    columns[column].isNull(row) ? nil : columns[column].withText(at: row, TotalLabel.init) ?? nil
  }

  private func isBlank(_ row: Int, in column: Int) -> Bool {
    // SQL's `ROLLUP` marks its totals with nulls, which an export may spell out.
    columns[column].isNull(row)
      || columns[column].withText(at: row) { text in
        text.isEmpty || NullWord(text).map { ["NULL", "null", "\\N"].contains($0.text) } == true
      } == true
  }

  /// A payment has a day of its own, where a total has none or its group's.
  private func hasOwnDate(_ row: Int) -> Bool {
    let neighbours = [row - 1, row + 1].filter((0..<rowCount).contains)
    return columns.prefix(Self.mostLabelColumns).contains { column in
      column.type.isOnCalendar && !column.isNull(row)
        && neighbours.allSatisfy {
          column.isNull($0) || column.integers[$0] != column.integers[row]
        }
    }
  }

  /// By row.
  private func labels(in rows: Range<Int>) throws -> [Int: TotalLabel] {
    var found: [Int: TotalLabel] = [:]
    for column in labelColumns {
      let codes = columns[column].codes
      let dictionary = columns[column].dictionary
      // Whichever are fewer are looked at: the rows, or the distinct texts.
      let byCode =
        dictionary.count > rows.count
        ? nil
        : try dictionary.withEntries { entries in
          try [TotalLabel?].generate(dictionary.count) { TotalLabel(entries[$0]) }
        }
      guard byCode?.contains(where: { $0 != nil }) ?? true else { continue }
      try Parallel.inOrder(rows) { row in
        guard let label = byCode.map({ $0[Int(codes[row])] }) ?? totalLabel(at: row, in: column),
          !columns[column].isNull(row)
        else { return }
        found[row] = max(label, found[row] ?? label)
      }
    }
    return found
  }

  /// Whether the labels near a long table's ends give reason to look for the rest.
  private func mayHaveTotals(labelsInHead first: [Int: TotalLabel]) throws -> Bool {
    let last = try labels(in: rowCount - 2..<rowCount)
    let provenCount = try proof(of: suspects(first), rowCount: head.count).totals.count
    if provenCount > 0, provenCount * 2 >= first.count { return true }
    if first.values.contains(.unmistakable) || last.values.contains(.unmistakable) { return true }
    if labelColumns.contains(where: hasUnmistakableLabel) { return true }
    // Where phrases such as "All Saints" are frequent, they are data.
    let phraseCount = first.values.count { $0 == .phrase }
    let atEnds = [first[0]].compactMap { $0 } + last.values
    return atEnds.contains { $0 == .word || phraseCount <= 1 }
  }

  private func hasUnmistakableLabel(in column: Int) -> Bool {
    let dictionary = columns[column].dictionary
    return dictionary.withEntries { entries in
      (0..<min(dictionary.count, Self.mostSearchedTexts)).contains { code in
        TotalLabel.isUnmistakable(entries[code])
      }
    }
  }

  /// Whether the row lacks a description that the rows around it have.
  private func hasBlanks(_ row: Int) -> Bool {
    let neighbours = (max(0, row - 3)..<min(rowCount, row + 4)).filter { $0 != row }
    return columns.indices.prefix(Self.mostLabelColumns).contains { column in
      !columns[column].type.isNumber && isBlank(row, in: column)
        && neighbours.count { !isBlank($0, in: column) } * 2 >= neighbours.count
    }
  }

  private func isMarked(_ row: Int, _ label: TotalLabel?) -> Bool {
    label != .phrase || hasBlanks(row)
  }

  private func suspects(_ labels: [Int: TotalLabel], blank: [Int] = []) -> [TotalProof.Suspect] {
    Set(labels.keys).union(blank).sorted().map { row in
      // One full row named "Total" in the middle of a table is more likely the firm.
      let isLoneWord =
        labels.count == 1 && labels[row] == .word && (1..<rowCount - 1).contains(row)
      let label = isLoneWord ? .phrase : labels[row]
      return TotalProof.Suspect(row: row, isMarked: isMarked(row, label))
    }
  }

  private func proof(of suspects: [TotalProof.Suspect], rowCount: Int, patience: Int = 50) throws
    -> TotalProof
  {
    try TotalProof(suspects, measures: measures, rowCount: rowCount, patience: patience)
  }

  // MARK: Verdicts

  /// Totals of which some are marked only by a blank, such as `,,30` or `North,,30`.
  private func totalsWithBlanks(_ labels: [Int: TotalLabel]) throws -> Finding? {
    let leading = columns.firstIndex { $0.type != .null } ?? 0
    let blankable = columns.indices.prefix(Self.mostLabelColumns).filter { column in
      let type = columns[column].type
      let mayBeKey = type == .integer && columns[(column + 1)...].contains(where: \.type.isNumber)
      return column == leading || mayBeKey || (!type.isNumber && type != .null)
    }
    func blankRows(_ rows: some Sequence<Int>, in column: Int) -> [Int] {
      rows.filter { isBlank($0, in: column) && labels[$0] == nil }
    }
    func attempt(_ blank: [Int], rowCount: Int) throws -> TotalProof? {
      let suspects = suspects(labels.filter { $0.key < rowCount }, blank: blank)
      let proof = try proof(of: suspects, rowCount: rowCount, patience: 2)
      // A group that the sample cuts short has no total yet.
      let allowedFailures = rowCount < self.rowCount ? 2 : 0
      return proof.longestRun > 1 && proof.totals.count + allowedFailures >= suspects.count
        ? proof : nil
    }

    for column in blankable.reversed() {
      let inHead = blankRows(head, in: column)
      guard !inHead.isEmpty, inHead.count + labels.count > 1, inHead.count * 2 < head.count,
        try rowCount == head.count || attempt(inHead, rowCount: head.count) != nil,
        let proof = try attempt(blankRows(0..<rowCount, in: column), rowCount: rowCount)
      else { continue }
      // A missing number is common in data, so it takes a grand total to make it a key.
      let isDescription = column == leading || !columns[column].type.isNumber
      guard isDescription || proof.isBeyondChance else { continue }
      let isKey =
        isDescription
        || [0, rowCount - 1].contains { proof.totals.contains($0) && isBlank($0, in: leading) }
        || !labels.isEmpty
      let isProven = isKey && proof.isBeyondChance && !proof.totals.allSatisfy(hasOwnDate)
      return Finding(
        rows: proof.totals, verdict: isProven ? .proven : .equalSums, blankColumn: column)
    }
    for row in [rowCount - 1, 0] where labels[row] == nil {
      let hasNoText = !labelColumns.isEmpty && labelColumns.allSatisfy { isBlank(row, in: $0) }
      guard isBlank(row, in: leading) || hasNoText,
        rowCount == head.count || !labels.isEmpty || isSumOfOthers(row, isMarked: true),
        let proof = try attempt([row], rowCount: rowCount)
      else { continue }
      // Two numbers often add up to a third by chance.
      let isProven =
        proof.longestRun > 2 && proof.isBeyondChance && isBlank(row, in: leading)
        && !hasOwnDate(row)
      return Finding(rows: proof.totals, verdict: isProven ? .proven : .equalSums)
    }
    return nil
  }

  private func roundedTotals(_ labels: [Int: TotalLabel]) throws -> [Finding]? {
    var lenient = self
    for index in measures.indices { lenient.measures[index].allowsRounding = true }
    guard let found = try lenient.totalsWithBlanks(labels), !found.rows.contains(where: hasOwnDate)
    else { return nil }
    return [Finding(rows: found.rows, verdict: .nearSums, blankColumn: found.blankColumn)]
  }

  private func namedSubtotals(_ labels: [Int: TotalLabel]) throws -> Finding? {
    let last = rowCount - 1
    let above = NamedSubtotals(measures: measures, totalRow: last)
    guard labels.count == 1, let label = labels[last], label != .phrase, above.hasSubtotals
    else { return nil }
    return try above.subtotals().map { Finding(rows: $0 + [last], verdict: .proven) }
      ?? Finding(rows: [last], verdict: .overSubtotals)
  }

  /// The last row of a time sheet, which has no numbers to check.
  private func totalOfTimes() -> [Finding] {
    let last = rowCount - 1
    guard labelColumns.contains(where: { (totalLabel(at: last, in: $0) ?? .phrase) != .phrase }),
      columns.contains(where: { $0[last].plainText.withBytes(ISOText.elapsedTime) != nil })
    else { return [] }
    return [Finding(rows: [last], verdict: .labelled)]
  }

  private func word(labelling row: Int) -> String {
    label(ofRow: row)?.text.lowercased().filter(\.isLetter) ?? ""
  }

  /// The last rows, as far as they have labels such as `Average` and `Max`.
  private var statisticRows: [Int] {
    (0..<rowCount).suffix(Self.statisticWords.count).reversed()
      .prefix { Self.statisticWords.contains(word(labelling: $0)) }.reversed()
  }

  private func labelledTotals(_ labels: [Int: TotalLabel]) throws -> [Finding] {
    guard !labels.isEmpty else { return [] }
    let proof = try proof(of: suspects(labels), rowCount: rowCount)
    let isConvincing = proof.longestRun > 1 && proof.totals.count * 2 >= labels.count
    if !isConvincing, proof.totals.last == rowCount - 1, proof.longestRun > 1,
      proof.longestRun + labels.count == rowCount
    {
      // The grand total leaves the other labelled rows out, so they are totals of some kind.
      return [Finding(rows: labels.keys.sorted(), verdict: .labelled)]
    }
    let totals = isConvincing ? proof.totals : []
    let unequal = Set(labels.keys).subtracting(totals).sorted().filter { row in
      let isLoneFirstRow = row == 0 && labels.count == 1 && labels[row] == .word
      let saysTotal = label(ofRow: row)?.text.lowercased().contains("total") == true
      return labels[row] == .unmistakable || isLoneFirstRow
        || (saysTotal && (isConvincing || isBareOfDescription(row)))
    }
    let mayBeData = isCategory(totals, labels) || mayBeChance(proof, labels)
    return [
      Finding(rows: totals, verdict: mayBeData ? .equalSums : .proven),
      Finding(rows: unequal, verdict: .unequal),
    ].filter { !$0.rows.isEmpty }
  }

  /// A brand named "All" may well sell as much as the two before it.
  private func mayBeChance(_ proof: TotalProof, _ labels: [Int: TotalLabel]) -> Bool {
    guard proof.totals.count == 1, let row = proof.totals.first, labels[row] != .unmistakable,
      !hasBlanks(row)
    else { return false }
    let isAtEnd = row == 0 || row == rowCount - 1 - statisticRows.count
    return isAtEnd
      ? labels[row] == .phrase && proof.longestRun <= 2 && proof.digitCount < 3
      : proof.longestRun <= 2 || proof.digitCount < 4
  }

  /// Whether the label is all the text that a row has, though the rows around it have more.
  private func isBareOfDescription(_ row: Int) -> Bool {
    hasBlanks(row) && labelColumns.count { !isBlank(row, in: $0) } == 1
  }

  /// Statistics have "Total" beside "Female" and "Male" in rows as full as theirs, and people
  /// select by it.
  private func isCategory(_ totals: [Int], _ labels: [Int: TotalLabel]) -> Bool {
    totals.count > 1 && columns.count { $0.type != .null } > 2
      && totals.allSatisfy { labels[$0] != .unmistakable && !hasBlanks($0) }
      && Set(totals.map { label(ofRow: $0)?.text }).count * 2 <= totals.count
  }

  /// A first or last row that nothing but its numbers marks, whatever its label's language.
  private func unmarkedTotals() -> [Finding] {
    let fewestParts = 3
    // Smaller numbers match by chance, unless several do.
    let smallestLoneTotal = 30.0
    guard rowCount > fewestParts else { return [] }
    for row in [rowCount - 1, 0] {
      let values = measures.compactMap { $0.value(at: row) }.filter { $0 != 0 }
      let isTelling = values.count > 1 || values.contains { abs($0) >= smallestLoneTotal }
      if isTelling, isSumOfOthers(row, isMarked: false) {
        return [Finding(rows: [row], verdict: .equalSums)]
      }
    }
    return []
  }

  /// For the first or last row. A row that is not costs only a few additions.
  private func isSumOfOthers(_ row: Int, isMarked: Bool) -> Bool {
    let others = row == 0 ? 1..<rowCount : 0..<row
    let values = measures.map { $0.value(at: row) }
    return TotalProof.areSums(values, measures, isMarked: isMarked) { index in
      measures[index].sum(of: others, upTo: values[index] ?? 0)
    }
  }
}
