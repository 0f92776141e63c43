import Foundation
import TableCore
import TableFormats
import TableRendering
import TableViews

/// What leaves a live table: a chart, or a file for the browser to keep.
extension ClickedTable {
  private static let downloadFormats = ["csv", "xlsx", "parquet"]
  /// A download passes whole through the kernel, the server and the browser.
  private static let mostDownloadBytes = 500_000_000

  // MARK: Charts

  /// The likeliest first.
  static func chartKinds(for field: Field) -> [String] {
    switch field.type {
    case .integer, .date: ["histogram", "bar"]
    case .decimal, .float, .datetime: ["histogram"]
    case .text, .boolean: ["bar"]
    default: []
    }
  }

  /// A column's distribution, or a total by the outermost keys, with the command that draws it.
  package func chart(of column: String, kind: String) throws -> Value {
    guard let commands = try totalCharts(of: column) else {
      return try drawing(columnChart(of: column, kind: kind))
    }
    // The headings may be too many to tell apart by colour.
    return try (try? drawing(commands.inSeries)) ?? drawing(commands.plain)
  }

  private func drawing(_ command: String) throws -> Value {
    let scratch = session.confined(to: view)
    var drawn: [String: String] = [:]
    do {
      try scratch.run(command, job: Job.current ?? Job()) { output in
        if case .bundle(let bundle) = output { drawn = bundle }
      }
    } catch {
      throw error.forReader
    }
    return .object(["svg": drawn["image/svg+xml"], "summary": command, "command": command])
  }

  private func columnChart(of column: String, kind: String) throws -> String {
    let kinds = Self.chartKinds(for: try field(column))
    guard let chosen = kinds.first(where: { kind.isEmpty || $0 == kind }) else {
      throw TableError("this column has no such chart")
    }
    return Phrase.chart(chosen, [column])
  }

  /// Nil if the column shows no total of groups.
  private func totalCharts(of column: String) throws -> (inSeries: String, plain: String)? {
    let fields = try ViewFields(of: view, in: session)
    let keys = fields.rows.prefix(1) + fields.across.prefix(1)
    guard let total = fields.totals.first(where: { Field.spelling($0.name) == column }) else {
      return nil
    }
    guard let category = keys.first, let aggregate = total.aggregate, keys.allSatisfy(\.isWritable)
    else {
      if view.schema[total.name] != nil { return nil }
      throw TableError(
        keys.isEmpty
          ? "a total is drawn by its groups, so group by a column first"
          : "the cell's own code computes this, so draw it there with `chart`")
    }
    let measure = total.column.map { Phrase.call(aggregate.rawValue, Field.spelling($0)) }
    let series = keys.dropFirst().first.flatMap {
      $0.formula == nil ? Field.spelling($0.name) : nil
    }
    let columns = [category.item] + [measure].compactMap { $0 }
    return (Phrase.chart("bar", columns, color: series), Phrase.chart("bar", columns))
  }

  // MARK: Downloads

  /// The view as a file. A format for data gets its groups and totals as rows, as `flatten` makes
  /// them.
  package func file(as formatName: String) throws -> [UInt8] {
    guard Self.downloadFormats.contains(formatName),
      let format = FormatRegistry.builtIn.writable.first(where: { $0.name == formatName })
    else {
      throw TableError("a table is downloaded as \(Wording.names(Self.downloadFormats, "or"))")
    }
    var view = view
    if format.viewWriter == nil { try view.flattenTotals() }

    // Not every writer can stream, so the file is made in a folder that nobody else can read.
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let file = URL(filePath: "\(folder.path)/table.\(formatName)")
    try format.save(view, options: SaveOptions(), to: file.path)
    let content = try Data(contentsOf: file, options: .alwaysMapped)
    guard content.count <= Self.mostDownloadBytes else {
      throw TableError(
        "this file would have \(Wording.grouped(content.count / 1_000_000)) MB, too much to download",
        hint: "write it with `shown | save` in a cell")
    }
    // The socket takes a copy of its own.
    try Memory.reserve(content.count, each: 2)
    return Array(content)
  }
}
