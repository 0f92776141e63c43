import CSQLite
import TableCore

/// The rows of an SQLite table or view.
final class SQLiteRows: RowSource {
  private let query: Statement
  private let chunkSize: Int
  private let columnNames: [String]
  private var line = 0
  private var binaryColumns: Set<Int> = []

  var names: [String]? { columnNames }
  var progress: Double { 1 }
  var notes: [String] {
    guard !binaryColumns.isEmpty else { return [] }
    let names = Wording.names(binaryColumns.sorted().map { columnNames[$0] })
    return ["in \(names), binary values were read as hexadecimal text"]
  }

  private init(_ table: String, in database: Database, chunkSize: Int) throws {
    let query = try Statement("select * from \(Database.quoted(table))", in: database)
    (self.query, self.chunkSize) = (query, chunkSize)
    columnNames = (0..<sqlite3_column_count(query.handle)).map { column in
      sqlite3_column_name(query.handle, column).map { String(cString: $0) } ?? ""
    }
  }

  static func read(_ input: Input, options: LoadOptions) throws -> LoadedTable {
    guard let path = input.path, try !input.isCompressed else {
      throw TableError("an SQLite database can be read only from an uncompressed file")
    }
    let database = try Database(path: path, isWritable: false)
    // Every pass then sees the same rows.
    try database.run("begin")
    let table = try choose(options.table, in: database)
    func open() throws -> SQLiteRows {
      try SQLiteRows(table, in: database, chunkSize: options.chunkSize)
    }
    var options = options
    options.declaredTypes = try open().declaredTypes
    var reader = TableReader(syntax: .cells, options: options, size: input.size, makeSource: open)
    reader.unit = "row"
    return try reader.read()
  }

  private static func choose(_ wanted: String?, in database: Database) throws -> String {
    func names(of type: String) throws -> [String] {
      try database.texts(
        "select name from sqlite_master where type = '\(type)' and name not glob 'sqlite_*' order by name"
      )
    }
    let tables = try names(of: "table")
    let all = try tables + names(of: "view")
    guard !all.isEmpty else { throw TableError("it has no tables") }
    let hint = "`table:` can be \(Wording.list(all.map(\.quoted), "or", limit: 30))"
    guard let wanted else {
      if tables.count == 1 || all.count == 1 { return all[0] }
      throw TableError(
        "it has \(Wording.count(all.count, "table")): \(Wording.list(all.map(\.quoted), limit: 30))",
        hint: "choose one, as in `table: \(all[0].quoted)`")
    }
    guard let found = all.first(where: { $0.lowercased() == wanted.lowercased() }) else {
      throw TableError("it has no table named \(wanted.quoted)", hint: hint)
    }
    return found
  }

  /// SQLite does not enforce a column's type, so these hold only if every value fits.
  private var declaredTypes: [String: DataType] {
    let meanings: KeyValuePairs<String, DataType> = [
      "JSON": .json, "DECIMAL": .decimal(scale: 0), "BOOL": .boolean,
      "DATETIME": .datetime(zone: nil), "TIMESTAMP": .datetime(zone: nil), "DATE": .date,
      "TIME": .time, "DURATION": .duration, "REAL": .float, "FLOAT": .float, "DOUBLE": .float,
      "TEXT": .text, "VARCHAR": .text, "INT": .integer,
    ]
    return columnNames.enumerated().reduce(into: [:]) { types, column in
      let declared = sqlite3_column_decltype(query.handle, Int32(column.offset))
        .map { String(cString: $0).uppercased() }
      types[column.element] = meanings.first { declared?.hasPrefix($0.key) == true }?.value
    }
  }

  func fill(_ block: RowBlock) throws {
    block.removeAll()
    var cells = [Cell](repeating: .null, count: columnNames.count)
    while block.bytes.count + block.cells.count < chunkSize {
      guard try query.step() else {
        block.isLast = true
        return
      }
      line += 1
      let start = block.bytes.count
      for column in cells.indices {
        cells[column] = try cell(Int32(column), in: block)
        guard block.bytes.count - start <= Limits.fieldBytes else {
          throw Limits.fieldTooLong(at: "row \(line)")
        }
      }
      try block.append(RowBlock.Row(line: line, fieldCount: Int32(cells.count)), cells: cells)
    }
  }

  private func cell(_ column: Int32, in block: RowBlock) throws -> Cell {
    switch sqlite3_column_type(query.handle, column) {
    case SQLITE_NULL: return .null
    case SQLITE_INTEGER: return try block.store(query.bytes(at: column), as: .bare)
    case SQLITE_FLOAT:
      return try block.store(sqlite3_column_double(query.handle, column).description, as: .bare)
    case let type:
      let bytes = query.bytes(at: column)
      if type == SQLITE_TEXT, TextSource.validPrefix(bytes) == bytes.count {
        return try block.store(bytes, as: .quoted)
      }
      binaryColumns.insert(Int(column))
      let digits = Array("0123456789abcdef".utf8)
      return try bytes.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] }
        .withUnsafeBufferPointer { try block.store($0, as: .quoted) }
    }
  }
}
