import TableCore

package enum Alignment: String, CaseIterable, Sendable { case left, center, right }

package enum VerticalAlignment: String, CaseIterable, Sendable { case top, middle, bottom }

/// How one column is shown.
package struct ColumnSettings: Sendable {
  /// The widest that a column can be asked to be, in characters.
  package static let maximumWidth = 1000

  package var title: String?
  /// In characters.
  package var width: ClosedRange<Int>?
  package var idealWidth: Int?
  package var alignment: Alignment?
  package var verticalAlignment: VerticalAlignment?
  package var headerAlignment: Alignment?
  /// How many lines a cell may take.
  package var lines: Int?
  /// Secondary text, under the value.
  package var detail: Formula?
  /// A heading that spans the neighbouring columns that share it.
  package var heading: String?
  /// The texts of the footnotes on its title.
  package var footnotes: [String] = []
  package var isPinned = false
  /// Whether a command computed it, which makes it more wanted than others when few fit.
  package var isDerived = false
  package var isSortable = true
  package var sortBy: Formula?
  /// Whether readers are kept from hiding and moving it.
  package var isLocked = false
  package var isHidden = false
  package var isHiddenByDefault = false
  package var format = ColumnFormat()
  /// Whether the total of this name measures something else than the format was chosen for, as a
  /// count under prices does.
  var formatSkipsTotal = false
  /// The same for the key of groups that has this name.
  var formatSkipsKey = false

  /// What `truncate` cut its dates down to, which a cross-tab heads them by.
  var period: Period?
  /// The join that repeated its values, as a note names it.
  var repeatedBy: String?

  package init() {}

  /// Takes a format for values, total and key alike.
  mutating func choose(_ chosen: ColumnFormat) {
    format = chosen
    formatSkipsTotal = false
    formatSkipsKey = false
  }

  /// What of the format holds for any values: bars and shades, the locale and the text for null.
  var neutralFormat: ColumnFormat {
    var neutral = ColumnFormat()
    if format.decoration?.hasScale == true { neutral.decoration = format.decoration }
    neutral.sharedRange = format.sharedRange
    neutral.locale = format.locale
    neutral.nullText = format.nullText
    return neutral
  }

  var keyFormat: ColumnFormat { formatSkipsKey ? neutralFormat : format }

  var formulas: [Formula] {
    var found: [Formula] = []
    _ = rewritten { formula in
      found.append(formula)
      return formula
    }
    return found
  }

  func rewritten(_ update: (Formula) -> Formula) -> ColumnSettings {
    var copy = self
    copy.detail = detail.map(update)
    copy.sortBy = sortBy.map(update)
    copy.format = format.rewritten(update)
    return copy
  }
}
