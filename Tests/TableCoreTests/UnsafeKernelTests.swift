import Testing

@testable import TableCore

/// The loops that run without bounds checks, against the plainest code that does the same.
@Suite struct UnsafeKernelTests {
  @Test(arguments: [0, 1, 24, 25, 700, 140_000], [3, 17, 44])
  func `the radix sort is a stable sort`(count: Int, bits: Int) throws {
    var random = SeededGenerator(state: UInt64(count + bits))
    // Most keys are crowded near zero, so that some parts are far longer than others.
    var words = (0..<count).map { _ in
      let key = (random.next() >> (64 - bits)) >> (random.next() % 4 * UInt64(bits) / 4)
      return key << 20 | random.next() >> 44
    }
    let expected = words.sorted { $0 >> 20 < $1 >> 20 }
    try words.withUnsafeMutableBufferPointer { words in
      try Memory.withScratch(of: UInt64.self, count: count) {
        try RadixSort(mask: ~0 << 20).sort(words, spare: $0)
      }
    }
    #expect(words == expected)
  }

  private func texts(_ count: Int, from pieces: [String], seed: UInt64) -> [String] {
    var random = SeededGenerator(state: seed)
    return (0..<count).map { _ in
      (0..<random.next() % 7).map { _ in pieces[Int(random.next() % UInt64(pieces.count))] }
        .joined()
    }
  }

  private func dictionary(_ texts: [String]) -> TextDictionary {
    var builder = TextDictionaryBuilder()
    for var text in texts { _ = text.withUTF8 { builder.append($0) } }
    return builder.finish()
  }

  private func denseRanks(_ keys: [[UInt8]]) -> [UInt32] {
    let places = Dictionary(
      uniqueKeysWithValues: zip(Set(keys).sorted { $0.lexicographicallyPrecedes($1) }, UInt32(0)...)
    )
    return keys.compactMap { places[$0] }
  }

  private func naturalKey(_ text: String) -> [UInt8] {
    var (text, key, scratch) = (text, [UInt8](), [UInt8]())
    text.withUTF8 { TextFolding.appendNaturalKey($0, to: &key, scratch: &scratch) }
    return key + [0] + text.utf8
  }

  @Test func `comparing ASCII texts directly agrees with their natural keys`() {
    let all = texts(
      400, from: ["a", "A", "b", "0", "00", "1", "9", "10", " ", "/", ":", "\0"], seed: 3)
    for var left in all {
      let leftKey = naturalKey(left)
      for var right in all.prefix(100) {
        let expected =
          left == right ? 0 : leftKey.lexicographicallyPrecedes(naturalKey(right)) ? -1 : 1
        let sign = left.withUTF8 { left in
          right.withUTF8 { TextFolding.naturalSign(ascii: left, $0) }
        }
        #expect(sign.signum() == expected)
      }
    }
  }

  static let alphabets = [
    ["a", "A", "b", "Z", "[", "@", "`", "{", " ", "elevenbytes", "ElevenBytes"],
    ["a", "A", "é", "É", "\0", "0", "07", "7", "10", "elevenbytes"],
  ]

  @Test(arguments: alphabets)
  func `texts are ranked as their keys compare`(pieces: [String]) throws {
    let texts = texts(6000, from: pieces, seed: 1)
    let dictionary = dictionary(texts)
    #expect(try dictionary.ranks(.binary).values == denseRanks(texts.map { Array($0.utf8) }))
    #expect(try dictionary.ranks(.natural).values == denseRanks(texts.map(naturalKey)))
  }

  @Test func `a tie that is too long for one core is broken too`() throws {
    let count = RadixSort<UInt128>.longRun + 501
    let texts = (0..<count).map { "the same long start \(100_000 + $0 * 7 % count)" }
    #expect(
      try dictionary(texts).ranks(.binary).values == (0..<count).map { UInt32($0 * 7 % count) })
  }

  @Test(arguments: alphabets)
  func `a pivot compares as the ranks do`(pieces: [String]) throws {
    let dictionary = dictionary(texts(300, from: pieces, seed: 2))
    for isNatural in [false, true] {
      let ranks = try dictionary.ranks(isNatural ? .natural : .binary).values.map(Int.init)
      dictionary.withEntries { entries in
        for code in 0..<40 {
          var pivot = TextPivot(entries[code], isNatural: isNatural)
          let signs = ranks.indices.map { pivot.sign(of: entries[$0]).signum() }
          #expect(signs == ranks.map { ($0 - ranks[code]).signum() })
        }
      }
    }
  }

  @Test func `only letters change case, and only NUL, digits and other scripts are not plain`() {
    for byte in UInt8.min...UInt8.max {
      #expect(TextFolding.isPlain(byte) == ((1..<128).contains(byte) && !(48...57).contains(byte)))
      guard byte < 128 else { continue }
      let word = UInt64(byte) * 0x0101_0101_0101_0101
      #expect(
        TextFolding.lowered(ascii: word) == UInt64(TextFolding.lowered(byte))
          * 0x0101_0101_0101_0101)
    }
  }

  @Test(arguments: [
    BinaryOperator.equal, .notEqual, .less, .lessOrEqual, .greater, .greaterOrEqual,
  ])
  func `a comparison with one value agrees with one against a column of it`(symbol: BinaryOperator)
    throws
  {
    let samples: [[Value]] = [
      [.min, .min + 1, -1, 0, 1, .max - 1, .max].map(Value.integer),
      [-.infinity, -1.5, -0.0, 0, .leastNonzeroMagnitude, .infinity, .nan].map(Value.float),
      ["", "a", "A", "a2", "a10", "é", "e", "f"].map(Value.text),
    ]
    for values in samples {
      let column = Column(values + [.null] + values)
      for value in values {
        let constant = Column([value])
        let expected = try column.satisfies(
          symbol, constant.broadcast(to: column.count), order: nil)
        #expect(try column.satisfies(symbol, constant, order: nil).values == expected.values)
        #expect(try column.test(symbol, constant, order: nil)?.booleans() == expected.truths())
      }
    }
  }

  @Test(arguments: [nil, 10, 70_000, 99_999])
  func `a key is left out only if another settles it in every row`(exception: Int?) throws {
    let cities = (0..<100_000).map { Int64($0 % 500) }
    var countries = cities.map { $0 % 7 }
    if let exception { countries[exception] = (countries[exception] + 1) % 7 }
    let groups = try Groups(
      by: [Column(integers: countries), Column(integers: cities)], rowCount: cities.count)
    #expect(groups.count == (exception == nil ? 500 : 501))
  }

  @Test func `keys that disagree only between the cores' shares are both kept`() throws {
    let count = 100_000
    let half = (0..<count).map { Int64($0 > count / Parallel.coreCount ? 1 : 0) }
    let groups = try Groups(
      by: [Column(integers: half), Column(integers: (0..<count).map { Int64($0 % 50) })],
      rowCount: count)
    #expect(groups.count == 50 * Set(half).count)
  }

  @Test func `digits are written as the standard library writes them`() {
    for number in [Int64.min, -1000, -1, 0, 7, 10, 999_999_999_999_999, .max] {
      #expect(Value.integer(number).plainText == String(number))
    }
    let decimals = [(5, 2), (-5, 2), (0, 3), (100, 2), (-123_456, 1)].map {
      ExactDecimal(units: Int128($0), scale: $1).description
    }
    #expect(decimals == ["0.05", "-0.05", "0.000", "1.00", "-12345.6"])
  }
}
