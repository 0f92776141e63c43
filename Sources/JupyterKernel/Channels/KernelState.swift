import Synchronization

/// What the shell and control threads share.
final class KernelState: Sendable {
  let info: KernelInfo
  let publisher: Publisher
  private let current = Mutex<Interruption?>(nil)
  private let stopping = Atomic(false)

  init(info: KernelInfo, publisher: Publisher) {
    self.info = info
    self.publisher = publisher
  }

  var isStopping: Bool { stopping.load(ordering: .acquiring) }

  /// Runs `body` as the work that `interrupt` reaches.
  func interruptibly(_ body: (Interruption) -> Void) {
    let interruption = Interruption()
    current.withLock { $0 = interruption }
    body(interruption)
    current.withLock { $0 = nil }
  }

  /// Does nothing while the kernel is idle.
  func interrupt() { current.withLock { $0 }?.fire() }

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
    if request.type == "shutdown_request" { stopping.store(true, ordering: .releasing) }
  }
}
