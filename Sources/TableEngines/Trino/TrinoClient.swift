import Foundation
import TableCore
import TableFormats

/// Trino's client protocol: a POST starts a query, and each answer says where to GET the next.
final class TrinoClient: Sendable {
  let address: TrinoAddress
  private let credentials: TrinoCredentials
  /// The connection, when no query is using it.
  private let idle = Locked<HTTPClient?>(nil)

  /// What a busy server, or a gateway in front of it, answers when it should be asked again.
  private static let busyStatuses: Set = [429, 502, 503, 504]
  private static let mostAttempts = 8

  init(_ address: TrinoAddress) throws {
    self.address = address
    credentials = try TrinoCredentials(for: address)
  }

  /// Hands on each answer. A query that is left unfinished, for any reason, is cancelled.
  func run(_ query: SQL, answered: (Value) throws -> Void) throws {
    let http =
      try idle.withLock { $0.take() }
      ?? HTTPClient(authorities: ProcessInfo.processInfo.environment["TRINO_CA_FILE"])
    var request = HTTPClient.Request(
      method: "POST", url: address.origin + "/v1/statement", headers: headers,
      body: Array(query.text.utf8))
    defer {
      if request.method == "GET" {
        (request.method, request.seconds) = ("DELETE", 3)
        _ = try? http.send(request)
      }
      idle.withLock { $0 = http }
    }
    while true {
      let answer = try answer(to: request, through: http)
      let next = try answer["nextUri"]?.text.map(own)
      (request.method, request.url, request.body) = (next == nil ? "" : "GET", next ?? "", [])
      if let error = answer["error"], !error.isNull {
        let message = credentials.removed(from: error["message"]?.text ?? "")
        throw TableError(reportedBy: TrinoDialect(), message)
      }
      try answered(answer)
      if next == nil { return }
      if let rows = answer["stats"]?["processedRows"]?.integer {
        Job.report("Querying Trino", completed: rows, of: nil, .rows)
      }
    }
  }

  private var headers: [String] {
    // Trino decodes none of these, so they are sent as they are.
    let user = credentials.user.map { "X-Trino-User: \($0)" }
    let scope = zip(["Catalog", "Schema"], address.scope).map { "X-Trino-\($0): \($1)" }
    return [
      "X-Trino-Source: rowan", "X-Trino-Time-Zone: UTC",
      "X-Trino-Client-Capabilities: PARAMETRIC_DATETIME", "Content-Type: text/plain; charset=utf-8",
    ] + scope + [user, credentials.header].compactMap { $0 }
  }

  /// The link's path at our own origin. Credentials then go nowhere else, and a coordinator that
  /// doesn't know of the proxy in front of it still works.
  private func own(_ link: String) throws -> String {
    guard let parts = URLComponents(string: link), parts.percentEncodedPath.hasPrefix("/") else {
      throw notTrino
    }
    return address.origin + parts.percentEncodedPath
      + (parts.percentEncodedQuery.map { "?" + $0 } ?? "")
  }

  private func answer(to request: HTTPClient.Request, through http: HTTPClient) throws -> Value {
    var attempt = 0
    while true {
      try Job.checkCancellation()
      attempt += 1
      var pause = 0.025 * Double(1 << attempt)
      do {
        let response = try http.send(request)
        // A loaded coordinator sometimes answers 200 with nothing.
        let isEmpty = response.status == 200 && response.body.isEmpty
        guard isEmpty || Self.busyStatuses.contains(response.status), attempt < Self.mostAttempts
        else {
          return try document(in: response)
        }
        pause = max(pause, Double(min(60, response.retryAfter)))
      } catch let failure as HTTPClient.Failure {
        // A GET can be repeated: the server keeps its last answer for that.
        guard failure.isPassing, request.method == "GET", attempt < 4 else {
          throw TableError(
            "cannot reach Trino at \(address.origin): \(failure.message)",
            hint: failure.isAboutCertificate
              ? "if a private authority signed its certificate, set TRINO_CA_FILE to that authority's"
              : nil)
        }
      }
      for _ in 0..<Int(pause * 100) where Job.current?.isCancelled != true { usleep(10_000) }
    }
  }

  private func document(in response: HTTPClient.Response) throws -> Value {
    guard response.status == 200 else {
      let body = credentials.removed(
        from: String(decoding: response.body.prefix(1 << 16), as: UTF8.self))
      let line = body.hasPrefix("<") ? nil : body.split(whereSeparator: \.isNewline).first
      let hint =
        address.usesTLS
        ? "check TRINO_PASSWORD or TRINO_TOKEN in the environment"
        : "a password or a token is only sent over TLS: use \"trinos://…\""
      throw TableError(
        "Trino at \(address.origin) answered with status \(response.status)"
          + (line.map { ": \($0.prefix(200))" } ?? ""),
        hint: [401, 403].contains(response.status) ? hint : nil)
    }
    guard let document = response.body.withUnsafeBufferPointer({ Value(json: $0) }),
      document["id"] != nil
    else { throw notTrino }
    return document
  }

  private var notTrino: TableError {
    TableError("the answer from \(address.origin) is not one of Trino's")
  }
}
