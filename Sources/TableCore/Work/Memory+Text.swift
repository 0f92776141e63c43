/// Room for text, which is the one kind of value that has no fixed size.
extension [UInt8] {
  /// Two threads must not both be promised the same free memory.
  private static let growing = Locked(())

  /// Makes room to append `extra` bytes, or throws if there is not the memory.
  @inline(__always)
  package mutating func makeRoom(for extra: Int) throws {
    if extra > capacity - count { try grow(by: extra) }
  }

  @inline(__always)
  mutating func append(text: UnsafeBufferPointer<UInt8>) throws {
    try makeRoom(for: text.count)
    self += text
  }

  mutating func append(text: String) throws {
    try makeRoom(for: text.utf8.count)
    self += text.utf8
  }

  private mutating func grow(by extra: Int) throws {
    let wanted = Swift.max(Int(clamping: Int128(count) + Int128(extra)), 2 * capacity)
    guard wanted > 1 << 20 else { return reserveCapacity(wanted) }
    try Self.growing.withLock { _ in
      try Memory.reserve(wanted)
      reserveCapacity(wanted)
    }
  }
}

extension Column {
  /// A shorter text, however often it is copied, fits in the margin that `Memory` keeps.
  private static let longText = 1 << 18
  /// A text is boxed, escaped and joined on its way through a function or to a page.
  private static let copiesOfText = 8
  /// Of many texts, only a few are being worked on at once.
  private static let copiesInBulk = 3
  /// A shorter text is quicker to box again than to look up.
  private static let sharedText = 256
  /// Parsed JSON takes a boxed value for every few bytes.
  private static let copiesOfJSON = 24

  var isJSON: Bool { type == .json }

  private var copies: Int { isJSON ? Self.copiesOfJSON : Self.copiesOfText }

  /// Throws unless there is room to spell out the text of every row, shared or not.
  package func reserveRoomForEveryText(for subject: String) throws {
    guard case .text = storage else { return }
    let total = withTexts { texts in
      (0..<count).reduce(0) { $0 + (isNull($1) ? 0 : texts[$1].count) }
    }
    try Memory.reserve(total, each: Self.copiesInBulk, for: subject)
  }

  /// Every value, boxed. Rows that share a long text share its box.
  package func boxedValues() throws -> [Value] {
    guard case .text(let codes, let dictionary) = storage else { return values }
    var boxes: [UInt32: Value] = [:]
    return try codes.indices.map { row in
      let code = codes[row]
      let length = dictionary.offsets[Int(code) + 1] - dictionary.offsets[Int(code)]
      if isNull(row) || length < Self.sharedText { return self[row] }
      if let box = boxes[code] { return box }
      try Memory.reserve(length, each: copies, for: "so long a text")
      let box = self[row]
      boxes[code] = box
      return box
    }
  }

  /// Throws unless there is room to work on its longest text, on each core that would.
  func reserveRoomForLongestText() throws {
    guard case .text(_, let dictionary) = storage, dictionary.bytes.count > Self.longText,
      // A page of rows is measured sooner than their dictionary is.
      count < dictionary.count || dictionary.longestEntry > Self.longText
    else { return }
    let longest = withTexts { texts in
      (0..<count).reduce(0) { Swift.max($0, isNull($1) ? 0 : texts[$1].count) }
    }
    guard longest > Self.longText else { return }
    let cores = dictionary.count > TextDictionary.batchSize ? Parallel.coreCount : 1
    try Memory.reserve(longest, each: cores * copies, for: "so long a text")
  }
}
