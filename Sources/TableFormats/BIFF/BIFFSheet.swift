import TableCore

/// The cells of a sheet in an .xls workbook. They may be stored in any order, so all are read first,
/// which a sheet of at most 65,536 rows allows.
final class BIFFSheet: SheetScanner {
  private struct Entry {
    var row: Int
    var cell: StoredCell
    var value: String?
  }

  private static let errors = [
    0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A",
  ]

  private unowned let rows: SheetRows
  private let workbook: BIFFWorkbook
  private var entries: [Entry] = []
  private var hiddenRows: Set<Int> = []
  private var next = 0

  var progress: Double { Double(next) / Double(max(1, entries.count)) }

  init(_ stream: ArraySlice<UInt8>, of workbook: BIFFWorkbook, feeding rows: SheetRows) throws {
    self.rows = rows
    self.workbook = workbook
    var rest = stream
    // A chart on the sheet has a beginning and an end of its own, and cells between them.
    var depth = 0
    repeat {
      try Job.checkCancellation()
      var record = try BIFFRecord(takenFrom: &rest)
      depth += record.kind == .beginning ? 1 : record.kind == .end ? -1 : 0
      if depth == 1 { try read(&record) }
    } while depth > 0
    entries.sort { ($0.row, $0.cell.column) < ($1.row, $1.cell.column) }
  }

  func advance() throws -> Bool {
    guard next < entries.count else { return false }
    let row = entries[next].row
    rows.beginRow(row + 1, isHidden: hiddenRows.contains(row))
    while next < entries.count, entries[next].row == row {
      let entry = entries[next]
      try entry.value?.withBytes { try rows.add(entry.cell, value: $0) }
        ?? rows.add(entry.cell, value: nil)
      next += 1
    }
    try rows.endRow()
    return true
  }

  private func read(_ record: inout BIFFRecord) throws {
    switch record.kind {
    case .row:
      let row = try record.number(2)
      try record.skip(10)
      let isHidden = 0x20
      if try record.number(1) & isHidden != 0 { hiddenRows.insert(row) }
    case .columns:
      let (first, last, width) = try (record.number(2), record.number(2), record.number(2))
      try record.skip(2)
      if try record.number(1) & 1 == 1 || width == 0, first <= last {
        rows.hide(columns: first..<last + 1)
      }
    case .merges:
      for _ in 0..<(try record.number(2)) {
        let edges = try (0..<4).map { _ in try record.number(2) }
        try Damage.unless(edges[0] <= edges[1] && edges[2] <= edges[3])
        try rows.merge(
          CellRange(columns: edges[2]..<edges[3] + 1, rows: edges[0] + 1...edges[1] + 1))
      }
    case .packedNumbers:
      let (row, first) = try (record.number(2), record.number(2))
      // Each takes six bytes, and the number of the last column ends the record.
      for column in first..<first + record.remaining / 6 {
        let style = try record.number(2)
        try add(.number, Self.unpacked(record.bits(4)), row: row, column: column, style: style)
      }
    case .formulaText where entries.last?.cell.hasFormula == true:
      entries[entries.count - 1].value = try record.text()
    case .number, .packedNumber, .label, .richLabel, .sharedLabel, .booleanOrError, .formula:
      let (row, column, style) = try (record.number(2), record.number(2), record.number(2))
      let (kind, value) = try value(in: &record)
      try add(
        kind, value, row: row, column: column, style: style, hasFormula: record.kind == .formula)
    default: break
    }
  }

  private func value(in record: inout BIFFRecord) throws -> (StoredCell.Kind, String?) {
    switch record.kind {
    case .number: return (.number, Double(bitPattern: try record.bits(8)).description)
    case .packedNumber: return (.number, Self.unpacked(try record.bits(4)))
    case .sharedLabel:
      let index = try record.number(4)
      try Damage.unless(index < workbook.strings.count)
      return (.text, workbook.strings[index])
    case .booleanOrError:
      let code = try record.number(1)
      return try record.number(1) == 0
        ? (.boolean, String(code)) : (.error, Self.errors[code] ?? "#N/A")
    case .formula:
      // A result that is no number is a kind and a code, in the bits of a NaN.
      let result = try record.bits(8)
      guard result >> 48 == 0xFFFF else { return (.number, Double(bitPattern: result).description) }
      let code = Int(result >> 16 & 0xFF)
      switch result & 0xFF {
      case 0: return (.text, nil)
      case 1: return (.boolean, String(code))
      case 2: return (.error, Self.errors[code] ?? "#N/A")
      default: return (.text, "")
      }
    default: return (.text, try record.text())
    }
  }

  private func add(
    _ kind: StoredCell.Kind, _ value: String?, row: Int, column: Int, style: Int,
    hasFormula: Bool = false
  ) throws {
    let meaning = style < workbook.meanings.count ? workbook.meanings[style] : .number(nil)
    let cell = StoredCell(column: column, kind: kind, meaning: meaning, hasFormula: hasFormula)
    try entries.makeRoom(for: 1)
    entries.append(Entry(row: row, cell: cell, value: value))
  }

  /// Thirty bits of an integer or of a float. The lowest two say which, and whether it is in hundredths.
  private static func unpacked(_ bits: UInt64) -> String {
    let number =
      bits & 2 == 0
      ? Double(bitPattern: (bits & ~3) << 32) : Double(Int32(truncatingIfNeeded: bits) >> 2)
    return (bits & 1 == 0 ? number : number / 100).description
  }
}
