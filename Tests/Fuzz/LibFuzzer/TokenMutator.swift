import TableCore

@testable import RowanInterpreter

/// Changes whole numbers, words and steps. Changing bytes mostly gives a syntax error, and seldom
/// the extreme value that overflows further in.
struct TokenMutator {
  private static let numbers = words(
    """
    0 1 -1 2 13 39 60 400 65536 2147483647 2147483648 -2147483649 4294967296 999999999999
    4611686018427387904 9223372036854775807 -9223372036854775807 9223372036854775808 0.5 1e308
    -1e308 1e-320 1e999 99999999999999999999999999999999999999
    0.00000000000000000000000000000000000001 9999 0001
    """)

  private static let values =
    numbers
    + words(
      #"""
      null true "" "a" "\u0301" "%" "(" [] [null] [1,"a"] {} {a:1} 1..0 float("nan") float("inf")
      (-9223372036854775807-1) date("9999-12-31") date("0001-01-01") now() days(106751991)
      datetime("9999-12-31T23:59:59.999999Z") months(9223372036854775807) hours(-1) count()
      order_id ordered region price quantity returned id name team score manager_id n all none
      """#)

  private static let functions = Function.byFamily.flatMap(\.functions).map { Array($0.name.utf8) }

  /// Every step of the manual's examples, with its `|`.
  private static let steps = Registry.sections.flatMap(\.commands)
    .flatMap { $0.manual.example.split(separator: " | ").dropFirst() }
    .filter { LanguageTarget.staysInMemory(String($0)) }.map { Array(" | \($0)".utf8) }

  private var state: UInt64
  private let isCode: Bool

  init(seed: UInt32, isCode: Bool) { (state, self.isCode) = (UInt64(seed), isCode) }

  /// Nil leaves the change to libFuzzer.
  mutating func mutated(_ bytes: [UInt8]) -> [UInt8]? {
    let tokens = bytes.indices.split { !Self.isInToken(bytes[$0]) }
      .map { $0.startIndex..<$0.endIndex }
    let calls = tokens.filter { bytes.dropFirst($0.upperBound).first == UInt8(ascii: "(") }
    let numerals = tokens.filter { bytes[$0.lowerBound] <= UInt8(ascii: "9") }
    let stepEnds = bytes.indices.filter { bytes[$0] == UInt8(ascii: "|") } + [bytes.count]
    switch number(below: 8) {
    case 0, 1: return replacing(oneOf: numerals, in: bytes, withOneOf: Self.numbers)
    case 2 where isCode, 3 where isCode:
      return replacing(oneOf: tokens.dropFirst(), in: bytes, withOneOf: Self.values)
    case 4 where isCode: return replacing(oneOf: calls, in: bytes, withOneOf: Self.functions)
    case 5 where isCode:
      return replacing(oneOf: stepEnds.map { $0..<$0 }, in: bytes, withOneOf: Self.steps)
    default: return nil
    }
  }

  private mutating func replacing(
    oneOf places: some Collection<Range<Int>>, in bytes: [UInt8], withOneOf texts: [[UInt8]]
  ) -> [UInt8]? {
    guard !places.isEmpty else { return nil }
    var bytes = bytes
    bytes.replaceSubrange(
      Array(places)[number(below: places.count)], with: texts[number(below: texts.count)])
    return bytes
  }

  private mutating func number(below limit: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % limit
  }

  private static func isInToken(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "0"..."9", "a"..."z", "_": true
    default: false
    }
  }

  private static func words(_ text: String) -> [[UInt8]] {
    text.split(whereSeparator: \.isWhitespace).map { Array($0.utf8) }
  }
}
