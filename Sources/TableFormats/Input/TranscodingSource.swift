import Foundation
import TableCore

/// Converts any encoding that the system's iconv knows to UTF-8.
final class TranscodingSource: ByteSource {
  private let source: any ByteSource
  private let encoding: String
  private let converter: iconv_t
  private var input: [UInt8] = []
  private var ready: ArraySlice<UInt8> = []
  private var line = 1

  var consumed: Int { source.consumed }

  /// Python's spellings, and the Windows supersets that files with these labels are really in.
  private static let aliases = [
    "latin-1": "ISO-8859-1", "shift-jis": "CP932", "sjis": "CP932", "gbk": "GB18030",
    "gb2312": "GB18030", "euc-kr": "CP949", "mac-roman": "MACINTOSH", "macroman": "MACINTOSH",
    "utf-16-le": "UTF-16LE", "utf-16-be": "UTF-16BE",
  ]

  init(_ source: any ByteSource, from encoding: String) throws {
    let name = encoding.lowercased().replacingOccurrences(of: "_", with: "-")
    // iconv reads `//IGNORE` as leave to drop characters, and no name as the locale's encoding.
    guard !name.isEmpty, !name.contains("/"),
      let converter = iconv_open("UTF-8", Self.aliases[name] ?? name),
      Int(bitPattern: converter) != -1
    else {
      throw TableError(
        "there is no encoding named \(encoding.quoted)",
        hint: "try \"utf-8\", \"utf-16\", \"windows-1252\", \"gbk\" or \"shift_jis\"")
    }
    self.source = source
    self.encoding = encoding
    self.converter = converter
  }

  deinit { iconv_close(converter) }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    while ready.isEmpty {
      let more = try source.next(1 << 16)
      input += more
      if input.isEmpty { return 0 }
      let failure = convert()
      line += ready.count { $0 == .lineFeed }
      if failure == EILSEQ || (more.isEmpty && ready.isEmpty) {
        throw TableError(
          "line \(Wording.grouped(line)) is not valid \(encoding)",
          hint: "name the file's encoding with `encoding:`")
      }
    }
    return ready.move(to: buffer, atMost: count)
  }

  /// Converts as much of `input` as it can, and gives the reason if that was not all.
  private func convert() -> Int32? {
    var output = [UInt8](repeating: 0, count: 4 * input.count + 16)
    var (unread, unwritten) = (input.count, output.count)
    let failure: Int32? = input.withUnsafeMutableBytes { input in
      output.withUnsafeMutableBytes { output in
        var from = input.baseAddress?.assumingMemoryBound(to: CChar.self)
        var to = output.baseAddress?.assumingMemoryBound(to: CChar.self)
        return iconv(converter, &from, &unread, &to, &unwritten) < 0 ? errno : nil
      }
    }
    input.removeFirst(input.count - unread)
    ready = output.dropLast(unwritten)
    return failure
  }
}
