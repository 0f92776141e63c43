import TableCore

/// Trino's SQL.
struct TrinoDialect: SQLDialect {
  var name: String { "Trino" }
  var rules: SQLRules { Self.rules }
  var keepsSourceOrder: Bool { false }
  var sortsNullsLast: Bool { true }
  var floatType: SQL { "DOUBLE" }
  var timestampType: SQL { "TIMESTAMP(6)" }

  func paging(offset: SQL, limit: SQL) -> SQL { "\(offset)\(limit)" }
  func failure(_ message: SQL) -> SQL { "fail(\(message))" }

  // MARK: Functions

  private static let rules = SQLRules(
    SQLRule.comparisons, SQLRule.numbers, SQLRule.text, SQLRule.respellings, SQLRule.json,
    SQLRule.dates, SQLRule.cleaning, SQLRule.standings,
    SQLRule.conversions, SQLRule.aggregates, SQLRule.windows,
    [
      .datePart(weekYear: "YEAR_OF_WEEK", weekday: "DAY_OF_WEEK"),
      .movingWindows(moving),
      .similarity { "levenshtein_distance(\($0), \($1))" },
      // It has no products of 128 bits.
      .refusing(Scalar.Shuffle.self, to: "pick a `sample`"),
      SQLRule(Scalar.NormalizeText.self) { _, call in "normalize(\(call.operand), NFC)" },
      SQLRule(Scalar.EndsWith.self) { _, call in
        "starts_with(reverse(\(call.operands[0])), reverse(\(call.operands[1])))"
      },
      SQLRule(Aggregate.Mean.self, mean),
      SQLRule(Aggregate.Extreme.self, extreme),
      SQLRule(Window.Fill.self) { _, call in
        call.window("last_value(\(call.operand)) IGNORE NULLS", frame: SQLCall.rowsSoFar)
      },
    ])

  /// Its sum of integers can overflow, so they are summed as decimals.
  @Sendable private static func mean(_: Aggregate.Mean, _ call: SQLCall) -> SQL {
    switch call.operandType {
    case .float, .decimal: call.mean(summing: call.operand)
    default: call.mean(summing: call.dialect.cast(call.operand, to: .decimal(scale: 0)))
    }
  }

  /// Its `max` skips NaN, which to Rowan is the greatest float.
  @Sendable private static func extreme(_ extreme: Aggregate.Extreme, _ call: SQLCall) throws -> SQL
  {
    let result = try call.extreme(extreme)
    guard extreme.isGreatest, call.operandType == .float, call.formula.operands[0].order == nil
    else { return result }
    return
      "IF(\(call.aggregate("bool_or", try call.dialect.isNaN(call.operand))), nan(), \(result))"
  }

  @Sendable private static func moving(_ statistic: Window.Moving.Statistic, _ frame: MovingFrame)
    throws -> SQL
  {
    let operand = frame.operand
    let dialect = frame.call.dialect
    let isFloat = frame.call.operandType == .float
    func values() -> SQL { frame.over("array_agg(\(operand))") }
    func count() -> SQL { "NULLIF(\(frame.over("count(\(operand))")), 0)" }
    // Its sliding sums subtract, so that a NaN or a huge float would leave a trace.
    func floatSum() -> SQL {
      "reduce(\(values()), 0e0, (total, item) -> total + coalesce(item, 0e0), total -> total)"
    }
    switch statistic {
    case .sum where isFloat: return "IF(\(count()) > 0, \(floatSum()))"
    case .sum: return frame.call.typed(frame.over("sum(\(operand))"))
    case .mean: return "\(floatSum()) / \(count())"
    case .min: return frame.over("min(\(operand))")
    case .max:
      let greatest = frame.over("max(\(operand))")
      guard isFloat else { return greatest }
      return "IF(\(frame.over("bool_or(\(try dialect.isNaN(operand)))")), nan(), \(greatest))"
    case .median:
      // Nulls sort last, behind the values that are counted.
      let sorted: SQL = "array_sort(\(values()))"
      return try frame.midpoint(
        dialect.element(of: sorted, at: "(\(count()) + 1) / 2"),
        dialect.element(of: sorted, at: "\(count()) / 2 + 1"))
    }
  }

  // MARK: Numbers

  // Its NaN equals nothing and is in no order, and it sorts -0 before 0.
  func equatable(float: SQL) -> SQL { "CAST(\(float) + 0e0 AS VARCHAR)" }
  func sortable(float: SQL) -> SQL { "(\(float) + 0e0)" }

  func comparing(floats left: SQL, _ sign: SQL, _ right: SQL) -> SQL {
    let (leftIsNaN, rightIsNaN) = (isNaN(left), isNaN(right))
    return
      "IF(\(leftIsNaN) OR \(rightIsNaN), \(leftIsNaN) \(sign) \(rightIsNaN), (\(left) \(sign) \(right)))"
  }

  func isNaN(_ float: SQL) -> SQL { "is_nan(\(float))" }
  func isFinite(_ float: SQL) -> SQL { "is_finite(\(float))" }

