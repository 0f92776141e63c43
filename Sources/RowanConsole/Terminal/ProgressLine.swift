import Foundation
import TableCore

/// A line of progress on standard error, if that is a terminal. Any other output first removes it.
enum ProgressLine {
  private static let isShowing = Locked(false)

  static let isPossible: Bool = {
    atexit { ProgressLine.remove() }
    return isatty(STDERR_FILENO) == 1 && ProcessInfo.processInfo.environment["TERM"] != "dumb"
  }()

  static func show(_ line: String) {
    isShowing.withLock { isShowing in
      // Wrapping is off meanwhile, so that a narrow terminal still has one line to clear.
      put("\r\u{1B}[?7l\(line)\u{1B}[K\u{1B}[?7h")
      isShowing = true
    }
  }

  private static func put(_ text: String) { _ = write(STDERR_FILENO, text, text.utf8.count) }

  static func remove() {
    isShowing.withLock { isShowing in
      if isShowing { put("\r\u{1B}[K") }
      isShowing = false
    }
  }
}
