/// Dates and times in SQL.
extension SQLDialect {
  /// A date as its days since 1970, a datetime as its microseconds, and anything else as it is.
  package func number(of value: SQL, _ type: DataType) -> SQL {
    if type == .date { return "date_diff('day', DATE '1970-01-01', \(value))" }
    guard type.isDatetime else { return value }
    let seconds: SQL =
      "date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', \(value)))"
    let fraction: SQL = "CAST(substr(CAST(\(cast(value, to: type)) AS VARCHAR), -6) AS BIGINT)"
    return pick(duckdb: "epoch_us(\(value))", trino: "(\(seconds) * 1000000 + \(fraction))")
  }

  /// The reverse of `number(of:_:)`.
  package func value(ofNumber number: SQL, _ type: DataType) -> SQL {
    if type == .date {
      return pick(
        duckdb: "(DATE '1970-01-01' + CAST(\(number) AS INTEGER))",
        trino: "date_add('day', \(number), DATE '1970-01-01')")
    }
    guard type.isDatetime else { return cast(number, to: type) }
    return pick(
      duckdb: "make_timestamp(CAST(\(number) AS BIGINT))",
      trino: cast("from_unixtime_nanos(CAST(\(number) AS DECIMAL(30, 0)) * 1000)", to: type))
  }

  /// A datetime as its zone's clock reads it.
  func wallClock(_ value: SQL, _ type: DataType) -> SQL {
    guard let zone = type.zone, zone != "UTC" else { return value }
    return pick(
      duckdb: "timezone(\(text: zone), timezone('UTC', \(value)))",
      trino: cast("at_timezone(with_timezone(\(value), 'UTC'), \(text: zone))", to: type))
  }

  /// The reverse of `wallClock`, by the rule of `ZoneClock.instant(atWallClock:)`.
  func instant(atWallClock wall: SQL, _ type: DataType) -> SQL {
    guard let zone = type.zone, zone != "UTC" else { return wall }
    func offsetAs(at near: SQL) -> SQL { "(\(wall) - (\(wallClock(near, type)) - \(near)))" }
    let early = offsetAs(at: "(\(wall) - INTERVAL '1' DAY)")
    let late = offsetAs(at: "(\(wall) + INTERVAL '1' DAY)")
    return """
      CASE WHEN \(wallClock(early, type)) <> \(wall) AND \(wallClock(late, type)) = \(wall) \
      THEN \(late) ELSE \(early) END
      """
  }
}
