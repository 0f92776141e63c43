import Foundation

/// What the shell and control threads share. Unchecked because `lock` guards the variables.
final class KernelState: @unchecked Sendable {
  let info: KernelInfo
  let publisher: Publisher
  private let lock = NSLock()
  private var current: Interruption?
  private var hasShutDown = false

  init(info: KernelInfo, publisher: Publisher) {
    self.info = info
    self.publisher = publisher
  }

  var isStopping: Bool { lock.withLock { hasShutDown } }

  /// Runs `body` as the work that `interrupt` reaches.
  func interruptibly(_ body: (Interruption) -> Void) {
    let interruption = Interruption()
    lock.withLock { current = interruption }
    body(interruption)
    lock.withLock { current = nil }
  }

  /// Does nothing while the kernel is idle.
  func interrupt() { lock.withLock { current }?.fire() }

  /// Serves a request that shell and control both take, and ignores any other.
  func serveCommon(_ request: Message, on channel: RequestChannel) {
    switch request.type {
    case "kernel_info_request":
      channel.reply(to: request, info.reply)
    case "shutdown_request":
      let restart = JSON.bool(request.content["restart"].bool ?? false)
      let content: JSON = ["status": "ok", "restart": restart]
      channel.reply(to: request, content)
      publisher.publish("shutdown_reply", content, parent: request)
    default:
      break
    }
  }

  /// Call once a request's `idle` is out, so that shutting down never cuts it off.
  func finish(_ request: Message) {
    if request.type == "shutdown_request" { lock.withLock { hasShutDown = true } }
  }
}
