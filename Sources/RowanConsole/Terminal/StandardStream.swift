import Foundation
import TableRendering

/// Standard output or standard error, unbuffered, so the two stay in order.
package struct StandardStream: Sendable {
  package static let output = StandardStream(descriptor: STDOUT_FILENO, isVital: true)
  package static let error = StandardStream(descriptor: STDERR_FILENO, isVital: false)

  /// Standard output when the real results go to files, and must be written even if nobody reads on.
  package static let log = StandardStream(descriptor: STDOUT_FILENO, isVital: false)

  private let descriptor: Int32
  private let isVital: Bool

  var takesColor: Bool { isatty(descriptor) == 1 && TextOptions.standardOutput.usesColor }

  /// Nil unless it is a terminal that knows its size.
  var size: (columns: Int, rows: Int)? {
    var size = winsize()
    _ = ioctl(descriptor, UInt(TIOCGWINSZ), &size)
    return size.ws_col > 0 && size.ws_row > 0 ? (Int(size.ws_col), Int(size.ws_row)) : nil
  }

  package func write(_ text: String) { write(Array(text.utf8)) }

  package func writeLine(_ text: String) { write(text + "\n") }

  /// Ends the program if vital output can't be written: quietly when the reader has had enough, as with
  /// `| head`, and as a failure otherwise, as with a full disk.
  package func write(_ bytes: [UInt8]) {
    ProgressLine.remove()
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
      if count >= 0 {
        rest = rest.dropFirst(count)
      } else if errno == EAGAIN {
        var wait = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&wait, 1, -1)
      } else if errno != EINTR {
        guard isVital else { return }
        if errno == EPIPE { _exit(0) }
        Self.error.writeLine("rowan: can't write the output: \(String(cString: strerror(errno)))")
        _exit(1)
      }
    }
  }
}
