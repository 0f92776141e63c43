/// A value that maps to an unsigned number which orders as it does.
protocol OrderedBits: BitwiseCopyable, Sendable {
  var orderedBits: UInt64 { get }
}

extension UInt64: OrderedBits {
  @inline(__always) var orderedBits: UInt64 { self }
}

extension UInt32: OrderedBits {
  @inline(__always) var orderedBits: UInt64 { UInt64(self) }
}

extension Int64: OrderedBits {
  @inline(__always) var orderedBits: UInt64 { UInt64(bitPattern: self) ^ 1 << 63 }
}

extension Bool: OrderedBits {
  @inline(__always) var orderedBits: UInt64 { self ? 1 : 0 }
}

extension Double: OrderedBits {
  /// Both zeros are one value, and NaN is above all.
  @inline(__always) var orderedBits: UInt64 {
    let bits = isNaN ? Double.nan.bitPattern : (self + 0).bitPattern
    return bits >> 63 == 1 ? ~bits : bits | 1 << 63
  }
}
