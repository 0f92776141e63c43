import TableCore

/// How a cell's text looks.
package struct CellLook: Equatable, Sendable {
  package var color: Color?
  package var background: Color?
  package var isBold: Bool?
  package var isItalic: Bool?
  package var icon: String?
  /// The texts of its footnotes.
  package var footnotes: [String] = []

  package init(icon: String? = nil) { self.icon = icon }

  mutating func overlay(_ other: CellLook) {
    color = other.color ?? color
    background = other.background ?? background
    isBold = other.isBold ?? isBold
    isItalic = other.isItalic ?? isItalic
    icon = other.icon ?? icon
    footnotes += other.footnotes.filter { !footnotes.contains($0) }
  }
}

/// A look for the rows that pass a test. Later highlights win.
package struct Highlight: Sendable {
  /// Nil for the whole row, where the icon goes in the first column.
  package var columns: [String]?
  package var test: Formula
  package var look: CellLook
  /// The colour of the line under the row.
  package var separator: Color?

  package init(columns: [String]?, test: Formula, look: CellLook, separator: Color? = nil) {
    self.columns = columns
    self.test = test
    self.look = look
    self.separator = separator
  }
}

extension Highlight {
  /// Which of a block's rows pass. Nil if the test reads something that they lack.
  func matches(in block: Block) throws -> [Bool]? {
    // On a `subtotal … over:` line, every total is a float.
    let fitted = block.format == nil ? test : test.retyped(for: block.values.schema) ?? test
    return try block.values.evaluate(fitted)?.truths()
  }
}
