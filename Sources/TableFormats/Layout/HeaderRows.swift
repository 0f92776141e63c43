/// Tells a header, and a row of units below it, from the rows of data.
enum HeaderRows {
  /// False if the first row looks like the rows below it.
  static func startsWithHeader(_ rows: [SampleRow]) -> Bool {
    guard let first = rows.first, first.hasValue else { return true }
    let body = rows.dropFirst()
    let shapes = body.columnShapes
    let typed = shapes.indices.filter { shapes[$0].isValue }
    if body.isEmpty { return first.shapes.contains(.text) && isSeries(first, body: body) }
    if typed.isEmpty { return true }
    let differs = typed.contains { column in
      let shape = first.shape(column)
      if shape == .blank || shape == .missing { return false }
      return shape != shapes[column]
        || (first.isQuoted[column] && !body.contains(where: \.hasQuotedCell)
          && !first.isQuoted.contains(false))
    }
    return differs || isSeries(first, body: body)
  }

  /// `country, 2022, 2023` and `, 0, 1, 2` are headers, although numbers stand over numbers.
  private static func isSeries(_ first: SampleRow, body: ArraySlice<SampleRow>) -> Bool {
    let columns = first.shapes.indices.filter { first.shapes[$0].isValue }
    let numbers = columns.compactMap { Int16(first[$0]).map(Int.init) }
    guard numbers.count == columns.count else { return false }
    let steps = numbers.steps
    if first.shape(0) == .blank, steps == [1] { return true }
    let years = SampleRow.years
    return numbers.allSatisfy(years.contains) && Set(numbers).count == numbers.count
      && !body.allSatisfy { row in columns.allSatisfy { Int(row[$0]).map(years.contains) == true } }
      && (numbers.count > 1 || !body.contains { Int($0[columns[0]]).map(years.contains) == true })
  }

  /// The typed columns in which `rows[index]` has a word, if it has no value in any.
  static func wordsOverValues(_ rows: [SampleRow], at index: Int) -> [Int] {
    guard rows.count > index + 1, !rows[index].hasValue else { return [] }
    let below = rows[(index + 1)...].filter(\.hasValue)
    let shapes = below.columnShapes
    return shapes.indices.filter { column in
      shapes[column].isValue && rows[index].shape(column) == .text
        && !below.contains { $0.shape(column) == .text }
    }
  }

  private static let units = Set(
    """
    % ‰ ° °c °f k g kg mg µg t lb lbs oz m km cm mm µm nm in ft mi s ms sec min h hr hours days years \
    l ml m2 m3 m² m³ ha pa kpa hpa mbar bar psi v mv a ma w kw mw wh kwh mwh hz j kj kcal n db ppm ppb \
    mph knots deg degrees rad mol $ € £ ¥ usd eur gbp chf jpy pcs units unit count percent date
    """.split(separator: " ").map(String.init))

  private static func isUnit(_ word: String) -> Bool {
    word.hasPrefix("(") || word.hasPrefix("[") || word.lowercased().hasPrefix("yyyy")
      || word.lowercased().split(separator: "/").allSatisfy { units.contains(String($0)) }
  }

  /// Whether the row below the first holds units.
  static func hasUnitsRow(_ rows: [SampleRow]) -> Bool {
    guard rows.count > 2 else { return false }
    let filled = rows[1].texts.indices.map { rows[1][$0] }.filter { !$0.isEmpty }
    // A dash stands under each column that has no unit.
    let words = filled.filter { $0 != "-" }
    if words.isEmpty { return !filled.isEmpty && rows[1].fieldCount > 1 && rows[2].hasValue }
    return !wordsOverValues(rows, at: 1).isEmpty && words.count(where: isUnit) * 2 > words.count
  }

  /// How many rows below the first are also part of the header.
  static func extraRowCount(_ rows: [SampleRow]) -> Int {
    (1..<4).prefix { index in
      let columns = wordsOverValues(rows, at: index)
      let words = Set(columns.map { rows[index][$0] })
      return words.count > 1 || words.contains(where: isUnit)
        || columns.contains { rows[0].shape($0) == .blank }
    }.count
  }
}
