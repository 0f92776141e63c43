/// What a client sent on a comm.
package struct CommMessage {
  package let data: JSON
  package let buffers: [Frame]
  package let interruption: Interruption
}

/// The kernel's end of a comm. It is released when either side closes the comm.
package protocol CommHandler: AnyObject {
  func receive(_ message: CommMessage, on comm: Comm)
}

/// A two-way channel that a client opened. Use it on the language's thread.
package struct Comm {
  package let id: String
  package let target: String
  unowned let registry: CommRegistry

  /// Does nothing once the comm is closed.
  package func send(_ data: JSON, buffers: [Frame] = []) {
    guard registry.entries[id] != nil else { return }
    registry.publish("comm_msg", ["comm_id": .string(id), "data": data], buffers: buffers)
  }

  package func close() {
    guard registry.entries.removeValue(forKey: id) != nil else { return }
    registry.publish("comm_close", ["comm_id": .string(id), "data": [:]])
  }
}

/// The open comms.
final class CommRegistry {
  /// The request being served, which is the parent of what comms send.
  var currentRequest: Message?
  fileprivate var entries: [String: (target: String, handler: (any CommHandler)?)] = [:]
  private let publisher: Publisher

  init(publisher: Publisher) { self.publisher = publisher }

  /// Serves `comm_open`, `comm_msg` and `comm_close`. Strays are ignored.
  func serve(_ request: Message, language: any Language, interruption: Interruption) {
    guard let id = request.content["comm_id"].string else { return }
    let message = CommMessage(
      data: request.content["data"], buffers: request.buffers, interruption: interruption)
    switch request.type {
    case "comm_open":
      let comm = Comm(id: id, target: request.content["target_name"].string ?? "", registry: self)
      // Registered first, so that the language can answer on it while accepting it.
      entries[id] = (comm.target, nil)
      guard let handler = language.accept(comm, opening: message) else { return comm.close() }
      entries[id]?.handler = handler
    case "comm_msg":
      guard let entry = entries[id] else { return }
      entry.handler?.receive(message, on: Comm(id: id, target: entry.target, registry: self))
    default:
      entries[id] = nil
    }
  }

  func info(target: String?) -> JSON {
    let matching = entries.filter { target == nil || $0.value.target == target }
    return ["comms": .object(matching.mapValues { ["target_name": .string($0.target)] })]
  }

  fileprivate func publish(_ type: String, _ content: JSON, buffers: [Frame] = []) {
    publisher.publish(type, content, parent: currentRequest, buffers: buffers)
  }
}
