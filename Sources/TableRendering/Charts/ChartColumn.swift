import Foundation
import TableCore

/// Values to be drawn, and how the table shows them.
package struct ChartColumn {
  let title: String
  let formula: Formula
  /// Which of the command's items it is, for errors.
  let place: Int
  private let format: (Column) throws -> Column?
  /// Whether equal steps along its axis stand for equal ratios. Only for numbers.
  package var isLogarithmic = false
  /// Whether each row holds the height of its whole bar, and not its own part of it.
  package var isAggregated = false

  /// `format` gives the texts of some values, or nil if they have no format.
  package init(
    title: String, formula: Formula, place: Int, format: @escaping (Column) throws -> Column?
  ) {
    self.title = title
    self.formula = formula
    self.place = place
    self.format = format
  }

  var type: DataType { formula.type }

  /// Nil if the values have no place on a continuous axis.
  var unit: Scale.Unit? {
    switch type {
    case _ where isLogarithmic: .logarithm
    case .integer: .integer
    case .decimal, .float, .null: .number
    case .date, .datetime: .calendar(isDate: type == .date)
    case .time, .duration: .clock
    default: nil
    }
  }

  func refusal(_ message: String, hint: String? = nil) -> TableError {
    TableError("`\(title)` \(message)", hint: hint, argument: place)
  }

  func labels(of values: Column) throws -> [String] {
    let texts = try format(values)
    return (0..<values.count).map { row in
      if values.isNull(row) { return "null" }
      // Seventeen digits help nobody.
      let plain =
        values.type == .float ? values[row].double.map { String(format: "%.6g", $0) } : nil
      return texts?[row].text ?? plain ?? values[row].plainText
    }
  }

  /// For places on its axis, such as sums. If any has a fraction, all show theirs.
  func labels(ofAmounts amounts: [Double]) throws -> [String] {
    if case .clock = unit { return amounts.map { TickLabel.clock($0, step: 1) } }
    if case .calendar = unit {
      return amounts.map { ISOText.text(date: TickLabel.date(at: $0).days) }
    }
    let texts = try format(Column(floats: amounts))
    let hasFractions = amounts.contains { $0 != $0.rounded() }
    return amounts.indices.map {
      texts?[$0].text ?? TickLabel.amount(amounts[$0], amongFractions: hasFractions)
    }
  }

  /// The place of `values` on a continuous axis. It is null for numbers so large that a sum or a
  /// difference of them could overflow, and for those that have no logarithm.
  func position(of values: Formula) throws -> Formula {
    func seconds(_ stored: Formula, times factor: Double) throws -> Formula {
      try .binary(.multiply, stored.storedNumber.converted(to: .float), .float(factor))
    }
    switch type {
    case .date: return try seconds(values, times: TickLabel.day)
    case .datetime:
      // The day and the time are those of the wall clock.
      return try .binary(
        .add, seconds(.call("date", [values]), times: TickLabel.day),
        seconds(.call("time", [values]), times: 1e-6))
    case .time, .duration: return try seconds(values, times: 1e-6)
    case .integer, .decimal, .float:
      var number = try values.converted(to: .float)
      if isLogarithmic { number = try .call("log", [number, .literal(.integer(10))]) }
      guard isLogarithmic || type == .float else { return number }
      return try .choice(
        [(.binary(.less, .call("abs", [number]), .float(1e290)), number)], otherwise: .null(.float))
    default: return .null(.float)
    }
  }
}

extension Formula {
  static func float(_ number: Double) -> Formula { .literal(.float(number)) }

  /// Which of `count` equal parts of `extent` a float falls in, as a float.
  func slot(in extent: ClosedRange<Double>, among count: Int) throws -> Formula {
    let scale = extent.span > 1e-290 ? Double(count) / extent.span : 0
    let scaled = try Formula.binary(
      .multiply, .binary(.subtract, self, .float(extent.lowerBound)), .float(scale))
    // The greatest value must not start a part of its own.
    return try .call("floor", [.binary(.multiply, scaled, .float(1 - 1e-9))])
  }
}
