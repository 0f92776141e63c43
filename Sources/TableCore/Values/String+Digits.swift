extension String {
  /// The decimal digits of `number`, with zeros in front up to `width` and a point before the last
  /// `scale` of them. It is written in place, since a page formats thousands.
  init(digitsOf number: UInt64, width: Int = 1, scale: Int = 0, isNegative: Bool = false) {
    var (length, rest) = (0, number)
    while rest > 0 { (length, rest) = (length + 1, rest / 10) }
    length = Swift.max(length, width, scale + 1) + (scale > 0 ? 1 : 0) + (isNegative ? 1 : 0)
    self.init(unsafeUninitializedCapacity: length) { bytes in
      var rest = number
      for place in (0..<length).reversed() {
        if scale > 0, place == length - 1 - scale {
          bytes[place] = UInt8(ascii: ".")
        } else {
          (bytes[place], rest) = (UInt8(ascii: "0") + UInt8(rest % 10), rest / 10)
        }
      }
      if isNegative { bytes[0] = UInt8(ascii: "-") }
      return length
    }
  }
}
