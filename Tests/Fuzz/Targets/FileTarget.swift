import TableCore

@testable import TableFormats

/// An input is a file. It is loaded as it is, and again in small chunks with an option that its
/// length chooses.
enum FileTarget {
  private typealias Adjust = @Sendable (inout LoadOptions) -> Void

  private static let loader = Loader(formats: [.csv, .tsv, .json, .jsonl, .sqlite, .xlsx, .xls])

  private static let anyFormat: [Adjust] = [
    { _ in }, { $0.isAllText = true }, { $0.headerRows = 0 }, { $0.headerRows = 2 },
    { $0.footer = 1 }, { $0.decimal = .comma }, { $0.dates = "dmy" }, { $0.dates = "dd MMM yy" },
    { $0.nulls = ["-", ""] }, { $0.trim = false }, { $0.unguard = true }, { $0.isPeeking = true },
    { $0.types = ["a": .decimal(scale: 0)] }, { $0.types = ["a": .datetime(zone: nil)] },
    { $0.types = ["a": .duration] }, { $0.types = ["a": .json] },
  ]

  static func readDelimited(_ bytes: [UInt8]) throws {
    try read(
      bytes, named: "a.csv", choice: bytes.count,
      options: [
        { $0.format = .tsv }, { $0.delimiter = " " }, { $0.delimiter = "§" },
        { $0.formatOptions[.quote] = .text("") },
        { $0.formatOptions[.quote] = .text("'") }, { $0.formatOptions[.escape] = .text("\\") },
        { $0.formatOptions[.comment] = .text("#") }, { $0.skip = 2 },
        { $0.encoding = "shift_jis" }, { $0.encoding = "utf-16" },
      ])
  }

  static func readJSON(_ bytes: [UInt8]) throws {
    try read(
      bytes, named: "a.json", choice: bytes.count,
      options: [
        { $0.format = .jsonl }, { $0.formatOptions[.path] = .text("a") },
        { $0.formatOptions[.path] = .text("a.b") },
      ])
  }

  /// Few changes to a zip archive survive its checksums, so an input can also be the archive's
  /// members: each is a form feed, a name, a line feed and the contents.
  static func readWorkbook(_ bytes: [UInt8]) throws {
    try read(
      bytes.first == 0x0C ? archive(ofMembers: bytes) : bytes, named: "a.xlsx", choice: bytes.count,
      options: [
        { $0.formatOptions[.sheet] = .integer(2) }, { $0.formatOptions[.range] = .text("B2:D5") },
        { $0.skip = 1 },
      ])
  }

  /// An input can also be the workbook's stream, without the container around it.
  static func readOldWorkbook(_ bytes: [UInt8]) throws {
    guard !bytes.starts(with: CompoundFile.signature) else { return try readWorkbook(bytes) }
    try checkEach([LoadOptions()]) { options in
      try WorkbookReader.read(BIFFWorkbook(stream: bytes), size: bytes.count, options: options)
        .table
    }
  }

  /// PostgreSQL's binary `COPY`, for a column of each type.
  static func readCopy(_ bytes: [UInt8]) throws {
    let types: [DataType] = [
      .boolean, .integer, .float, .decimal(scale: 2), .date, .instant, .time, .text, .json,
    ]
    try checkEach([types.enumerated().map { Field("v\($0)", $1) }]) { fields in
      let reader = BinaryCopyReader(fields, expectedRows: nil)
      try bytes.withUnsafeBufferPointer(reader.read)
      return Table(Array(zip(fields.map(\.name), try reader.finish())))
    }
  }

  /// Only the columns that Rowan reads itself, as the others would start DuckDB.
  static func readParquet(_ bytes: [UInt8]) throws {
    try checkEach([Int.max, 3]) { rowLimit in
      let file = try ParquetReader.open(Input(bytes: bytes))
      let columns = file.columns.filter(\.isReadable)
      return Table(Array(zip(columns.map(\.name), try file.read(columns, firstRows: rowLimit))))
    }
  }

  static func readArrow(_ bytes: [UInt8]) throws {
    try checkEach([false, true]) { isPeeking in
      var options = LoadOptions()
      options.isPeeking = isPeeking
      return try ArrowReader.read(Input(bytes: bytes), options: options).table
    }
  }

  private static func archive(ofMembers bytes: [UInt8]) throws -> [UInt8] {
    var archive: [UInt8] = []
    let sink: ByteSink = { archive += $0 }
    var zip = ZipWriter()
    for member in bytes.split(separator: 0x0C) {
      let name = member.prefix { $0 != .lineFeed }
      let contents = Array(member.dropFirst(name.count + 1))
      try zip.add(String(decoding: name, as: UTF8.self), to: sink) { try $0(contents) }
    }
    try zip.finish(to: sink)
    return archive
  }

  private static func read(_ bytes: [UInt8], named name: String, choice: Int, options: [Adjust])
    throws
  {
    var adjusted = LoadOptions()
    adjusted.chunkSize = [16, 61, 256][wrapping: Int(bytes.last ?? 0)]
    (anyFormat + options)[wrapping: choice](&adjusted)
    try checkEach([LoadOptions(), adjusted]) { options in
      try loader.read(Input(bytes: bytes), name: name, options: options).table
    }
  }

  private static func checkEach<Setting>(_ settings: [Setting], load: (Setting) throws -> Table)
    throws
  {
    let job = Job()
    try withPatience(then: job.cancel) {
      for setting in settings {
        do {
          try job.perform { try check(load(setting)) }
        } catch is TableError {
        } catch is Interrupted {}
      }
    }
  }

  private static func check(_ table: Table) throws {
    let names = table.schema.fields.map(\.name)
    try promise(Set(names).count == names.count, "columns have different names: \(names)")
    try promise(
      table.columns().allSatisfy { $0.count == table.rowCount }, "columns are of one length")
    // Writing visits every value.
    for format in [FileFormat.csv, .jsonl] {
      var written: [UInt8] = []
      try format.writer?.stream?(Relation(table), SaveOptions()) { written += $0 }
      try promise(String(validating: written, as: UTF8.self) != nil, "a table's text is UTF-8")
    }
  }
}
