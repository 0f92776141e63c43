internal import CLibXML2
import Foundation
import TableCore

/// A name, without its namespace, that is valid during the call that it is passed to.
struct XMLName {
  fileprivate let bytes: UnsafePointer<UInt8>

  @inline(__always)
  static func ~= (name: StaticString, found: XMLName) -> Bool {
    for index in 0..<name.utf8CodeUnitCount where found.bytes[index] != name.utf8Start[index] {
      return false
    }
    return found.bytes[name.utf8CodeUnitCount] == 0
  }
}

struct XMLAttributes {
  /// For each: its name, prefix and namespace, and the start and end of its value.
  fileprivate let fields: UnsafeBufferPointer<UnsafePointer<UInt8>?>

  subscript(name: StaticString) -> Bytes? {
    for index in stride(from: 0, to: fields.count, by: 5) {
      if let found = fields[index], name ~= XMLName(bytes: found), let start = fields[index + 3],
        let end = fields[index + 4]
      {
        return Bytes(start: start, count: end - start)
      }
    }
    return nil
  }

  /// Whether any attribute of this name, in whatever namespace, has this value.
  func has(_ name: StaticString, _ value: String) -> Bool {
    stride(from: 0, to: fields.count, by: 5).contains { index in
      XMLAttributes(fields: .init(rebasing: fields[index..<index + 5]))[name]?.elementsEqual(
        value.utf8) == true
    }
  }

  func text(_ name: StaticString) -> String? { self[name].map { String(decoding: $0) } }
  func number(_ name: StaticString) -> Int? { self[name].flatMap { Int(digits: $0) } }

  /// Nil if it is absent.
  func flag(_ name: StaticString) -> Bool? {
    self[name].map { $0.first == UInt8(ascii: "1") || $0.first == UInt8(ascii: "t") }
  }
}

extension Int {
  /// One to nine digits.
  init?(digits: some Collection<UInt8>) {
    guard (1...9).contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }
    self = digits.reduce(0) { $0 * 10 + Int($1 - .zero) }
  }
}

protocol XMLHandler: AnyObject {
  func start(_ name: XMLName, _ attributes: XMLAttributes) throws
  func end(_ name: XMLName) throws
  func text(_ text: Bytes) throws
}

/// Feeds an XML part to libxml2 a piece at a time. A document type, and so any entity, is refused.
final class XMLStream {
  private static let isReady: Void = xmlInitParser()
  private static let deepest = 100

  private let source: any ByteSource
  /// The handler may own its stream, and must outlive it.
  private unowned let handler: any XMLHandler
  private var parser: xmlParserCtxtPtr?
  private var failure: (any Error)?
  private var depth = 0

  var consumed: Int { source.consumed }

  init(_ source: any ByteSource, handler: any XMLHandler) {
    Self.isReady
    self.source = source
    self.handler = handler
    var callbacks = xmlSAXHandler()
    callbacks.initialized = XML_SAX2_MAGIC
    callbacks.startElementNs = { stream, name, _, _, _, _, count, _, fields in
      XMLStream.call(stream) { stream in
        stream.depth += 1
        guard let name, stream.depth <= XMLStream.deepest else {
          throw TableError("its XML nests deeper than the limit of \(XMLStream.deepest) levels")
        }
        let attributes = XMLAttributes(fields: .init(start: fields, count: 5 * Int(count)))
        try stream.handler.start(XMLName(bytes: name), attributes)
      }
    }
    callbacks.endElementNs = { stream, name, _, _ in
      XMLStream.call(stream) { stream in
        stream.depth -= 1
        if let name { try stream.handler.end(XMLName(bytes: name)) }
      }
    }
    callbacks.characters = { stream, text, count in
      XMLStream.call(stream) { try $0.handler.text(Bytes(start: text, count: Int(count))) }
    }
    callbacks.ignorableWhitespace = callbacks.characters
    callbacks.cdataBlock = callbacks.characters
    callbacks.internalSubset = { stream, _, _, _ in
      XMLStream.call(stream) { _ in
        throw TableError(
          "its XML has a document type, which can declare entities; the limit is none")
      }
    }
    callbacks.serror = { _, _ in }
    parser = xmlCreatePushParserCtxt(
      &callbacks, Unmanaged.passUnretained(self).toOpaque(), nil, 0, nil)
    // With no document type, the only entities to replace are XML's own five.
    xmlCtxtUseOptions(parser, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue))
  }

  deinit { xmlFreeParserCtxt(parser) }

  @inline(__always)
  private static func call(_ pointer: UnsafeMutableRawPointer?, _ body: (XMLStream) throws -> Void)
  {
    guard let pointer else { return }
    let stream = Unmanaged<XMLStream>.fromOpaque(pointer).takeUnretainedValue()
    do {
      try body(stream)
    } catch {
      stream.failure = stream.failure ?? error
      xmlStopParser(stream.parser)
    }
  }

  /// Parses the next piece, and says whether there is more.
  func advance() throws -> Bool {
    let piece = try source.next(1 << 15)
    let status = piece.withUnsafeBytes { piece in
      let text = piece.baseAddress?.assumingMemoryBound(to: CChar.self)
      return xmlParseChunk(parser, text, Int32(piece.count), piece.isEmpty ? 1 : 0)
    }
    if let failure { throw failure }
    guard status == 0 else { throw TableError("its XML is damaged") }
    return !piece.isEmpty
  }

  static func read(_ source: any ByteSource, with handler: any XMLHandler) throws {
    let stream = XMLStream(source, handler: handler)
    while try stream.advance() {}
    withExtendedLifetime(handler) {}
  }

  /// Calls `visit` at the start of each element.
  static func read(
    _ source: any ByteSource, visit: @escaping (XMLName, XMLAttributes) throws -> Void
  ) throws {
    try read(source, with: Visitor(visit))
  }

  private final class Visitor: XMLHandler {
    let visit: (XMLName, XMLAttributes) throws -> Void

    init(_ visit: @escaping (XMLName, XMLAttributes) throws -> Void) { self.visit = visit }

    func start(_ name: XMLName, _ attributes: XMLAttributes) throws { try visit(name, attributes) }
    func end(_ name: XMLName) {}
    func text(_ text: Bytes) {}
  }
}
