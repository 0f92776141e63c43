/// The control sequences that the console sends. Every terminal of this century knows them.
enum Escape {
  static let markPastes = "\u{1B}[?2004h"
  static let stopMarkingPastes = "\u{1B}[?2004l"
  static let home = "\u{1B}[H"
  static let eraseBelow = "\u{1B}[J"
  static let eraseLine = "\u{1B}[2K"
  static let clearScreen = home + "\u{1B}[2J"
  /// The other screen, with no cursor and no wrapping.
  static let enterFullScreen = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l"
  static let leaveFullScreen = "\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

  static func up(_ rows: Int) -> String { rows > 0 ? "\u{1B}[\(rows)A" : "" }
  static func column(_ column: Int) -> String { "\r" + (column > 0 ? "\u{1B}[\(column)C" : "") }
  static func row(_ row: Int) -> String { "\u{1B}[\(row + 1);1H" }
}

/// How text looks. The colours are the terminal's own, so they suit its theme.
enum TextStyle: Int {
  case bold = 1
  case dim = 2
  case inverse = 7
  case red = 31
  case green, yellow, blue, magenta, cyan

  var isColor: Bool { rawValue >= Self.red.rawValue }
}

extension String {
  /// Without `color`, only what isn't a colour is kept.
  func styled(_ styles: [TextStyle], color: Bool) -> String {
    let codes = styles.filter { color || !$0.isColor }.map { String($0.rawValue) }
    return codes.isEmpty || isEmpty
      ? self : "\u{1B}[\(codes.joined(separator: ";"))m\(self)\u{1B}[0m"
  }
}
