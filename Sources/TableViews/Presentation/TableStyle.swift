/// The look of a whole table.
package struct TableStyle: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case automatic, inset, bordered, plain, report
  }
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
    get { chosenSeparators ?? (kind != .inset && kind != .plain) }
    set { chosenSeparators = newValue }
  }

  /// Whether lines between rows were asked for by name. In text each costs a whole line.
  package var insistsOnSeparators: Bool { chosenSeparators == true }
}