  /// Its `format` writes the decimal mark of the server's locale.
  func fifteenDigits(of float: SQL) -> SQL {
    "TRY_CAST(replace(format('%.14e', \(float)), ',', '.') AS DOUBLE)"
  }

  /// Floats from 2^52 are whole already.
  func rounded(_ float: SQL) -> SQL {
    "IF(abs(\(float)) < 4503599627370496e0, round(\(float)), \(float))"
  }

  func quotient(_ dividend: SQL, _ divisor: SQL) -> SQL { "(\(dividend) / \(divisor))" }

  func quotient(decimals dividend: SQL, _ divisor: SQL, remainder: SQL) -> SQL {
    "((\(dividend) - \(remainder)) / \(divisor))"
  }

  /// Its `least` is null if any value is. Sorting puts NaN last, as Rowan does.
  func extreme(of values: [SQL], isGreatest: Bool) -> SQL {
    let sorted: SQL = "array_sort(filter(ARRAY[\(values)], item -> item IS NOT NULL))"
    return element(of: sorted, at: "\(isGreatest ? -1 : 1)")
  }

  // MARK: Text and lists

  /// Its patterns go by an old version of Unicode. Later symbols are no letters to either side.
  var unknownCharacters: String? { #"[^\P{Cn}\x{20A0}-\x{20CF}\x{1F000}-\x{1FAFF}]"# }

  func matches(_ text: SQL, _ pattern: String) -> SQL { "regexp_like(\(text), \(text: pattern))" }

  func firstMatch(in text: SQL, of pattern: String, group: Int) -> SQL {
    "regexp_extract(\(text), \(text: pattern), \(group))"
  }

  func allMatches(in text: SQL, of pattern: String) -> SQL {
    "regexp_extract_all(\(text), \(text: pattern))"
  }

  func replacingMatches(in text: SQL, of pattern: String, with template: String) -> SQL {
    "regexp_replace(\(text), \(text: pattern), \(text: template))"
  }

  func strippingAccents(_ text: SQL) -> SQL {
    #"regexp_replace(normalize(\#(text), NFD), '[\x{300}-\x{36F}]')"#
  }

  func mapping(_ list: SQL, _ element: SQL, to result: SQL) -> SQL {
    "transform(\(list), \(element) -> \(result))"
  }

  func joining(_ list: SQL, _ separator: SQL) -> SQL { "array_join(\(list), \(separator))" }

  func text(ofTimestamp timestamp: SQL) -> SQL { "replace(\(written(timestamp)), ' ', 'T')" }

  /// With six digits after the point.
  private func written(_ timestamp: SQL) -> SQL { cast(cast(timestamp, to: .instant), to: .text) }

  // MARK: Dates and times

  func days(of date: SQL) -> SQL { "date_diff('day', DATE '1970-01-01', \(date))" }
  func date(ofDays days: SQL) -> SQL { "date_add('day', \(days), DATE '1970-01-01')" }

  /// Its differences stop at milliseconds, so the fraction is read from the text.
  func microseconds(of timestamp: SQL) -> SQL {
    let seconds: SQL =
      "date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', \(timestamp)))"
    return "(\(seconds) * 1000000 + CAST(substr(\(written(timestamp)), -6) AS BIGINT))"
  }

  func timestamp(ofMicroseconds microseconds: SQL) -> SQL {
    cast("from_unixtime_nanos(CAST(\(microseconds) AS DECIMAL(30, 0)) * 1000)", to: .instant)
  }

  func wallClock(at instant: SQL, in zone: String) -> SQL {
    cast("at_timezone(with_timezone(\(instant), 'UTC'), \(text: zone))", to: .instant)
  }

  func adding(months: SQL, to moment: SQL) -> SQL { "date_add('month', \(months), \(moment))" }
  func date(ofParts parts: [SQL], written: SQL) -> SQL { "TRY_CAST(\(written) AS DATE)" }

  // MARK: JSON

  func jsonString(_ text: SQL) -> SQL { "json_format(CAST(\(text) AS JSON))" }
  func jsonScalar(_ json: SQL) -> SQL { "json_extract_scalar(\(json), '$')" }
  func jsonSize(_ json: SQL) -> SQL { "json_size(\(json), '$')" }

  func jsonElements(ofList json: SQL) -> SQL {
    mapping("CAST(json_parse(\(json)) AS ARRAY(JSON))", "item", to: "json_format(item)")
  }

  func element(of list: SQL, at place: SQL) -> SQL { "element_at(\(list), \(place))" }

  func jsonField(ofRecord json: SQL, named key: SQL) -> SQL {
    "json_format(element_at(CAST(json_parse(\(json)) AS MAP(VARCHAR, JSON)), \(key)))"
  }

  /// It also sorts the keys of the records inside.
  func respelledJSON() -> String { Self.fragileJSONNumber + #"|[\[,:]\{[^}]*,"# }
}
