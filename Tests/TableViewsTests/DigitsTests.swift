import TableCore
import Testing

@testable import TableViews

@Suite struct DigitsTests {
  @Test(arguments: [
    (2.5, 0, "3"), (-2.5, 0, "-3"), (1.005, 2, "1.01"), (7, 3, "7.000"), (-0.001, 2, "0.00"),
    (-1.4285714285714287e-26, 2, "0.00"),
    (-1.4285714285714287e-26, 28, "-0.0000000000000000000000000143"),
  ])
  func halvesRoundAwayFromZeroAsTheyAreWritten(number: Double, decimals: Int, expected: String) {
    #expect(Digits.fixed(.float(number), decimals: decimals) == expected)
  }

  @Test func shiftingNeverOverflows() {
    #expect(Digits.fixed(.integer(.max), decimals: 1, shift: 2) == "922337203685477580700.0")
    #expect(Digits.fixed(.float(.infinity), decimals: 1) == nil)
  }

  @Test func aColumnsDecimalsGiveWayWhereTheyWouldMislead() {
    let values = [1000 / 3.0, 99.997, 0.000123456789]
    let digits = Digits.shared(by: values)
    #expect(values.map { Digits.automatic($0, digits: digits) } == ["333.33", "99.997", "0.00012"])
  }

  @Test func aSparklineKeepsASpikeAmongManyPoints() throws {
    let numbers = (0..<10_000).map { Value.integer($0 == 4_321 ? 9 : 1) }
    let line = try #require(Sparkline(.list(numbers)))
    #expect(line.heights.count { $0 == 1 } == 1)
    #expect(line.text.count { $0 == "█" } == 1)
  }
}
