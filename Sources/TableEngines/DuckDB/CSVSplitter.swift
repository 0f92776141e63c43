import TableCore
import TableFormats

/// The CSV that passes between us and DuckDB, which leaves nothing to guess: no header, `\n` after
/// each row, and null as nothing at all, where empty text is `""`.
struct CSVSplitter {
  private var value: [UInt8] = []
  private var isQuoted = false
  private var isInQuotes = false

  /// A value may go on in the next call.
  mutating func split(_ bytes: UnsafeBufferPointer<UInt8>, into rows: inout RowDecoder) throws {
    var start = 0
    for index in bytes.indices {
      let byte = bytes[index]
      guard byte == 34 || (!isInQuotes && (byte == 44 || byte == 10)) else { continue }
      let run = UnsafeBufferPointer(rebasing: bytes[start..<index])
      start = index + 1
      if byte == 34 {
        value += run
        // A quote that opens again at once was a doubled one.
        if isQuoted, !isInQuotes { value.append(34) }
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
      if byte == 10 { try rows.endRow() }
    }
    value += bytes[start...]
  }

  /// Writes each row after its number, with dates and times as the numbers that store them.
  /// Gives the length of the longest line.
  static func write(_ table: Table, to path: String) throws -> Int {
    let (batchSize, perRound) = (8192, 4 * Parallel.coreCount)
    var longest = 0
    try AtomicFile.write(to: path) { sink in
      for first in stride(from: 0, to: table.rowCount, by: batchSize * perRound) {
        Job.report("Sending to DuckDB", completed: first, of: table.rowCount, .rows)
        let round = try table.rows(first..<first + batchSize * perRound)
        let columns = try round.columns()
        let batches = try Parallel.mapChunks(of: round.rowCount, size: batchSize) { rows in
          var (bytes, longest) = ([UInt8](), 0)
          for row in rows {
            let start = bytes.count
            bytes += String(first + row).utf8
            for column in columns {
              bytes.append(44)
              if !column.isNull(row) { append(column, row, to: &bytes) }
            }
            bytes.append(10)
            longest = max(longest, bytes.count - start)
          }
          return (bytes: bytes, longest: longest)
        }
        for batch in batches {
          try sink(batch.bytes)
          longest = max(longest, batch.longest)
        }
      }
    }
    return longest
  }

  private static func append(_ column: Column, _ row: Int, to bytes: inout [UInt8]) {
    switch column.storage {
    case .text(let codes, let dictionary):
      bytes.append(34)
      dictionary.withEntries { entries in
        for byte in entries[Int(codes[row])] {
          if byte == 34 { bytes.append(34) }
          bytes.append(byte)
        }
      }
      bytes.append(34)
    case .integers(let numbers) where column.type.exactScale ?? 0 == 0:
      bytes += String(numbers[row]).utf8
    default: bytes += column[row].plainText.utf8
    }
  }
}
