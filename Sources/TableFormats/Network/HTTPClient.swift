import CCurlCalls
import Foundation
import TableCore

/// HTTP and TLS through the system's libcurl, on one connection that is kept open.
///
/// The library is opened when it is first needed. Foundation's `URLSession` would link it, which
/// slows every start of the program, and on Linux can't be given a private certificate authority.
package final class HTTPClient {
  package struct Request {
    package var method: String
    package var url: String
    package var headers: [String]
    package var body: [UInt8]
    /// A cancelled job abandons a request, unless it has a time limit of its own.
    package var seconds: Int?
    /// How long the server may send nothing.
    var silentSeconds = 120
    /// Whether the server is invited to compress its answer, which libcurl then undoes.
    var takesCompression = true

    package init(
      method: String, url: String, headers: [String], body: [UInt8] = [], seconds: Int? = nil
    ) {
      self.method = method
      self.url = url
      self.headers = headers
      self.body = body
      self.seconds = seconds
    }
  }

  package struct Response {
    package var status = 0
    package var body: [UInt8] = []
    package var retryAfter = 0
    /// Where a redirect leads.
    var location: String?
    /// By name in lower case.
    var headers: [String: String] = [:]
    /// Whether the protocol marks where the body ends, so that a lost connection can't pass for that.
    var marksItsEnd = false
  }

  /// A request that got no answer.
  package struct Failure: Error {
    package let code: Int32
    package let message: String

    package var isAboutCertificate: Bool { [60, 77].contains(code) }
    /// The connection broke, or an answer stopped halfway.
    package var isPassing: Bool { [16, 18, 52, 55, 56, 92].contains(code) }
    var isTimeOut: Bool { code == 28 }
  }

  /// What libcurl's callbacks share.
  private final class Transfer {
    var response = Response()
    var error: (any Error)?
    let receive: (Bytes, inout Response) throws -> Void

    init(receive: @escaping (Bytes, inout Response) throws -> Void) { self.receive = receive }

    func take(header line: Bytes) {
      let text = String(decoding: line).trimmingCharacters(in: .whitespacesAndNewlines)
      // A proxy's answer, or an interim one, may come first.
      if text.hasPrefix("HTTP/") {
        response = Response(status: Int(text.drop { $0 != " " }.dropFirst().prefix(3)) ?? 0)
        response.marksItsEnd = !text.hasPrefix("HTTP/1")
      }
      guard let colon = text.firstIndex(of: ":") else { return }
      let name = text[..<colon].lowercased()
      response.headers[name] = text[colon...].dropFirst().trimmingCharacters(in: .whitespaces)
      if ["content-length", "transfer-encoding"].contains(name) { response.marksItsEnd = true }
    }
  }

  private typealias Pointer = UnsafeMutableRawPointer
  private typealias Release = @convention(c) (Pointer?) -> Void
  private typealias Writer = @convention(c) (UnsafePointer<UInt8>, Int, Int, Pointer) -> Int

  /// libcurl's own numbers.
  private enum Option: Int32 {
    case timeout = 13
    case lowSpeedLimit = 19
    case lowSpeedTime = 20
    case noProgress = 43
    case bodySize = 60
    case connectTimeout = 78
    case noSignal = 99
    case writeData = 10001
    case url = 10002
    case headers = 10023
    case headerData = 10029
    case method = 10036
    case authorities = 10065
    case authoritiesFolder = 10097
    case encodings = 10102
    case copiedBody = 10165
    case writeFunction = 20011
    case headerFunction = 20079
    case progressFunction = 20219
  }

  /// The same, for what `curl_easy_getinfo` tells.
  private enum Information: Int32 {
    case redirectURL = 0x10001F
    case retryAfter = 0x600039
  }

  private static let largestBody = 1 << 28
  private static let library = SystemLibrary(
    "libcurl", files: ["libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"],
    debianPackage: "libcurl4", neededBy: "HTTP")

  private let handle: Pointer?
  private let authorities: String?

  /// `authorities` is a PEM file to check certificates against, in place of the system's.
  package init(authorities: String?) throws {
    self.authorities = authorities
    handle = try Self.library.function("curl_easy_init", as: (@convention(c) () -> Pointer?).self)()
  }

  deinit { try? Self.library.function("curl_easy_cleanup", as: Release.self)(handle) }

  package func send(_ request: Request) throws -> Response {
    try send(request) { bytes, response in
      response.body += bytes
      guard response.body.count <= Self.largestBody else {
        throw TableError("the server's answer is longer than \(Self.largestBody >> 20) MB")
      }
    }
  }

  /// Hands the body to `receive` as it comes, with the response so far.
  func send(_ request: Request, receive: @escaping (Bytes, inout Response) throws -> Void) throws
    -> Response
  {
    try Self.library.function("curl_easy_reset", as: Release.self)(handle)
    let append = try Self.library.function(
      "curl_slist_append", as: (@convention(c) (Pointer?, UnsafePointer<CChar>) -> Pointer?).self)
    let headers = (request.headers + ["Expect:"]).reduce(Pointer?.none) { append($0, $1) }
    defer { try? Self.library.function("curl_slist_free_all", as: Release.self)(headers) }
    try configure(request, headers: headers)

    let transfer = Transfer(receive: receive)
    try set(.writeData, Unmanaged.passUnretained(transfer).toOpaque())
    try set(.headerData, Unmanaged.passUnretained(transfer).toOpaque())
    let code = try Self.library.function(
      "curl_easy_perform", as: (@convention(c) (Pointer?) -> Int32).self)(handle)
    if let error = transfer.error { throw error }
    guard code == 0 else {
      if request.seconds == nil { try Job.checkCancellation() }
      let describe = try Self.library.function(
        "curl_easy_strerror", as: (@convention(c) (Int32) -> UnsafePointer<CChar>).self)
      throw Failure(code: code, message: String(cString: describe(code)))
    }
    let information = try Self.library.symbol("curl_easy_getinfo")
    var response = transfer.response
    var location: UnsafePointer<CChar>?
    _ = curl_call_with_pointer(
      information, handle, Information.retryAfter.rawValue, &response.retryAfter)
    _ = curl_call_with_pointer(information, handle, Information.redirectURL.rawValue, &location)
    response.location = location.map { String(cString: $0) }
    return response
  }

  /// Certificates and host names are checked, and no redirect is followed: libcurl's defaults.
  private func configure(_ request: Request, headers: Pointer?) throws {
    let write: Writer = { bytes, _, count, target in
      let transfer = Unmanaged<Transfer>.fromOpaque(target).takeUnretainedValue()
      do {
        try transfer.receive(Bytes(start: bytes, count: count), &transfer.response)
        return count
      } catch {
        transfer.error = error
        return 0
      }
    }
    let readHeader: Writer = { bytes, _, count, target in
      Unmanaged<Transfer>.fromOpaque(target).takeUnretainedValue()
        .take(header: Bytes(start: bytes, count: count))
      return count
    }
    let shouldStop: @convention(c) (Pointer?, Int64, Int64, Int64, Int64) -> Int32 = {
      _, _, _, _, _ in Job.current?.isCancelled == true ? 1 : 0
    }
    try set(.url, request.url)
    try set(.method, request.method)
    try set(.headers, headers)
    if request.takesCompression { try set(.encodings, "") }
    try set(.headerFunction, unsafeBitCast(readHeader, to: Pointer.self))
    try set(.writeFunction, unsafeBitCast(write, to: Pointer.self))
    try set(.progressFunction, unsafeBitCast(shouldStop, to: Pointer.self))
    if let authorities {
      try set(.authorities, authorities)
      // The system's authorities are in a folder as well as in a file.
      try set(.authoritiesFolder, nil)
    }
    let numbers: [Option: Int] = [
      .noSignal: 1, .connectTimeout: min(15, request.silentSeconds), .lowSpeedLimit: 1,
      .lowSpeedTime: request.silentSeconds,
      .timeout: request.seconds ?? 0, .noProgress: request.seconds == nil ? 0 : 1,
      .bodySize: request.body.count,
    ]
    for (option, number) in numbers {
      _ = curl_call_with_long(
        try Self.library.symbol("curl_easy_setopt"), handle, option.rawValue, number)
    }
    if !request.body.isEmpty { try set(.copiedBody, request.body) }
  }

  private func set(_ option: Option, _ value: UnsafeRawPointer?) throws {
    _ = curl_call_with_pointer(
      try Self.library.symbol("curl_easy_setopt"), handle, option.rawValue, value)
  }
}
