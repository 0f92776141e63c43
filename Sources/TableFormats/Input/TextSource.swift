import CByteScan
import Foundation
import TableCore

/// A file's text as valid UTF-8, without a byte-order mark.
///
/// Unless the encoding is known, a byte that is not UTF-8 is read as Windows-1252. That reads both
/// encodings, and files patched together from the two, in a single pass.
final class TextSource: ByteSource {
  private let source: any ByteSource
  private let isStrict: Bool
  /// Text that is checked and not yet handed out.
  private var ready: ArraySlice<UInt8> = []
  /// The start of a character whose other bytes have not been read.
  private var unfinished: [UInt8] = []
  private var legacyExample: String?

  var consumed: Int { source.consumed }

  var notes: [String] {
    guard let legacyExample else { return [] }
    return [
      "the text is not UTF-8, so it was read as Windows-1252, as in \(legacyExample.quoted); "
        + "`encoding:` names another, such as \"gbk\" or \"shift_jis\""
    ]
  }

  init(_ input: Input, encoding: String?) throws {
    let head = try input.contents().next(4096)
    let marked = Self.marks.first { head.starts(with: $0.bytes) }
    let name = marked?.name ?? encoding ?? Self.unmarkedUTF16(head)
    let contents = try input.contents()
    _ = try contents.next(marked?.bytes.count ?? 0)
    isStrict = encoding != nil
    if let name, !["utf8", "utf-8", "utf-8-sig"].contains(name.lowercased()) {
      source = try TranscodingSource(contents, from: name)
    } else {
      let controls = head.count { $0 < 9 || (14..<26).contains($0) }
      guard controls < 4 || controls * 20 < head.count || encoding != nil else {
        throw TableError("it holds binary data, not a table")
      }
      source = contents
    }
  }

  private static let marks: [(bytes: [UInt8], name: String)] = [
    ([0xEF, 0xBB, 0xBF], "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"),
    ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
  ]

  /// Separators, digits and line ends leave a zero in every other byte of UTF-16.
  private static func unmarkedUTF16(_ head: [UInt8]) -> String? {
    let even = head.indices.count { $0 % 2 == 0 && head[$0] == 0 }
    let odd = head.count { $0 == 0 } - even
    guard max(even, odd) * 16 > head.count, max(even, odd) > max(1, 8 * min(even, odd))
    else { return nil }
    return odd > even ? "UTF-16LE" : "UTF-16BE"
  }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    while ready.isEmpty {
      var bytes = unfinished
      if bytes.isEmpty {
        let done = try source.read(into: buffer, count: count)
        let valid = Self.validPrefix(Bytes(start: buffer, count: done))
        if valid == done { return done }
        if valid > 0, done - valid < 4 {
          unfinished = Array(Bytes(start: buffer + valid, count: done - valid))
          return valid
        }
        bytes = Array(Bytes(start: buffer, count: done))
      }
      let more = try source.next(4)
      try (bytes + more).withUnsafeBufferPointer { try mend($0, isAtEnd: more.count < 4) }
    }
    return ready.move(to: buffer, atMost: count)
  }

  private func mend(_ bytes: Bytes, isAtEnd: Bool) throws {
    var text: [UInt8] = []
    var firstLegacy: Int?
    var position = 0
    while true {
      let valid = Self.validPrefix(Bytes(rebasing: bytes[position...]))
      text += bytes[position..<position + valid]
      position += valid
      if position == bytes.count || (!isAtEnd && bytes.count - position < 4) { break }
      guard !isStrict else {
        throw TableError("it is not UTF-8", hint: "leave out `encoding:`, or name another")
      }
      firstLegacy = firstLegacy ?? text.count
      let byte = bytes[position]
      text += (byte < 0xA0 ? Self.windows1252[Int(byte & 31)] : Unicode.Scalar(byte)).utf8
      position += 1
    }
    if legacyExample == nil, let firstLegacy {
      let isInWord: (UInt8) -> Bool = { $0 > 64 }
      let before = text[..<firstLegacy].suffix(12).reversed().prefix { isInWord($0) && $0 < 128 }
      let after = String(decoding: text[firstLegacy...].prefix(64).prefix(while: isInWord))
      legacyExample = String(decoding: Array(before.reversed())) + after.prefix(12)
    }
    unfinished = Array(bytes[position...])
    ready = text[...]
  }

  /// Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1.
  private static let windows1252 = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  /// The length of the longest prefix that is whole, well-formed UTF-8.
  static func validPrefix(_ bytes: Bytes) -> Int {
    guard let base = bytes.baseAddress else { return 0 }
    var position = 0
    while position < bytes.count {
      position += ascii_prefix(base + position, bytes.count - position)
      let stop = min(bytes.count, position + 64)
      while position < stop {
        let lead = bytes[position]
        if lead < 0x80 {
          position += 1
          continue
        }
        let length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4
        guard lead >= 0xC2, lead <= 0xF4, position + length <= bytes.count else { return position }
        let second = bytes[position + 1]
        let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
        let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
        guard second >= lowest, second <= highest, bytes[position + length - 1] & 0xC0 == 0x80,
          length < 4 || bytes[position + 2] & 0xC0 == 0x80
        else { return position }
        position += length
      }
    }
    return position
  }
}

extension String {
  init(decoding bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  /// As a message quotes it.
  var quoted: String { Value.text(self).quoted }

  func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    var copy = self
    return try copy.withUTF8(body)
  }
}
