/// The unit that dates or datetimes were truncated to, so that each stands for a stretch of time.
package enum Period: Hashable, Sendable {
  case calendar(CalendarUnit)
  /// A year or a quarter.
  case fiscal(CalendarUnit, FiscalYear)
  case clock(ClockUnit)

  /// A number for each of `starts`, which goes up by one from a period to the next.
  package func ordinals(of starts: Column) throws -> [Int64] {
    switch self {
    case .clock(let unit):
      return starts.integers.map { $0.flooredDivision(by: unit.microseconds).quotient }
    case .calendar(let unit), .fiscal(let unit, _):
      let start = Field("start", starts.type)
      let days = try Relation(Table([(start.name, starts)])).column(.call("date", [.column(start)]))
      return days.integers.map { day in
        guard let months = unit.months else {
          return day.flooredDivision(by: unit == .week ? 7 : 1).quotient
        }
        let date = CivilDate(days: day)
        return Int64((12 * date.year + date.month - 1) / months)
      }
    }
  }
}

extension Formula {
  /// The period that its values start, if they come from `truncate` or from a column that did.
  package func period(ofColumns: (String) -> Period?) -> Period? {
    if let columnName { return ofColumns(columnName) }
    if case .partitioned = node { return operands[0].period(ofColumns: ofColumns) }
    return switch primitive {
    // The earliest of some months is a month.
    case is Aggregate.Extreme, is Aggregate.End, is Aggregate.EndByKey, is Aggregate.Mode:
      operands[0].period(ofColumns: ofColumns)
    case let function as Scalar.TruncateDate:
      function.fiscalYear.map { .fiscal(function.unit, $0) } ?? .calendar(function.unit)
    case let function as Scalar.TruncateTime: .clock(function.unit)
    default: nil
    }
  }
}
