import CZeroMQ
import Foundation
import Testing

@testable import JupyterKernel

/// A language whose cells are the names of things that Rowan itself never asks of a client.
final class ToyLanguage: Language, CommHandler {
  func execute(_ code: String, cellID: String?, frontend: Frontend) throws(ExecutionError) {
    let outputs = frontend.outputs
    switch code {
    case "progress":
      outputs.send(.display(["text/plain": "0%"], id: "bar"))
      outputs.send(.update(["text/plain": "100%"], id: "bar"))
    default:
      outputs.send(.nextInput(cellID ?? "", replace: true))
    }
  }

  func evaluate(_ expression: String, interruption: Interruption) -> MIMEBundle { [:] }
  func complete(_ code: String, cursor: Int) -> CompletionList {
    CompletionList(matches: [], replacing: cursor..<cursor)
  }
  func inspect(_ code: String, cursor: Int, interruption: Interruption) -> MIMEBundle? { nil }
  func completeness(of code: String) -> CodeCompleteness { .complete }

  func accept(_ comm: Comm, opening message: CommMessage) -> (any CommHandler)? {
    comm.target == "echo" ? self : nil
  }

  func receive(_ message: CommMessage, on comm: Comm) {
    if message.data["close"] == true { comm.close() }
    comm.send(message.data, buffers: message.buffers)
  }
}

/// Starts a kernel for `ToyLanguage` on ipc sockets in a scratch folder, and talks to it.
final class TestClient {
  static let info = KernelInfo(
    name: "toy", displayName: "Toy", version: "1", banner: "", fileExtension: ".toy",
    mimeType: "text/plain", pygmentsLexer: "text")

  private let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  private let context = SocketContext()
  private let codec: MessageCodec
  private let stopped = DispatchSemaphore(value: 0)
  private var sockets: [Connection.Channel: Socket] = [:]

  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    let connection = try Connection([
      "transport": "ipc", "ip": .string(folder.path + "/k"), "key": "secret", "shell_port": 1,
      "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5,
    ])
    codec = MessageCodec(signer: try Signer(scheme: "hmac-sha256", key: "secret"))
    Thread.detachNewThread { [stopped] in
      try? Kernel.serve(connection, info: Self.info) { ToyLanguage() }
      stopped.signal()
    }
    for channel in [Connection.Channel.shell, .control, .iopub] {
      let socket = Socket(channel == .iopub ? ZMQ_SUB : ZMQ_DEALER, in: context)
      zmq_setsockopt(socket.handle, ZMQ_ROUTING_ID, "client", 6)
      zmq_setsockopt(socket.handle, ZMQ_SUBSCRIBE, "", 0)
      zmq_connect(socket.handle, connection.endpoints[channel])
      sockets[channel] = socket
    }
    while try receive(.iopub).type != "iopub_welcome" {}
  }

  deinit {
    send("shutdown_request", [:], on: .control)
    #expect(stopped.wait(timeout: .now() + 60) == .success)
    try? FileManager.default.removeItem(at: folder)
  }

  func send(
    _ type: String, _ content: JSON, on channel: Connection.Channel = .shell, buffers: [Frame] = []
  ) {
    sockets[channel]?.send(codec.encode(type, content, parent: nil, route: [], buffers: buffers))
  }

  func receive(_ channel: Connection.Channel) throws -> Message {
    let frames = try sockets[channel]?.receive(timeoutMilliseconds: 60_000)
    return try codec.decode(try #require(frames))
  }

  /// What is published up to the next `idle`, without the bookkeeping.
  func published() throws -> [Message] {
    var messages: [Message] = []
    while case let message = try receive(.iopub), message.content["execution_state"] != "idle" {
      if !["status", "execute_input"].contains(message.type) { messages.append(message) }
    }
    return messages
  }
}
