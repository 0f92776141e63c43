import CZeroMQ
import Foundation

/// A ZeroMQ context. Unchecked because libzmq's contexts, unlike its sockets, are thread-safe.
final class SocketContext: @unchecked Sendable {
  fileprivate let handle = zmq_ctx_new()

  /// Wakes every thread that waits on a socket, then waits for their last messages to leave.
  /// A thread that is busy elsewhere never closes its sockets, hence the limit.
  func terminate(within limit: DispatchTimeInterval) {
    let finished = DispatchSemaphore(value: 0)
    Thread.detachNewThread { [self] in
      while zmq_ctx_term(handle) != 0, zmq_errno() == EINTR {}
      finished.signal()
    }
    _ = finished.wait(timeout: .now() + limit)
  }
}

/// A ZeroMQ socket. It is not `Sendable`, so the compiler holds it to one thread at a time.
final class Socket {
  /// The socket was closed or its context ended: the kernel is shutting down.
  struct Closed: Error {}

  private(set) var handle: UnsafeMutableRawPointer?

  init(_ type: Int32, in context: SocketContext) {
    handle = zmq_socket(context.handle, type)
    set(ZMQ_LINGER, to: 1000)
    // At the default limit a slow client would silently lose messages, `idle` among them.
    set(ZMQ_SNDHWM, to: 0)
  }

  /// Binds the socket of one of a kernel's five channels.
  convenience init(
    serving channel: Connection.Channel, of connection: Connection, in context: SocketContext
  ) throws(StartupError) {
    switch channel {
    case .shell, .control, .stdin:
      self.init(ZMQ_ROUTER, in: context)
      set(ZMQ_ROUTER_HANDOVER, to: 1)
    case .iopub:
      self.init(ZMQ_XPUB, in: context)
      set(ZMQ_XPUB_VERBOSE, to: 1)
    case .heartbeat:
      self.init(ZMQ_REP, in: context)
    }
    if let key = connection.curveSecretKey {
      guard set(ZMQ_CURVE_SERVER, to: 1), set(ZMQ_CURVE_SECRETKEY, to: key) else {
        throw StartupError(description: "can't turn on CURVE encryption: \(Self.lastError)")
      }
    }
    let endpoint = connection.endpoints[channel] ?? ""
    if endpoint.hasPrefix("tcp://[") { set(ZMQ_IPV6, to: 1) }
    guard zmq_bind(handle, endpoint) == 0 else {
      throw StartupError(description: "can't listen on \(endpoint): \(Self.lastError)")
    }
  }

  deinit { close() }

  func close() {
    if let handle { zmq_close(handle) }
    handle = nil
  }

  /// A file descriptor that becomes readable when the socket's state may have changed.
  var eventDescriptor: Int32 {
    var descriptor: Int32 = -1
    var size = MemoryLayout<Int32>.size
    zmq_getsockopt(handle, ZMQ_FD, &descriptor, &size)
    return descriptor
  }

  /// Never blocks. During shutdown the frames are dropped, as nobody is left to tell.
  func send(_ frames: [Frame]) {
    for (index, frame) in frames.enumerated() {
      let flags = index + 1 < frames.count ? ZMQ_SNDMORE : 0
      guard (try? retrying { zmq_send(handle, frame, frame.count, flags) }) != nil else { return }
    }
  }

  /// The next message, or nil if none came in time or `descriptor` became readable first.
  /// With no time-out it waits for ever.
  func receive(
    timeoutMilliseconds timeout: Int? = nil, orUntilReadable descriptor: Int32? = nil
  ) throws(Closed) -> [Frame]? {
    guard handle != nil else { throw Closed() }
    let readable = Int16(ZMQ_POLLIN)
    var items = [zmq_pollitem_t(socket: handle, fd: 0, events: readable, revents: 0)]
    if let descriptor {
      items.append(zmq_pollitem_t(socket: nil, fd: descriptor, events: readable, revents: 0))
    }
    let count = Int32(items.count)
    try retrying { zmq_poll(&items, count, timeout ?? -1) }
    guard items[0].revents & readable != 0 else { return nil }

    let part = UnsafeMutablePointer<zmq_msg_t>.allocate(capacity: 1)
    zmq_msg_init(part)
    defer {
      zmq_msg_close(part)
      part.deallocate()
    }
    var frames: [Frame] = []
    repeat {
      try retrying { zmq_msg_recv(part, handle, 0) }
      frames.append(
        Frame(UnsafeRawBufferPointer(start: zmq_msg_data(part), count: zmq_msg_size(part))))
    } while zmq_msg_more(part) != 0
    return frames
  }

  private func retrying(_ call: () -> Int32) throws(Closed) {
    while call() < 0 {
      guard zmq_errno() == EINTR else { throw Closed() }
    }
  }

  @discardableResult
  private func set(_ option: Int32, to value: Int32) -> Bool {
    withUnsafeBytes(of: value) { zmq_setsockopt(handle, option, $0.baseAddress, $0.count) == 0 }
  }

  private func set(_ option: Int32, to text: String) -> Bool {
    zmq_setsockopt(handle, option, text, text.utf8.count + 1) == 0
  }

  private static var lastError: String { String(cString: zmq_strerror(zmq_errno())) }
}
