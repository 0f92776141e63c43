import RowanSyntax
import TableCore
import TableEngines
import TableFormats
import TableViews

struct Scan: SourceCommand {
  private static let formats = FormatRegistry.builtIn.scannable
  private static let loader = Loader(formats: formats.all.map(\.format))

  static let manual = Manual(
    name: "scan", syntax: [.path("path")],
    options: FormatRegistry.builtIn.scanOptions + [
      Option("table", .text, "The table of a DuckDB database, if it has several.")
    ],
    summary:
      "Query \(formats.titles("or")) files, or a DuckDB database, however large, with DuckDB.",
    details: """
      The path is a file, a pattern, or a folder, whose subfolders such as `year=2024` become columns. \
      The values are those that `load` gives. Later steps run in DuckDB, and only the rows on display \
      and their totals come back.
      """,
    example: #"scan "data/penguins.csv" | count by species"#)

  func table(_ arguments: Arguments) throws -> TableView {
    let options = try LoadOptions(arguments, formats: Self.loader.formats)
    let scan = FileScan(formats: Self.formats, loader: Self.loader, options: options)
    let path = arguments["path"]
    let table = try arguments.option("table")?.word()
    let scanned = try path.blaming { try scan.open(path.text(), table: table) }
    arguments.session.loadedFiles.formUnion(scanned.files)
    var view = try TableView(scanned.rows, defaults: arguments.session.defaults)
    view.show(as: scanned.hints)
    return view
  }

  func preview(_ arguments: Arguments) throws -> TableView? {
    var options = try LoadOptions(arguments, formats: Self.loader.formats)
    options.keepsObjectsWhole = true
    return try Self.loader.peek(path: arguments["path"].text(), options: options)
      .map(arguments.session.view(of:))
  }
}

struct Connect: SourceCommand {
  static let manual = Manual(
    name: "connect", syntax: [.path("address")],
    options: [
      Option(
        "table", .text, "The table, as `name` or `schema.name`, or in Trino `catalog.schema.name`."),
      Option("query", .text, "A `SELECT` in the database's own SQL, in place of a table."),
    ],
    summary:
      "Work on a table that stays in PostgreSQL or Trino, or with neither option, list the tables.",
    details: """
      The address is `"postgresql://user@host/database"`, with the password in `~/.pgpass` or `PGPASSWORD`; \
      or `"trino://user@host:8080/catalog/schema"`, with `trinos://` for TLS and the password or token in \
      `TRINO_PASSWORD` or `TRINO_TOKEN`.
      """,
    example: #"# With a server: connect "postgresql://ada@localhost/shop", table: "orders""#)

  func table(_ arguments: Arguments) throws -> TableView {
    if arguments.option("table") != nil, arguments.option("query") != nil {
      throw arguments.error("`connect` takes either `table:` or `query:`")
    }
    let database = try open(arguments)
    let rows =
      try arguments.option("table").map { name in
        try name.blaming { try database.table(named: name.word()) }
      } ?? arguments.option("query").map { try database.table(query: $0.text()) }
      ?? Relation(database.tables())
    return try TableView(rows, defaults: arguments.session.defaults)
  }

  func completions(forOption label: String, _ arguments: Arguments) throws -> [String] {
    label == "table" ? try open(arguments).tableNames() : []
  }

  private func open(_ arguments: Arguments) throws -> any Connection {
    let address = arguments["address"]
    return try address.blaming { try Connections.open(address.text()) }
  }
}

struct RunSQL: SourceCommand {
  static let manual = Manual(
    name: "sql", syntax: [.expression("query")],
    summary: "Run a `SELECT` in DuckDB's SQL over the named tables, and `_`.",
    details: """
      The query runs once. A result of up to 100,000 rows comes into memory, and a larger one stays \
      with DuckDB, as if it were scanned.
      """,
    example: #"sql "select region, sum(price) as revenue from orders group by all order by all""#)

  func table(_ arguments: Arguments) throws -> TableView {
    let (query, workspace) = (try arguments["query"].text(), arguments.session.workspace)
    var tables = workspace.tables
    tables["_"] = workspace.current
    // A word of the query may be a column and not the host's table of that name, so a table that
    // can't be taken matters only if the query fails without it.
    var refusal: TableError?
    for name in arguments.session.lentTableNames.sorted()
    where try UserQuery.mentions(name, in: query) {
      do {
        tables[name] = try arguments.session.lentTable(named: name)
      } catch let error as TableError {
        refusal = refusal ?? error
      }
    }
    let named = try tables.sorted { $0.key < $1.key }
      .filter { try UserQuery.mentions($0.key, in: query) }.map { ($0.key, $0.value.relation) }
    let rows = try arguments["query"].blaming { () throws -> Relation in
      do {
        return try UserQuery.run(query, over: named)
      } catch var error as TableError {
        if let refusal {
          error.hint = (error.hint.map { $0 + "\n" } ?? "") + refusal.fullMessage
        }
        throw error
      }
    }
    return try TableView(rows, defaults: arguments.session.defaults)
  }
}
