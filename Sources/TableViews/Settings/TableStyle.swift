import TableCore

/// The look of a whole table.
package struct TableStyle: Sendable {
  package enum Kind: String, CaseIterable, Sendable { case automatic, inset, bordered, plain }
  package enum Stripes: String, CaseIterable, Sendable { case rows, columns, none }

  package enum Compact: Sendable { case whenNarrow, always, never }

  package enum Height: Equatable, Sendable {
    case automatic
    /// This many rows, and then scrolling.
    case rows(Int)
    case unlimited
  }

  package var kind = Kind.automatic
  package var showsHeader = true
  package var height = Height.automatic
  /// The colour of selections, bars and links.
  package var accent: Color?
  /// When the other columns fold under the first. If nothing is said, text drops those that don't
  /// fit, and a live table folds them when it is narrow.
  package var compact: Compact?

  // Each of these follows `kind` until it is set.
  private var chosenStripes: Stripes?
  private var chosenRounding: Bool?
  private var chosenSeparators: Bool?

  package init() {}

  package var stripes: Stripes {
    get { chosenStripes ?? (kind == .inset ? .rows : .none) }
    set { chosenStripes = newValue }
  }

  package var isRounded: Bool {
    get { chosenRounding ?? (kind == .inset) }
    set { chosenRounding = newValue }
  }

  /// Whether there are lines between rows.
  package var showsSeparators: Bool {
    get { chosenSeparators ?? (kind == .automatic || kind == .bordered) }
    set { chosenSeparators = newValue }
  }

  /// Whether lines between rows were asked for by name. In text each costs a whole line.
  package var insistsOnSeparators: Bool { chosenSeparators == true }
}

/// A row that stays first or last whatever is sorted or filtered.
package struct FixedRow: Sendable {
  package var isFirst: Bool
  /// Text for the leading columns, if the row has any.
  package var label: String?
  /// How many columns its first cell covers. Nil lets a label cover all of them.
  package var span: Int?
  package var values: [Value.Entry]

  /// Whether it sums up the rows as they were, as `pivot` makes one, and so looks like a total.
  var isTotal: Bool { label == "Total" && !values.isEmpty }

  package init(isFirst: Bool, label: String?, span: Int?, values: [Value.Entry]) {
    self.isFirst = isFirst
    self.label = label
    self.span = span
    self.values = values
  }
}

/// How a cell's text looks.
package struct CellLook: Equatable, Sendable {
  package var color: Color?
  package var background: Color?
  package var isBold: Bool?
  package var isItalic: Bool?
  package var icon: String?

  package init(icon: String? = nil) { self.icon = icon }

  mutating func overlay(_ other: CellLook) {
    color = other.color ?? color
    background = other.background ?? background
    isBold = other.isBold ?? isBold
    isItalic = other.isItalic ?? isItalic
    icon = other.icon ?? icon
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
