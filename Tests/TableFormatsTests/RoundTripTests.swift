import TableCore
import Testing

@testable import TableFormats

/// Tables of every type, full of the values that readers are tempted to change.
private struct RandomTable {
  private static let texts = [
    "", " ", "NA", "NULL", "-", "007", "12", "1,5", "true", "2024-01-31", "=1+1", "'x", "Total",
    "a,b",
    "a;b", "a\tb", "\"", "\"\"", "\\", "\\\"", "a\nb", "\r", "\r\n", " x ", "\u{A0}", "é😀",
    "* note",
    "_x000D_", "<&>", "\u{1}", "#N/A", "```", "|-|",
  ]
  private static let types: [DataType] = [
    .integer, .decimal(scale: 2), .decimal(scale: 10), .float, .text, .text, .boolean, .date, .time,
    .datetime(zone: nil), .instant, .duration, .json,
  ]

  private var random: SeededGenerator

  init(seed: Int) { random = SeededGenerator(state: UInt64(seed)) }

  mutating func table() throws -> Table {
    let rowCount = Int.random(in: 1...12, using: &random)
    let columns = try (0..<Int.random(in: 1...5, using: &random)).map { index in
      let type = pick(Self.types)
      let values = (0..<rowCount).map { _ in
        Int.random(in: 0..<4, using: &random) == 0 ? .null : value(type)
      }
      return (
        name: pick(["c", "Given, Name", "2024", "价格\""]) + String(index),
        column: try #require(Column(values, as: type))
      )
    }
    return Table(columns)
  }

  private mutating func pick<Item>(_ items: [Item]) -> Item {
    items[Int.random(in: items.indices, using: &random)]
  }

  private mutating func number(_ range: ClosedRange<Int64> = .min ... .max) -> Int64 {
    Int64.random(in: range, using: &random) / pick([1, 1, 1000, 1 << 40])
  }

  private mutating func value(_ type: DataType) -> Value {
    switch type {
    case .integer: .integer(number())
    case .decimal(let scale):
      .decimal(ExactDecimal(units: Int128(number()) * pick([1, 1 << 40]), scale: scale))
    case .float:
      .float(pick([Double(bitPattern: random.next()), Double(number()) / 7, 1, .infinity, .nan]))
    case .boolean: .boolean(Bool.random(using: &random))
    case .date: .date(number(CivilDate.validDays))
    case .time: .time(number(0...Microseconds.day - 1))
    case .datetime(let zone): .datetime(number(CivilDate.validMicroseconds), zone: zone)
    case .duration: .duration(number(-1 << 50...1 << 50))
    case .json:
      pick([
        .list([.integer(1), .text("a \"b\"")]), .record([.init("k", .null)]), .text("x"),
        .integer(3),
      ])
    default: .text(pick(Self.texts) + pick(["", "", pick(Self.texts)]))
    }
  }
}

@Suite struct RoundTripTests {
  private func save(_ table: Table, as format: FileFormat, to path: String) throws {
    switch format {
    case .xlsx:
      let columns = try table.columns()
      let sheet = Sheet(
        header: [table.schema.names.map { .init(.text($0)) }],
        columns: columns.map { _ in Sheet.Column(width: 10) }, rowCount: table.rowCount
      ) { write in
        for row in 0..<table.rowCount {
          // Nested values are written as their JSON.
          try write(
            Sheet.Row(
              columns.map {
                .init($0.type == .json && !$0.isNull(row) ? .text($0[row].jsonText) : $0[row])
              }))
        }
      }
      try WorkbookWriter.save([("t", sheet)], to: path, mode: .replaceWorkbook)
    default:
      try format.writer?.save(Relation(table), SaveOptions(isRaw: true), path)
    }
  }

  /// As text, since NaN does not equal itself.
  private func contents(_ table: Table) throws -> [[String]] {
    try zip(table.schema.fields, table.columns()).map { field, column in
      [field.name, field.type.name]
        + column.values.map { value in
          guard var decimal = value.exact else { return value.jsonText }
          while decimal.scale > 0, decimal.units % 10 == 0 {
            decimal = ExactDecimal(units: decimal.units / 10, scale: decimal.scale - 1)
          }
          return decimal.description
        }
    }
  }

  @Test(arguments: loader.formats)
  func `saving and loading keeps every value`(format: FileFormat) throws {
    let scratch = Scratch()
    for seed in 0..<120 {
      var random = RandomTable(seed: seed)
      let (table, path) = (try random.table(), scratch["t.\(format.name)"])
      try save(table, as: format, to: path)
      var options = LoadOptions()
      // A database declares its own types.
      if format != .sqlite {
        options.types = Dictionary(
          uniqueKeysWithValues: table.schema.fields.map { ($0.name, $0.type) })
      }
      let (loaded, notes) = try Job.collectingNotes {
        try loader.load(path: path, options: options)
      }
      #expect(
        try contents(loaded.table) == contents(table) && notes.isEmpty, "seed \(seed): \(notes)")
    }
  }

  @Test func `text that a spreadsheet would run is guarded, and unguard takes that off`() throws {
    let table = Table([
      ("=t", Column(texts: ["=1+1", "+x", "-y", "@z", "\tt", "'=q", "'r"])),
      ("n", Column(integers: Array(repeating: -1, count: 7))),
    ])
    var bytes: [UInt8] = []
    let notes = try Job.collectingNotes {
      try FileFormat.csv.writer?.stream?(Relation(table), SaveOptions()) { bytes += $0 }
    }.notes
    #expect(
      String(decoding: bytes)
        == "'=t,n\n'=1+1,-1\n'+x,-1\n'-y,-1\n'@z,-1\n\"'\tt\",-1\n''=q,-1\n'r,-1\n")
    #expect(
      notes.count == 1 && notes[0].contains("7 text values") && notes[0].contains("`raw: true`"))
    let back = try loader.read(
      text: String(decoding: bytes), options: options { $0.unguard = true }
    ).table
    #expect(try contents(back) == contents(table))
  }
}
