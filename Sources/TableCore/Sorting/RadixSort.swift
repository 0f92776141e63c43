extension Array where Element: BitwiseCopyable {
  /// Sorts stably by the given bits of each element's key, on every core.
  @inline(__always)
  mutating func radixSort(bits: Range<Int>, key: (Element) -> UInt64) throws {
    guard count > 1, !bits.isEmpty else { return }
    let passCount = (bits.count + 10) / 11
    let digitWidth = (bits.count + passCount - 1) / passCount
    let blockSize = 1 << 17
    var spare = try Self.generate(count) { self[$0] }
    for shift in stride(from: bits.lowerBound, to: bits.upperBound, by: digitWidth) {
      let mask = UInt64(1) << Swift.min(digitWidth, bits.upperBound - shift) - 1
      let source = self
      var starts = try Parallel.mapChunks(of: count, size: blockSize) { block in
        var tally = [Int](repeating: 0, count: Int(mask) + 1)
        for index in block { tally[Int(key(source[index]) &>> UInt64(shift) & mask)] &+= 1 }
        return tally
      }
      guard countsToStarts(&starts) else { continue }
      try spare.withUnsafeMutableBufferPointer { buffer in
        let output = buffer
        try Parallel.forEachChunk(of: source.count, size: blockSize) { block in
          var next = starts[block.lowerBound / blockSize]
          for element in source[block] {
            let digit = Int(key(element) &>> UInt64(shift) & mask)
            output[next[digit]] = element
            next[digit] &+= 1
          }
        }
      }
      swap(&self, &spare)
    }
  }
}

/// Turns each block's count of each digit into where those elements go.
/// False if all elements have one digit, so that nothing needs to move.
private func countsToStarts(_ blocks: inout [[Int]]) -> Bool {
  var (total, digitsInUse) = (0, 0)
  for digit in blocks[0].indices {
    let before = total
    for block in blocks.indices {
      (blocks[block][digit], total) = (total, total + blocks[block][digit])
    }
    if total > before { digitsInUse += 1 }
  }
  return digitsInUse > 1
}
