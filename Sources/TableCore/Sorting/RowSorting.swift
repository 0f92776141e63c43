/// Puts row numbers in the order of some columns.
struct RowSorting: Sendable {
  struct Key: Sendable {
    var column: Column
    var direction: SortDirection
    var order: [Value]?

    func orderKeys() throws -> [OrderKey] { try column.orderKeys(direction, order: order) }
  }

  let count: Int
  let keys: [Key]

  /// Below this many rows, sorting all of them costs too little to avoid.
  private static let smallestDeferred = 16_384

  /// The sorted rows. A long table is only sorted once more than its first rows are wanted.
  func rowList() throws -> RowList {
    if count < Self.smallestDeferred { return RowList(try allRows()) }
    let leading = Locked<[Int32]>([])
    return RowList(
      count: count, all: allRows,
      part: { range in
        var rows = leading.withLock { $0 }
        if rows.count < range.upperBound {
          rows = try leadingRows(atLeast: range.upperBound)
          leading.withLock { $0 = rows }
        }
        return rows.count < range.upperBound ? nil : Array(rows[range])
      })
  }

  @Sendable func allRows() throws -> [Int32] {
    try Self.sortedRows(count: count, by: keys.flatMap { try $0.orderKeys() })
  }

  /// A stable sort. Keys are packed with the row number into 64-bit words, as many as fit at a
  /// time, and radix-sorted from the least significant.
  static func sortedRows(count: Int, by keys: [OrderKey]) throws -> [Int32] {
    var rows = try [Int32].generate(count) { Int32(truncatingIfNeeded: $0) }
    let rowBits = Int.bitWidth - count.leadingZeroBitCount
    var pending = keys.filter { $0.maximum > 0 }.map { (key: $0, bitsDone: 0) }
    while !pending.isEmpty {
      var words = try [UInt64].generate(count) { UInt64(truncatingIfNeeded: rows[$0]) }
      var used = rowBits
      while used < 64, let (key, bitsDone) = pending.popLast() {
        let width = min(key.bitWidth - bitsDone, 64 - used)
        let (values, from, to) = (key.values, UInt64(bitsDone), UInt64(used))
        try words.withUnsafeMutableBufferPointer { [rows] buffer in
          let words = buffer
          try Parallel.forEachChunk(of: count) { chunk in
            for index in chunk { words[index] |= (values[Int(rows[index])] &>> from) &<< to }
          }
        }
        used += width
        if bitsDone + width < key.bitWidth { pending.append((key, bitsDone + width)) }
      }
      try words.radixSort(bits: rowBits..<used) { $0 }
      let rowMask = UInt64(1) << rowBits - 1
      rows = try .generate(count) { Int32(truncatingIfNeeded: words[$0] & rowMask) }
    }
    return rows
  }

  /// The start of the sorted order, or too few rows if there is no short cut.
  ///
  /// A sample gives a value of the first key that a little more than `wanted` rows come before.
  /// Only those rows are sorted.
  private func leadingRows(atLeast wanted: Int) throws -> [Int32] {
    guard let first = keys.first, wanted < count / 32 else { return [] }
    let sampleSize = 4096
    let sample = (0..<sampleSize).map { Int32(mix(mix(UInt64($0 + 1))) % UInt64(count)) }
    let sortedSample = try RowSorting(count: count, keys: [first]).sorting(sample)
    let boundary = Int(sortedSample[8 + 2 * wanted * sampleSize / count])
    let candidates = try Self.rows(of: first, upTo: boundary).trueRows()
    return candidates.count > count / 2 ? [] : try sorting(candidates)
  }

  private func sorting(_ rows: [Int32]) throws -> [Int32] {
    let keys = try keys.map {
      Key(column: try $0.column.taking(rows), direction: $0.direction, order: $0.order)
    }
    return try RowSorting(count: rows.count, keys: keys).allRows().map { rows[Int($0)] }
  }

  /// Which rows do not come after the row `boundary`.
  private static func rows(of key: Key, upTo boundary: Int) throws -> [Bool] {
    let (column, direction) = (key.column, key.direction)
    // Comparing each text with one is far cheaper than ranking them all.
    if case .text(_, let dictionary) = column.storage, key.order == nil, !column.isNull(boundary),
      !dictionary.hasRanks(direction.collation), [.natural, .binary].contains(direction.collation)
    {
      let signs = try column.compare(with: column.taking([Int32(boundary)]), direction.collation)
      let after: Int8 = direction.isDescending ? -1 : 1
      return try .generate(column.count) {
        column.isNull($0) ? direction.nullsFirst : signs[$0] != after
      }
    }
    let values = try key.orderKeys()[0].values
    let limit = values[boundary]
    return try .generate(values.count) { values[$0] <= limit }
  }
}
