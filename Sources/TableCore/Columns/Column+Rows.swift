extension Column {
  /// The values at `rows`, where -1 gives null.
  package func taking(_ rows: [Int32]) throws -> Column {
    if count == 0 { return Column(nulls: rows.count, type: type) }
    @inline(__always) func gather<Element: BitwiseCopyable>(_ values: [Element]) throws -> [Element]
    {
      try .filling(rows.count) { chunk, output in
        let (values, rows, output) = (values, rows, output)
        for index in chunk { output[index] = values[Int(Swift.max(0, rows[index]))] }
      }
    }
    let taken: Storage =
      switch storage {
      case .integers(let values): .integers(try gather(values))
      case .wideIntegers(let values): .wideIntegers(try gather(values))
      case .floats(let values): .floats(try gather(values))
      case .booleans(let values): .booleans(try gather(values))
      case .text(let codes, let dictionary): .text(codes: try gather(codes), dictionary)
      }
    let gaps = try rows.hasNegative() ? RowTest(matchedIn: rows, is: false) : nil
    return try Column(type, taken, nulls: nulls.map(gather)).nulling(gaps?.booleans())
  }

  /// The values at `codes`, each of which is a row.
  func taking(codes: [UInt32]) throws -> Column {
    let taken: Storage =
      switch storage {
      case .integers(let values): .integers(try values.gathered(at: codes))
      case .wideIntegers(let values): .wideIntegers(try values.gathered(at: codes))
      case .floats(let values): .floats(try values.gathered(at: codes))
      case .booleans(let values): .booleans(try values.gathered(at: codes))
      case .text(let own, let dictionary): .text(codes: try own.gathered(at: codes), dictionary)
      }
    return Column(type, taken, nulls: try nulls?.gathered(at: codes))
  }

  /// A one-row column stretched to `count` rows. Any other is returned as it is.
  package func broadcast(to count: Int) throws -> Column {
    guard self.count == 1, count != 1 else { return self }
    return try taking(codes: .repeating(0, count: count))
  }

  /// The same storage, read as another type.
  func retyped(_ type: DataType) -> Column { Column(type, storage, nulls: nulls) }

  /// The same values, null also where `more` is true.
  func nulling(_ more: [Bool]?) throws -> Column {
    guard let more else { return self }
    return Column(type, storage, nulls: try nulls?.union(more) ?? more)
  }

  /// Columns of one type, end to end.
  package static func concatenating(_ parts: [Column], type: DataType) throws -> Column {
    let count = parts.reduce(0) { $0 + $1.count }
    try Table.checkRowCount(count)
    // An array that grows holds its old self and up to twice its final size.
    try Memory.reserve(count, each: parts.contains(where: \.isWide) ? 49 : 25)
    let parts = parts.map { $0.type == .null ? Column(nulls: $0.count, type: type) : $0 }
    guard let first = parts.first else { return Column(nulls: 0, type: type) }
    let nulls = try joinedNulls(of: parts)
    switch first.storage {
    case .floats:
      return Column(type, .floats(try .joining(parts.map(\.floats))), nulls: nulls)
    case .booleans:
      return Column(type, .booleans(try .joining(parts.map(\.booleans))), nulls: nulls)
    case .text: return Column(type, try mergedText(parts), nulls: nulls)
    case .integers where !parts.contains(where: \.isWide):
      return Column(type, .integers(try .joining(parts.map(\.integers))), nulls: nulls)
    case .integers, .wideIntegers:
      return Column(
        type, .wideIntegers(try parts.reduce(into: []) { $0 += try $1.units() }), nulls: nulls)
    }
  }

  /// The same, for a caller that won't look for equal texts. Those that hardly repeat are then not
  /// searched for in one another's dictionaries.
  static func stacking(_ parts: [Column], type: DataType) throws -> Column {
    let count = parts.reduce(0) { $0 + $1.count }
    let entryCount = parts.reduce(0) { $0 + $1.dictionary.count }
    guard type == .text || type == .json, parts.allSatisfy({ $0.type == type }),
      count > Parallel.chunkSize, (count / 2...2 * count).contains(entryCount),
      parts.contains(where: { $0.dictionary !== parts[0].dictionary })
    else { return try concatenating(parts, type: type) }
    try Table.checkRowCount(count)
    let dictionary = try TextDictionary.joining(
      parts.map { ($0.dictionary.bytes, $0.dictionary.offsets.dropFirst()) })
    let codes = try zip(parts, parts.map(\.dictionary.count).runStarts).map { part, first in
      try part.codes.mapOnAllCores { $0 &+ UInt32(truncatingIfNeeded: first) }
    }
    return try Column(
      type, .text(codes: .joining(codes), dictionary), nulls: joinedNulls(of: parts))
  }

  private static func joinedNulls(of parts: [Column]) throws -> [Bool]? {
    guard parts.contains(where: { $0.nulls != nil }) else { return nil }
    return try .joining(parts.map { $0.nulls ?? Array(repeating: false, count: $0.count) })
  }

  private static func mergedText(_ parts: [Column]) throws -> Storage {
    if parts.allSatisfy({ $0.dictionary === parts[0].dictionary }) {
      return .text(codes: try .joining(parts.map(\.codes)), parts[0].dictionary)
    }
    try Memory.reserve(
      parts.reduce(0) { $0 + $1.dictionary.bytes.count + 24 * $1.dictionary.count }, each: 2)
    if parts.count == 2 { return try mergedText(parts[0].compacted(), parts[1].compacted()) }
    var builder = TextDictionaryBuilder()
    var merged: [UInt32] = []
    for part in parts {
      let part = try part.compacted()
      var newCodes: [UInt32] = []
      try part.dictionary.withEntries { entries in
        try Parallel.inOrder(0..<part.dictionary.count) {
          newCodes.append(builder.intern(entries[$0]))
        }
      }
      let codes = part.codes
      merged += try [UInt32].generate(codes.count) { newCodes[Int(codes[$0])] }
    }
    return .text(codes: merged, builder.finish())
  }

  /// The first column's dictionary, with what only the second has after it.
  private static func mergedText(_ first: Column, _ second: Column) throws -> Storage {
    let (ours, theirs) = (first.dictionary, second.dictionary)
    let index = try TextIndex(ours)
    var newCodes = try index.codes(of: theirs)
    let missing = try newCodes.mapOnAllCores { $0 < 0 }.trueRows()
    var dictionary = ours
    if !missing.isEmpty {
      var (bytes, offsets) = (ours.bytes, ours.offsets)
      try theirs.withEntries { entries in
        try Parallel.inOrder(missing.indices) { position in
          newCodes[Int(missing[position])] = Int32(offsets.count - 1)
          bytes += entries[Int(missing[position])]
          offsets.append(bytes.count)
        }
      }
      dictionary = TextDictionary(
        bytes: bytes, offsets: offsets, isDistinct: ours.isDistinct && theirs.isDistinct)
    }
    // What the index found out need not be found out again.
    if !dictionary.isDistinct, missing.isEmpty || theirs.isDistinct {
      _ = dictionary.firstOccurrences.value {
        index.firstCodes + Array(UInt32(ours.count)..<UInt32(dictionary.count))
      }
    }
    let (firstCodes, secondCodes) = (first.codes, second.codes)
    let codes = try [UInt32].filling(first.count + second.count) { [newCodes] rows, output in
      for row in rows {
        output[row] =
          row < firstCodes.count
          ? firstCodes[row]
          : UInt32(truncatingIfNeeded: newCodes[Int(secondCodes[row - firstCodes.count])])
      }
    }
    return .text(codes: codes, dictionary)
  }

  /// A text column whose dictionary is not much longer than its rows, so that work on every
  /// entry costs no more than work on every row.
  package func compacted() throws -> Column {
    guard case .text(let codes, let dictionary) = storage, dictionary.count > 2 * codes.count + 16
    else { return self }
    try Memory.reserve(codes.count, each: 64 + 2 * dictionary.bytes.count / dictionary.count)
    var builder = TextDictionaryBuilder()
    var newCodes: [UInt32] = []
    try dictionary.withEntries { entries in
      try Parallel.inOrder(codes.indices) {
        newCodes.append(builder.intern(entries[Int(codes[$0])]))
      }
    }
    return Column(type, .text(codes: newCodes, builder.finish()), nulls: nulls)
  }
}

/// Storage by kind, for loops whose argument types were checked when they were bound.
/// Another kind reads as empty.
extension Column {
  package var integers: [Int64] {
    if case .integers(let values) = storage { values } else { [] }
  }

  package var floats: [Double] {
    if case .floats(let values) = storage { values } else { [] }
  }

  package var booleans: [Bool] {
    if case .booleans(let values) = storage { values } else { [] }
  }

  package var codes: [UInt32] {
    if case .text(let codes, _) = storage { codes } else { [] }
  }

  package var dictionary: TextDictionary {
    if case .text(_, let dictionary) = storage {
      dictionary
    } else {
      TextDictionaryBuilder().finish()
    }
  }

  var isWide: Bool {
    if case .wideIntegers = storage { true } else { false }
  }

  /// Integers, or the units of decimals, in 128 bits.
  func units() throws -> [Int128] {
    if case .wideIntegers(let values) = storage { return values }
    let values = integers
    return try .generate(values.count) { Int128(values[$0]) }
  }

  /// True where a boolean column is true, and false where it is false or null.
  package func truths() throws -> [Bool] {
    let values = booleans
    guard let nulls else { return values }
    return try RowTest(values).giving(false, in: nulls).booleans()
  }
}
