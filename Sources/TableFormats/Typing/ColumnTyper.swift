import TableCore

/// Decides the type of a column that was read as text, from every one of its values.
struct ColumnTyper {
  let name: String
  var syntax: Syntax
  let options: LoadOptions
  let delimiter: UInt8?
  let evidence: Evidence
  /// Where a row is in the file, as `line 12`.
  let place: (Int) -> String

  /// What to do about a row whose odd value comes from the file's layout, if it does.
  let layoutAdvice: (_ row: Int, _ value: String) -> LayoutAdvice?

  /// The type that the user asked for.
  var wanted: DataType?
  var kinds = ColumnBuilder.Kinds()

  func type(_ column: Column, quotedWordRows: [Int]) throws
    -> TypedColumn
  {
    if wanted == nil, let declared = options.declaredTypes[name] {
      var strict = self
      strict.wanted = declared
      do {
        return try strict.type(column, quotedWordRows: quotedWordRows)
      } catch is TableError {
        // The file's claim was wrong, so the values decide.
      }
    }
    var text = TextColumn(column, rule: NullRule(options.nulls))
    var staysText = false
    if options.unguard {
      staysText = try wanted == nil && isGuardedAsText(text)
      let unguarded = try text.rewritten(as: .text, FormulaGuard.removed) ?? column
      text = TextColumn(unguarded, rule: text.rule)
    }
    if let wanted { return try convert(text, to: wanted) }
    var typed = try (staysText ? nil : infer(text)) ?? keep(text, quotedWordRows: quotedWordRows)
    if let note = noteOnConvertedCells(text, readAs: typed.column) { typed.notes.append(note) }
    if let note = noteOnOffsets(text, readAs: typed.column) { typed.notes.append(note) }
    return typed
  }

  /// `="12"` says that it is text, and a column of `'+44` and its like is of codes.
  private func isGuardedAsText(_ text: TextColumn) throws -> Bool {
    if try text.firstRow(where: FormulaGuard.isTextFormula) != nil { return true }
    guard try text.firstRow(where: { $0.first == FormulaGuard.mark }) != nil else { return false }
    return try text.firstRow { Shape($0) == .number || FormulaGuard.hidesNegativeNumber($0) } == nil
  }

  private func infer(_ text: TextColumn) throws -> TypedColumn? {
    let mayHoldValues = syntax == .text || (kinds.bare && (syntax == .cells || !kinds.quotedValue))
    let mayHoldDates =
      mayHoldValues || syntax == .json || options.dates != nil
      || options.declaredTypes[name]?.isOnCalendar == true
    if mayHoldDates, let dates = try dates(text) { return dates }
    guard mayHoldValues else { return nil }
    return try numbers(text) ?? booleans(text)
      ?? (syntax == .cells
        ? integers(text, .duration) { ISOText.duration($0) ?? ISOText.time($0) } : nil)
  }

  /// The column of a type that the user named, or an error at the first value that is not one.
  private func convert(_ text: TextColumn, to type: DataType) throws -> TypedColumn {
    func attempt(_ text: TextColumn) throws -> TypedColumn? {
      let converted: TypedColumn? =
        switch type {
        case .text: TypedColumn(text.column)
        case .json:
          try text.rewritten(as: .json) { Value(json: $0).map { Array($0.jsonText.utf8) } }
            .map { TypedColumn($0) }
        case .integer, .decimal, .float: try numbers(text)
        case .boolean: try booleans(text)
        case .duration, .months:
          try durations(text)
            ?? integers(text, .months) {
              $0.suffix(2).elementsEqual("mo".utf8) ? Int64(String(decoding: $0.dropLast(2))) : nil
            }
        default: try dates(text)
        }
      return converted
    }
    let converted = try attempt(text)
    if let converted, converted.column.type.name == type.name { return converted }
    guard try text.firstRow(where: { !$0.isEmpty && text.rule.word($0) == nil }) != nil else {
      return TypedColumn(Column(nulls: text.codes.count, type: type))
    }
    let misfit = try text.firstRow { value in
      guard !value.isEmpty, text.rule.word(value) == nil else { return false }
      let alone = TextColumn(Column(texts: [String(decoding: value)]), rule: text.rule)
      return (try? attempt(alone)).map { $0.column.type.name != type.name && !$0.wantsEvidence }
        ?? true
    }
    if let misfit {
      throw TableError(
        "\(place(misfit.row)) has \(misfit.text.quoted) in `\(name)`, which is not \(type.phrase)",
        hint: "list it in `nulls:`, or load the column as text and `cast` it with `errors: null`")
    }
    let note = converted?.notes.first
    throw TableError(
      "`\(name)` cannot be \(type.phrase): "
        + (note?.assumption ?? "its values are not all written in the same way"), hint: note?.remedy
    )
  }

  private func booleans(_ text: TextColumn) throws -> TypedColumn? {
    let truths = [
      "1": true, "t": true, "y": true, "yes": true, "0": false, "f": false, "n": false, "no": false,
    ]
    let isWanted = wanted == .boolean
    let parsed = try text.entries {
      Bool(written: $0) ?? (isWanted ? truths[String(decoding: $0).lowercased()] : nil)
    }
    guard let parsed else { return nil }
    return try finish(text, parsed, .boolean, .booleans(text.rows(parsed.map { $0 ?? false })))
  }

  func integers(_ text: TextColumn, _ type: DataType, _ parse: (Bytes) -> Int64?) throws
    -> TypedColumn?
  {
    guard let parsed = try text.entries(parse) else { return nil }
    return try finish(text, parsed, type, .integers(text.rows(parsed.map { $0 ?? 0 })))
  }

