extension TextDictionary {
  /// Entries whose lengths are quick to know, written straight into their places on every core.
  /// `write` must write as many bytes as `length` said.
  @inline(__always)
  static func assembling(
    _ count: Int, length: (Int) -> Int, write: (Int, inout TextCursor) -> Void
  ) throws -> TextDictionary {
    var offsets = try [Int].filling(count + 1) { codes, output in
      for code in codes { output[code] = code == 0 ? 0 : length(code &- 1) }
    }
    var size = 0
    offsets.withUnsafeMutableBufferPointer { offsets in
      for code in offsets.indices {
        size &+= offsets[code]
        offsets[code] = size
      }
    }
    let bytes = try [UInt8].writing(size) { [offsets] output in
      guard let start = output.baseAddress else { return }
      try Parallel.forEachChunk(of: count, size: batchSize) { codes in
        var cursor = TextCursor(next: start + offsets[codes.lowerBound])
        for code in codes where offsets[code &+ 1] > offsets[code] { write(code, &cursor) }
      }
    }
    return TextDictionary(bytes: bytes, offsets: offsets, isDistinct: false)
  }

  /// The entries of some batches, end to end.
  static func joining(_ batches: [(bytes: [UInt8], ends: some Collection<Int>)]) throws
    -> TextDictionary
  {
    let starts = batches.map(\.bytes.count).runStarts
    let firstCodes = batches.map(\.ends.count).runStarts
    try Table.checkRowCount(firstCodes[batches.count])
    let bytes = try [UInt8].writing(starts[batches.count]) { bytes in
      try Parallel.forEach(batches.count) {
        _ = bytes.extracting(starts[$0]...).initialize(fromContentsOf: batches[$0].bytes)
      }
    }
    let offsets = try [Int].writing(firstCodes[batches.count] + 1) { offsets in
      offsets[0] = 0
      try Parallel.forEach(batches.count) { batch in
        let (first, start) = (firstCodes[batch] + 1, starts[batch])
        for (index, end) in batches[batch].ends.enumerated() {
          offsets[first + index] = start + end
        }
      }
    }
    return TextDictionary(bytes: bytes, offsets: offsets, isDistinct: false)
  }
}

extension Operands {
  /// A part of each row's text in the first operand. `range` gives its bytes.
  @inline(__always)
  func mapToSubstring(_ range: (_ row: Int, _ text: Bytes) -> Range<Int>) throws -> Column {
    let nulls = nulls
    return try self[0].withTexts { texts in
      let ranges = try [SIMD2<Int>].generate(count) { row in
        let part = nulls?[row] == true ? 0..<0 : range(row, texts[row])
        return SIMD2(part.lowerBound, part.upperBound)
      }
      let dictionary = try TextDictionary.assembling(count) {
        ranges[$0].y &- ranges[$0].x
      } write: { row, cursor in
        cursor.write(texts[row].extracting(ranges[row].x..<ranges[row].y))
      }
      return try Column(entriesOf: dictionary, count: count, nulls: nulls)
    }
  }
}
