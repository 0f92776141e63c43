import TableCore

/// PostgreSQL's SQL. Its own rules for functions are in `PostgreSQLDialect+Rules.swift`.
///
/// A read-only transaction can define no function, so what it lacks is spelled out. A text keeps its
/// column's collation, which an index needs, and is given another only where order or case matters.
struct PostgreSQLDialect: SQLDialect {
  /// Whether the database's encoding is UTF-8. In any other, no pattern can name every letter.
  var isUnicode = true

  var name: String { "PostgreSQL" }
  var rules: SQLRules { Self.allRules }
  var keepsSourceOrder: Bool { false }
  var sortsNullsLast: Bool { false }
  var inlinesColumns: Bool { true }
  var hashesFullJoins: Bool { true }
  var floatType: SQL { "DOUBLE PRECISION" }
  var timestampType: SQL { "TIMESTAMP" }

  func paging(offset: SQL, limit: SQL) -> SQL { "\(limit)\(offset)" }

  /// The subquery keeps the planner from writing the values out again.
  func naming(_ values: [SQL], in result: ([SQL]) throws -> SQL) rethrows -> SQL {
    let names = values.indices.map { "operand_\($0)" as SQL }
    return "(SELECT \(try result(names)) FROM (SELECT \(values) OFFSET 0) AS operands(\(names)))"
  }

  /// `result`, in which `name` stands for `value`, or null if that is. `ARRAY(SELECT …)` alone would
  /// make an empty list of a null.
  private func unlessNull(_ value: SQL, named name: SQL, _ result: SQL) -> SQL {
    "(SELECT \(result) FROM (SELECT \(value) OFFSET 0) AS given(\(name)) WHERE \(name) IS NOT NULL)"
  }

  // MARK: Failing

  private static let failureMarks = (start: "<rowan>", end: "</rowan>")

  /// SQL has no way to raise an error, so the message is cast to a boolean, and comes back quoted.
  /// The subquery keeps the planner from trying that before any row needs it.
  func failure(_ message: SQL) -> SQL {
    let (start, end) = Self.failureMarks
    return "CAST((SELECT \(text: start)) || \(message) || \(text: end) AS BOOLEAN)"
  }

  /// What a `failure` said, if that is what the server's message is about.
  static func failureMessage(in complaint: String) -> String? {
    guard let start = complaint.firstRange(of: failureMarks.start),
      let end = complaint[start.upperBound...].ranges(of: failureMarks.end).last
    else { return nil }
    return String(complaint[start.upperBound..<end.lowerBound])
  }

  func failing(_ message: SQL, as type: DataType) -> SQL {
    "CASE WHEN \(failure(message)) THEN \(cast("NULL", to: type)) END"
  }

  func failing(_ message: SQL, where test: SQL, else result: SQL) -> SQL {
    "CASE WHEN CASE WHEN \(test) THEN \(failure(message)) ELSE TRUE END THEN \(result) END"
  }

  // MARK: Casting and picking

