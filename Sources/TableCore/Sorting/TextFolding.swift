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
      for byte in text { folded.append(byte &- 65 < 26 ? byte | 32 : byte) }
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
  private static let plainSpellings: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i",
    "ς": "σ",
  ]

  private static func fold(_ scalar: Unicode.Scalar) -> [UInt8] {
    scalar.properties.lowercaseMapping.decomposedStringWithCanonicalMapping.unicodeScalars
      .filter { !(0x300...0x36F).contains($0.value) }
      .flatMap { (plainSpellings[$0] ?? String($0)).utf8 }
  }

  /// Bytes whose plain order is the natural order of `text`. `scratch` saves an allocation.
  static func appendNaturalKey(
    _ text: UnsafeBufferPointer<UInt8>, to key: inout [UInt8], scratch folded: inout [UInt8]
  ) {
    folded.removeAll(keepingCapacity: true)
    append(text, to: &folded)
    var index = 0
    while index < folded.count {
      guard folded[index] &- 48 < 10 else {
        key.append(max(1, folded[index]))
        index += 1
        continue
      }
      // A number sorts where digits do: by its length without leading zeros, then by its digits.
      while index < folded.count, folded[index] == 48 { index += 1 }
      let start = index
      while index < folded.count, folded[index] &- 48 < 10 { index += 1 }
      key.append(48)
      for _ in 0..<(index - start) / 255 { key.append(255) }
      key.append(UInt8((index - start) % 255))
      key += folded[start..<index]
    }
    key.append(0)
    key += text
  }
}

extension UnsafeBufferPointer<UInt8> {
  @inline(__always)
  package var isASCII: Bool { reduce(0, |) < 128 }
}
