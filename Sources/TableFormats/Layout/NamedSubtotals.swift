import TableCore

/// The rows above a grand total, where subtotals may have nothing but their groups' names, as in a
/// spreadsheet's compact pivot table.
struct NamedSubtotals {
  private static let mostLevels = 4

  let measures: [Measure]
  let totalRow: Int

  /// Whether the rows add up to the grand total several times over, once for each level.
  var hasSubtotals: Bool {
    let sums = measures.map { $0.sum(of: 0..<totalRow) }
    return (2...Self.mostLevels).contains { levels in
      isTotal(totalRow, of: sums.map { $0 / Double(levels) })
    }
  }

  /// Nil unless every row is a subtotal or one of its parts, in a single level of groups.
  func subtotals() throws -> [Int]? {
    try subtotals(leading: 0..<totalRow)
      ?? subtotals(leading: (0..<totalRow).reversed())?.reversed()
  }

  private func subtotals(leading rows: some Sequence<Int>) throws -> [Int]? {
    var found: [Int] = []
    var open: Int?
    var sums: [Double] = []
    for row in rows {
      if row % Parallel.chunkSize == 0 { try Job.checkCancellation() }
      guard let subtotal = open else {
        open = row
        sums = measures.map { _ in 0 }
        continue
      }
      for index in measures.indices { sums[index] += measures[index].value(at: row) ?? 0 }
      if isTotal(subtotal, of: sums) {
        found.append(subtotal)
        open = nil
      }
    }
    // Pairs of equal rows are no proof, and nor are groups that leave a level of subtotals in.
    guard open == nil, found.count * 2 < totalRow else { return nil }
    let foundSums = measures.map { measure in found.reduce(0) { $0 + (measure.value(at: $1) ?? 0) }
    }
    let halves = measures.map { $0.sum(of: 0..<totalRow) / 2 }
    return isTotal(totalRow, of: foundSums) && isTotal(totalRow, of: halves) ? found : nil
  }

  private func isTotal(_ row: Int, of sums: [Double]) -> Bool {
    TotalProof.areSums(measures.map { $0.value(at: row) }, measures, isMarked: false) { sums[$0] }
  }
}
