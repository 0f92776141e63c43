import Foundation
import JupyterKernel
import TableCore
import TableFormats

/// Lines of JSON to and from the program that started this one, over standard input and output.
///
/// A thread of its own reads them, so `{"interrupt": true}` reaches work that is under way. When the
/// input ends, so does the program: it never outlives its host.
final class HostChannel: Sendable {
  private let output: FileHandle
  private let arrivals = DispatchSemaphore(value: 0)
  private let waiting = Locked<[(message: JSON, interruption: Interruption)]>([])
  private let writing = NSLock()

  init() {
    let input = FileHandle(fileDescriptor: fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3))
    output = FileHandle(fileDescriptor: fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3))
    // A cell must not read or write the channel, as `load "-"` would.
    let nothing = open("/dev/null", O_RDONLY)
    dup2(nothing, STDIN_FILENO)
    close(nothing)
    dup2(STDERR_FILENO, STDOUT_FILENO)
    let reader = Thread { self.read(input) }
    reader.stackSize = 8 << 20
    reader.start()
  }

  /// Waits for the next message. Its `interruption` fires if the host interrupts the work on it.
  func next() -> (message: JSON, interruption: Interruption) {
    arrivals.wait()
    return waiting.withLock { $0.removeFirst() }
  }

  func send(_ message: JSON) {
    let line = message.bytes() + "\n".utf8
    // If the host has gone, the reader is about to find out.
    writing.withLock { try? output.write(contentsOf: line) }
  }

  private func read(_ input: FileHandle) {
    var pending: [UInt8] = []
    var latestRequest = Interruption()
    while case let chunk = input.availableData, !chunk.isEmpty {
      for (index, part) in chunk.split(separator: 0x0A, omittingEmptySubsequences: false)
        .enumerated()
      {
        if index > 0 {
          let message = (try? JSON(parsing: pending)) ?? .null
          pending = []
          if message["ask"] != .null { latestRequest = Interruption() }
          if message["interrupt"] == true {
            latestRequest.fire()
          } else {
            waiting.withLock { $0.append((message, latestRequest)) }
            arrivals.signal()
          }
        }
        pending += part
      }
    }
    Shutdown.tidyUp()
    _exit(0)
  }
}
