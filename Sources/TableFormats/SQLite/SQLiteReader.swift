import CSQLite
import TableCore

/// Reads a table or view of an SQLite database.
struct SQLiteReader {
  private let database: Database
  private let table: String
  private let fileSize: Int
  private var options: LoadOptions
  /// Made unique, as the table will have them.
  private var names = ColumnNames()

  static func read(_ input: Input, options: LoadOptions) throws -> LoadedTable {
    let input = try input.inPlainFile()
    defer { withExtendedLifetime(input) {} }
    guard let path = input.path else { throw TableError("it is empty") }
    func read(_ database: Database) throws -> LoadedTable {
      try database.beginReading()
      return try Self.read(database, fileSize: input.size, options: options)
    }
    func open(_ access: Database.Access) throws -> Database {
      try Database(path: path, access: access, waitsForLocks: !options.isPeeking)
    }
    let database = try open(.read)
    do {
      try database.beginReading()
    } catch  where database.hasUnfinishedWrite && !options.isPeeking {
      try undoUnfinishedWrite(at: path)
      return try read(open(.read))
    } catch  where database.lacksCompanionFile && !database.hasUnfinishedWrite {
      return try input.whileUnchanged(named: "the database") { try read(open(.readWithoutLocks)) }
    }
    return try Self.read(database, fileSize: input.size, options: options)
  }

  /// SQLite does this from its journal, the first time that a connection that may write reads.
  private static func undoUnfinishedWrite(at path: String) throws {
    do {
      try Database(path: path, access: .write).beginReading()
    } catch let error as TableError {
      throw TableError(
        "a write to it was cut short, and can't be undone here: \(error.message)",
        hint: "copy it and its `-journal` file to a folder that you can write, and load the copy")
    }
    Job.note("a write to the database had been cut short, so it was undone")
  }

  private static func read(_ database: Database, fileSize: Int, options: LoadOptions) throws
    -> LoadedTable
  {
    let reader = try SQLiteReader(database, fileSize: fileSize, options: options)
    if !options.describesValues, !options.isPeeking {
      do {
        return try reader.readTakingNumbersAsStored()
      } catch is SQLiteNumbers.Misfit {
        // A column's declared type was wrong, so the values decide, through their text.
      }
    }
    return try reader.cellReader(leavingOut: nil).read()
  }

  private init(_ database: Database, fileSize: Int, options: LoadOptions) throws {
    self.database = database
    table = try Self.choose(options.formatOptions[.tableToRead]?.text, in: database)
    self.fileSize = fileSize
    self.options = options
    let query = try selectAll()
    let columnNames = query.columnNames
    names.extend(to: columnNames.count, given: columnNames)
    for (position, name) in columnNames.enumerated() {
      self.options.declaredTypes[name] = Self.declaredType(at: Int32(position), of: query)
    }
  }

  private func selectAll() throws -> Statement {
    try Statement("select * from \(Database.quoted(table))", in: database)
  }

  private func cellReader(leavingOut numbers: SQLiteNumbers?) -> TableReader {
    var reader = TableReader(syntax: .cells, options: options, size: fileSize) {
      let query = try selectAll()
      // Names are made unique among all the columns, not only among those that are left.
      let given = numbers == nil ? query.columnNames : names.all
      return SQLiteRows(query, names: given, numbers: numbers, chunkSize: options.chunkSize)
    }
    reader.unit = "row"
    if numbers?.hasFloats == true { reader.outsideEvidence.marks = [.point] }
    return reader
  }

  private func readTakingNumbersAsStored() throws -> LoadedTable {
    let numbers = SQLiteNumbers(
      declaredTypes: names.all.map { options.declaredTypes[$0] }, names: names.all)
    var others = LoadedTable(table: Table([]))
    if numbers.positions.count < names.all.count {
      others = try cellReader(leavingOut: numbers).read()
    } else {
      let query = try selectAll()
      while try query.step() { try numbers.appendRow(of: query) }
    }
    let numberColumns = try numbers.finish()
    let columns = try names.all.map { name in
      (name: name, column: try numberColumns[name] ?? others.table.column(named: name))
    }
    return LoadedTable(table: Table(columns), hints: others.hints)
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

  /// SQLite does not enforce a column's type, so this holds only if every value fits.
  private static func declaredType(at position: Int32, of query: Statement) -> DataType? {
    let meanings: KeyValuePairs<String, DataType> = [
      "JSON": .json, "DECIMAL": .decimal(scale: 0), "BOOL": .boolean,
      "DATETIME": .datetime(zone: nil), "TIMESTAMP": .datetime(zone: nil), "DATE": .date,
      "TIME": .time, "DURATION": .duration, "REAL": .float, "FLOAT": .float, "DOUBLE": .float,
      "TEXT": .text, "VARCHAR": .text, "INT": .integer,
    ]
    guard let declaration = sqlite3_column_decltype(query.handle, position) else { return nil }
    let declared = String(cString: declaration).uppercased()
    return meanings.first { declared.hasPrefix($0.key) }?.value
  }
}
