import TableCore

extension ColumnTyper {
  /// Nil if a value is not a number. Text, if they all look like numbers and are better left alone.
  func numbers(_ text: TextColumn) throws -> TypedColumn? {
    let reading = try decideMark(text, given: kinds.barePoint ? .point : options.decimal)
    guard let (parsed, mark, isAmbiguous) = reading else { return nil }
    let summary = Summary(parsed)
    if wanted == nil, syntax == .text, summary.looksLikeCodes { return TypedColumn(text.column) }
    if summary.currencies.count > 1 || (summary.any.contains(.percent) && summary.hasPlainAmount) {
      let mixture = summary.currencies.count > 1 ? "currencies" : "percentages and other numbers"
      return TypedColumn(
        text.column,
        note: ColumnNote(
          "a mixture of \(mixture) made the column text",
          remedy: keepingText))
    }
    guard let (type, storage) = try storage(text, parsed, summary) else {
      if !summary.any.contains(.fraction), summary.any.isDisjoint(with: [.exponent, .bareExponent])
      {
        return TypedColumn(text.column)
      }
      return TypedColumn(
        text.column,
        note: ColumnNote(
          "numbers with more digits than any type holds made the column text",
          remedy: "`types: {\(spelledName): float}` rounds them"))
    }
    var typed = try finish(text, parsed, type, storage)
    if let currency = summary.currencies.first {
      typed.hint = .currency(Currency.all[Int(currency)])
    }
    if summary.any.contains(.percent) {
      typed.hint = .percent(decimals: min(6, max(0, summary.scale - 2)))
    }
    if wanted == nil, syntax != .json, summary.hasNaNAmongAmounts, let note = try noteOnNaN(text) {
      typed.notes.append(note)
    }
    if mark == .point, let note = try noteOnVersions(text, parsed) { typed.notes.append(note) }
    typed.wantsEvidence = isAmbiguous
    let hasMarks = !summary.any.isDisjoint(with: [.fraction, .grouped])
    if hasMarks, !isAmbiguous { typed.evidence.marks = [mark] }
    let isUsual =
      mark == .point && !summary.any.contains(.grouped) && delimiter != UInt8(ascii: ";")
    let isDollars = mark == .point && typed.hint == .currency("USD")
    if isAmbiguous, !isUsual, !isDollars,
      let found = try text.firstRow(where: { $0.contains(.comma) || $0.contains(.point) })
    {
      let meaning = summary.any.contains(.grouped) ? "separates thousands" : "is the decimal mark"
      let sign = (mark == .point) == summary.any.contains(.grouped) ? "comma" : "point"
      typed.notes.append(
        ColumnNote(
          "it was assumed that the \(sign) \(meaning)",
          example: "\(found.text.quoted) as \(typed.column[found.row].plainText)",
          remedy: "`decimal: \"\(mark == .point ? "," : ".")\"` reads it the other way"))
    }
    return typed
  }

  private func decideMark(_ text: TextColumn, given: DecimalMark?) throws
    -> ([WrittenNumber?], DecimalMark, isAmbiguous: Bool)?
  {
    func read(_ mark: DecimalMark) throws -> [WrittenNumber?]? {
      try text.entries { WrittenNumber($0, mark: mark) }
    }
    if let given { return try read(given).map { ($0, given, false) } }
    guard let withPoint = try read(.point) else {
      return try read(.comma).map { ($0, .comma, false) }
    }
    guard
      withPoint.contains(where: { $0?.traits.isDisjoint(with: [.fraction, .grouped]) == false }),
      let withComma = try read(.comma)
    else { return (withPoint, .point, false) }
    // Semicolons suggest decimal commas, but not so strongly that `1.234` alone becomes 1234.
    let hasComma = withPoint.contains { $0?.traits.contains(.grouped) == true }
    let prefersComma =
      evidence.marks == [.comma]
      || (evidence.marks.isEmpty && hasComma && delimiter == UInt8(ascii: ";"))
    return prefersComma ? (withComma, .comma, true) : (withPoint, .point, true)
  }

  /// The narrowest type that loses no digit.
  private func storage(_ text: TextColumn, _ parsed: [WrittenNumber?], _ summary: Summary) throws
    -> (DataType, Column.Storage)?
  {
    func exact(scale: Int, as type: DataType) throws -> (DataType, Column.Storage)? {
      guard scale <= ExactDecimal.maximumDigits else { return nil }
      let narrow = try TextColumn.map(parsed, filler: 0) {
        $0.units(scale: scale).flatMap { Int64(exactly: $0) }
      }
      if let narrow { return (type, .integers(try text.rows(narrow))) }
      guard type != .integer else { return nil }
      let wide = try TextColumn.map(parsed, filler: 0) { $0.units(scale: scale) }
      return try wide.map { (type, .wideIntegers(try text.rows($0))) }
    }
    func floats(mayRound: Bool) throws -> (DataType, Column.Storage)? {
      let values = try TextColumn.map(parsed, filler: 0) { number -> Double? in
        let float = number.float
        return float.keepsDigits || mayRound ? float.value : nil
      }
      return try values.map { (.float, .floats(try text.rows($0))) }
    }
    func decimals() throws -> (DataType, Column.Storage)? {
      try exact(scale: summary.scale, as: .decimal(scale: summary.scale))
    }
    switch wanted {
    case .integer: return try exact(scale: 0, as: .integer)
    case .float: return try floats(mayRound: true)
    case .some: return try decimals()
    case nil: break
    }
    guard summary.any.isDisjoint(with: [.exponent, .bareExponent, .infinite, .notANumber]),
      summary.scale <= PlainNumbers.mostDecimals
    else { return try floats(mayRound: false) ?? decimals() }
    guard summary.scale == 0 else { return try decimals() }
    // In a text file, whole numbers too long for 64 bits are ids.
    return try exact(scale: 0, as: .integer) ?? (syntax == .text ? nil : decimals())
  }

  private struct Summary {
    var any = WrittenNumber.Traits()
    var currencies: Set<UInt8> = []
    var scale = 0
    /// Whether a number other than zero has no percent sign.
    var hasPlainAmount = false
    private var areAllPhoneNumbers = true

    init(_ numbers: [WrittenNumber?]) {
      for case let number? in numbers {
        any.formUnion(number.traits)
        if let currency = number.currency { currencies.insert(currency) }
        scale = max(scale, -number.exponent)
        if !number.traits.contains(.percent), number.digits != 0 { hasPlainAmount = true }
        if number.traits != .plus || number.digits < 10_000_000 { areAllPhoneNumbers = false }
      }
    }

    var hasNaNAmongAmounts: Bool {
      any.contains(.notANumber) && any.isDisjoint(with: [.exponent, .bareExponent, .infinite])
        && scale <= PlainNumbers.mostDecimals
    }

    var looksLikeCodes: Bool {
      any.contains(.leadingZero) || areAllPhoneNumbers
        || (any.contains(.bareExponent) && any.isDisjoint(with: [.fraction, .exponent]))
    }
  }
}
