import CZeroMQ
import RowanInterpreter
import RowanReports

@testable import JupyterKernel
@testable import rowan

/// What clients send to a kernel. Its sockets are closed, so the answers are made and go nowhere.
enum MessageTarget {
  private static let context = SocketContext()

  private static func closedSocket() -> sending Socket {
    let socket = Socket(ZMQ_ROUTER, in: context)
    socket.close()
    return socket
  }

  private static func codec(key: String) throws -> MessageCodec {
    MessageCodec(signer: try Signer(scheme: "hmac-sha256", key: key))
  }

  /// An input is messages to one kernel, with a form feed between messages and a line a frame.
  static func serveRequests(_ bytes: [UInt8]) throws {
    let (open, keyed) = (try codec(key: ""), try codec(key: "secret"))
    let state = KernelState(info: .rowan, publisher: Publisher(socket: closedSocket(), codec: open))
    let shell = Shell(
      language: RowanLanguage(), state: state,
      channel: RequestChannel(socket: closedSocket(), codec: open))
    try withPatience(then: state.interrupt) {
      for message in bytes.split(separator: 0x0C) {
        let frames = message.split(separator: 0x0A, omittingEmptySubsequences: false).map(
          Array.init)
        try promise((try? keyed.decode(frames)) == nil, "a message needs its signature")
        guard let request = try? open.decode(frames) else { continue }
        let echo = keyed.encode(request.type, request.content, parent: request, route: [])
        try promise((try? keyed.decode(echo))?.type == request.type, "what is sent can be read")
        if staysInMemory(request.content) { shell.serve(request, abortingCells: false) }
      }
    }
  }

  private static let displayedTables = """
    orders | show
    orders | group region, country | total revenue = sum(price * quantity) | show
    people | key id | tree id, parent: manager_id | format score as bar
    """

  /// An input is what the browser asks about three displayed tables, a line of JSON a question.
  static func serveClicks(_ bytes: [UInt8]) throws {
    let requests = bytes.split(separator: 0x0A).compactMap { try? JSON(parsing: $0) }
    guard !requests.isEmpty else { return }
    let session = try LanguageTarget.session()
    try session.run(displayedTables) { _ in }
    let registry = CommRegistry(
      publisher: Publisher(socket: closedSocket(), codec: try codec(key: "")))
    let handler = TableComm(session: session)
    let interruption = Interruption()
    withPatience(then: interruption.fire) {
      for request in requests where staysInMemory(request) {
        handler.receive(
          CommMessage(data: request, buffers: [], interruption: interruption),
          on: Comm(id: "a", target: "", registry: registry))
      }
      // `shown` replays the clicks that were remembered.
      try? session.run("shown", job: .init(interruption)) { _ in }
    }
    withExtendedLifetime(registry) {}
  }

  private static func staysInMemory(_ json: JSON) -> Bool {
    LanguageTarget.staysInMemory(json.text)
  }
}
