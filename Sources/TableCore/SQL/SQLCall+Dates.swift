/// Date functions in SQL.
extension SQLCall {
  var day: SQL { type(0) == .date ? self[0] : "CAST(\(wallClock) AS DATE)" }

  /// Microseconds since midnight.
  var timeOfDay: SQL {
    type(0) == .time
      ? self[0] : dialect.modulo(dialect.number(of: wallClock, type(0)), Microseconds.day)
  }

  /// A date, a time or a datetime, plus a duration.
  var later: SQL {
    let (start, day) = (dialect.number(of: self[0], type(0)), Microseconds.day)
    if type(0) == .time { return dialect.modulo("(\(start) + \(self[1]) % \(day))", day) }
    let length = type(0) == .date ? dialect.quotient(self[1], "\(day)") : self[1]
    return dialect.value(ofNumber: "(\(start) + \(length))", type(0))
  }

  var monthsLater: SQL {
    fromWallClock(
      dialect.pick(
        duckdb: "\(wallClock) + to_months(CAST(\(self[1]) AS INTEGER))",
        trino: "date_add('month', \(self[1]), \(wallClock))"))
  }

  func truncated(to unit: String, clockUnit: Int64?) -> SQL {
    guard let clockUnit else { return fromWallClock("date_trunc(\(text: unit), \(wallClock))") }
    let instant = dialect.number(of: self[0], type(0))
    return dialect.value(ofNumber: "(\(instant) - \(timeOfDay) % \(clockUnit))", type(0))
  }

  func dateFromParts(givesNull: Bool) -> SQL {
    let written: SQL = "(\(operands.map { dialect.cast($0, to: .text) }, separator: " || '-' || "))"
    let isInRange: SQL = "\(self[0]) BETWEEN 1 AND 9999 AND \(self[1]) > 0 AND \(self[2]) > 0"
    let date = dialect.pick(
      duckdb: "try(make_date(\(operands)))", trino: "TRY_CAST(\(written) AS DATE)")
    let failure = unconverted(written, givesNull: givesNull)
    return
      "CASE WHEN \(written) IS NOT NULL THEN coalesce(CASE WHEN \(isInRange) THEN \(date) END, \(failure)) END"
  }

  /// A number of units since 1970, where a unit is 10^`shift` microseconds.
  func epochTime(shift: Int, givesNull: Bool) -> SQL {
    let unit = ExactDecimal(units: ExactDecimal.powersOfTen[max(0, shift)], scale: max(0, -shift))
    let number = dialect.cast(self[0], to: .decimal(scale: type(0).exactScale ?? 0))
    let count: SQL =
      "round(\(number) * \(dialect.literal(.decimal(unit), as: .decimal(scale: unit.scale))))"
    let valid = CivilDate.validMicroseconds
    let moment = dialect.value(ofNumber: count, formula.type)
    return converted(
      "CASE WHEN \(count) BETWEEN \(valid.lowerBound) AND \(valid.upperBound) THEN \(moment) END",
      givesNull: givesNull)
  }

  private var wallClock: SQL { dialect.wallClock(self[0], type(0)) }

  private func fromWallClock(_ wall: SQL) -> SQL {
    dialect.instant(atWallClock: typed(wall), type(0))
  }
}
