import TableCore

/// A rectangle of a sheet. Columns count from 0 and rows from 1.
struct CellRange {
  static let rowLimit = 1_048_576
  static let columnLimit = 16_384

  var columns = 0..<columnLimit
  var rows = 1...Int.max

  init() {}

  init(columns: Range<Int>, rows: ClosedRange<Int>) {
    self.columns = columns
    self.rows = rows
  }

  /// `B3:F20`, `B:F`, `3:20`, or `B3` for everything from there on.
  init(_ text: String) throws {
    let corners = text.uppercased().utf8.filter { $0 != UInt8(ascii: "$") }
      .split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false)
    let parsed = corners.map { corner in
      (column: Self.column(of: corner), row: Int(digits: corner.drop(while: \.isLetter)))
    }
    let isValid = zip(corners, parsed).allSatisfy { corner, found in
      !corner.isEmpty && (found.column != nil) == (corner.first?.isLetter == true)
        && (found.row != nil || corner.allSatisfy(\.isLetter))
    }
    let last = parsed.count == 2 ? parsed[1] : (column: nil, row: nil)
    let (left, right) = (parsed[0].column ?? 0, last.column ?? Self.columnLimit - 1)
    let (top, bottom) = (parsed[0].row ?? 1, last.row ?? .max)
    guard isValid, parsed.count <= 2, left <= right, top <= bottom else {
      throw TableError("\(text.quoted) is not a range of cells", hint: "write it like \"A5:F15\"")
    }
    (columns, rows) = (left..<right + 1, top...bottom)
  }

  /// The column of a reference such as `AB12`.
  static func column(of reference: some Collection<UInt8>) -> Int? {
    let letters = reference.prefix(while: \.isLetter)
    guard (1...3).contains(letters.count) else { return nil }
    let number = letters.reduce(0) { $0 * 26 + Int($1 & 31) }
    return number <= columnLimit ? number - 1 : nil
  }

  static func letters(ofColumn column: Int) -> String {
    (column < 26 ? "" : letters(ofColumn: column / 26 - 1))
      + String(Unicode.Scalar(UInt8(65 + column % 26)))
  }
}
