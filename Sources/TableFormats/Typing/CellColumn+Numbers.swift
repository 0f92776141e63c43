/// What a column of plain numbers is stored as.
protocol StoredNumber: BitwiseCopyable {
  /// How many `read` is best given: as many as keep its scratch space on the stack.
  static var batchSize: Int { get }

  /// Reads cells from the first of `rows` for as long as a column of this type and scale can hold
  /// them as they are, and says how many. `seen` gets a bit for each count of decimals.
  static func read(
    _ rows: Range<Int>, of cells: CellColumn, scale: Int, rule: NullRule,
    into output: UnsafeMutableBufferPointer<Self>, seen: inout UInt64
  ) -> Int
}

extension Int64: StoredNumber {
  static var batchSize: Int { 128 }

  @inline(never)
  static func read(
    _ rows: Range<Int>, of cells: CellColumn, scale: Int, rule: NullRule,
    into output: UnsafeMutableBufferPointer<Self>, seen: inout UInt64
  ) -> Int {
    var (count, decimalCounts) = (0, seen)
    while count < rows.count, let number = cells.numeral(in: rows.lowerBound &+ count, rule: rule),
      number.decimals <= scale, !number.hasExponent,
      let units = scale == 0 ? number.signed : number.units(scale: scale)
    {
      output[count] = units
      decimalCounts |= number.decimalsBit
      count &+= 1
    }
    seen = decimalCounts
    return count
  }
}

extension Double: StoredNumber {
  static var batchSize: Int { 24 }

  /// In two loops, since the processor overlaps short rounds better than long ones.
  @inline(never)
  static func read(
    _ rows: Range<Int>, of cells: CellColumn, scale: Int, rule: NullRule,
    into output: UnsafeMutableBufferPointer<Self>, seen: inout UInt64
  ) -> Int {
    withUnsafeTemporaryAllocation(of: Numeral.self, capacity: rows.count) { numbers in
      var count = 0
      while count < rows.count, let number = cells.numeral(in: rows.lowerBound &+ count, rule: rule)
      {
        numbers.initializeElement(at: count, to: number)
        count &+= 1
      }
      for index in 0..<count {
        guard let float = numbers[index].float else { return index }
        output[index] = float
        seen |= numbers[index].decimalsBit
      }
      return count
    }
  }
}

extension CellColumn {
  @inline(__always)
  fileprivate func numeral(in row: Int, rule: NullRule) -> Numeral? {
    let cell = self[row]
    let text = Bytes(start: bytes + cell.start, count: cell.length)
    return cell.isBare && cell.length > 0 && !rule.isGiven(text) ? Numeral(text) : nil
  }
}
