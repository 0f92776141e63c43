import Foundation

extension Function {
  static let dates: [Function] =
    [
      datePart("year", field: "YEAR", "The year.") { Int64(CivilDate(days: $0).year) },
      datePart("quarter", field: "QUARTER", "The quarter, from 1 to 4.") {
        Int64(CivilDate(days: $0).month + 2) / 3
      },
      datePart("month", field: "MONTH", "The month, from 1 to 12.") {
        Int64(CivilDate(days: $0).month)
      },
      datePart("week", field: "WEEK", "The ISO week, from 1 to 53.") {
        CivilDate.isoWeek(ofDays: $0).week
      },
      datePart(
        "week_year", field: "ISOYEAR", inTrino: "YEAR_OF_WEEK",
        "The year that the ISO week belongs to."
      ) {
        Int64(CivilDate.isoWeek(ofDays: $0).year)
      },
      datePart("day", field: "DAY", "The day of the month.") { Int64(CivilDate(days: $0).day) },
      datePart(
        "weekday", field: "ISODOW", inTrino: "DAY_OF_WEEK",
        "The day of the week: 1 on Monday, 7 on Sunday."
      ) {
        CivilDate.weekday(ofDays: $0)
      },
      clockPart("hour", unit: Microseconds.hour, count: 24),
      clockPart("minute", unit: Microseconds.minute, count: 60),
      clockPart("second", unit: Microseconds.second, count: 60),
      Function(
        "today", [], "Today's date on this machine.", example: "orders | where ordered < today()"
      ) { _ in
        let seconds = Int64(Date().timeIntervalSince1970) + Int64(TimeZone.current.secondsFromGMT())
        return .literal(.date(seconds.flooredDivision(by: 86_400).quotient))
      },
      Function(
        "now", [], "The current instant, the same in every row.",
        example: "print year(now()) >= 2024"
      ) { _ in
        .literal(.datetime(Int64(Date().timeIntervalSince1970 * 1e6), zone: "UTC"))
      },
      Function(
        "truncate", [.init("date", .date), .init("unit", .text, fixed: true)],
        "The start of the \"year\", \"quarter\", \"month\", \"week\", \"day\", \"hour\", \"minute\" or \"second\" that holds it.",
        example: "orders | count by month = truncate(ordered, \"month\")"
      ) { try truncating($0) },
      Function(
        "in_zone", [.init("datetime", .date), .init("zone", .text, fixed: true)],
        "The same instant on a zone's clocks. A local datetime is taken to have been read in that zone.",
        example: "print in_zone(\"2024-07-01T12:00:00Z\", \"America/New_York\")"
      ) { call in
        let zone = call.fixed(1)?.text ?? ""
        guard ZoneClock.isKnown(zone) else {
          let city = ZoneClock.knownNames.first {
            $0.lowercased().hasSuffix("/" + zone.lowercased().replacing(" ", with: "_"))
          }
          let near = city ?? Wording.nearest(to: zone, among: ZoneClock.knownNames)
          throw TableError(
            "no time zone is named \(call[1].subject)",
            hint: near.map { "did you mean \"\($0)\"?" } ?? "zones are named like \"Europe/Paris\"",
            argument: 1)
        }
        if call[0].type != .datetime(zone: nil) {
          return try call[0].converted(to: .datetime(zone: zone))
        }
        return call.strict(.datetime(zone: zone)) { try $0[0].fromWallClock(in: zone) }
          .inSQL { $0.dialect.instant(atWallClock: $0[0], .datetime(zone: zone)) }
      },
      length("weeks", 7 * Microseconds.day), length("days", Microseconds.day),
      length("hours", Microseconds.hour),
      length("minutes", Microseconds.minute), length("seconds", Microseconds.second),
      length("milliseconds", 1000), calendarLength("months", 1), calendarLength("years", 12),
    ]

  private static func datePart(
    _ name: String, field: SQL, inTrino: SQL? = nil, _ summary: String,
    _ part: @escaping @Sendable (_ days: Int64) -> Int64
  ) -> Function {
    Function(name, [.init("date", .date)], summary, example: "print \(name)(\"2024-12-30\")") {
      call in
      call.strict(.integer) { operands in
        let days = try operands[0].days().integers
        return try operands.map(to: .integer) { part(days[$0]) }
      }
      .inSQL {
        "EXTRACT(\($0.dialect.pick(duckdb: field, trino: inTrino ?? field)) FROM \($0.day))"
      }
    }
  }

  private static func clockPart(_ name: String, unit: Int64, count: Int64) -> Function {
    Function(
      name, [.init("time", .clock)], "The \(name), from 0 to \(count - 1).",
      example: "print \(name)(\"2024-12-30 09:41:07\")"
    ) { call in
      call.strict(.integer) { operands in
        let wall = try operands[0].wallClock().integers
        return try operands.map(to: .integer) {
          wall[$0].flooredDivision(by: Microseconds.day).remainder / unit % count
        }
      }
      .inSQL { "(\($0.dialect.quotient($0.timeOfDay, "\(unit)")) % \(count))" }
    }
  }

  private static func length(_ name: String, _ microseconds: Int64) -> Function {
    Function(
      name, [.init("n", .number)], "A duration of n \(name).",
      example: "print datetime(\"2024-01-31\") + \(name)(3)"
    ) {
      try .binary(.multiply, .literal(.duration(microseconds)), $0[0])
    }
  }

  private static func calendarLength(_ name: String, _ months: Int64) -> Function {
    Function(
      name, [.init("n", .integer)],
      "n calendar \(name), to add to a date. A day that the month lacks becomes its last.",
      example: "print date(\"2024-02-29\") + \(name)(1)"
    ) { try .binary(.multiply, .literal(.months(months)), $0[0]) }
  }

  private static func truncating(_ call: Call) throws -> Formula {
    let (type, unit) = (call[0].type, call.fixed(1)?.text ?? "")
    let monthsInUnit = ["year": 12, "quarter": 3, "month": 1][unit]
    let clockUnit = [
      "hour": Microseconds.hour, "minute": Microseconds.minute, "second": Microseconds.second,
    ][unit]
    guard monthsInUnit != nil || clockUnit != nil || unit == "week" || unit == "day" else {
      throw TableError(
        "`truncate` has no unit \(call[1].subject)",
        hint:
          "use \"year\", \"quarter\", \"month\", \"week\", \"day\", \"hour\", \"minute\" or \"second\"",
        argument: 1)
    }
    if clockUnit != nil, type == .date { return call[0] }
    let isWeek = unit == "week"
    return call.strict(type) { operands in
      if let clockUnit {
        // Subtracting keeps the two passes of a repeated hour apart.
        let (instants, wall) = (operands[0].integers, try operands[0].wallClock().integers)
        return try operands.map(to: type) {
          instants[$0] - wall[$0].flooredDivision(by: clockUnit).remainder
        }
      }
      let (days, dayLength) = (
        try operands[0].days().integers, type == .date ? 1 : Microseconds.day
      )
      return try operands.map(to: type == .date ? type : .datetime(zone: nil)) { row -> Int64 in
        guard let monthsInUnit else {
          return (days[row] - (isWeek ? CivilDate.weekday(ofDays: days[row]) - 1 : 0)) * dayLength
        }
        let date = CivilDate(days: days[row])
        let first = CivilDate(
          year: date.year, month: date.month - (date.month - 1) % monthsInUnit, day: 1)
        return (first?.days ?? days[row]) * dayLength
      }.fromWallClock(in: type.zone)
    }
    .inSQL { $0.truncated(to: unit, clockUnit: clockUnit) }
  }
}
