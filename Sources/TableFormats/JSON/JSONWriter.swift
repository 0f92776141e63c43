import TableCore

/// Writes an object for each row, one to a line, with or without an array around them.
struct JSONWriter {
  let isLines: Bool

  func write(_ table: Table, to sink: ByteSink) throws {
    let keys = table.schema.names.enumerated().map { index, name in
      Array("\(index > 0 ? "," : "")\(Value.text(name).jsonText):".utf8)
    }
    if !isLines { try sink(Array("[".utf8)) }
    try table.encodeRows(to: sink) { columns, row, isFirst, bytes in
      if !isLines { bytes += (isFirst ? "\n" : ",\n").utf8 }
      bytes.append(UInt8(ascii: "{"))
      for index in columns.indices {
        bytes += keys[index]
        append(columns[index], row, to: &bytes)
      }
      bytes += (isLines ? "}\n" : "}").utf8
    }
    if !isLines { try sink(Array((table.rowCount > 0 ? "\n]\n" : "]\n").utf8)) }
  }

  private func append(_ column: Column, _ row: Int, to bytes: inout [UInt8]) {
    if column.isNull(row) {
      bytes += "null".utf8
      return
    }
    switch column.type {
    case .text: column.withText(at: row) { Value.appendJSONString($0, to: &bytes) }
    case .json: column.withText(at: row) { bytes += $0 }
    case .integer, .decimal: column.appendPlainText(at: row, to: &bytes)
    default: column[row].appendJSON(to: &bytes)
    }
  }
}
