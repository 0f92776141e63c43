import Synchronization

/// Tells the work for one request that the user interrupted it. Each request has its own, made
/// before `busy` is published, so an interrupt is neither lost nor left over for the next one.
package final class Interruption: Sendable {
  /// Nil once fired.
  private let handlers = Mutex<[@Sendable () -> Void]?>([])

  package var hasFired: Bool { handlers.withLock { $0 == nil } }

  /// Calls `handler` on any thread when the interrupt comes, or now if it already has.
  package func onFire(_ handler: @escaping @Sendable () -> Void) {
    let isWaiting = handlers.withLock { $0?.append(handler) != nil }
    if !isWaiting { handler() }
  }

  func fire() {
    for handler in handlers.withLock({ $0.take() }) ?? [] { handler() }
  }
}
