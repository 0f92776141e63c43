import TableCore
import TableViews
import Testing

@testable import TableRendering

@Suite struct NumberFormatCodeTests {
  @Test func aPatternThatExcelLacksKeepsTheTimeOfDay() {
    func code(_ pattern: String, for value: Value) -> String? {
      NumberFormatCode.code(ColumnFormat(.date(pattern: pattern)), for: value, shown: "")
    }
    #expect(code("HH:mm:ss.SSS", for: .time(0)) == nil)
    #expect(code("y-MM-dd HH:mm:ss.SSS", for: .datetime(0, zone: nil)) == nil)
    #expect(code("QQQ y", for: .datetime(0, zone: nil)) == "yyyy-mm-dd")
  }

  @Test(arguments: ["MMM ''yy", "%b '%y"])
  func anApostropheStaysOne(pattern: String) {
    let format = ColumnFormat(.date(pattern: pattern))
    #expect(NumberFormatCode.code(format, for: .date(0), shown: "") == #"mmm \'yy"#)
  }

  @Test func aCurrencyKeepsTheDecimalsThatItShows() {
    func code(_ amount: Double, shown: String) -> String? {
      let format = ColumnFormat(.currency(code: .literal(.text("")), digits: nil))
      return NumberFormatCode.code(format, for: .float(amount), shown: shown)
    }
    #expect(code(1234, shown: "$1,234.00") == "\"$\"#,##0.00")
    #expect(code(1234, shown: "¥1,234") == "\"¥\"#,##0")
    #expect(code(-1.234, shown: "-KWD 1.234") == "\"KWD \"#,##0.000")
  }
}
