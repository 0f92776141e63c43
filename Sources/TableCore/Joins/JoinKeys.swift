/// A word for each row of a join's two sides, the same exactly where their keys are equal and not
/// null.
///
/// Integers and text are read where they are stored, with no pass to number them. So unlike the
/// numbers of `EqualKeys`, the words may be far apart.
struct JoinKeys {
  var left: KeyWords
  var right: KeyWords

  init(_ keys: [(left: Formula, right: Formula)], left leftTable: Table, right rightTable: Table)
    throws
  {
    let (leftSide, rightSide) = (Evaluator(leftTable), Evaluator(rightTable))
    let theirs = try keys.map { try rightSide.view($0.right) }
    try self.init(zip(keys, theirs).map { (try leftSide.view($0.left), $1) })
  }

  /// There is at least one key.
  init(_ keys: [(left: ColumnView, right: ColumnView)]) throws {
    let digits = try keys.compactMap { try Self.digits($0.left, $0.right) }
    if digits.count == keys.count,
      let left = KeyWords(digits.map(\.left), count: keys[0].left.count),
      let right = KeyWords(digits.map(\.right), count: keys[0].right.count)
    {
      (self.left, self.right) = (left, right)
      return
    }
    // Floats, and keys too wide for a word, are numbered by grouping both sides together.
    let equal = try EqualKeys(keys.map { (try $0.left.whole(), try $0.right.whole()) })
    func words(_ ids: [UInt32], nulls: [Bool]?) -> KeyWords {
      let last = UInt64(equal.count)
      let digit = KeyDigit(
        source: .codes(ids, digits: nil), nulls: nulls, other: last, maximum: last)
      return KeyWords(digit, count: ids.count)
    }
    (left, right) = (words(equal.left, nulls: nil), words(equal.right, nulls: equal.rightNulls))
  }

  /// The right side's values get the low digits. After them each side has one of its own for what
  /// matches nothing, so no later step has to think of null.
  private static func digits(_ left: ColumnView, _ right: ColumnView) throws -> (
    left: KeyDigit, right: KeyDigit
  )? {
    let right = try right.preparedAsKey()
    let (ours, theirs): (KeyDigit.Source, KeyDigit.Source)
    let last: UInt64
    var left = left
    switch (left.stored.storage, right.stored.storage) {
    case (.integers, .integers(let values)):
      guard let (low, span) = try right.integerSpan() else { return nil }
      if try left.rows?.hasNegative() == true { left = ColumnView(try left.whole()) }
      ours = .integers(left.stored.integers, low: low, span: span)
      (theirs, last) = (.integers(values, low: low, span: span), span)
    case (.text, .text(let codes, let dictionary)):
      left = try left.preparedAsKey()
      ours = .codes(left.stored.codes, digits: try dictionary.codes(of: left.stored.dictionary))
      theirs = .codes(codes, digits: try dictionary.canonicalCodes())
      last = UInt64(dictionary.count - 1)
    default:
      return nil
    }
    func digit(_ source: KeyDigit.Source, of view: ColumnView, other: UInt64) -> KeyDigit {
      KeyDigit(
        source: source, rows: view.rows, nulls: view.stored.nulls, other: other, maximum: last + 2)
    }
    return (digit(ours, of: left, other: last + 1), digit(theirs, of: right, other: last + 2))
  }
}

extension TextDictionary {
  /// For each entry of `other`, the first code of its text here, or `count`. Nil if that is its own.
  fileprivate func codes(of other: TextDictionary) throws -> [UInt32]? {
    if other === self { return try canonicalCodes() }
    let index = try TextIndex(self)
    // What the index found out need not be found out again.
    if !isDistinct { _ = firstOccurrences.value { index.firstCodes } }
    return try index.codes(of: other).map { min(UInt32(bitPattern: $0), UInt32(count)) }
  }
}
