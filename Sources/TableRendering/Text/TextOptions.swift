import Foundation

/// Where plain text is going.
package struct TextOptions: Sendable {
  /// In characters. Nil leaves every column whole.
  package var width: Int?
  package var usesColor: Bool

  package init(width: Int? = nil, usesColor: Bool = false) {
    self.width = width
    self.usesColor = usesColor
  }

  /// A terminal gets colour, unless `NO_COLOR` is set, and its own width. Anything else gets no
  /// colour, and the width in `COLUMNS` if there is one.
  package static var standardOutput: TextOptions {
    let environment = ProcessInfo.processInfo.environment
    var width = environment["COLUMNS"].flatMap(Int.init).flatMap { $0 > 0 ? $0 : nil }
    guard isatty(STDOUT_FILENO) == 1 else { return TextOptions(width: width) }
    var size = winsize()
    if ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 {
      width = Int(size.ws_col)
    }
    let refusesColor = environment["NO_COLOR"]?.isEmpty == false || environment["TERM"] == "dumb"
    return TextOptions(width: width ?? 80, usesColor: !refusesColor)
  }
}
