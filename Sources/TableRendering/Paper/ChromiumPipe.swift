import Foundation
import TableCore
import TableFormats

/// A headless Chromium, and the DevTools protocol over two pipes. It needs no port, and the browser
/// ends when they close, so even if Rowan is killed.
final class ChromiumPipe {
  private static let programNames = [
    "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
  ]
  /// Every name and address fails to resolve, so that nothing reaches a network.
  private static let options = [
    "--headless", "--remote-debugging-pipe", "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking", "--disable-component-update", "--disable-extensions",
    "--disable-sync", "--no-first-run", "--disable-gpu", "--disable-dev-shm-usage",
    "--disable-breakpad",
    "--password-store=basic", "--hide-scrollbars",
  ]

  private let folder = Result { try TemporaryFolder() }
  private let process: pid_t
  private let requests: FileHandle
  private let replies: FileHandle
  private let logPath: String
  private var unread: [UInt8] = []
  private var lastID = 0

  init() throws {
    let program = try Self.program()
    let folder = try folder.get()
    logPath = try folder.write("log") { _ in }
    let (toBrowser, fromBrowser) = (try ChildProcess.makeSockets(), try ChildProcess.makePipe())
    let log = try FileHandle(forUpdating: URL(filePath: logPath))
    // Its sandbox refuses to run as root.
    let arguments =
      Self.options + ["--user-data-dir=\(folder.path)/profile"]
      + (geteuid() == 0 ? ["--no-sandbox"] : [])
    // What it keeps beside its profile goes in the same folder. That includes a socket, whose path
    // must be short, and so is relative.
    let homes = ["--chdir=\(folder.path)", "TMPDIR=.", "XDG_CONFIG_HOME=\(folder.path)"]
    let ends = [log, log, log, toBrowser.reading, fromBrowser.writing]
    process = try withExtendedLifetime(ends) {
      try ChildProcess.start(
        ["/usr/bin/env"] + homes + [program] + arguments, descriptors: ends.map(\.fileDescriptor),
        group: 0)
    }
    (requests, replies) = (toBrowser.writing, fromBrowser.reading)
    _ = fcntl(requests.fileDescriptor, F_SETFL, O_NONBLOCK)
  }

  deinit {
    kill(-process, SIGKILL)
    ChildProcess.wait(for: process)
    // Its helpers must have stopped writing before the folder goes.
    for _ in 0..<50 where kill(-process, 0) == 0 { usleep(4000) }
  }

  private static func program() throws -> String {
    let environment = ProcessInfo.processInfo.environment
    let folders = environment["PATH"]?.split(separator: ":") ?? ["/usr/bin"]
    let candidates =
      environment["ROWAN_CHROMIUM"].map { [$0] }
      ?? programNames.flatMap { name in folders.map { "\($0)/\(name)" } }
    guard let found = candidates.first(where: FileManager.default.isExecutableFile) else {
      throw TableError(
        "PDF and PNG need Chromium or Chrome, and there is none",
        hint: "run `apt-get install chromium`, or name its program in ROWAN_CHROMIUM")
    }
    return URL(filePath: found).absoluteURL.path
  }

  /// Sends a command, and waits for its result. Events are passed over.
  @discardableResult
  func call(_ method: String, _ parameters: Value = .record([]), in session: String? = nil) throws
    -> Value
  {
    lastID += 1
    let request = Value.object([
      "id": lastID, "method": method, "params": parameters, "sessionId": session,
    ])
    try send(Array(request.jsonText.utf8) + [0])
    while true {
      let message = try receive()
      guard message[key: "id"].integer == lastID else { continue }
      if let complaint = message[key: "error"][key: "message"].text {
        throw TableError("Chromium could not print it: \(complaint)")
      }
      return message[key: "result"]
    }
  }

  private func wait(for handle: FileHandle, event: Int32) throws {
    var watched = pollfd(fd: handle.fileDescriptor, events: Int16(event), revents: 0)
    repeat { try Job.checkCancellation() } while poll(&watched, 1, 50) <= 0
  }

  private func send(_ bytes: [UInt8]) throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      try wait(for: requests, event: POLLOUT)
      let count = rest.withUnsafeBytes {
        Foundation.send(requests.fileDescriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
      }
      guard count >= 0 || errno == EAGAIN || errno == EINTR else { throw ending }
      rest = rest.dropFirst(max(0, count))
    }
  }

  /// Each message ends with a NUL.
  private func receive() throws -> Value {
    var searched = 0
    while true {
      if let end = unread[searched...].firstIndex(of: 0) {
        defer { unread.removeFirst(end + 1) }
        let message = unread[..<end].withUnsafeBufferPointer { Value(json: $0) } ?? .null
        if message[key: "method"].text == "Inspector.targetCrashed" { throw ending }
        return message
      }
      searched = unread.count
      try wait(for: replies, event: POLLIN)
      let chunk = replies.availableData
      guard !chunk.isEmpty else { throw ending }
      unread += chunk
    }
  }

  private var ending: TableError {
    let log = (try? String(contentsOfFile: logPath, encoding: .utf8)) ?? ""
    let last = log.split(separator: "\n").last.map { "its last words were: \($0.suffix(200))" }
    return TableError("Chromium ended before it had finished", hint: last)
  }
}

extension Value {
  /// Null unless it is a record that has the key.
  subscript(key key: String) -> Value { entries?.first { $0.key == key }?.value ?? .null }
}
