/// How much a format says about its values' types.
enum Syntax {
  /// Nothing: a quoted number is a number.
  case text
  /// Strings are never numbers, but they are the only way to write a date.
  case json
  /// Every cell has a type, though people type numbers into text cells.
  case cells
}

/// What one value looks like, before anything is known of its column.
enum Shape {
  case blank, missing, number, date, boolean, text

  init(_ text: String) { self = text.withBytes(Shape.init) }

  init(_ text: Bytes) {
    let text = text.trimmed
    if text.isEmpty {
      self = .blank
    } else if NullWord(text) != nil {
      self = .missing
    } else if WrittenNumber(text, mark: .point) != nil || WrittenNumber(text, mark: .comma) != nil {
      self = .number
    } else if WrittenDate(text) != nil || WrittenDate.time(text) != nil {
      self = .date
    } else {
      self = Bool(written: text) == nil ? .text : .boolean
    }
  }

  var isValue: Bool { self == .number || self == .date || self == .boolean }

  /// The shape of a column: that of most of its values, or text.
  init(ofColumn shapes: [Shape]) {
    let present = shapes.filter { $0 != .blank && $0 != .missing }
    let typed = [Shape.number, .date, .boolean].first { shape in
      present.count { $0 == shape } * 3 >= present.count * 2
    }
    self = present.isEmpty ? .blank : typed ?? .text
  }
}

/// A row near the start or end of a file, boxed so that the layout can be studied.
struct SampleRow {
  var line: Int
  var followsBlank: Bool
  var hasStrayQuote: Bool
  var texts: [String]
  var isQuoted: [Bool]
  var shapes: [Shape]

  var fieldCount: Int { texts.count }
  var filledCount: Int { shapes.count { $0 != .blank } }
  var hasQuotedCell: Bool { isQuoted.contains(true) }
  var hasValue: Bool { shapes.contains(where: \.isValue) }
  var firstText: String { shapes.firstIndex { $0 != .blank }.map { self[$0] } ?? "" }
  var isCodeFence: Bool { filledCount == 1 && firstText.hasPrefix("```") }

  /// A field without the spaces around it. Empty past the end of the row.
  subscript(column: Int) -> String {
    column < fieldCount ? texts[column].withBytes { String(decoding: $0.trimmed) } : ""
  }

  func shape(_ column: Int) -> Shape { column < fieldCount ? shapes[column] : .blank }
}

extension RowBlock {
  /// At most about `cellLimit` cells of `range`, so that wide files cost no more to study.
  func sample(_ range: Range<Int>, syntax: Syntax, cellLimit: Int = 6000) -> [SampleRow] {
    range.prefix(max(4, cellLimit / max(1, width))).map { index in
      let row = rows.elements[index]
      let cells = cells(inRow: index).prefix(syntax == .cells ? width : Int(row.fieldCount))
      let shapes = cells.map { cell in
        let shape = Shape(text(of: cell))
        return syntax != .text && !cell.isBare && shape.isValue ? .text : shape
      }
      return SampleRow(
        line: row.line, followsBlank: row.followsBlank, hasStrayQuote: row.hasStrayQuote,
        texts: cells.map { String(decoding: text(of: $0)) }, isQuoted: cells.map { !$0.isBare },
        shapes: shapes)
    }
  }
}

extension Collection<SampleRow> {
  var columnShapes: [Shape] {
    (0..<(map(\.fieldCount).max() ?? 0)).map { column in Shape(ofColumn: map { $0.shape(column) }) }
  }
}
