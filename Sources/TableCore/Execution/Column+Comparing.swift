extension Column {
  /// The result of a comparison in each row. Either side may be one value that stands for all rows.
  func satisfies(_ symbol: BinaryOperator, _ other: Column, order: [Value]?) throws -> Column {
    let outcomes = Outcomes(symbol)
    let isEquality = outcomes.isEquality
    var values: [Bool]
    if let test = try test(symbol, other, order: order) {
      values = try test.booleans()
      if isEquality { return Column(booleans: values) }
    } else if order == nil, case .integers(let left) = storage, !other.isWide {
      values = try OperandPair(left, other.integers).satisfies(outcomes)
    } else if order == nil, case .floats(let left) = storage {
      values = try OperandPair(left, other.floats).satisfies(outcomes)
    } else {
      let signs = try compare(
        with: other, isEquality ? .binary : .natural, order: isEquality ? nil : order)
      values = try signs.mapOnAllCores { outcomes.holds(forSign: Int($0)) }
    }
    guard let nulls = try Operands([self, other]).nulls else { return Column(booleans: values) }
    guard isEquality else { return Column(booleans: values, nulls: nulls) }
    let (a, b) = (Broadcast(self.nulls ?? [false]), Broadcast(other.nulls ?? [false]))
    values = try .filling(values.count) { [values] rows, output in
      for row in rows {
        output[row] = nulls[row] ? (a[row] == b[row]) == outcomes.ifEqual : values[row]
      }
    }
    return Column(booleans: values)
  }

  /// The rows where `satisfies` is true, if there is a short cut to them.
  func test(_ symbol: BinaryOperator, _ other: Column, order: [Value]?) throws -> RowTest? {
    guard order == nil || Outcomes(symbol).isEquality else { return nil }
    return try test(symbol, other, .natural, ifNull: symbol == .notEqual)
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
    if type == .json, collation == .natural {
      return try jsonSortKeys().compareText(with: other.jsonSortKeys(), rows: rows, .binary)
    }
    let (left, right) = (try compacted(), try other.compacted())
    typealias Bytes = UnsafeBufferPointer<UInt8>
    @inline(__always) func signs(_ left: Column, _ right: Column, by sign: (Bytes, Bytes) -> Int)
      throws -> [Int8]
    {
      try left.withTexts { left in
        try right.withTexts { right in
          try .filling(rows) { chunk, output in
            let (left, right) = (left, right)
            for row in chunk { output[row] = Int8(sign(left[row], right[row]).signum()) }
          }
        }
      }
    }
    if collation == .natural, left.dictionary.isASCII, right.dictionary.isASCII {
      return try signs(left, right) { TextFolding.naturalSign(ascii: $0, $1) }
    }
    func keys(_ column: Column) throws -> Column {
      Column(.text, .text(codes: column.codes, try column.dictionary.naturalKeys()))
    }
    let binary = try signs(left, right) { $0.compareBytes(with: $1) }
    if collation == .binary { return binary }
    let natural = try signs(keys(left), keys(right)) { $0.compareBytes(with: $1) }
    return try .generate(rows) { natural[$0] != 0 ? natural[$0] : binary[$0] }
  }
}