  /// A text for a date or a datetime must already be laid out as one.
  func tryCast(_ value: SQL, from source: DataType, to type: DataType) throws -> SQL {
    if source == .text, type.isOnCalendar {
      return naming([value]) { names in
        let parts = [(1, 4), (6, 2), (9, 2)].map {
          "CAST(substr(\(names[0]), \($0), \($1)) AS INTEGER)" as SQL
        }
        return
          "CASE WHEN \(date(ofParts: parts, written: "")) IS NOT NULL THEN \(cast(names[0], to: type)) END"
      }
    }
    if source == .text {
      return try naming([value]) { names in
        let isNumber = try matches(
          names[0], #"\A[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\z"#)
        let number =
          try type == .float
          ? cast(names[0], to: type)
          : tryCast("CAST(\(names[0]) AS NUMERIC)", from: .decimal(scale: 0), to: type)
        return "CASE WHEN \(isNumber) THEN \(number) END"
      }
    }
    let fits: SQL =
      type == .integer
      ? "\(value) >= -9223372036854775808 AND \(value) < 9223372036854775808"
      : "abs(\(value)) < 1e\(ExactDecimal.maximumDigits - (type.exactScale ?? 0))"
    return "CASE WHEN \(fits) THEN \(cast(value, to: type)) END"
  }

  func extremeFunction(of type: DataType, isGreatest: Bool) -> SQL {
    if type == .boolean || type == .null { return isGreatest ? "bool_or" : "bool_and" }
    return isGreatest ? "max" : "min"
  }

  /// It has no `min_by`, but it compares arrays, so the value rides behind its key as text.
  func picking(_ value: SQL, _ type: DataType, by key: SQL, greatest: Bool, over: (SQL) -> SQL)
    -> SQL
  {
    let pair = orderingKey(["lpad(CAST(\(key) AS TEXT), 19, '0')", cast(value, to: .text)])
    let best = over(
      "\(greatest ? "max" : "min" as SQL)(CASE WHEN \(key) IS NOT NULL THEN \(pair) END)")
    return cast(text(inOrderingKey: best), to: type)
  }

  // MARK: Numbers

  // Its order of floats is Rowan's.
  func equatable(float: SQL) -> SQL { float }
  func sortable(float: SQL) -> SQL { float }
  func comparing(floats left: SQL, _ sign: SQL, _ right: SQL) -> SQL {
    "(\(left) \(sign) \(right))"
  }

  func isNaN(_ float: SQL) -> SQL { "(\(float) = \(self.float(.nan)))" }
  func isFinite(_ float: SQL) -> SQL { "(abs(\(float)) < \(self.float(.infinity)))" }
  func fraction(of float: SQL) -> SQL { "(\(float) - trunc(\(float)))" }

  /// Its own `round` takes a half to the even side.
  func rounded(_ float: SQL) -> SQL {
    "trunc(\(float) + sign(\(float)) * \(self.float(0.5.nextDown)))"
  }

  func fifteenDigits(of float: SQL) -> SQL { cast("CAST(\(float) AS NUMERIC)", to: .float) }

  func quotient(_ dividend: SQL, _ divisor: SQL) -> SQL {
    "(\(cast(dividend, to: .integer)) / \(cast(divisor, to: .integer)))"
  }

  func quotient(decimals dividend: SQL, _ divisor: SQL, remainder: SQL) -> SQL {
    "div(\(dividend), \(divisor))"
  }

  func extreme(of values: [SQL], isGreatest: Bool) -> SQL {
    isGreatest ? "greatest(\(values))" : "least(\(values))"
  }

  // MARK: Text and lists

  private func bytewise(_ text: SQL) -> SQL { "((\(text)) COLLATE \"C\")" }
  /// ICU's root locale, whatever the database's own.
  private func inUnicode(_ text: SQL) -> SQL { "((\(text)) COLLATE \"und-x-icu\")" }
  /// A result that yields to the collation of any column that it meets.
  private func neutral(_ text: SQL) -> SQL { "((\(text)) COLLATE \"default\")" }

  func characterCount(_ integer: SQL) -> SQL { "CAST(\(integer) AS INTEGER)" }
  func sortable(text: SQL) -> SQL { bytewise(text) }
  /// Its texts hold none.
  func withoutNUL(_ text: SQL) -> SQL { text }

  func orderingKey(_ texts: [SQL]) -> SQL {
    "CASE WHEN \(texts[texts.count - 1]) IS NOT NULL THEN ARRAY[\(texts.map(bytewise))] END"
  }

  /// The second of a key's two texts.
  func text(inOrderingKey key: SQL) -> SQL { neutral("(\(key))[2]") }

  /// ICU writes a sigma at the end of a word otherwise, and Rowan does not.
  func lowercasing(_ text: SQL) -> SQL {
    neutral("lower(\(inUnicode("replace(\(text), 'Σ', 'σ')")))")
  }
  func roughlyLowercasing(_ text: SQL) -> SQL { lowercasing(text) }
  func lowercasing(ascii text: SQL) -> SQL { neutral("lower(\(bytewise(text)))") }
  func uppercasing(_ text: SQL) -> SQL { neutral("upper(\(inUnicode(text)))") }

  /// The first two arguments of a `regexp_…` function. `isCaptured` makes the whole a group.
  private func regexArguments(_ text: SQL, _ pattern: String, isCaptured: Bool = false) throws
    -> (text: SQL, pattern: SQL)
  {
    guard isUnicode else { throw refusal("sort or match text that is not stored as UTF-8") }
    let translated = PostgreSQLPattern(pattern)
    let source = isCaptured ? "(\(translated.source))" : translated.source
    guard translated.ignoresCase else { return (bytewise(text), "\(text: source)") }
    // It knows only one other case of each letter.
    let odd = #"[µſǅǈǋǲͅςϐϑϕϖϰϱϴϵ\x{1C80}-\x{1C88}ẛẞ\x{1FBE}\x{2126}\x{212A}\x{212B}]"#
    let what = "ignore the case of one of the letters"
    guard try TextPattern(odd).firstMatch(in: pattern) == nil else { throw refusal(what) }
    return (
      inUnicode(try refusing(text, matching: odd, to: what, else: text)), "\(text: "(?i)" + source)"
    )
  }

  func matches(_ text: SQL, _ pattern: String) throws -> SQL {
    let (text, pattern) = try regexArguments(text, pattern)
    return "(\(text) ~ \(pattern))"
  }

  func firstMatch(in text: SQL, of pattern: String, group: Int) throws -> SQL {
    let (text, pattern) = try regexArguments(text, pattern, isCaptured: true)
    return neutral("(regexp_match(\(text), \(pattern)))[\(group + 1)]")
  }

  func allMatches(in text: SQL, of pattern: String) throws -> SQL {
    let (subject, pattern) = try regexArguments("whole", pattern, isCaptured: true)
    let matches: SQL =
      "ARRAY(SELECT \(neutral("found[1]")) FROM regexp_matches(\(subject), \(pattern), 'g') AS found)"
    return unlessNull(text, named: "whole", matches)
  }

  func replacingMatches(in text: SQL, of pattern: String, with template: String) throws -> SQL {
    let (text, pattern) = try regexArguments(text, pattern)
    let replacement = template.replacing("$0", with: #"\&"#).replacing("$", with: "\\")
    return neutral("regexp_replace(\(text), \(pattern), \(text: replacement), 'g')")
  }

  func strippingAccents(_ text: SQL) throws -> SQL {
    try replacingMatches(in: "normalize(\(text), NFD)", of: #"[\x{300}-\x{36F}]"#, with: "")
  }

  func mapping(_ list: SQL, _ element: SQL, to result: SQL) -> SQL {
    let mapped: SQL = "ARRAY(SELECT \(result) FROM unnest(list) AS elements(\(element)))"
    return unlessNull(list, named: "list", mapped)
  }

  func joining(_ list: SQL, _ separator: SQL) -> SQL { "array_to_string(\(list), \(separator))" }

  func element(of list: SQL, at place: SQL) -> SQL {
    if place == "1" { return "(\(list))[1]" }
    return naming([list, place]) { names in
      let (list, place) = (names[0], names[1])
      let fromStart: SQL =
        "CASE WHEN \(place) < 0 THEN cardinality(\(list)) + \(place) + 1 ELSE \(place) END"
      return "(\(list))[greatest(0, least(\(fromStart), \(Int32.max)))]"
    }
  }

  /// From 1e15 it writes an exponent, which Rowan does only from 2^53.
  func text(ofFloat float: SQL) throws -> SQL {
    let written = cast(float, to: .text)
    let infinity = Value.float(.infinity).plainText
    let pointed = try replacingMatches(in: written, of: #"\A-?[0-9]+\z"#, with: "$0.0")
    return try refusing(
      written, matching: #"e\+15"#, to: "write so large a float",
      else: "replace(\(pointed), 'Infinity', \(text: infinity))")
  }

  func text(ofTimestamp timestamp: SQL) -> SQL {
    #"to_char(\#(timestamp), 'YYYY-MM-DD"T"HH24:MI:SS.US')"#
  }

  // MARK: Dates and times

  func days(of date: SQL) -> SQL { cast("\(date) - DATE '1970-01-01'", to: .integer) }
  func date(ofDays days: SQL) -> SQL { "(DATE '1970-01-01' + CAST(\(days) AS INTEGER))" }

  func microseconds(of timestamp: SQL) -> SQL {
    cast("EXTRACT(EPOCH FROM \(timestamp)) * 1000000", to: .integer)
  }

  /// An interval is multiplied by a float, which holds a day's microseconds but not a millennium's.
  func timestamp(ofMicroseconds microseconds: SQL) -> SQL {
    let count = cast(microseconds, to: .integer)
    let day = date(ofDays: "\(count) / \(Microseconds.day)")
    return "(\(day) + \(count) % \(Microseconds.day) * INTERVAL '1 microsecond')"
  }

  /// It would take a name such as `CET` for an abbreviation, which has no summer time.
  func wallClock(at instant: SQL, in zone: String) throws -> SQL {
    guard zone.contains("/") else { throw refusal("use the zone \(Value.text(zone).quoted)") }
    return "timezone(\(text: zone), timezone('UTC', CAST(\(instant) AS TIMESTAMP)))"
  }

  func adding(months: SQL, to moment: SQL) -> SQL {
    "(\(moment) + make_interval(months => CAST(\(months) AS INTEGER)))"
  }

  func date(ofParts parts: [SQL], written: SQL) -> SQL {
    naming(parts) { names in
      let (year, month, day) = (names[0], names[1], names[2])
      let small = names.map(characterCount)
      let date: SQL = "(make_date(\(small[0]), \(small[1]), 1) + \(small[2]) - 1)"
      return """
        CASE WHEN \(year) BETWEEN 1 AND 9999 AND \(month) BETWEEN 1 AND 12 AND \(day) BETWEEN 1 AND 31 \
        THEN CASE WHEN EXTRACT(DAY FROM \(date)) = \(day) THEN \(date) END END
        """
    }
  }

  // MARK: JSON

  /// Any value as JSON without spaces. The server's quick way to that also drops nulls.
  static func compactJSON(_ value: SQL) -> SQL {
    let json: SQL = "to_json(\(value))"
    return #"""
      CASE WHEN strpos(CAST(\#(json) AS TEXT), 'null') = 0 THEN CAST(json_strip_nulls(\#(json)) AS TEXT) \#
      ELSE NULLIF(regexp_replace(CAST(\#(json) AS TEXT), '("(?:[^"\\]|\\.)*")|[ \t\r\n]+', '\1', 'g'), 'null') END
      """#
  }

  func jsonString(_ text: SQL) -> SQL { "CAST(to_json(CAST(\(text) AS TEXT)) AS TEXT)" }
  func jsonScalar(_ json: SQL) -> SQL { "(CAST(\(json) AS JSON) #>> '{}')" }

  func jsonSize(_ json: SQL) -> SQL {
    naming([json]) { names in
      let parsed: SQL = "CAST(\(names[0]) AS JSON)"
      return """
        CASE WHEN starts_with(\(names[0]), '[') THEN json_array_length(\(parsed)) \
        ELSE (SELECT count(*) FROM json_object_keys(\(parsed))) END
        """
    }
  }

  func jsonElements(ofList json: SQL) -> SQL {
    let elements: SQL =
      "ARRAY(SELECT CAST(item AS TEXT) FROM json_array_elements(CAST(list AS JSON)) AS item)"
    return unlessNull(json, named: "list", elements)
  }

  func jsonField(ofRecord json: SQL, named key: SQL) -> SQL {
    "CAST(CAST(\(json) AS JSON) -> CAST(\(key) AS TEXT) AS TEXT)"
  }

  /// Its `json` keeps every spelling, but it can't take out a string that holds a NUL.
  func respelledJSON() -> String { #"\x{5C}u0000"# }
}
