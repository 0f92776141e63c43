import TableCore

/// An .xls workbook of Excel 97 to 2003: its list of sheets, and what their cells refer to.
///
/// It is read here because FreeXL, the one library for it that Debian has, gives null for every
/// formula and boolean, and knows nothing of merged cells.
struct BIFFWorkbook: Spreadsheet {
  private static let version = 0x600

  private(set) var sheets: [SheetEntry] = []
  private(set) var is1904 = false
  /// It has no way to say so.
  var wantsRecalculation: Bool { true }
  private(set) var strings: [String] = []
  /// By the number of a cell's style.
  private(set) var meanings: [NumberMeaning] = []

  private let stream: [UInt8]
  private var sheetStarts: [Int] = []

  init(_ file: CompoundFile) throws {
    guard let stream = try file.stream(named: "Workbook") else {
      if try file.stream(named: "Book") != nil { throw ForeignFile.earlyWorkbook.refusal }
      let isLocked = try file.stream(named: "EncryptionInfo") != nil
      throw (isLocked ? ForeignFile.lockedWorkbook : .document).refusal
    }
    try self.init(stream: stream)
  }

  init(stream: [UInt8]) throws {
    self.stream = stream
    try Damage.blaming("its list of sheets, texts and styles") { try readGlobals() }
  }

  func scanner(ofSheet index: Int, feeding rows: SheetRows) throws -> any SheetScanner {
    try Damage.blaming("the sheet \(sheets[index].name.quoted)") {
      try BIFFSheet(stream.dropFirst(sheetStarts[index]), of: self, feeding: rows)
    }
  }

  private mutating func readGlobals() throws {
    var rest = stream[...]
    var formats: [Int: NumberMeaning] = [:]
    var formatOfStyles: [Int] = []
    while case var record = try BIFFRecord(takenFrom: &rest), record.kind != .end {
      try Job.checkCancellation()
      switch record.kind {
      case .beginning:
        guard try record.number(2) == Self.version else { throw ForeignFile.earlyWorkbook.refusal }
      case .password: throw ForeignFile.lockedWorkbook.refusal
      case .date1904: is1904 = try record.number(2) == 1
      case .format:
        let id = try record.number(2)
        formats[id] = NumberMeaning(code: try record.text())
      case .style:
        try record.skip(2)
        formatOfStyles.append(try record.number(2))
      case .sheet:
        let (start, state, type) = try (record.number(4), record.number(1), record.number(1))
        // The other types are charts and macros.
        guard type == 0 else { continue }
        sheets.append(SheetEntry(name: try record.text(lengthWidth: 1), isHidden: state & 3 != 0))
        sheetStarts.append(start)
      case .sharedStrings:
        try record.skip(4)
        let count = try record.number(4)
        while strings.count < count, !record.isExhausted {
          try strings.makeRoom(for: 1)
          strings.append(try record.text())
        }
      default: break
      }
    }
    meanings = formatOfStyles.map { formats[$0] ?? NumberMeaning(builtIn: $0) }
  }
}
