import JSONText
import Testing

@testable import TableCore

/// The loops that work on bytes and words, against the same work on `Value` and `String`.
@Suite struct UnboxedTests {
  /// Of every length, with many that are next to a power of ten.
  private static let numbers: [Int64] = {
    var random = SeededGenerator(state: 1)
    let edges = (0...18).map(ExactDecimal.powerOfTen).flatMap { [$0 - 1, $0, -$0, $0 + 1] }
    return edges + [.min, .max]
      + (0..<3000).map { Int64(truncatingIfNeeded: random.next()) >> ($0 % 64) }
  }()

  private func expectPlainTexts(_ type: DataType, _ storage: Column.Storage) throws {
    let nulls = (0..<Column(type, storage).count).map { $0 % 97 == 96 }
    let column = Column(type, storage, nulls: nulls)
    #expect(
      try column.plainTexts().values
        == column.values.map { $0.isNull ? .null : .text($0.plainText) })
  }

  @Test(
    arguments: [DataType.integer, .duration, .months]
      + [0, 1, 7, 8, 9, 19, 38].map { .decimal(scale: $0) })
  func `numbers are written as they print`(type: DataType) throws {
    try expectPlainTexts(type, .integers(Self.numbers))
  }

  @Test func `floats are written as they print`() throws {
    let short = [1, 1e2, 1e6, 1e7, 1e10].flatMap { unit in Self.numbers.map { Double($0) / unit } }
    let odd = Self.numbers.map { Double(bitPattern: UInt64(bitPattern: $0)) }
    try expectPlainTexts(.float, .floats(short + odd + [-0.0, .nan, .infinity, -.infinity]))
  }

  @Test(arguments: [nil, "UTC", "Asia/Kathmandu", "America/St_Johns"])
  func `times are written as they print`(zone: String?) throws {
    let valid = CivilDate.validMicroseconds
    let moments = Self.numbers.flatMap { [$0, $0 / 1000 * 1000] }.filter(valid.contains)
    try expectPlainTexts(
      .datetime(zone: zone), .integers(moments + [valid.lowerBound, valid.upperBound]))
    try expectPlainTexts(.date, .integers(Self.numbers.filter(CivilDate.validDays.contains)))
    try expectPlainTexts(.time, .integers(moments.map { abs($0) % Microseconds.day }))
  }

  @Test func `short decimals are read as long ones are`() {
    let odd = ["", "-", ".", "-.", "1.", ".5", "-0", "-0.0", "007", "1.2.3", "1-", "+1", "1e3"]
    let written = Self.numbers.enumerated().map {
      ExactDecimal(units: Int128($1), scale: $0 % 21).description
    }
    for text in odd + written {
      let number = ExactDecimal(text.utf8)
      // A lazy collection has no storage to take the short cut through.
      #expect(number == ExactDecimal(text.utf8.lazy.map { $0 }), "\(text)")
      if let number, number.units != 0 { #expect(number.double == Double(text), "\(text)") }
      if let same = Array(text.utf8).withUnsafeBufferPointer(ExactDecimal.init(writtenAsItPrints:))
      {
        #expect(same.description == text)
      }
    }
  }

  @Test func `characters are counted and cut as strings are`() {
    let scalars = Array(0..<0x800) + stride(from: 0x800, to: 0x1_F700, by: 13)
    for scalar in scalars.compactMap({ Unicode.Scalar($0) }) {
      let text = "é\(scalar)\(scalar)\n\(scalar)a"
      Array(text.utf8).withUnsafeBufferPointer { bytes in
        let middle = bytes[bytes.bytes { 1..<$0 - 1 }]
        #expect(bytes.characterCount == text.count)
        #expect(middle.elementsEqual(text.dropFirst().dropLast().utf8))
      }
    }
  }

  private static let jsonTexts: [String] = {
    var random = SeededGenerator(state: 2)
    let scalars = [
      "null", "true", "0", "-0", "12", "-1.50", "007", "+1", ".5", "1.", "1e3", "NaN", "-0.0",
      "1-2",
      "12345678901234567890", #""""#, #""é""#, #""\u00e9\n\/""#, #""\q""#, "\"\u{7F}\t\"", "x", "",
    ]
    let keys = [#""a""#, #""\u0061""#, #""é""#, "\"e\u{301}\"", #" "b" "#]
    func pick(_ texts: [String]) -> String { texts[Int(random.next() % UInt64(texts.count))] }
    func value(depth: Int) -> String {
      let count = random.next() % 4
      switch depth > 2 ? 0 : random.next() % 3 {
      case 0: return pick(scalars)
      case 1:
        return "[" + (0..<count).map { _ in value(depth: depth + 1) }.joined(separator: ", ") + "]"
      default:
        let members = (0..<count).map { _ in pick(keys) + ":" + value(depth: depth + 1) }
        return "{" + members.joined(separator: ",") + " }"
      }
    }
    return (0..<3000).map { _ in value(depth: 0) }
  }()

  private func texts(_ column: Column) -> [String?] {
    (0..<column.count).map { column.isNull($0) ? nil : column.dictionary[Int(column.codes[$0])] }
  }

  private func spelled(_ value: Value?) -> String? { value == .null ? nil : value?.jsonText }

  @Test func `JSON is read as values are`() throws {
    let read = Scalar.ReadJSON(conversion: Conversion(to: .json, givesNullOnError: true))
    let column = try read.compute(Operands([Column(texts: Self.jsonTexts)]), for: .null(.json))
    #expect(texts(column) == Self.jsonTexts.map { spelled(Value(json: $0)) })
  }

  @Test(arguments: ["a", "é"])
  func `a field is taken straight from text as values give it, or not at all`(name: String) throws {
    let records = [
      #"{"a": 1.50, "b": [1, {"a": 2}]}"#, #" {"é":"x","a":"y","a":null} "#, #"{"\u0061":true}"#,
      #"{"a":1,"b":"\x"}"#, #"{"a":1} x"#, #"{"a":-0e0}"#, #"{"a":7,"b":NaN}"#, "{}",
    ]
    var answerCount = 0
    for text in records + Self.jsonTexts {
      guard let found = try Column(texts: [text]).plainJSONFields(named: name) else { continue }
      let value = try #require(Value(json: text), "\(text)")
      #expect(texts(found) == [spelled(value.element(.text(name)))], "\(text)")
      answerCount += 1
    }
    #expect(answerCount > 20)
  }

  @Test func `JSON is indexed and unnested as values are`() throws {
    let valid = Self.jsonTexts.filter { Value(json: $0) != nil }
    let (column, values) = (Column(texts: valid, type: .json), valid.compactMap(Value.init(json:)))
    let keys: [Value] =
      [.text("a"), .text("é")] + [1, 3, -1, -3, 0, .min, .max].map(Value.integer)
    for key in keys {
      let found = try Scalar.Element().compute(
        Operands([column, Column([key])]), for: .null(.json))
      #expect(texts(found) == values.map { spelled($0.element(key)) }, "\(key)")
    }
    let lists = values.map { $0.elements.map { $0.isEmpty ? [.null] : $0 } ?? [$0] }
    let (elements, rows) = try column.unnested()
    #expect(texts(elements) == lists.joined().map(spelled))
    #expect(rows == lists.enumerated().flatMap { repeatElement(Int32($0), count: $1.count) })
  }
}
