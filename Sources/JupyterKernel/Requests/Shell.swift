/// Serves the shell channel: one request at a time, in order, on the language's thread.
final class Shell {
  private let language: any Language
  private let state: KernelState
  private let channel: RequestChannel
  private let comms: CommRegistry
  private var history = History()
  private var executionCount = 0
  /// Requests that were queued behind a failed cell, last first.
  private var behindFailure: [Message] = []

  init(language: any Language, state: KernelState, channel: RequestChannel) {
    self.language = language
    self.state = state
    self.channel = channel
    comms = CommRegistry(publisher: state.publisher)
  }

  /// Returns when the kernel shuts down.
  func serve() {
    while !state.isStopping {
      let queued = behindFailure.popLast()
      let next: Message?
      do { next = try queued ?? channel.receive() } catch { return }
      if let next { serve(next, abortingCells: queued != nil) }
    }
  }

  /// Serves one request, from its `busy` to its `idle`.
  func serve(_ request: Message, abortingCells: Bool) {
    comms.currentRequest = request
    state.interruptibly { interruption in
      state.publisher.whileBusy(with: request) {
        answer(request, abortingCells: abortingCells, interruption: interruption)
      }
    }
    state.finish(request)
  }

  private func answer(_ request: Message, abortingCells: Bool, interruption: Interruption) {
    let content = request.content
    let code = content["code"].string ?? ""
    var cursor: Int {
      let end = code.unicodeScalars.count
      return min(max(content["cursor_pos"].integer ?? end, 0), end)
    }
    switch request.type {
    case "execute_request":
      var reply = abortingCells ? ["status": "aborted"] : execute(request, interruption)
      reply["execution_count"] = .integer(executionCount)
      channel.reply(to: request, reply)
    case "complete_request":
      channel.reply(to: request, language.complete(code, cursor: cursor).reply)
    case "inspect_request":
      let found = language.inspect(code, cursor: cursor, interruption: interruption)
      channel.reply(
        to: request, ["found": .bool(found != nil), "data": .object(found ?? [:]), "metadata": [:]])
    case "is_complete_request":
      channel.reply(to: request, language.completeness(of: code).reply)
    case "history_request":
      channel.reply(to: request, history.reply(to: content))
    case "comm_info_request":
      channel.reply(to: request, comms.info(target: content["target_name"].string))
    case "comm_open", "comm_msg", "comm_close":
      comms.serve(request, language: language, interruption: interruption)
    default:
      state.serveCommon(request, on: channel)
    }
  }

  private func execute(_ request: Message, _ interruption: Interruption) -> JSON {
    let content = request.content
    let code = content["code"].string ?? ""
    let isSilent = content["silent"] == true
    let storesHistory = !isSilent && content["store_history"] != false
    if storesHistory { executionCount += 1 }
    if !isSilent {
      state.publisher.publish(
        "execute_input", ["code": .string(code), "execution_count": .integer(executionCount)],
        parent: request)
    }

    let outputs = OutputSink(
      publisher: state.publisher, request: request, executionCount: executionCount,
      isSilent: isSilent)
    let frontend = Frontend(outputs: outputs, interruption: interruption)
    var failure: ExecutionError?
    do throws(ExecutionError) {
      guard content["code"].string != nil else {
        throw ExecutionError(name: "BadRequest", message: "the request has no `code`")
      }
      try language.execute(code, cellID: request.metadata["cellId"].string, frontend: frontend)
    } catch {
      failure = error
    }
    let collected = outputs.finish()
    if storesHistory {
      history.record(
        language.withoutSecrets(code), line: executionCount, output: collected.resultText)
    }

    if let failure {
      if !isSilent {
        state.publisher.publish("error", failure.fields, parent: request)
        if content["stop_on_error"] != false { collectQueue() }
      }
      return failure.reply
    }
    let expressions = (content["user_expressions"].object ?? [:]).mapValues {
      evaluate($0.string ?? "", interruption)
    }
    return ["user_expressions": .object(expressions), "payload": .array(collected.payloads)]
  }

  private func evaluate(_ expression: String, _ interruption: Interruption) -> JSON {
    do {
      let bundle = try language.evaluate(expression, interruption: interruption)
      return ["status": "ok", "data": .object(bundle), "metadata": [:]]
    } catch {
      return error.reply
    }
  }

  /// Takes in requests until the queue has been quiet for a moment. Doing so before the failing
  /// reply catches the last cells of a "Run All", and never a request sent in answer to that reply.
  private func collectQueue() {
    while let frames = try? channel.socket.receive(timeoutMilliseconds: 50) {
      if let request = channel.codec.accept(frames) { behindFailure.append(request) }
    }
    behindFailure.reverse()
  }
}
