extension Column {
  /// The result of a comparison in each row. Either side may be one value that stands for all rows.
  func satisfies(_ symbol: BinaryOperator, _ other: Column, order: [Value]?) throws -> Column {
    let isEquality = symbol == .equal || symbol == .notEqual
    let outcomes = Outcomes(symbol)
    var values: [Bool]
    if let quick = try isEquality || order == nil
      ? quickly(outcomes, isEquality: isEquality, other) : nil
    {
      values = quick
    } else {
      let signs = try compare(
        with: other, isEquality ? .binary : .natural, order: isEquality ? nil : order)
      values = try signs.mapOnAllCores { outcomes.holds(forSign: $0) }
    }
    guard let nulls = try Operands([self, other]).nulls else { return Column(booleans: values) }
    guard isEquality else { return Column(booleans: values, nulls: nulls) }
    let (a, b) = (Broadcast(self.nulls ?? [false]), Broadcast(other.nulls ?? [false]))
    values = try .generate(values.count) {
      nulls[$0] ? (a[$0] == b[$0]) == outcomes.ifEqual : values[$0]
    }
    return Column(booleans: values)
  }

  /// The commonest filters, a column against one value, as a single test of each stored number.
  private func quickly(_ outcomes: Outcomes, isEquality: Bool, _ other: Column) throws -> [Bool]? {
    guard other.count == 1, count > 1 else { return nil }
    switch (storage, other.storage) {
    case (.integers(let values), .integers(let constant)):
      // Every comparison is being inside, or outside, one interval.
      let isInverted = outcomes.ifLess == outcomes.ifGreater ? outcomes.ifLess : !outcomes.ifEqual
      let low = outcomes.ifLess != isInverted ? Int64.min : constant[0]
      let span = UInt64(
        bitPattern: (outcomes.ifGreater != isInverted ? Int64.max : constant[0]) &- low)
      return try .filling(count) { rows, output in
        for row in rows {
          output[row] = (UInt64(bitPattern: values[row] &- low) <= span) != isInverted
        }
      }
    case (.text(let codes, let dictionary), .text)
    where isEquality && dictionary.isDistinct && dictionary.count <= count:
      let wanted = other.withTexts { texts in
        dictionary.withEntries { entries in
          (0..<dictionary.count).first { entries[$0].hasSameBytes(as: texts[0]) }
        }
      }
      let (code, ifEqual) = (wanted.map(UInt32.init) ?? .max, outcomes.ifEqual)
      return try .filling(count) { rows, output in
        for row in rows { output[row] = (codes[row] == code) == ifEqual }
      }
    default:
      return nil
    }
  }

  /// -1, 0 or 1 in each row, as this column's value is less than, equal to or more than the other's.
  /// Either may be one value that stands for all rows. Null rows hold no meaning.
  func compare(with other: Column, _ collation: SortDirection.Collation, order: [Value]? = nil)
    throws -> [Int8]
  {
    let rows = count == 1 ? other.count : count
    @inline(__always) func signs<Element, Key: Comparable>(
      _ left: [Element], _ right: [Element], key: (Element) -> Key
    ) throws -> [Int8] {
      let (left, right) = (Broadcast(left), Broadcast(right))
      return try .generate(rows) { row in
        let (a, b) = (key(left[row]), key(right[row]))
        return (a > b ? 1 : 0) &- (a < b ? 1 : 0)
      }
    }
    if let order {
      let ranks = try Column.concatenating([self, other], type: type).sortRanks(
        SortDirection(), order: order)
      return try signs(Array(ranks[..<count]), Array(ranks[count...])) { $0 }
    }
    switch (storage, other.storage) {
    case (.integers(let left), .integers(let right)): return try signs(left, right) { $0 }
    case (.floats(let left), .floats(let right)): return try signs(left, right) { $0.orderedBits }
    case (.booleans(let left), .booleans(let right)): return try signs(left, right) { $0 ? 1 : 0 }
    case (.text, .text): return try compareText(with: other, rows: rows, collation)
    default: return try signs(units(), other.units()) { $0 }
    }
  }

  private func compareText(with other: Column, rows: Int, _ collation: SortDirection.Collation)
    throws -> [Int8]
  {
    func keys(_ column: Column) throws -> Column {
      let column = try column.compacted()
      return collation == .binary
        ? column : Column(.text, .text(codes: column.codes, try column.dictionary.naturalKeys()))
    }
    let (left, right) = (try keys(self), try keys(other))
    return try right.withTexts { rightTexts in
      if right.count == 1, left.dictionary.count < rows {
        let byCode = try left.dictionary.withEntries { entries in
          try [Int8].generate(left.dictionary.count) {
            Int8(entries[$0].compareBytes(with: rightTexts[0]).signum())
          }
        }
        return try byCode.gathered(at: left.codes)
      }
      return try left.withTexts { leftTexts in
        try .generate(rows) { Int8(leftTexts[$0].compareBytes(with: rightTexts[$0]).signum()) }
      }
    }
  }
}

/// Whether a comparison is true when its left side is less, equal or greater.
private struct Outcomes {
  let ifLess: Bool
  let ifEqual: Bool
  let ifGreater: Bool

  init(_ symbol: BinaryOperator) {
    ifLess = [.notEqual, .less, .lessOrEqual].contains(symbol)
    ifEqual = [.equal, .lessOrEqual, .greaterOrEqual].contains(symbol)
    ifGreater = [.notEqual, .greater, .greaterOrEqual].contains(symbol)
  }

  @inline(__always)
  func holds(forSign sign: Int8) -> Bool { sign < 0 ? ifLess : sign == 0 ? ifEqual : ifGreater }
}
