import Synchronization

/// The client, as a running cell sees it.
package struct Frontend {
  /// May be used from any thread while the cell runs, as a progress display would.
  package let outputs: OutputSink
  package let interruption: Interruption
}

/// Where the outputs of one `execute_request` go.
package final class OutputSink: Sendable {
  struct Collected {
    var payloads: [JSON] = []
    var resultText: String?
  }

  private let publisher: Publisher
  private let request: Message
  private let executionCount: Int
  private let isSilent: Bool
  /// Nil once the cell has ended, after which outputs are dropped: none may follow `idle`.
  private let collected = Mutex<Collected?>(Collected())

  init(publisher: Publisher, request: Message, executionCount: Int, isSilent: Bool) {
    self.publisher = publisher
    self.request = request
    self.executionCount = executionCount
    self.isSilent = isSilent
  }

  package func send(_ output: CellOutput) {
    collected.withLock { collected in
      guard !isSilent, collected != nil else { return }
      if let payload = output.payload { collected?.payloads.append(payload) }
      if case .result(let bundle) = output { collected?.resultText = bundle["text/plain"]?.string }
      if case .stream(let stream, let text) = output {
        publisher.write(text, to: stream, parent: request)
      } else if let message = output.message(executionCount: executionCount) {
        publisher.publish(message.type, message.content, parent: request)
      }
    }
  }

  func finish() -> Collected {
    defer { publisher.flush() }
    return collected.withLock { $0.take() } ?? Collected()
  }
}
