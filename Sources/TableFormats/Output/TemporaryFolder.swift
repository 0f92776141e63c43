import Foundation
import TableCore

/// A folder that nobody else can read. It goes when this does, or when the program is ended.
package final class TemporaryFolder: Sendable {
  package let path: String

  package init() throws {
    path = FileManager.default.temporaryDirectory.appending(path: "rowan-\(UUID())").path
    guard mkdir(path, 0o700) == 0 else {
      throw TableError(
        "cannot make a temporary folder: \(TableError.system().message)",
        hint: "TMPDIR says where they go")
    }
    Shutdown.removeAtEnd(folder: path)
  }

  deinit {
    try? FileManager.default.removeItem(atPath: path)
    Shutdown.forget(folder: path)
  }

  /// Makes a file in it, and gives its path.
  package func write(_ name: String, _ produce: (ByteSink) throws -> Void) throws -> String {
    AtomicFile.surviveFileSizeLimit()
    let path = "\(path)/\(name)"
    let file = try OpenFile(path: path, flags: O_WRONLY | O_CREAT | O_EXCL, mode: 0o600)
    try produce { bytes in
      try TableError.prefixing("cannot write a temporary file") { try file.append(bytes) }
    }
    return path
  }
}
