import TableCore

/// Works out how a text file marks its fields by splitting its head in each likely way.
struct DialectDetector {
  private struct Trial {
    var dialect: Dialect
    var rows: [SampleRow]
    var score = 0.0
    var strayQuotes: Int { rows.count(where: \.hasStrayQuote) }
  }

  private static let headSize = 1 << 15
  private static let usualDelimiters = Array(",\t;|".utf8)
  /// These are suggested but never chosen, since they are also common inside values.
  private static let rareDelimiters = Array("^~:#!$*\u{1}\u{1E}\u{1F}".utf8)
  private let options: LoadOptions
  private let usual: UInt8
  private var head: [UInt8]
  private var given = Dialect()
  private var isDelimiterGiven = false

  init(_ input: Input, usualDelimiter: UInt8, options: LoadOptions) throws {
    self.options = options
    usual = usualDelimiter
    let text = LongDelimiter.shortening(
      try TextSource(input, encoding: options.encoding), options: options)
    head = try text.next(Self.headSize)
    var size = Self.headSize
    // Long rows, or many skipped lines, need a longer head.
    while head.count == size, size < (options.skip == nil ? 1 << 20 : 16 << 20),
      head.count(where: \.isLineEnd) - 8 < (options.skip ?? 0)
    {
      head += try text.next(size)
      size *= 2
    }
    if head.count == size, let end = head.lastIndex(where: \.isLineEnd) {
      head.removeSubrange(end...)
    }

    given.skippedLines = options.skip ?? 0
    given.comment = Array((options.comment ?? "").utf8)
    given.delimiter = usual
    let first = head.prefix(9).prefix { !$0.isLineEnd }.filter { $0 != .doubleQuote }
    if first.count >= 5, String(decoding: first.prefix(4)).lowercased() == "sep=", first[4] < 128 {
      (given.delimiter, isDelimiterGiven) = (first[4], true)
      given.skippedLines = max(1, given.skippedLines)
    }
    given.longDelimiter = options.longDelimiter
    if let delimiter = try given.longDelimiter != nil
      ? LongDelimiter.standIn : Self.mark(options.delimiter, "delimiter")
    {
      (given.delimiter, isDelimiterGiven) = (delimiter, true)
    }
    given.quote = try Self.mark(options.quote, "quote") ?? given.quote
    if let escape = try Self.mark(options.escape, "escape"), escape != given.quote {
      given.escape = escape
    }
    if given.delimiter != Dialect.unused, [given.quote, given.escape].contains(given.delimiter) {
      throw TableError("the delimiter must differ from the quote and the escape")
    }
  }

  private static func mark(_ text: String?, _ option: String) throws -> UInt8? {
    guard let text else { return nil }
    guard text.utf8.count <= 1, !text.utf8.contains(where: \.isLineEnd) else {
      throw TableError("`\(option):` takes one ASCII character, not \(text.quoted)")
    }
    return text.utf8.first ?? Dialect.unused
  }

  func reader(for input: Input) throws -> TableReader {
    var best = try trial(given)
    if !options.isAllText, let names = best.rows.first?.texts, options.givesTypes(ofAll: names) {
      (best.dialect.width, best.dialect.keepsBlankRows) = (names.count, true)
      return try reader(for: input, dialect: best.dialect)
    }
    if options.headerRows == 0, options.types.keys.elementsEqual(["column_1"]),
      !head.contains(where: Self.usualDelimiters.contains),
      SpacedColumns.style(of: sampleLines) == nil
    {
      best.dialect.keepsBlankRows = true
      return try reader(for: input, dialect: best.dialect)
    }
    if given.delimiter == .space, !head.contains(given.quote),
      let style = SpacedColumns.style(of: sampleLines)
    {
      return reader(for: input, style: style)
    }
    if !isDelimiterGiven {
      let lines = sampleLines
      if lines.prefix(20).contains(where: { $0.contains(124) && LineRows.isRule($0) }) {
        return reader(for: input, style: .markdown)
      }
      for delimiter in Self.usualDelimiters where delimiter != usual && head.contains(delimiter) {
        var dialect = given
        dialect.delimiter = delimiter
        if case let other = try trial(dialect), other.score > best.score { best = other }
      }
      if Self.isOnlyInsideValues(best.dialect.delimiter, lines),
        let style = SpacedColumns.style(of: lines),
        style == .words || SpacedColumns.hasGap(lines[0])
      {
        return reader(for: input, style: style)
      }
      if best.score == 0 || Self.isOneColumnOfNumbers(lines) {
        if let style = SpacedColumns.style(of: lines) { return reader(for: input, style: style) }
        if best.dialect.width > 1 { best.dialect.delimiter = Dialect.unused }
        best.dialect.width = 1
      }
    }
    var dialect = try withQuoting(best).dialect
    dialect.keepsBlankRows = options.isAllText && dialect.width > 1
    return try reader(for: input, dialect: dialect)
  }

