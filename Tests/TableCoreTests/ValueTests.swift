import Foundation
import Testing

@testable import TableCore

@Suite struct ValueTests {
  @Test func `days and dates agree with the C library across the calendar`() {
    for days in stride(
      from: CivilDate.validDays.lowerBound, through: CivilDate.validDays.upperBound, by: 97)
    {
      var (seconds, parts) = (time_t(days * 86_400), tm())
      gmtime_r(&seconds, &parts)
      let date = CivilDate(days: days)
      let expected = CivilDate(
        year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
      if date != expected || date.days != days
        || CivilDate.weekday(ofDays: days) % 7 != parts.tm_wday
      {
        Issue.record("\(date)")
      }
    }
  }

  @Test(
    arguments: [
      ("12.50", "12.50"), ("-.5", "-0.5"), ("+7", "7"), ("1.5e3", "1500"), ("15e-3", "0.015"),
      ("000", "0"),
      (String(repeating: "9", count: 38), String(repeating: "9", count: 38)),
      (String(repeating: "9", count: 39), nil), ("1e38", nil), ("1e-39", nil), ("", nil),
      ("-", nil), ("1.2.3", nil), ("1e", nil),
    ] as [(String, String?)])
  func `decimals keep their digits`(text: String, expected: String?) {
    #expect(ExactDecimal(text.utf8)?.description == expected)
  }

  @Test(arguments: [
    #"{"b":1,"a":[1.50,true,null,"é\n\"\\"]}"#, "[]", "{}", "123456789012345678901234567890",
    "1e+300",
  ])
  func `JSON comes back as it was written`(text: String) {
    #expect(Value(json: text)?.jsonText == text)
  }

  @Test(arguments: [
    "", "[1,", "{\"a\"}", "[1] 2", "\"\\x\"", "\"a", "nul", String(repeating: "[", count: 100_000),
  ])
  func `broken JSON is refused`(text: String) {
    #expect(Value(json: text) == nil)
  }

  @Test func `escaped surrogate pairs are one character`() {
    #expect(Value(json: #""\ud83d\ude00""#) == .text("😀"))
  }

  @Test(arguments: [(".00", "5.00"), ("$.00", "$5.00"), (",0", "5,0"), ("Rs.00", "Rs.05")])
  func `a number's format may start at its point`(format: String, text: String) throws {
    let written = try Conversion(to: .text, format: format).apply(to: .literal(.integer(5)))
    #expect(try written.constantValue() == .text(text))
    let read = try Conversion(to: .integer, format: format).apply(to: written)
    #expect(try read.constantValue() == .integer(5))
  }

  @Test(arguments: ["password", "Password", "PASSWORD"])
  func `a password is hidden however its name is written`(name: String) {
    #expect(Wording.hidingPasswords("host=h \(name)=abc") == "host=h \(name)=***")
  }

  @Test func `a tiny float keeps the digits that its format shows`() throws {
    let zeros = String(repeating: "0", count: 25)
    let tiny = Formula.literal(.float(1.4285714285714287e-26))
    let written = try Conversion(to: .text, format: "0.\(zeros)000").apply(to: tiny)
    #expect(try written.constantValue() == .text("0.\(zeros)143"))
  }

  @Test(arguments: [("MMM ''yy", "Jan '70"), ("h 'o''clock'", "12 o'clock"), ("'Q'Q", "Q1")])
  func `two apostrophes in a date's pattern stand for one`(format: String, text: String) throws {
    let written = try Conversion(to: .text, format: format)
      .apply(to: .literal(.datetime(0, zone: nil)))
    #expect(try written.constantValue() == .text(text))
  }

  @Test func `texts that only look alike are different values, as they are in a column`() {
    #expect(Formula.literal(.text("\u{E9}")) != .literal(.text("e\u{301}")))
    #expect(Set<Value>([.text("\u{E9}"), .text("e\u{301}"), .text("\u{E9}")]).count == 2)
  }

  @Test func `durations read back`() {
    var random = SeededGenerator(state: 1)
    for length in [0, .max, .min, 1, -1_500_000]
      + (0..<200).map({ _ in Int64(bitPattern: random.next()) >> (random.next() % 60) })
    {
      var text = ISOText.text(duration: length)
      #expect(text.withUTF8(ISOText.duration) == length)
    }
  }
}
