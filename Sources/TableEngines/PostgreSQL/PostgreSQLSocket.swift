import Foundation
import TableCore

/// One connection to a server, for one thread at a time. Whatever waits can be interrupted.
///
/// After any error but a `Refusal`, it is of no more use.
final class PostgreSQLSocket: @unchecked Sendable {  // It is handed from thread to thread, whole.
  /// A statement that the server turned down.
  struct Refusal: Error {
    /// The SQLSTATE, such as `42501`.
    var state: String
    var message: String
    var hint: String?
  }

  /// The connection has ended.
  struct Dropped: Error {
    var reason: String
  }

  /// A column of a result.
  struct Attribute {
    var name: String
    var typeID: Int
    var typeModifier: Int
  }

  /// Earlier versions give `EXTRACT` as a float, which loses microseconds.
  private static let oldestMajorVersion: Int32 = 14
  private static let pollMilliseconds: Int32 = 20

  private let pq: LibPQ
  private let handle: LibPQ.Handle

  var database: String { String(cString: pq.db(handle)) }
  var encoding: String {
    pq.parameterStatus(handle, "server_encoding").map { String(cString: $0) } ?? ""
  }

  /// libpq keeps to its time limits only when it blocks, so it connects on a thread of its own,
  /// which an interrupt leaves behind.
  static func open(_ address: String) throws -> PostgreSQLSocket {
    let outcome = Locked<Result<PostgreSQLSocket, any Error>?>(nil)
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
      let opened = Result { try PostgreSQLSocket(address) }
      outcome.withLock { $0 = opened }
      done.signal()
    }
    while true {
      _ = done.wait(timeout: .now() + .milliseconds(Int(pollMilliseconds)))
      if let opened = outcome.withLock({ $0 }) { return try opened.get() }
      try Job.checkCancellation()
    }
  }

  private init(_ address: String) throws {
    pq = try LibPQ.shared()
    // The address overrides what stands before it. libpq would otherwise wait for ever.
    let limit = ProcessInfo.processInfo.environment["PGCONNECT_TIMEOUT"] ?? "15"
    let settings: KeyValuePairs = [
      "connect_timeout": limit, "fallback_application_name": "rowan", "dbname": address,
      "client_encoding": "UTF8",
    ]
    let keywords = settings.map { LibPQ.Text(strdup($0.key)) }
    let values = settings.map { LibPQ.Text(strdup($0.value)) }
    defer { for text in keywords + values { free(UnsafeMutablePointer(mutating: text)) } }
    guard let handle = pq.connectdbParams(keywords + [nil], values + [nil], 1) else {
      throw TableError("there is not enough memory to connect")
    }
    self.handle = handle
    guard pq.status(handle) == 0 else {
      let lines = String(cString: pq.errorMessage(handle)).split(separator: "\n")
      let reason = lines.last { !$0.hasPrefix("\t") } ?? ""
      throw TableError(
        "cannot connect to PostgreSQL: \(reason.split(separator: " ").joined(separator: " "))",
        hint: "the address, libpq's variables such as PGHOST and PGPASSWORD, and ~/.pgpass say "
          + "where to connect and as whom")
    }
    guard pq.serverVersion(handle) / 10_000 >= Self.oldestMajorVersion else {
      throw TableError("Rowan needs PostgreSQL \(Self.oldestMajorVersion) or later")
    }
    // libpq would print the server's notices on standard error.
    _ = pq.setNoticeProcessor(handle, { _, _ in }, nil)
    _ = pq.setnonblocking(handle, 1)
  }

  deinit { pq.finish(handle) }

  /// Runs statements of Rowan's own that give no rows.
  func run(_ statements: String) throws {
    try send(pq.sendQuery(handle, statements))
    try finishResults()
  }

  /// The columns that a query would give. It is parsed, and not run.
  func describe(_ query: SQL) throws -> [Attribute] {
    try send(pq.sendPrepare(handle, "", query.text, 0, nil))
    try finishResults()
    try send(pq.sendDescribePrepared(handle, ""))
    var attributes: [Attribute] = []
    try finishResults { result in
      attributes = (0..<pq.nfields(result)).map { index in
        Attribute(
          name: String(cString: pq.fname(result, index)), typeID: Int(pq.ftype(result, index)),
          typeModifier: Int(pq.fmod(result, index)))
      }
    }
    return attributes
  }

  /// Runs a `COPY … TO STDOUT`, and hands on each message as it comes. This way of sending takes
  /// one statement only, whatever the user's SQL inside it holds.
  func copy(_ statement: SQL, receive: (UnsafeBufferPointer<UInt8>) throws -> Void) throws {
    try send(pq.sendQueryParams(handle, statement.text, 0, nil, nil, nil, nil, 0))
    try finishResults { result in
      guard pq.resultStatus(result) == LibPQ.ResultStatus.copyOut.rawValue else { return }
      var message: UnsafeMutablePointer<UInt8>?
      while case let length = pq.getCopyData(handle, &message, 1), length >= 0 {
        if length == 0 {
          try wait(for: POLLIN)
        } else {
          defer { pq.freemem(message) }
          try receive(UnsafeBufferPointer(start: message, count: Int(length)))
        }
      }
    }
  }

  /// Asks the server to stop the running statement, which closing the connection does not. The
  /// request takes a connection of its own, so it is waited for only briefly.
  func cancel() {
    guard let request = pq.getCancel(handle) else { return }
    let (address, done) = (Int(bitPattern: request), DispatchSemaphore(value: 0))
    Thread.detachNewThread { [pq] in
      guard let request = LibPQ.Handle(bitPattern: address) else { return }
      var complaint = [CChar](repeating: 0, count: 256)
      _ = pq.cancel(request, &complaint, Int32(complaint.count))
      pq.freeCancel(request)
      done.signal()
    }
    _ = done.wait(timeout: .now() + 2)
  }

  private var dropped: Dropped {
    Dropped(reason: String(String(cString: pq.errorMessage(handle)).prefix { $0 != "\n" }))
  }

  private func send(_ status: Int32) throws {
    guard status == 1 else { throw dropped }
    while case let unsent = pq.flush(handle), unsent != 0 {
      guard unsent > 0 else { throw dropped }
      try wait(for: POLLIN | POLLOUT)
    }
  }

  private func wait(for events: Int32) throws {
    try Job.checkCancellation()
    var request = pollfd(fd: pq.socket(handle), events: Int16(events), revents: 0)
    _ = poll(&request, 1, Self.pollMilliseconds)
    guard pq.consumeInput(handle) == 1 else { throw dropped }
  }

  /// Takes every result of what was sent, and then throws the first error among them.
  private func finishResults(_ read: (LibPQ.Handle) throws -> Void = { _ in }) throws {
    var refusal: Refusal?
    while true {
      while pq.isBusy(handle) == 1 { try wait(for: POLLIN) }
      guard let result = pq.getResult(handle) else { break }
      defer { pq.clear(result) }
      if LibPQ.ResultStatus(rawValue: pq.resultStatus(result)) != nil {
        try read(result)
        continue
      }
      func field(_ field: LibPQ.ErrorField) -> String? {
        pq.resultErrorField(result, Int32(field.rawValue.asciiValue ?? 0)).map {
          String(cString: $0)
        }
      }
      // An error without a state is libpq's own, and one of the class 57P ends the session.
      guard let state = field(.state), !state.hasPrefix("57P") else {
        throw field(.message).map(Dropped.init) ?? dropped
      }
      refusal = refusal ?? Refusal(state: state, message: field(.message) ?? "", hint: field(.hint))
    }
    if let refusal { throw refusal }
  }
}
