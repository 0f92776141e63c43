extension Groups {
  /// An array with a place for this many words stays in the cache.
  private static var fewWords: UInt64 { 1 << 16 }

  init(by keys: [Column], rowCount: Int) throws {
    try self.init(by: keys.map { ColumnView($0) }, rowCount: rowCount)
  }

  /// With `prefersOrder`, the groups are numbered in order of the keys where that costs less than
  /// sorting them afterwards. `orderedKeyCount` says whether they were.
  init(by keys: [ColumnView], rowCount: Int, prefersOrder: Bool = false) throws {
    if keys.isEmpty || rowCount == 0 {
      self = keys.isEmpty ? Groups(whole: rowCount) : Groups(ids: [], count: 0)
      return
    }
    let keys = try keys.map { try $0.preparedAsKey() }
    let digits = try keys.map { try $0.digits() }
    let words = KeyWords.packing(digits.flatMap(\.self), count: rowCount)
    let isDirect = words.count == 1 && (keys.count == 1 || words[0].isDense)
    let ascends = keys.allSatisfy(\.hasOrderedDigits)
    // One key often settles the others, as a customer's number settles their name and city. Trying
    // that is no gain where the words are few, or would give the groups in order.
    let isBestDirect = isDirect && (keys.count == 1 || ascends || words[0].maximum < Self.fewWords)
    let widest = digits.indices.max { digits[$0][0].maximum < digits[$1][0].maximum } ?? 0
    for index in Set([0, widest]).sorted() where !isBestDirect && digits[index].count == 1 {
      var others = digits
      let deciding = KeyWords(others.remove(at: index)[0], count: rowCount)
      guard let groups = try deciding.numbered(ifSettling: others.flatMap(\.self)) else { continue }
      self = groups
      orderedKeyCount = index == 0 && keys[0].hasOrderedDigits ? 1 : 0
      return
    }
    if isDirect {
      self = try words[0].numbered()
      orderedKeyCount = ascends ? keys.count : 0
      return
    }
    let isOrdered =
      prefersOrder
      && keys.allSatisfy { $0.stored.type != .json && $0.stored.dictionary.count <= rowCount }
    let ordered = try isOrdered ? keys.flatMap { try $0.digits(inOrder: true) } : nil
    let packed = ordered.map { KeyWords.packing($0, count: rowCount) } ?? words
    self = try Groups(by: packed)
    orderedKeyCount = isOrdered ? keys.count : 0
  }

  /// The groups of rows that agree in all the words, numbered in their order.
  init(by words: [KeyWords]) throws {
    self = try words.count == 1 ? words[0].numbered() : Groups(sorting: words)
  }
}

extension KeyWords {
  /// The groups of these words, if rows that agree in them agree in `others` too.
  fileprivate func numbered(ifSettling others: [KeyDigit]) throws -> Groups? {
    let others = Self.packing(others, count: count)
    // The first rows usually show that they don't, at little cost.
    let sample = 0..<min(count, Parallel.chunkSize / 4)
    if sample.count < count {
      let rows = try RowList(sample).all()
      let groups = try taking(rows).numbered()
      guard try others.allSatisfy({ try $0.taking(rows).isSame(within: groups) }) else {
        return nil
      }
    }
    let groups = try numbered()
    return try others.allSatisfy { try $0.isSame(within: groups) } ? groups : nil
  }

  private func isSame(within groups: Groups) throws -> Bool {
    guard let ids = groups.ids, groups.count < count else { return true }
    struct Differs: Error {}
    let expected = try taking(groups.firstRows).all()
    do {
      try Parallel.forEachChunk(of: count) { rows in
        try forEachPiece(of: rows) { words, first in
          let (expected, ids) = (expected, ids)
          var difference: UInt64 = 0
          for index in words.indices {
            difference |= words[index] ^ expected[Int(ids[first &+ index])]
          }
          guard difference == 0 else { throw Differs() }
        }
      }
    } catch is Differs {
      return false
    }
    return true
  }
}

extension Column {
  /// For each row, the first position in `list` that holds its value, or -1. Null finds null.
  package func positions(in list: Column) throws -> [Int32] {
    let list = list.type == .null ? Column(nulls: list.count, type: type) : list
    let keys = try JoinKeys([(ColumnView(self), ColumnView(list))])
    let index = try KeyIndex(keys.right, probes: count)
    let placeOfNull = Int32(list.nulls?.firstIndex(of: true) ?? -1)
    return try index.firstRows(of: index.ids(of: keys.left))
      .replacing(where: nulls, with: placeOfNull)
  }
}
