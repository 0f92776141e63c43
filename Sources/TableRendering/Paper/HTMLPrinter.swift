import Foundation
import TableCore
import TableFormats

/// Makes a PDF or a PNG of our own HTML, so that there is no further renderer to keep in step.
package struct HTMLPrinter {
  /// In CSS pixels. Chromium draws nothing larger.
  private static let largestPicture = 16_000.0
  /// Nothing in the page may run or be fetched.
  private static let policy =
    #"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#

  private let browser: ChromiumPipe
  private let session: String?

  // If the program is ended meanwhile, it waits for the browser and its files to be gone.
  package static func pdf(of html: String) throws -> [UInt8] {
    try Shutdown.protecting { try HTMLPrinter(html).pdf() }
  }

  static func png(of html: String) throws -> [UInt8] {
    try Shutdown.protecting { try HTMLPrinter(html).png() }
  }

  private init(_ html: String) throws {
    browser = try ChromiumPipe()
    let tab = try browser.call("Target.createTarget", .object(["url": "about:blank"]))[
      key: "targetId"]
    session = try browser.call(
      "Target.attachToTarget", .object(["targetId": tab, "flatten": true]))[key: "sessionId"].text
    try call("Inspector.enable")
    let page = html.replacing("<head>", with: "<head>" + Self.policy, maxReplacements: 1)
    try call("Page.setDocumentContent", .object(["frameId": tab, "html": page]))
    _ = try evaluate(
      "Promise.allSettled([...document.images].map((image) => image.decode())).then(() => 0)")
  }

  private func pdf() throws -> [UInt8] {
    let options = Value.object([
      "preferCSSPageSize": true, "printBackground": true, "generateTaggedPDF": true,
      "generateDocumentOutline": true,
    ])
    return try Self.bytes(in: call("Page.printToPDF", options))
  }

  /// Of the body, with two dots to a pixel unless it is very large.
  private func png() throws -> [UInt8] {
    let size =
      try evaluate("[document.body.offsetWidth, document.body.offsetHeight]").elements?.compactMap(
        \.double) ?? []
    guard size.count == 2, let longest = size.max(), longest <= Self.largestPicture else {
      throw TableError(
        "it is too large for one picture", hint: "keep fewer rows or columns, or save it as a PDF")
    }
    let scale = 2 * longest <= Self.largestPicture ? 2 : 1
    let clip = Value.object(["x": 0, "y": 0, "width": size[0], "height": size[1], "scale": scale])
    return try Self.bytes(
      in: call("Page.captureScreenshot", .object(["clip": clip, "captureBeyondViewport": true])))
  }

  @discardableResult
  private func call(_ method: String, _ parameters: Value = .record([])) throws -> Value {
    try browser.call(method, parameters, in: session)
  }

  private func evaluate(_ code: String) throws -> Value {
    let request = Value.object(["expression": code, "awaitPromise": true, "returnByValue": true])
    return try call("Runtime.evaluate", request)[key: "result"][key: "value"]
  }

  private static func bytes(in result: Value) throws -> [UInt8] {
    guard let data = result[key: "data"].text.flatMap({ Data(base64Encoded: $0) }), !data.isEmpty
    else {
      throw TableError("Chromium gave nothing back")
    }
    return Array(data)
  }
}
