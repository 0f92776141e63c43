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
