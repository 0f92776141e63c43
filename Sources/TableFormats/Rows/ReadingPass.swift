import TableCore

/// One trip through a file, from rows to columns.
///
/// While one core splits the next block, the others convert the current one, a column each. Every
/// column thus sees its rows in order, and grows in place with nothing to merge at the end.
final class ReadingPass {
  struct Adjustments {
    /// Reads no more rows than this.
    var rowLimit = Int.max
    var keepsTotal = false
    /// Reads only these columns, and in these ways.
    var modes: [Int: ColumnBuilder.Mode]?
  }

  private let reader: TableReader
  private let adjustments: Adjustments
  let source: any RowSource
  private(set) var heading = Heading()
  private(set) var footing = Footing()
  private(set) var faults: RowFaults
  private(set) var builders: [ColumnBuilder] = []
  private(set) var rowCount = 0
  private(set) var hasDroppedFooter = false
  private var names = ColumnNames()

  var columnNames: [String] { names.all }
  var notes: [String] { source.notes + heading.notes + footing.notes + faults.notes }

  init(_ reader: TableReader, _ adjustments: Adjustments) throws {
    self.reader = reader
    self.adjustments = adjustments
    source = try reader.makeSource()
    faults = RowFaults(heading: heading, syntax: .json)
    var (block, next) = (RowBlock(), RowBlock())
    try source.fill(block)
    if source.names == nil { readHeading(of: block) }
    var rows = try prepare(block, from: heading.rowCount, firstRow: 0)
    while true {
      try addBuilders(upTo: max(block.width, heading.names.count))
      let isLast = block.isLast || reader.options.isPeeking
      let nextRows = try convert(rows, of: block, whileFilling: isLast ? nil : next)
      if isLast { break }
      swap(&block, &next)
      rows = nextRows
    }
  }

  /// Whether the file gave the column a name.
  func isNamed(_ index: Int) -> Bool {
    source.names != nil || (index < heading.names.count && !heading.names[index].isEmpty)
  }

  private func readHeading(of block: RowBlock) {
    let wanted = min(reader.options.headerRows ?? 0, block.rows.count)
    let sample = block.sample(
      0..<min(block.rows.count, 100 + wanted), syntax: reader.syntax,
      cellLimit: 6000 + wanted * block.width)
    heading = Heading(sample, options: reader.options, unit: reader.unit)
    faults = RowFaults(heading: heading, syntax: reader.syntax)
    faults.noteStrayQuotes(in: sample.prefix(heading.rowCount))
  }

  /// Finds the block's rows of data, and mends those that can be.
  private func prepare(_ block: RowBlock, from start: Int, firstRow: Int) throws -> Range<Int> {
    var end = block.rows.count
    let options = reader.options
    if block.isLast, source.names == nil, options.footer == nil, options.range == nil,
      !heading.keepsEveryRow
    {
      let length = min(40, max(4, 6000 / max(1, block.width)))
      let tail = block.sample(max(start, end - length)..<end, syntax: reader.syntax)
      footing = Footing(
        tail, heading: heading, findsFootnotes: !options.isOwnWorkbook,
        keepsTotal: adjustments.keepsTotal, unit: reader.unit)
      end -= footing.rowCount
    }
    if block.isLast, let footer = options.footer, adjustments.rowLimit == .max,
      footer <= end - start
    {
      end -= footer
      hasDroppedFooter = true
    }
    let rows = start..<start + min(end - start, adjustments.rowLimit - firstRow)
    try Table.checkRowCount(firstRow + rows.count)
    faults.review(rows, of: block, firstRow: firstRow)
    return rows
  }

  private func addBuilders(upTo width: Int) throws {
    guard width > builders.count else { return }
    var given = source.names ?? heading.names
    if reader.options.unguard {
      given = given.map { String(decoding: $0.withBytes(FormulaGuard.removed)) }
    }
    names.extend(to: source.names?.count ?? width, given: given)

    for index in builders.count..<names.all.count {
      let mode = adjustments.modes.map { $0[index] ?? .ignored }
      builders.append(
        ColumnBuilder(
          mode: mode ?? reader.firstMode(forColumn: names.all[index]), syntax: reader.syntax,
          options: reader.options))
    }
  }

  /// Gives the rows of `next`.
  private func convert(_ rows: Range<Int>, of block: RowBlock, whileFilling next: RowBlock?) throws
    -> Range<Int>
  {
    let (firstRow, builders, progress) = (rowCount, builders, source.progress)
    rowCount += rows.count
    // Memory that was set aside long ago is only now given.
    try Headroom.take(rows.count * builders.count * 8)
    Job.report("Loading", completed: Int(progress * Double(reader.size)), of: reader.size, .bytes)
    // A little too much costs nothing, since memory that is never touched is never given.
    let expected =
      next == nil ? rowCount : Int(min(2e9, Double(rowCount) / max(progress, 1e-6) * 1.1))
    let trims = reader.options.trim ?? !reader.options.isAllText
    let strip = max(1, builders.count / (8 * Parallel.coreCount))
    var nextRows = 0..<0
    try Parallel.forEach(1 + (builders.count + strip - 1) / strip) { [rowCount] task in
      if task > 0 {
        for index in (task - 1) * strip..<min(builders.count, task * strip) {
          let cells = block.column(index, rows: rows, trims: trims)
          try builders[index].append(cells, firstRow: firstRow, expecting: expected)
        }
      } else if let next {
        try source.fill(next)
        nextRows = try prepare(next, from: 0, firstRow: rowCount)
      }
    }
    return nextRows
  }
}

/// Unique names for a file's columns: `column_3` for a blank one, `yield_2` for a repeat.
private struct ColumnNames {
  private(set) var all: [String] = []
  private var taken: Set<String> = []
  private var repeats: [String: Int] = [:]

  mutating func extend(to count: Int, given: [String]) {
    guard count > all.count else { return }
    // A name that the file uses is never handed to another column.
    let reserved = Set(given.dropFirst(all.count))
    for index in all.count..<count {
      var base = index < given.count ? given[index] : ""
      if Field(base, .null).isInternal { base = "_" + base }
      var name = base.isEmpty ? "column_\(index + 1)" : base
      let stem = name
      while taken.contains(name) || (name != base && reserved.contains(name)) {
        repeats[stem, default: 1] += 1
        name = "\(stem)_\(repeats[stem, default: 1])"
      }
      taken.insert(name)
      all.append(name)
    }
  }
}