  private func reader(for input: Input, dialect: Dialect) throws -> TableReader {
    var reader = TableReader(syntax: .text, options: options, size: input.size) { [options] in
      try DelimitedRows(input, dialect: dialect, options: options)
    }
    reader.delimiter = dialect.delimiter
    reader.delimiterAdvice = try delimiter(splittingBetterThan: dialect).map { other in
      let spelling = String(decoding: [other]).quoted
      return "`delimiter: \(spelling)` splits every line alike"
    }
    if reader.delimiterAdvice == nil, dialect.width == 1 {
      reader.delimiterAdvice = try adviceOnDelimiterBelowTitles(dialect)
    }
    return reader
  }

  private func reader(for input: Input, style: LineRows.Style) -> TableReader {
    TableReader(syntax: .text, options: options, size: input.size) { [options] in
      try LineRows(input, style: style, options: options)
    }
  }

  private var sampleLines: [[UInt8]] {
    let separator: UInt8 = head.contains(.lineFeed) ? .lineFeed : .carriageReturn
    let lines = head.split(separator: separator, omittingEmptySubsequences: false)
      .dropFirst(given.skippedLines).prefix(200).map { Array($0.prefix { !$0.isLineEnd }) }
    return lines.filter {
      !$0.allSatisfy(\.isBlank) && !$0.starts(with: "```".utf8)
        && (given.comment.isEmpty || !$0.starts(with: given.comment))
    }
  }

  /// `NAME  LABELS` over `fern  a=1,b=2`: the header has none, and no value is padded up to one.
  private static func isOnlyInsideValues(_ delimiter: UInt8, _ lines: [[UInt8]]) -> Bool {
    guard delimiter != .tab, lines.count > 1, !lines[0].contains(delimiter) else { return false }
    return lines.allSatisfy { line in
      line.firstRange(of: [.space, delimiter]) == nil
        && line.firstRange(of: [delimiter, .space, .space]) == nil
    }
  }

  /// A character that gives every row as many fields as the first, where the dialect's does not.
  private func delimiter(splittingBetterThan dialect: Dialect) throws -> UInt8? {
    guard let header = sampleLines.first, !header.contains(dialect.delimiter),
      case let text = String(decoding: header), !Shape(text).isValue, !text.contains("://")
    else { return nil }
    // Spaces are suggested only in place of a delimiter, since most single columns have them.
    let choices = Self.usualDelimiters + Self.rareDelimiters + (dialect.width > 1 ? [.space] : [])
    return try choices.first { mark in
      guard header.contains(mark), header.first != mark, mark != dialect.quote else { return false }
      var other = dialect
      other.delimiter = mark
      let counts = try trial(other).rows.map(\.fieldCount)
      return counts.count > 1 && counts.allSatisfy { $0 > 1 && $0 == counts[0] }
    }
  }

  /// For what seems one column, but is titles above a header and values with a rare delimiter.
  private func adviceOnDelimiterBelowTitles(_ dialect: Dialect) throws -> String? {
    let mostTitles = 10
    guard let line = sampleLines.prefix(mostTitles + 1).last else { return nil }
    for mark in Self.rareDelimiters where line.contains(mark) && mark != dialect.quote {
      var other = dialect
      other.delimiter = mark
      let rows = try trial(other).rows.drop { $0.fieldCount == 1 }
      guard let header = rows.first, rows.count > 1, !header.hasValue,
        header.filledCount == header.fieldCount,
        rows.dropFirst().allSatisfy({ $0.fieldCount == header.fieldCount && $0.hasValue })
      else { continue }
      let options = "skip: \(header.line - 1), delimiter: \(String(decoding: [mark]).quoted)"
      return "`\(options)` splits the lines below the title alike"
    }
    return nil
  }

