import Foundation

/// Text with case and accents taken away, for searching and natural order.
package enum TextFolding {
  package static func fold(_ text: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    var folded: [UInt8] = []
    append(text, to: &folded)
    return folded
  }

  package static func fold(_ text: String) -> [UInt8] {
    var text = text
    return text.withUTF8(fold)
  }

  package static func append(_ text: UnsafeBufferPointer<UInt8>, to folded: inout [UInt8]) {
    if text.isASCII {
      for byte in text { folded.append(lowered(byte)) }
      return
    }
    for scalar in String(decoding: text, as: UTF8.self).unicodeScalars {
      if scalar.value < alphabets.count {
        folded += alphabets[Int(scalar.value)]
      } else if scalar.properties.changesWhenCaseMapped {
        folded += fold(scalar)
      } else {
        UTF8.encode(scalar) { folded.append($0) }
      }
    }
  }

  /// Latin, Greek and Cyrillic, folded once.
  private static let alphabets: [[UInt8]] = (0..<0x530).map { Unicode.Scalar($0).map(fold) ?? [] }

  /// Letters whose stroke or ligature Unicode does not treat as an accent.
  package static let plainSpellings: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i",
    "ς": "σ",
  ]

  private static func fold(_ scalar: Unicode.Scalar) -> [UInt8] {
    scalar.properties.lowercaseMapping.decomposedStringWithCanonicalMapping.unicodeScalars
      .filter { !(0x300...0x36F).contains($0.value) }
      .flatMap { (plainSpellings[$0] ?? String($0)).utf8 }
  }

  /// Whether `text`, folded, holds `needle`, which is folded already.
  package static func text(_ text: UnsafeBufferPointer<UInt8>, contains needle: [UInt8]) -> Bool {
    @inline(__always) func search(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
      guard let first = needle.first else { return true }
      var start = 0
      while start + needle.count <= text.count {
        if lowered(text[start]) == first,
          needle.indices.allSatisfy({ lowered(text[start + $0]) == needle[$0] })
        {
          return true
        }
        start += 1
      }
      return false
    }
    return text.isASCII ? search(text) : fold(text).withUnsafeBufferPointer(search)
  }

  @inline(__always)
  static func lowered(_ byte: UInt8) -> UInt8 { byte &- 65 < 26 ? byte | 32 : byte }

  /// Eight ASCII bytes in lower case.
  @inline(__always)
  static func lowered(ascii word: UInt64) -> UInt64 {
    let (fromA, pastZ) = (word &+ 0x3F3F_3F3F_3F3F_3F3F, word &+ 0x2525_2525_2525_2525)
    return word | (fromA & ~pastZ & 0x8080_8080_8080_8080) &>> 2
  }

  /// Whether natural order takes a byte as it is, but for its case.
  @inline(__always)
  static func isPlain(_ byte: UInt8) -> Bool { unplainBit(of: byte) == 0 }

  /// Set for NUL, a digit or a byte beyond ASCII. Without a branch, a loop over it vectorizes.
  @inline(__always)
  static func unplainBit(of byte: UInt8) -> UInt8 {
    (byte | (byte &- 1) | (byte &+ 0x50) & ~(byte &+ 0x46)) & 0x80
  }

  /// Appends bytes whose plain order is the natural order of `text`. Where they tie, the text's own
  /// bytes decide. `scratch` saves an allocation.
  static func appendNaturalKey(
    _ text: UnsafeBufferPointer<UInt8>, to key: inout [UInt8], scratch: inout [UInt8]
  ) {
    @inline(__always) func write(_ folded: UnsafeBufferPointer<UInt8>) {
      // A lone digit takes three bytes, and nothing takes more.
      let room = 3 * folded.count
      if scratch.count < room { scratch = Array(repeating: 0, count: 2 * room) }
      scratch.withUnsafeMutableBufferPointer { output in
        let length = writeNumbersByValue(folded, to: output)
        key.append(contentsOf: UnsafeBufferPointer(rebasing: output[..<length]))
      }
    }
    if text.isASCII { write(text) } else { fold(text).withUnsafeBufferPointer(write) }
  }

  /// Negative, zero or positive, as two ASCII texts' natural keys compare, and then their bytes.
  /// It writes no key, and most calls end at the first byte.
  @inline(__always)
  static func naturalSign(
    ascii left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>
  )
    -> Int
  {
    var (ours, theirs) = (0, 0)
    while ours < left.count, theirs < right.count {
      let (a, b) = (left[ours], right[theirs])
      let sign: Int
      if a.isDigit, b.isDigit {
        let (first, second) = (number(in: left, at: &ours), number(in: right, at: &theirs))
        sign =
          first.count == second.count
          ? first.compareBytes(with: second) : first.count - second.count
      } else {
        sign = Int(max(1, lowered(a))) &- Int(max(1, lowered(b)))
        ours &+= 1
        theirs &+= 1
      }
      if sign != 0 { return sign }
    }
    let longer = (left.count - ours) - (right.count - theirs)
    return longer != 0 ? longer : left.compareBytes(with: right)
  }

  /// The digits from `index` on, without leading zeros. It leaves `index` after them.
  @inline(__always)
  private static func number(in text: UnsafeBufferPointer<UInt8>, at index: inout Int)
    -> UnsafeBufferPointer<UInt8>
  {
    while index < text.count, text[index] == UInt8(ascii: "0") { index += 1 }
    let start = index
    while index < text.count, text[index].isDigit { index += 1 }
    return text.extracting(start..<index)
  }

  /// A number sorts where digits do: by its length without leading zeros, then by its digits.
  @inline(__always)
  private static func writeNumbersByValue(
    _ text: UnsafeBufferPointer<UInt8>, to output: UnsafeMutableBufferPointer<UInt8>
  ) -> Int {
    var (index, length) = (0, 0)
    @inline(__always) func put(_ byte: UInt8) {
      output[length] = byte
      length &+= 1
    }
    while index < text.count {
      guard text[index].isDigit else {
        put(max(1, lowered(text[index])))
        index &+= 1
        continue
      }
      let digits = number(in: text, at: &index)
      put(UInt8(ascii: "0"))
      for _ in 0..<digits.count / 255 { put(255) }
      put(UInt8(digits.count % 255))
      for digit in digits { put(digit) }
    }
    return length
  }
}

extension UnsafeBufferPointer<UInt8> {
  @inline(__always)
  package var isASCII: Bool { reduce(0, |) < 128 }
}
