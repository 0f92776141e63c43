import Synchronization

/// The client, as a running cell sees it.
package struct Frontend {
  /// May be used from any thread while the cell runs, as a progress display would.
  package let outputs: OutputSink
  package let interruption: Interruption
  let request: Message
  let stdin: RequestChannel
  let comms: CommRegistry

  /// Opens a comm to a target that the client has registered.
  package func openComm(target: String, data: JSON, handler: any CommHandler) -> Comm {
    comms.open(target: target, data: data, handler: handler)
  }

  /// Asks the user for a line of text, and waits for it or for an interrupt.
  package func readInput(prompt: String, isPassword: Bool) throws(ExecutionError) -> String {
    guard request.content["allow_stdin"].bool == true else {
      throw ExecutionError(name: "StdinNotImplemented", message: "this client can't ask for input")
    }
    outputs.publisher.flush()
    do {
      // An answer to an earlier, interrupted prompt is not an answer to this one.
      while try stdin.socket.receive(timeoutMilliseconds: 0) != nil {}
      stdin.send(
        "input_request", ["prompt": .string(prompt), "password": .bool(isPassword)], parent: request
      )
      while !interruption.hasFired {
        if let reply = try stdin.receive(timeoutMilliseconds: 50), reply.type == "input_reply" {
          return reply.content["value"].string ?? ""
        }
      }
    } catch {
      // The kernel is shutting down, which ends the wait as an interrupt does.
    }
    throw ExecutionError(name: "Interrupted", message: "interrupted while waiting for input")
  }
}

/// Where the outputs of one `execute_request` go.
package final class OutputSink: Sendable {
  struct Collected {
    var payloads: [JSON] = []
    var resultText: String?
  }

  let publisher: Publisher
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
