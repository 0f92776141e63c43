import Testing

@testable import TableRendering

@Suite struct AxisTests {
  private func axis(_ extent: ClosedRange<Double>, _ unit: Scale.Unit = .number) -> Axis {
    Axis(Scale(title: "", unit: unit, extent: extent), count: 5)
  }

  @Test func ticksAreRoundAndHaveNoFloatNoise() {
    #expect(axis(0.02...0.48).ticks.map(\.value) == [0, 0.1, 0.2, 0.3, 0.4, 0.5])
  }

  @Test func integersGetNoTicksBetweenThem() {
    #expect(axis(0...2, .integer).ticks.map(\.label) == ["0", "1", "2"])
  }

  private static let awkwardExtents: [ClosedRange<Double>] = [
    0...0, 5...5, (-1e-300)...1e-300, (-1e289)...1e289, 1e15...1.000000000000001e15,
    (-7.5)...(-7.4),
  ]

  @Test(arguments: awkwardExtents)
  func anyExtentIsCoveredByAFewAscendingTicks(extent: ClosedRange<Double>) {
    let axis = axis(extent)
    let values = axis.ticks.map(\.value)
    #expect(axis.domain.contains(extent))
    #expect((2...12).contains(values.count))
    #expect(zip(values, values.dropFirst()).allSatisfy(<))
  }

  @Test func theGreatestValueHasABinAboveIt() throws {
    let scale = Scale(title: "", unit: .number, extent: 0...100)
    let edges = Axis.binEdges(for: scale, count: nil, rows: 1000)
    #expect(edges.first == 0)
    #expect(try #require(edges.last) > 100)
  }
}
