import Testing

@testable import TableCore

@Suite struct ProfileTests {
  @Test(
    arguments: [DataType.integer, .decimal(scale: 2), .date, .text, .boolean], [1, 2, 9, 3000])
  func `tallying gives the profile that aggregates give`(type: DataType, count: Int) throws {
    var random = SeededGenerator(state: UInt64(count))
    let values: [Value] = (0..<count).map { row in
      let number = Int64(random.next() % UInt64(min(700, 3 * count))) - 200
      if row % 7 == 3 { return .null }
      switch type {
      case .integer: return .integer(number)
      case .date: return .date(number)
      case .text: return .text("\(number % 2 == 0 ? "É" : "e")\(number % 40)")
      case .boolean: return .boolean(number % 3 == 0)
      default: return .decimal(ExactDecimal(units: Int128(number), scale: 2))
      }
    }
    let table = Relation(Table([("x", Column(values))]))
    let profiles = try [true, false].map {
      try ColumnProfile(of: Field("x", type), in: table, mayTally: $0)
    }
    let (tallied, aggregated) = (profiles[0], profiles[1])
    #expect(
      [tallied.count, tallied.nulls, tallied.distinct] == [
        aggregated.count, aggregated.nulls, aggregated.distinct,
      ])
    #expect(
      [tallied.minimum, tallied.median, tallied.maximum, tallied.mean] == [
        aggregated.minimum, aggregated.median, aggregated.maximum, aggregated.mean,
      ])
    #expect(
      abs((tallied.standardDeviation.double ?? -1) - (aggregated.standardDeviation.double ?? -1))
        < 1e-9)
    #expect(tallied.histogram == aggregated.histogram)
    #expect(tallied.commonest.elementsEqual(aggregated.commonest, by: ==))
  }
}
