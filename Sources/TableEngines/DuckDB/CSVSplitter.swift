import TableCore

/// The CSV in which DuckDB sends short answers, such as a page. It leaves nothing to guess: no
/// header, `\n` after each row, and null as nothing at all, where empty text is `""`.
struct CSVSplitter {
  private static var quote: UInt8 { UInt8(ascii: "\"") }
  private static var comma: UInt8 { UInt8(ascii: ",") }
  private static var lineFeed: UInt8 { UInt8(ascii: "\n") }

  private var value: [UInt8] = []
  private var isQuoted = false
  private var isInQuotes = false

  /// A value may go on in the next call.
  mutating func split(_ bytes: UnsafeBufferPointer<UInt8>, into rows: inout RowDecoder) throws {
    var start = 0
    for index in bytes.indices {
      let byte = bytes[index]
      guard byte == Self.quote || (!isInQuotes && (byte == Self.comma || byte == Self.lineFeed))
      else { continue }
      let run = UnsafeBufferPointer(rebasing: bytes[start..<index])
      start = index + 1
      if byte == Self.quote {
        value += run
        // A quote that opens again at once was a doubled one.
        if isQuoted, !isInQuotes { value.append(Self.quote) }
        (isQuoted, isInQuotes) = (true, !isInQuotes)
        continue
      }
      if !isQuoted, value.isEmpty {
        try rows.append(run.isEmpty ? nil : run)
      } else {
        value += run
        try value.withUnsafeBufferPointer { try rows.append($0) }
        value.removeAll(keepingCapacity: true)
        isQuoted = false
      }
      if byte == Self.lineFeed { try rows.endRow() }
    }
    value += bytes[start...]
  }
}
