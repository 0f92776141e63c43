import TableCore

package struct PageCell: Sendable {
  package enum Decoration: Equatable, Sendable {
    /// An http, https or mailto address.
    case link(String)
    case badge(Color)
    case check(Bool)
    case toggle(Bool)
    /// The part of the cell's width that the bar covers, within 0...1.
    case bar(ClosedRange<Double>, isNegative: Bool)
    /// From 0 for the column's least value to 1 for its greatest.
    case heat(Double)
    case sparkline(Sparkline)
  }

  /// What most cells lack.
  private struct Extras: Equatable {
    var detail: String?
    var decoration: Decoration?
    var look = CellLook()
    var span = 1
  }

  /// Keeps the extras on the heap, since a page copies thousands of cells.
  private enum Box {
    case empty
    indirect case full(Extras)
  }

  package var text = ""
  /// The unformatted value. Nil where a row has nothing in this column, not even null.
  package var value: Value?
  /// Whether `text` was made as the plain text of a value that is not null.
  package var isVerbatim = false
  /// Whether it is a total that its column's format was not meant for.
  package var skipsFormat = false
  /// Whether the text sums up the rows of a closed group, and is no value.
  package var isSummary = false
  /// Whether the text gives an earlier value before this one.
  package var isChange = false
  /// Spaces as wide as a point and as digits, which after the text line it up at the decimal point.
  package var padding = ""
  private var box = Box.empty

  package init(text: String = "") { self.text = text }

  package var isNull: Bool { value?.isNull == true }

  /// Whether it is text alone, with no detail, decoration, look or span.
  package var isPlain: Bool {
    if case .empty = box { true } else { false }
  }

  package var detail: String? {
    get { extras.detail }
    set { extras.detail = newValue }
  }

  package var decoration: Decoration? {
    get { extras.decoration }
    set { extras.decoration = newValue }
  }

  package var look: CellLook {
    get { extras.look }
    set { extras.look = newValue }
  }

  package var span: Int {
    get { extras.span }
    set { extras.span = newValue }
  }

  private var extras: Extras {
    get { if case .full(let extras) = box { extras } else { Extras() } }
    set { box = newValue == Extras() ? .empty : .full(newValue) }
  }
}
