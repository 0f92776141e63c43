/// A socket on which signed requests and replies travel: shell or control.
struct RequestChannel {
  let socket: Socket
  let codec: MessageCodec

  /// The next message, or nil if none came in time or it had to be dropped.
  func receive(
    timeoutMilliseconds timeout: Int? = nil, orUntilReadable descriptor: Int32? = nil
  ) throws(Socket.Closed) -> Message? {
    try socket.receive(timeoutMilliseconds: timeout, orUntilReadable: descriptor)
      .flatMap(codec.accept)
  }

  /// Answers `x_request` with `x_reply`. The status is `ok` unless `content` has its own.
  func reply(to request: Message, _ content: JSON) {
    var content = content
    if content["status"] == .null { content["status"] = "ok" }
    let type = String(request.type.dropLast("request".count)) + "reply"
    socket.send(codec.encode(type, content, parent: request, route: request.identities))
  }
}