  /// `amount`, `1,5`, `2,25`: the commas are not separators.
  private static func isOneColumnOfNumbers(_ lines: [[UInt8]]) -> Bool {
    lines.count > 1 && !lines[0].contains(where: usualDelimiters.contains)
      && lines.dropFirst().allSatisfy { Shape(String(decoding: $0)).isValue }
  }

  /// Tries backslash escapes and single quotes, where the head suggests them.
  private func withQuoting(_ plain: Trial) throws -> Trial {
    var best = plain
    if options.quote == nil, !plain.rows.contains(where: \.hasQuotedCell) {
      let cells = plain.rows.flatMap(\.texts)
      var dialect = plain.dialect
      dialect.quote = UInt8(ascii: "'")
      if case let opened = cells.count(where: { $0.utf8.first == dialect.quote }), opened > 0,
        cells.count(where: { $0.utf8.count > 1 && $0.utf8.last == dialect.quote }) * 2 > opened,
        case let single = try trial(dialect), single.strayQuotes * 2 < single.rows.count,
        single.score > plain.score + 0.01 || opened >= plain.rows.count - 1
      {
        best = single
      }
    }
    if options.escape == nil,
      zip(head, head.dropFirst()).contains(where: { $0 == .backslash && $1 == best.dialect.quote })
    {
      var dialect = best.dialect
      dialect.escape = .backslash
      if case let escaped = try trial(dialect), escaped.strayQuotes < best.strayQuotes {
        best = escaped
      }
    }
    return best
  }

  /// Splits the head, and scores how much like a table it comes out: 0 for a single column.
  private func trial(_ dialect: Dialect) throws -> Trial {
    var trial = Trial(dialect: dialect, rows: [])
    trial.dialect.width = 0
    var headOptions = LoadOptions()
    (headOptions.chunkSize, headOptions.encoding) = (head.count + 1, "utf-8")
    let block = RowBlock()
    let text = head.withUnsafeBufferPointer { Array($0.prefix(TextSource.validPrefix($0))) }
    try DelimitedRows(Input(bytes: text), dialect: trial.dialect, options: headOptions).fill(block)
    trial.rows = block.sample(0..<min(block.rows.count, 100), syntax: .text)
    let counts = trial.rows.map(\.fieldCount)
    let several = counts.filter { $0 > 1 }
    trial.dialect.width = 1
    guard let width = several.commonest, let first = counts.first else { return trial }
    let typical = trial.rows.filter { $0.fieldCount == width }
    let isUsual = dialect.delimiter == usual
    // Titles and footnotes can outnumber a short table's rows, but they do not interrupt it.
    let isRun = zip(counts, counts.dropFirst()).contains { $0 == width && $1 == width }
    let hasValues = typical.contains { $0.shapes.contains(where: \.isValue) }
    guard several.count * 2 > counts.count || (first > 1 && isUsual) || (isRun && hasValues)
    else { return trial }
    trial.dialect.width = width
    let values = typical.reduce(0) { $0 + $1.shapes.count(where: \.isValue) }
    let rowCount = Double(counts.count)
    trial.score = 1 + Double(typical.count) / rowCount
    trial.score += 0.3 * Double(values) / Double(typical.count * width)
    trial.score += 0.01 * Double(min(width, 10)) + (first == width ? 0.1 : 0)
    trial.score += dialect.delimiter == .tab ? 0.05 : isUsual ? 0.005 : 0
    trial.score -= 0.5 * Double(trial.strayQuotes) / rowCount
    return trial
  }
}

extension Array where Element == Int {
  /// The value that occurs most often; of several, the one that comes first.
  var commonest: Int? {
    let tally = Dictionary(map { ($0, 1) }, uniquingKeysWith: +)
    let most = tally.values.max()
    return first { tally[$0] == most }
  }
}
