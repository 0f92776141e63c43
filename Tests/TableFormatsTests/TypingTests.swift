import Foundation
import TableCore
import Testing

@testable import TableFormats

/// Reads the values as one column of a two-column file, and gives its type, values and notes.
private func column(_ values: String, _ adjust: Adjust) -> String {
  let rows = values.split(separator: "|", omittingEmptySubsequences: false).map { "k\t\($0)\n" }
  return read("key\tv\n" + rows.joined(), adjust)
    .replacingOccurrences(of: "key text|v ", with: "").replacingOccurrences(
      of: "\n\"k\"|", with: " ")
}

@Suite struct TypingTests {
  @Test(arguments: [
    Case("1|-2||+3", "integer 1 -2 null 3"),
    Case(
      "9223372036854775807|-9223372036854775808", "integer 9223372036854775807 -9223372036854775808"
    ),
    Case("1|2.5|.125", "decimal 1.000 2.500 0.125"),
    Case("999999999999999999|0.5", "decimal 999999999999999999.0 0.5"),
    Case("1|0.1234567|1e-7|1.5E3", "float 1.0 0.1234567 1e-07 1500.0"),
    Case("0.30000000000000004|-inf|NaN", "float 0.30000000000000004 -inf NaN"),
    Case("0.123456789012345678", "decimal 0.123456789012345678"),
    Case("9007199254740993|0.1234567", "decimal 9007199254740993.0000000 0.1234567"),
    Case("00417|12", #"text "00417" "12""#),
    Case("9223372036854775808|1", #"text "9223372036854775808" "1""#),
    Case("31E4|20E731", #"text "31E4" "20E731""#),
    Case("+4915112345678|+14155550100", #"text "+4915112345678" "+14155550100""#),
    Case("F|F", #"text "F" "F""#),
    Case("TRUE|false|NA", "boolean true false null"),
    Case("1|NA|n/a|NULL|-|\"\"", "integer 1 null null null null null"),
    Case("x|\"\"||\"NA\"", #"text "x" "" null "NA""#),
    Case("1,234.50|12,34,567|1'000", "decimal 1234.50 1234567.00 1000.00"),
    Case("1.234,50|1 234,5|2", "decimal 1234.50 1234.50 2.00"),
    Case("$12.00|($86.25)|-$1|$-2", "decimal 12.00 -86.25 -1.00 -2.00"),
    Case("12,5 €|−3 €", "decimal 12.5 -3.0"),
    Case("87.5%|9%", "decimal 0.875 0.090"),
    Case("１２|３．５", "decimal 12.0 3.5"),
    Case(
      "2024-01-31|2024/2/1|3 Feb 2024|March 4, 2024",
      "date 2024-01-31 2024-02-01 2024-02-03 2024-03-04"),
    Case("01/02/2024|31/01/2024", "date 2024-02-01 2024-01-31"),
    Case("1/2/2024|1/31/2024 9:05 PM", "datetime 2024-01-02T00:00:00 2024-01-31T21:05:00"),
    Case(
      "2024-01-31T10:00:00+01:00|2024-01-31 09:00Z",
      "datetime 2024-01-31T09:00:00Z 2024-01-31T09:00:00Z"),
    Case("9:30|12:00 am", "time 09:30:00 00:00:00"),
    Case("1.2.10|1.3.11", #"text "1.2.10" "1.3.11""#),
    Case("1,234", "decimal 1.234") { $0.decimal = .comma },
    Case("03/04/2023", "date 2023-03-04") { $0.dates = "mdy" },
    Case("20230304", "date 2023-03-04") { $0.dates = "yyyyMMdd" },
    Case("007|1.0", "integer 7 1") { $0.types = ["v": .integer] },
    Case("1|2", "float 1.0 2.0") { $0.types = ["v": .float] },
    Case("1|no", "boolean true false") { $0.types = ["v": .boolean] },
  ])
  func `every value has a say in its column's type`(example: Case) {
    #expect(column(example.input, example.adjust) == example.expected)
  }

  @Test(arguments: [
    Case(
      "1,234|5",
      #"integer 1234 5|it was assumed that the comma separates thousands ("1,234" as 1234); `decimal: ","` reads it the other way"#
    ),
    Case(
      "1|2|soon",
      #"text "1" "2" "soon"|words among the numbers made the column text ("soon" on line 4); `nulls: ["soon"]` reads it as null"#
    ),
    Case(
      "1|#DIV/0!",
      "integer 1 null|spreadsheet errors were read as null (#DIV/0! on line 3); `nulls: []` keeps them as text"
    ),
    Case(
      "$1|€2",
      #"text "$1" "€2"|a mixture of currencies made the column text; `types: {v: text}` keeps it so without this note"#
    ),
    Case(
      "1.5e999",
      #"text "1.5e999"|numbers with more digits than any type holds made the column text; `types: {v: float}` rounds them"#
    ),
    Case(
      "03/04/2023",
      #"text "03/04/2023"|nothing tells day from month, so the dates stay text ("03/04/2023" on line 2); `dates: "dmy"` or `dates: "mdy"` gives the order"#
    ),
    Case(
      "31/01/2024|01/31/2024",
      #"text "31/01/2024" "01/31/2024"|some dates have the day first and others the month, so they stay text ("01/31/2024" on line 3); read each kind with `date(v, format: …)`, and choose between them with `if`"#
    ),
    Case("KE|NA", #"text "KE" "NA"|"NA" was kept as text; `nulls: ["NA"]` reads it as null"#),
  ])
  func `a guess gets a note that names the option`(example: Case) {
    let expected = example.expected.replacingOccurrences(of: "|", with: "\nnote: in `v`, ")
    #expect(column(example.input, example.adjust) == expected)
  }

  @Test func `other columns settle what one leaves open`() throws {
    #expect(
      read("a;b\n1.204;2,5\n").hasPrefix("a integer|b decimal\n1204|2.5\nnote: in `a`, it was"))
    #expect(
      read("a,b\n03/04/2023,31/01/2023\n").hasPrefix("a date|b date\n2023-04-03|2023-01-31\nnote:"))
    #expect(
      read("n,sex,code\n1,male,KE\nNA,NA,NA\n")
        .hasPrefix("n integer|sex text|code text\n1|\"male\"|\"KE\"\nnull|null|\"NA\"\nnote:"))
  }

  @Test func `the words in nulls replace the usual ones in every column`() {
    #expect(
      read("a,b\n-999,NA\n1,-999\n") { $0.nulls = ["-999"] }
        == "a integer|b text\nnull|\"NA\"\n1|null")
  }

  @Test func `a value that is not of the type given is an error that names its line`() {
    #expect(
      read("a,b\n\"x\ny\",1\nz,1.5\n") { $0.types = ["b": .integer] }
        .hasPrefix(
          #"error: cannot read the text: line 4 has "1.5" in `b`, which is not an integer"#))
    #expect(read("zip\n1\n") { $0.types = ["zipp": .text] }.hasSuffix("hint: did you mean `zip`?"))
  }

  @Test func `currencies and percentages are kept as hints`() throws {
    let hints = try loader.read(text: "a,b,c\n£1.50,12.5%,3\n").hints
    #expect(hints == ["a": .currency("GBP"), "b": .percent(decimals: 1)])
  }

  @Test func `floats are read to the nearest, and never with a digit lost`() throws {
    var random = SeededGenerator(state: 1)
    for _ in 0..<5000 {
      let digits =
        UInt64.random(in: 1..<100_000_000_000_000_000, using: &random)
        >> Int.random(in: 0..<12, using: &random)
      let exponent = Int.random(in: -27...0, using: &random)
      let fast = NearestFloat(digits: digits, exponent: exponent)
      let slow = NearestFloat(digits: UInt128(digits), exponent: exponent)
      #expect(
        fast.value == slow.value && fast.keepsDigits == slow.keepsDigits, "\(digits)e\(exponent)")
    }
  }

  @Test func `the fast path for numbers agrees with the careful one`() {
    var random = SeededGenerator(state: 2)
    func digits(_ most: Int) -> String {
      (0..<Int.random(in: 1...most, using: &random)).map { _ in
        String(Int.random(in: 0...9, using: &random))
      }.joined()
    }
    for round in 0..<190 {
      let values = (0..<3).map { _ in
        (Bool.random(using: &random) ? "-" : "") + "1" + digits(1 + round % 19)
          + (round % 3 == 0 ? "" : "." + digits(1 + round % 10))
      }
      // A plus sign sends the column the careful way.
      let careful = column((values + ["+0"]).joined(separator: "|")) { _ in }
      let fast = column((values + ["0"]).joined(separator: "|")) { _ in }
      #expect(fast == careful.replacingOccurrences(of: "+0", with: "0"))
    }
  }
}
