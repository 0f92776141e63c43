import TableCore

/// Text whose delimiter has several bytes, such as `||` or `§`, with one byte in its place. The
/// loops that split rows look for single bytes.
///
/// It is replaced inside quotes too, since only the splitting can tell which quotes are real.
/// `restoreDelimiter` then puts it back into the values.
final class LongDelimiter: ByteSource {
  /// ASCII's unit separator, which text has no other use for.
  static let standIn: UInt8 = 0x1F

  private let text: any ByteSource
  private let delimiter: [UInt8]
  /// Bytes that may be the start of a delimiter.
  private var waiting: [UInt8] = []
  private var ready: ArraySlice<UInt8> = []

  var consumed: Int { text.consumed }

  /// `text` itself, unless the options give such a delimiter.
  static func shortening(_ text: any ByteSource, options: LoadOptions) -> any ByteSource {
    guard let delimiter = options.longDelimiter else { return text }
    return LongDelimiter(text, delimiter: delimiter)
  }

  private init(_ text: any ByteSource, delimiter: [UInt8]) {
    self.text = text
    self.delimiter = delimiter
  }

  func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    while ready.isEmpty {
      let more = try text.next(max(count, delimiter.count))
      guard !more.contains(Self.standIn) else {
        throw TableError(
          "it holds the control character U+001F, so its delimiter must be one ASCII character")
      }
      ready = shortened(waiting + more, isAtEnd: more.isEmpty)[...]
      if more.isEmpty { break }
    }
    return ready.move(to: buffer, atMost: count)
  }

  private func shortened(_ bytes: [UInt8], isAtEnd: Bool) -> [UInt8] {
    var result: [UInt8] = []
    result.reserveCapacity(bytes.count)
    var position = 0
    let end = isAtEnd ? bytes.count : bytes.count - delimiter.count + 1
    while position < end {
      let byte = bytes[position]
      if byte == delimiter[0], bytes[position...].starts(with: delimiter) {
        result.append(Self.standIn)
        position += delimiter.count
      } else {
        result.append(byte)
        position += 1
      }
    }
    waiting = Array(bytes[position...])
    return result
  }
}

extension LoadOptions {
  /// Nil unless `delimiter:` has several bytes, none of which ends a line.
  var longDelimiter: [UInt8]? {
    guard let bytes = delimiter?.utf8, bytes.count > 1, !bytes.contains(where: \.isLineEnd) else {
      return nil
    }
    return Array(bytes)
  }
}

extension RowBlock {
  /// Spells the delimiter out again in each value that holds its stand-in.
  func restoreDelimiter(_ delimiter: [UInt8]) throws {
    for index in 0..<cells.count {
      let cell = cells.base[index]
      guard text(of: cell).contains(LongDelimiter.standIn) else { continue }
      let parts = text(of: cell).split(
        separator: LongDelimiter.standIn, omittingEmptySubsequences: false)
      let length = cell.length + (parts.count - 1) * (delimiter.count - 1)
      // A cell's offset in its block has 32 bits.
      guard length <= Limits.fieldBytes, bytes.count < 1 << 30 else {
        throw Limits.fieldTooLong(at: "line \(Wording.grouped(rows.base[index / stride].line))")
      }
      let restored = try Array(parts.joined(separator: delimiter)).withUnsafeBufferPointer {
        try store($0, as: cell.isBare ? .bare : .quoted)
      }
      cells.base[index] = restored
    }
  }
}
