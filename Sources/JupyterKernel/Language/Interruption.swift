import Foundation

/// Tells the work for one request that the user interrupted it. Each request has its own, made
/// before `busy` is published, so an interrupt is neither lost nor left over for the next one.
///
/// Unchecked because `lock` guards the handlers.
package final class Interruption: @unchecked Sendable {
  private let lock = NSLock()
  /// Nil once fired.
  private var handlers: [@Sendable () -> Void]? = []

  package init() {}

  /// Calls `handler` on any thread when the interrupt comes, or now if it already has.
  package func onFire(_ handler: @escaping @Sendable () -> Void) {
    let isWaiting = lock.withLock { handlers?.append(handler) != nil }
    if !isWaiting { handler() }
  }

  package func fire() {
    for handler in lock.withLock({ handlers.take() }) ?? [] { handler() }
  }
}
