import Foundation
import TableCore

/// Fetches an address into a temporary file. Anything but the whole of the data is an error.
///
/// It follows redirects itself, and so decides at each step where the token may go.
struct Download {
  private static let mostRedirects = 10
  private static let sniffedLength = 4096

  private let address: WebAddress
  private let token: String?
  private let environment = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }

  init(_ address: WebAddress, tokenVariable: String?) throws {
    self.address = address
    guard let tokenVariable else {
      token = nil
      return
    }
    guard address.usesTLS else { throw TableError("a token is only sent to an https:// address") }
    // The name is not quoted, in case it is the token itself.
    guard let token = environment[tokenVariable]?.trimmingCharacters(in: .whitespacesAndNewlines)
    else {
      throw TableError(
        "the environment has no variable of the name that `token:` gives",
        hint: "`token:` takes a name such as \"API_TOKEN\", and never the token itself")
    }
    guard !token.utf8.contains(where: { $0 < .space }) else {
      throw TableError("the token holds a line break or another control character")
    }
    self.token = token
  }

  func fetch() throws -> Input {
    var response = HTTPClient.Response()
    var last = address
    let input = try Input(temporary: { sink in (response, last) = try follow(to: sink) })
    try checkIsData(input, response, from: last)
    if !response.marksItsEnd {
      Job.note(
        "the server did not say how long its answer is, so a lost connection would go unnoticed")
    }
    return input
  }

  private func follow(to sink: ByteSink) throws -> (HTTPClient.Response, WebAddress) {
    let client = try HTTPClient(
      authorities: environment["CURL_CA_BUNDLE"] ?? environment["SSL_CERT_FILE"])
    var current = address
    for _ in 0...Self.mostRedirects {
      let response = try get(current, with: client, to: sink)
      if response.status == 200 { return (response, current) }
      guard (300..<400).contains(response.status), let location = response.location else {
        throw refusal(status: response.status, at: current)
      }
      guard let next = try? WebAddress(location), next.usesTLS || !current.usesTLS else {
        throw TableError(
          "it redirects to an address that is not \(current.usesTLS ? "https" : "http or https")")
      }
      current = next
    }
    throw TableError("it redirects more than \(Self.mostRedirects) times")
  }

  private func get(_ current: WebAddress, with client: HTTPClient, to sink: ByteSink) throws
    -> HTTPClient.Response
  {
    var request = HTTPClient.Request(
      method: "GET", url: current.text, headers: ["User-Agent: rowan"])
    if let token, current.origin == address.origin {
      request.headers.append("Authorization: Bearer \(token)")
    }
    request.silentSeconds = max(1, environment["ROWAN_HTTP_TIMEOUT"].flatMap { Int($0) } ?? 60)
    // The readers undo compression themselves, within the limits on expansion.
    request.takesCompression = false
    var received = 0
    do {
      return try withoutActuallyEscaping(sink) { sink in
        try client.send(request) { bytes, response in
          received += bytes.count
          guard received <= ProcessInfo.processInfo.physicalMemory else {
            throw TableError(
              "it is larger than this machine's memory", hint: "download it, and `scan` it")
          }
          guard response.status == 200 else { return }
          let length = response.headers["content-length"].flatMap { Int($0) }
          Job.report("Downloading", completed: received, of: length, .bytes)
          try sink(Array(bytes))
        }
      }
    } catch let failure as HTTPClient.Failure {
      throw explanation(of: failure, at: current, after: received, patience: request.silentSeconds)
    }
  }

  private func explanation(
    of failure: HTTPClient.Failure, at current: WebAddress, after received: Int, patience: Int
  ) -> TableError {
    if failure.isAboutCertificate {
      return TableError(
        "the certificate of \(current.host) can't be trusted",
        hint: "SSL_CERT_FILE names a PEM file of authorities to trust in place of the system's")
    }
    if failure.isTimeOut {
      return TableError(
        "\(current.host) \(received == 0 ? "does not answer" : "stopped sending")",
        hint: "ROWAN_HTTP_TIMEOUT says how many seconds to wait, which is now \(patience)")
    }
    guard received > 0 else {
      return TableError("cannot reach \(current.host): \(failure.message)")
    }
    return TableError(
      "the download was cut off after \(Wording.count(received, "byte"))", hint: "load it again")
  }

  private func refusal(status: Int, at current: WebAddress) -> TableError {
    let meanings = [
      204: "no content", 206: "only a part", 400: "bad request", 401: "unauthorized",
      403: "forbidden",
      404: "not found", 407: "the proxy wants a login", 410: "gone", 429: "too many requests",
      500: "server error", 502: "bad gateway", 503: "unavailable", 504: "gateway time-out",
    ]
    var hint: String?
    if status == 401 || status == 403 {
      hint =
        token == nil
        ? "`token: \"NAME\"` sends the bearer token in that environment variable"
        : current.origin == address.origin
          ? "the token was sent" : "the token was not sent on to this other server"
    }
    return TableError(
      "\(current.host) answered \(status)\(meanings[status].map { " (\($0))" } ?? "")", hint: hint)
  }

  /// A page in place of the data would read as a table of one column.
  private func checkIsData(_ input: Input, _ response: HTTPClient.Response, from last: WebAddress)
    throws
  {
    let opening = String(decoding: try input.contents().next(Self.sniffedLength)).lowercased()
    let isLabelledHTML = response.headers["content-type"]?.lowercased().contains("html") == true
    let hasTags = opening.contains(/<(!doctype html|html|head|body|form|script|meta|title)[\s>]/)
    let startsWithTag = opening.prefixMatch(of: /[\s\u{FEFF}]*<[!a-z]/) != nil
    guard !(hasTags && (isLabelledHTML || startsWithTag)), !(isLabelledHTML && startsWithTag) else {
      let place =
        last.text == address.text ? "it is" : "it leads to \(last.withoutSecrets), which is"
      throw TableError(
        "\(place) a web page, such as a login page, and not data",
        hint: "use the file's own download link, and `token:` if it needs a login")
    }
    if isLabelledHTML { Job.note("the server calls this a web page; check that it is the data") }
  }
}
