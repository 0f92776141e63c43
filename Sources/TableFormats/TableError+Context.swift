import Foundation
import TableCore

extension TableError {
  /// The failure of the last system call.
  package static func system(_ code: Int32 = errno) -> TableError {
    let reason = String(cString: strerror(code))
    return TableError(reason.prefix(1).lowercased() + reason.dropFirst())
  }

  /// Runs `work`, and starts the message of any failure with `context`.
  package static func prefixing<Result>(_ context: String, _ work: () throws -> Result) throws
    -> Result
  {
    do {
      return try work()
    } catch var error as TableError {
      error.message = "\(context): \(error.message)"
      throw error
    }
  }
}