  /// The converted column, null where its entries were blank or null words.
  func finish<Parsed>(
    _ text: TextColumn, _ parsed: [Parsed?], _ type: DataType, _ storage: Column.Storage
  ) throws -> TypedColumn {
    let nulls = try text.nulls(alsoWhere: parsed.map { $0 == nil })
    var typed = TypedColumn(Column(type, storage, nulls: nulls))
    var rows: [NullWord: Int] = [:]
    for word in Set(try text.nullWords().values) {
      rows[word] = word.isSpreadsheetError ? try text.firstRow { NullWord($0) == word }?.row : 0
    }
    record(rows, in: &typed)
    return typed
  }

  /// Takes note of the words that were read as null, given the first row of each.
  func record(_ words: [NullWord: Int], in typed: inout TypedColumn) {
    typed.evidence.nullWords = Set(words.keys)
    let errors = words.filter { $0.key.isSpreadsheetError }
    guard let (word, row) = errors.min(by: { $0.value < $1.value }) else { return }
    typed.notes.append(
      ColumnNote(
        "spreadsheet errors were read as null", example: "\(word.text) on \(place(row))",
        nulls: [], remedy: "keeps them as text"))
  }

  func example(_ found: (row: Int, text: String)?) -> String? {
    found.map { "\($0.text.quoted) on \(place($0.row))" }
  }

  /// The column as text, with a note if it nearly was something else.
  private func keep(_ text: TextColumn, quotedWordRows: [Int]) throws
    -> TypedColumn
  {
    var typed = TypedColumn(text.column)
    if syntax == .text { try readNullWords(text, quotedRows: quotedWordRows, into: &typed) }
    guard syntax == .text || kinds.bare else {
      if syntax == .cells, !options.isOwnWorkbook { try noteValuesStoredAsText(text, in: &typed) }
      return typed
    }
    let present = text.sampleShapes.filter { $0 != .blank && $0 != .missing }
    let usual = [Shape.number, .date].first { shape in
      let count = present.count { $0 == shape }
      return count > 0 && count * 2 >= present.count
    }
    let word = try usual.flatMap { usual in
      try text.firstRow { ![usual, .blank, .missing].contains(Shape($0)) }
    }
    if let guards = noteOnGuards(text, oddRow: word?.row) {
      typed.notes.append(guards)
    } else if syntax == .text, let elapsed = try noteOnElapsedTimes(text) {
      typed.notes.append(elapsed)
    } else if let usual, let word {
      typed.notes.append(try noteOnWords(text, among: usual, first: word))
    } else if syntax == .text, usual == .number, !options.unguard {
      typed.notes.append(try noteOnDecimalMarks(text))
    } else if syntax != .text, kinds.quotedValue {
      typed.notes.append(
        ColumnNote("values of several types made the column text", remedy: "`types:` converts them")
      )
    }
    return typed
  }

  /// A spreadsheet leaves such cells out of its sums, and their marks may mean something else.
  private func noteOnConvertedCells(_ text: TextColumn, readAs column: Column) -> ColumnNote? {
    guard syntax == .cells, !options.isOwnWorkbook, kinds.bare, column.type != .text,
      let row = kinds.firstQuotedRow
    else { return nil }
    return ColumnNote(
      "cells stored as text were converted to match the others",
      example: "\(text.column[row].quoted) on \(place(row)), as \(column[row].plainText)",
      remedy: "`types: {\(spelledName): text}` keeps the column as text")
  }

  private func noteValuesStoredAsText(_ text: TextColumn, in typed: inout TypedColumn) throws {
    var asWritten = self
    asWritten.syntax = .text
    guard let type = try asWritten.infer(text)?.column.type, type != .text else { return }
    typed.notes.append(
      ColumnNote(
        "values that are stored as text were left so",
        example: example(try text.firstRow { !$0.isEmpty }),
        remedy: "`types: {\(spelledName): \(type.name)}` converts them"))
  }

  /// `NA` may be a missing value, or Namibia.
  private func readNullWords(_ text: TextColumn, quotedRows: [Int], into typed: inout TypedColumn)
    throws
  {
    let words = try text.nullWords().filter { $0.value.marksText }
    guard !words.isEmpty else { return }
    let isCodes =
      try text.firstRow { $0.count != 2 || !$0.allSatisfy { (65...90).contains($0) } } == nil
      && text.dictionary.count > 1
    var isMissing = [Bool](repeating: false, count: text.dictionary.count)
    for code in words.keys { isMissing[code] = true }
    var isBare = try text.rows(isMissing)
    for row in quotedRows { isBare[row] = false }
    var nulls = text.column.nulls ?? Array(repeating: false, count: isBare.count)
    var found: [Bool: Set<String>] = [:]
    var seen: Set<UInt32> = []
    for (code, word) in words { isMissing[code] = !isCodes && evidence.nullWords.contains(word) }
    try Parallel.inOrder(isBare.indices) { row in
      guard isBare[row], !nulls[row], case let code = Int(text.codes[row]) else { return }
      nulls[row] = isMissing[code]
      if seen.insert(text.codes[row]).inserted, let word = words[code] {
        found[isMissing[code], default: []].insert(word.text)
      }
    }
    typed.wantsEvidence = !found.isEmpty
    if let read = found[true]?.sorted() {
      typed.column = Column(.text, text.column.storage, nulls: nulls)
      typed.notes.append(
        ColumnNote(
          "\(Wording.list(read.map(\.quoted))) was read as null, as in other columns",
          remedy: "`nulls:` lists the words that mean null"))
    }
    if let kept = found[false]?.sorted() {
      typed.notes.append(
        ColumnNote(
          "\(Wording.list(kept.map(\.quoted))) was kept as text", nulls: kept,
          remedy: "reads it as null"))
    }
  }
}
