import Foundation

/// A value behind a lock. It uses `NSLock` because ThreadSanitizer misreads `Mutex`.
package final class Locked<Value>: @unchecked Sendable {  // `value` is only reached under `lock`.
  private let lock = NSLock()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try body(&value)
  }
}

/// A result that is computed on first use and kept. A failed attempt is not kept.
package struct Memo<Value>: Sendable {
  private let stored = Locked<Value?>(nil)

  package init() {}

  /// What all copies of this memo share.
  var owner: AnyObject { stored }

  package var existing: Value? { stored.withLock { $0 } }

  package func value(_ compute: () throws -> Value) rethrows -> Value {
    if let existing { return existing }
    let value = try compute()
    stored.withLock { $0 = value }
    return value
  }
}
