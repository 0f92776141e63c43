/// A test of a table's rows that is worked out a chunk at a time, in memory that stays in the cache.
struct RowTest: Sendable {
  typealias Flags = UnsafeMutablePointer<UInt8>

  let rowCount: Int
  /// Writes 1 for each of the rows that passes and 0 for each other, from the start of the flags.
  let write: @Sendable (_ rows: Range<Int>, Flags) -> Void

  /// Calls `body` with the flags of `rows`.
  func withFlags<Result>(of rows: Range<Int>, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
    -> Result
  {
    let flags = Flags.allocate(capacity: rows.count)
    defer { flags.deallocate() }
    write(rows, flags)
    return body(UnsafeBufferPointer(start: flags, count: rows.count))
  }

  func booleans() throws -> [Bool] {
    try .filling(rowCount) { rows, output in
      output.withMemoryRebound(to: UInt8.self) { flags in
        if let first = flags.baseAddress { write(rows, first + rows.lowerBound) }
      }
    }
  }

  func combined(with other: RowTest, isAnd: Bool) -> RowTest {
    RowTest(rowCount: rowCount) { rows, flags in
      write(rows, flags)
      other.withFlags(of: rows) { more in
        let flags = flags
        if isAnd {
          for index in more.indices { flags[index] &= more[index] }
        } else {
          for index in more.indices { flags[index] |= more[index] }
        }
      }
    }
  }

  /// The same test, except in the rows marked in `nulls`.
  func giving(_ outcome: Bool, in nulls: [Bool]?) -> RowTest {
    guard let nulls else { return self }
    return combined(with: RowTest(nulls, is: outcome), isAnd: !outcome)
  }
}

extension RowTest {
  init(_ mask: [Bool], is wanted: Bool = true) {
    self.init(rowCount: mask.count) { rows, flags in
      mask.withBytes { bytes in
        let (bytes, flags) = (UnsafeBufferPointer(rebasing: bytes[rows]), flags)
        let flip: UInt8 = wanted ? 0 : 1
        for index in bytes.indices { flags[index] = bytes[index] ^ flip }
      }
    }
  }

  /// Passes the values whose bits are inside `range`, or those that are outside it.
  init<Element: OrderedBits>(_ values: [Element], in range: ClosedRange<UInt64>, is isInside: Bool)
  {
    self.init(rowCount: values.count) { rows, flags in
      values[rows].withUnsafeBufferPointer { values in
        let (low, span) = (range.lowerBound, range.upperBound - range.lowerBound)
        let (flags, flip) = (flags, isInside ? UInt8(1) : 0)
        for index in values.indices {
          // The borrow of `span - distance`, which needs no 64-bit comparison and so vectorizes well.
          let distance = values[index].orderedBits &- low
          let borrow = (~span & distance | (~span | distance) & (span &- distance)) &>> 63
          flags[index] = UInt8(truncatingIfNeeded: borrow) ^ flip
        }
      }
    }
  }

  init(_ codes: [UInt32], equal code: UInt32, is isEqual: Bool) {
    self.init(rowCount: codes.count) { rows, flags in
      codes[rows].withUnsafeBufferPointer { codes in
        let (flags, code, flip) = (flags, code, isEqual ? UInt8(0) : 1)
        for index in codes.indices { flags[index] = (codes[index] == code ? 1 : 0) ^ flip }
      }
    }
  }

  /// Passes the rows whose code is marked in `passes`.
  init(_ codes: [UInt32], among passes: [Bool]) {
    self.init(rowCount: codes.count) { rows, flags in
      codes[rows].withUnsafeBufferPointer { codes in
        passes.withBytes { passes in
          let flags = flags
          precondition(Int(codes.reduce(0, max)) < passes.count)
          for index in codes.indices { flags[index] = passes[Int(codes[index])] }
        }
      }
    }
  }
}
