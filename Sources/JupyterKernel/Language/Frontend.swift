import Foundation

/// The client, as a running cell sees it.
package struct Frontend {
  /// May be used from any thread while the cell runs, as a progress display would.
  package let outputs: OutputSink
  package let interruption: Interruption
}

/// Where the outputs of one `execute_request` go. Unchecked because `lock` guards `collected`.
package final class OutputSink: @unchecked Sendable {
  struct Collected {
    var payloads: [JSON] = []
    var resultText: String?
  }

  private let publisher: Publisher
  private let request: Message
  private let executionCount: Int
  private let isSilent: Bool
  private let lock = NSLock()
  /// Nil once the cell has ended, after which outputs are dropped: none may follow `idle`.
  private var collected: Collected? = Collected()

  init(publisher: Publisher, request: Message, executionCount: Int, isSilent: Bool) {
    self.publisher = publisher
    self.request = request
    self.executionCount = executionCount
    self.isSilent = isSilent
  }

  package func send(_ output: CellOutput) {
    lock.withLock {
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
    return lock.withLock { collected.take() } ?? Collected()
  }
}
