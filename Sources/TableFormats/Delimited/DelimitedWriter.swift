import TableCore

/// Writes CSV or TSV in which null is an empty field and empty text is a pair of quotes.
struct DelimitedWriter {
  let delimiter: UInt8
  let guardsFormulas: Bool

  func write(_ table: Table, to sink: ByteSink) throws {
    let guarded = Locked(0)
    func append(_ text: Bytes, to bytes: inout [UInt8]) {
      let isGuarded = guardsFormulas && FormulaGuard.isNeeded(for: text)
      if isGuarded { guarded.withLock { $0 += 1 } }
      appendField(text, isGuarded: isGuarded, isAlone: table.schema.fields.count == 1, to: &bytes)
    }
    var header: [UInt8] = []
    for name in table.schema.names {
      if !header.isEmpty { header.append(delimiter) }
      name.withBytes { append($0, to: &header) }
    }
    try sink(header + [.lineFeed])
    try table.encodeRows(to: sink) { columns, row, _, bytes in
      for index in columns.indices {
        if index > 0 { bytes.append(delimiter) }
        if columns[index].isNull(row) { continue }
        let isText = columns[index].type == .text
        let written: Void? = columns[index].withText(at: row) { text in
          isText ? append(text, to: &bytes) : appendField(text, to: &bytes)
        }
        if written == nil { columns[index].appendPlainText(at: row, to: &bytes) }
      }
      bytes.append(.lineFeed)
    }
    if case let count = guarded.withLock({ $0 }), count > 0 {
      Job.note(
        "put a ' before \(Wording.count(count, "text value")) that a spreadsheet would run as a "
          + "formula; `raw: true` writes them as they are")
    }
  }

  /// Quotes whatever would not read back as the same text.
  private func appendField(
    _ text: Bytes, isGuarded: Bool = false, isAlone: Bool = false, to bytes: inout [UInt8]
  ) {
    let needsQuotes =
      text.isEmpty || text.trimmed.count < text.count || NullWord(text)?.marksText == true
      || text[0] == 0xEF
      || text.contains { $0 == delimiter || $0 == .doubleQuote || $0 < .space }
      || (isAlone && text.contains { ",;|".utf8.contains($0) })
    if needsQuotes { bytes.append(.doubleQuote) }
    if isGuarded { bytes.append(FormulaGuard.mark) }
    guard needsQuotes else {
      bytes += text
      return
    }
    for byte in text {
      if byte == .doubleQuote { bytes.append(byte) }
      bytes.append(byte)
    }
    bytes.append(.doubleQuote)
  }
}
