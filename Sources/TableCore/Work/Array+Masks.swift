/// Loops over flags, written so that the compiler does many rows with one instruction.
extension [Bool] {
  /// The bytes that hold the values, 0 or 1, which loops can combine without branching.
  @inline(__always)
  func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
    try withUnsafeBytes { try body($0.assumingMemoryBound(to: UInt8.self)) }
  }

  func negated() throws -> [Bool] { try RowTest(self, is: false).booleans() }

  /// True where either is.
  func union(_ other: [Bool]) throws -> [Bool] {
    try RowTest(self).combined(with: RowTest(other), isAnd: false).booleans()
  }
}

extension Array where Element: BitwiseCopyable {
  /// The same elements, with `filler` in the rows that `mask` marks.
  @inline(__always)
  func replacing(where mask: [Bool]?, with filler: Element) throws -> [Element] {
    guard let mask else { return self }
    return try .filling(count) { rows, output in
      let (values, mask, filler, output) = (self, mask, filler, output)
      for row in rows {
        let value = values[row]
        output[row] = mask[row] ? filler : value
      }
    }
  }
}

/// Flags that are each 0 or 1, and fewer than 65,536.
extension UnsafeBufferPointer<UInt8> {
  var sum: Int { Int(reduce(UInt16(0)) { $0 &+ UInt16($1) }) }

  /// A bit for each of the 64 flags from `start`, or for as many as there are.
  @inline(__always)
  func bits(from start: Int) -> UInt64 {
    guard start &+ 64 <= count else {
      return (start..<count).reduce(0) { $0 | UInt64(self[$1]) &<< UInt64($1 - start) }
    }
    var bits: UInt64 = 0
    for byte in 0..<8 {
      let eight = UnsafeRawBufferPointer(self)
        .loadUnaligned(fromByteOffset: start &+ 8 &* byte, as: UInt64.self).littleEndian
      // The product has the low bit of each byte side by side, at its top.
      bits |= ((eight &* 0x0102_0408_1020_4080) &>> 56) &<< UInt64(8 &* byte)
    }
    return bits
  }

  var setPositions: [Int32] {
    Array(unsafeUninitializedCapacity: sum) { output, written in
      for start in Swift.stride(from: 0, to: count, by: 64) {
        bits(from: start).listPositions(from: start, in: output, at: &written)
      }
    }
  }
}

extension UInt64 {
  /// Writes `first` plus the place of each bit that is set.
  @inline(__always)
  func listPositions(
    from first: Int, in output: UnsafeMutableBufferPointer<Int32>, at next: inout Int
  ) {
    var (bits, place) = (self, next)
    while bits != 0 {
      output[place] = Int32(truncatingIfNeeded: first &+ bits.trailingZeroBitCount)
      (bits, place) = (bits & (bits &- 1), place &+ 1)
    }
    next = place
  }

  /// The same a byte at a time, which is quicker if most bits are set. It needs room for 64 places,
  /// and leaves rubbish in those that it has no use for.
  @inline(__always)
  func listManyPositions(
    from first: Int, in output: UnsafeMutableBufferPointer<Int32>, at next: inout Int
  ) {
    precondition(next &+ bitWidth <= output.count)
    let raw = UnsafeMutableRawBufferPointer(output)
    Self.bitsOfBytes.withUnsafeBufferPointer { bitsOfBytes in
      for shift in stride(from: 0, to: bitWidth, by: 8) {
        let (places, count) = bitsOfBytes[Int(UInt8(truncatingIfNeeded: self &>> shift))]
        raw.storeBytes(
          of: places &+ Int32(truncatingIfNeeded: first &+ shift),
          toByteOffset: next &* MemoryLayout<Int32>.stride, as: SIMD8<Int32>.self)
        next &+= count
      }
    }
  }

  /// For each byte, the places of the bits that are set, and how many they are.
  private static let bitsOfBytes: [(places: SIMD8<Int32>, count: Int)] = (0..<256).map { byte in
    let places = (0..<8).filter { byte >> $0 & 1 == 1 }.map { Int32($0) }
    return (SIMD8(places + repeatElement(0, count: 8 - places.count)), places.count)
  }
}
