import Foundation

/// The IOPub channel. Any thread may publish, and a message is queued for clients by the time the
/// call returns, so outputs never trail their reply.
///
/// Unchecked because `lock` guards the socket and the pending text.
final class Publisher: @unchecked Sendable {
  private struct PendingText {
    let stream: CellOutput.Stream
    let parent: Message
    var text: String
  }

  /// Becomes readable when a client may have subscribed: call `welcomeSubscribers` then.
  let eventDescriptor: Int32

  private let lock = NSLock()
  private let socket: Socket
  private let codec: MessageCodec
  private let timer = DispatchQueue(label: "iopub")
  private var pending: PendingText?

  init(socket: sending Socket, codec: MessageCodec) {
    self.socket = socket
    self.codec = codec
    eventDescriptor = self.socket.eventDescriptor
  }

  func publish(_ type: String, _ content: JSON, parent: Message?, buffers: [Frame] = []) {
    lock.withLock {
      flushText()
      send(type, content, parent: parent, buffers: buffers)
    }
  }

  /// Brackets the handling of a request with `busy` and `idle`.
  func whileBusy(with request: Message, _ handle: () -> Void) {
    publish("status", ["execution_state": "busy"], parent: request)
    handle()
    publish("status", ["execution_state": "idle"], parent: request)
  }

  /// Gathers text for a moment before sending it, because servers throttle floods of messages.
  func write(_ text: String, to stream: CellOutput.Stream, parent: Message) {
    lock.withLock {
      if pending?.stream == stream {
        pending?.text += text
        return
      }
      flushText()
      pending = PendingText(stream: stream, parent: parent, text: text)
      timer.asyncAfter(deadline: .now() + .milliseconds(50)) { self.flush() }
    }
  }

  func flush() { lock.withLock { flushText() } }

  func welcomeSubscribers() { lock.withLock { answerSubscriptions() } }

  func close() {
    lock.withLock {
      flushText()
      socket.close()
    }
  }

  private func flushText() {
    guard let batch = pending.take() else { return }
    let content: JSON = ["name": .string(batch.stream.rawValue), "text": .string(batch.text)]
    send("stream", content, parent: batch.parent, buffers: [])
  }

  private func send(_ type: String, _ content: JSON, parent: Message?, buffers: [Frame]) {
    answerSubscriptions()
    let topic = Frame("kernel.\(type)".utf8)
    socket.send(codec.encode(type, content, parent: parent, route: [topic], buffers: buffers))
    // Sending can consume the signal on `eventDescriptor`, which is edge-triggered.
    answerSubscriptions()
  }

  private func answerSubscriptions() {
    while let event = (try? socket.receive(timeoutMilliseconds: 0))?.first {
      let topic = Frame(event.dropFirst())
      guard event.first == 1, let name = String(validating: topic, as: UTF8.self) else { continue }
      socket.send(
        codec.encode("iopub_welcome", ["subscription": .string(name)], parent: nil, route: [topic]))
    }
  }
}
