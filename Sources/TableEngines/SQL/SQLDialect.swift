import TableCore

/// All that is particular to one database's SQL. A dialect stands beside its engine.
///
/// An engine must give Rowan's answer or none, so nothing is assumed of it. Every dialect answers
/// the first group of requirements, and the second has defaults. A phrase of the later groups that
/// it leaves out is refused, and so is a function that is not among its `rules`.
///
/// In every engine, times and durations are counts of microseconds, as in memory. An instant is a
/// timestamp without a zone, in UTC. JSON is text.
protocol SQLDialect: Sendable {
  // MARK: What every dialect declares

  /// The database's name, for messages.
  var name: String { get }
  /// How it computes each function that it can.
  var rules: SQLRules { get }
  /// Whether a source's rows come in their order without an `ORDER BY`.
  var keepsSourceOrder: Bool { get }
  /// Whether nulls sort last, in both directions, unless an `ORDER BY` says otherwise.
  var sortsNullsLast: Bool { get }
  var floatType: SQL { get }
  /// A timestamp without a zone, which holds microseconds.
  var timestampType: SQL { get }

  /// The end of a `SELECT`, given its ` OFFSET n` and ` LIMIT n`, either of which may be empty.
  func paging(offset: SQL, limit: SQL) -> SQL
  /// Ends the query with this message, in a row where it is reached.
  func failure(_ message: SQL) -> SQL

  // MARK: What most dialects spell alike, as in `SQLDialect+Usual.swift`

  /// Whether its planner writes a computed column's formula out again wherever the column is read.
  var inlinesColumns: Bool { get }
  /// Whether a full join must have an equality among its tests.
  var hashesFullJoins: Bool { get }
  /// A `failure` that can stand where a value of this type would.
  func failing(_ message: SQL, as type: DataType) -> SQL
  /// `result`, or a `failure` in the rows where `test` holds.
  func failing(_ message: SQL, where test: SQL, else result: SQL) -> SQL
  /// A cast that gives null for a value which does not convert.
  func tryCast(_ value: SQL, from source: DataType, to type: DataType) throws -> SQL
  /// A count of characters, as the functions of text take it.
  func characterCount(_ integer: SQL) -> SQL
  /// What a float has after its point, with its sign.
  func fraction(of float: SQL) -> SQL
  /// What to sort by in place of a text, so that it goes by code points.
  func sortable(text: SQL) -> SQL
  /// A text with each NUL replaced by the character after it.
  func withoutNUL(_ text: SQL) -> SQL
  /// One value that compares as its texts do, each in turn. Only the last may hold a NUL.
  func orderingKey(_ texts: [SQL]) -> SQL
  func lowercasing(_ text: SQL) -> SQL
  /// The same, where it does not matter that `İ` loses its dot.
  func roughlyLowercasing(_ text: SQL) -> SQL
  func lowercasing(ascii text: SQL) -> SQL
  func uppercasing(_ text: SQL) -> SQL
  /// `result`, in which names stand for these values of one type, so that each is written once.
  func naming(_ values: [SQL], in result: ([SQL]) throws -> SQL) throws -> SQL
  /// The aggregate function for the least or greatest value.
  func extremeFunction(of type: DataType, isGreatest: Bool) -> SQL
  /// `value` in the row where the integer `key` is least or greatest, null keys aside. `over` makes
  /// a call of an aggregate function run over the right rows.
  func picking(_ value: SQL, _ type: DataType, by key: SQL, greatest: Bool, over: (SQL) -> SQL)
    -> SQL

  // MARK: Phrases for numbers

  /// What to test for equality in place of a float, so that NaN equals NaN and -0 equals 0.
  func equatable(float: SQL) throws -> SQL
  /// What to sort by in place of a float, so that NaN is the greatest and -0 ties with 0.
  func sortable(float: SQL) throws -> SQL
  /// `<`, `<=`, `>` or `>=` on floats, in that order.
  func comparing(floats left: SQL, _ sign: SQL, _ right: SQL) throws -> SQL
  func isNaN(_ float: SQL) throws -> SQL
  func isFinite(_ float: SQL) throws -> SQL
  /// A float as a whole one, with halves rounded away from zero.
  func rounded(_ float: SQL) throws -> SQL
  /// The float nearest to a finite one's first 15 digits.
  func fifteenDigits(of float: SQL) throws -> SQL
  /// Whole numbers divided, towards zero.
  func quotient(_ dividend: SQL, _ divisor: SQL) throws -> SQL
  /// Decimals of one scale divided exactly, towards zero.
  func quotient(decimals dividend: SQL, _ divisor: SQL, remainder: SQL) throws -> SQL
  /// The least or greatest of some values in a row, nulls aside.
  func extreme(of values: [SQL], isGreatest: Bool) throws -> SQL

  // MARK: Phrases for text and lists

  func matches(_ text: SQL, _ pattern: String) throws -> SQL
  /// A group of the first match, or null.
  func firstMatch(in text: SQL, of pattern: String, group: Int) throws -> SQL
  /// A list of every match.
  func allMatches(in text: SQL, of pattern: String) throws -> SQL
  /// `template` may name the groups `$0` to `$9`.
  func replacingMatches(in text: SQL, of pattern: String, with template: String) throws -> SQL
  /// A pattern for the characters that its patterns' classes, such as letters, may lack.
  var unknownCharacters: String? { get }
  func strippingAccents(_ text: SQL) throws -> SQL
  /// A list with `result` in place of each element, which it calls `element`.
  func mapping(_ list: SQL, _ element: SQL, to result: SQL) throws -> SQL
  func joining(_ list: SQL, _ separator: SQL) throws -> SQL
  /// As `Value.plainText`.
  func text(ofFloat float: SQL) throws -> SQL
  /// `2024-01-31T09:30:00.000000`.
  func text(ofTimestamp timestamp: SQL) throws -> SQL

  // MARK: Phrases for dates and times

  /// Counted from 1970, as are the next three.
  func days(of date: SQL) throws -> SQL
  func date(ofDays days: SQL) throws -> SQL
  func microseconds(of timestamp: SQL) throws -> SQL
  func timestamp(ofMicroseconds microseconds: SQL) throws -> SQL
  /// An instant as the clocks of `zone` read it.
  func wallClock(at instant: SQL, in zone: String) throws -> SQL
  /// A day that the month lacks becomes its last.
  func adding(months: SQL, to moment: SQL) throws -> SQL
  /// Null if there is no such day. `written` is the parts as `year-month-day`.
  func date(ofParts parts: [SQL], written: SQL) throws -> SQL

  // MARK: Phrases for JSON

  /// A text as a JSON string.
  func jsonString(_ text: SQL) throws -> SQL
  /// A JSON string without its quotes and escapes.
  func jsonScalar(_ json: SQL) throws -> SQL
  /// How many elements or fields a JSON list or record has.
  func jsonSize(_ json: SQL) throws -> SQL
  /// The elements of a JSON list, each as JSON.
  func jsonElements(ofList json: SQL) throws -> SQL
  /// An element of an SQL list, counted from 1 or from the end. Null if there is none.
  func element(of list: SQL, at place: SQL) throws -> SQL
  /// A field of a JSON record, as JSON.
  func jsonField(ofRecord json: SQL, named key: SQL) throws -> SQL
  /// A pattern for JSON that would be written differently once the database has parsed it.
  func respelledJSON() throws -> String
}

/// What a dialect does not declare is refused.
extension SQLDialect {
  func equatable(float: SQL) throws -> SQL { throw refusal("compare floats") }
  func sortable(float: SQL) throws -> SQL { throw refusal("sort floats") }
  func comparing(floats left: SQL, _ sign: SQL, _ right: SQL) throws -> SQL {
    throw refusal("compare floats")
  }
  func isNaN(_ float: SQL) throws -> SQL { throw refusal("find NaN") }
  func isFinite(_ float: SQL) throws -> SQL { throw refusal("find infinities") }
  func rounded(_ float: SQL) throws -> SQL { throw refusal("round floats") }
  func fifteenDigits(of float: SQL) throws -> SQL { throw refusal("round floats") }
  func quotient(_ dividend: SQL, _ divisor: SQL) throws -> SQL { throw refusal("divide integers") }
  func quotient(decimals dividend: SQL, _ divisor: SQL, remainder: SQL) throws -> SQL {
    throw refusal("divide decimals")
  }
  func extreme(of values: [SQL], isGreatest: Bool) throws -> SQL {
    throw refusal("compare the values in a row")
  }

  func matches(_ text: SQL, _ pattern: String) throws -> SQL { throw patternRefusal }
  func firstMatch(in text: SQL, of pattern: String, group: Int) throws -> SQL {
    throw patternRefusal
  }
  func allMatches(in text: SQL, of pattern: String) throws -> SQL { throw patternRefusal }
  func replacingMatches(in text: SQL, of pattern: String, with template: String) throws -> SQL {
    throw patternRefusal
  }
  var unknownCharacters: String? { nil }
  func strippingAccents(_ text: SQL) throws -> SQL { throw refusal("ignore accents") }
  func mapping(_ list: SQL, _ element: SQL, to result: SQL) throws -> SQL { throw listRefusal }
  func joining(_ list: SQL, _ separator: SQL) throws -> SQL { throw listRefusal }
  func text(ofFloat float: SQL) throws -> SQL { throw refusal("write a float as text") }
  func text(ofTimestamp timestamp: SQL) throws -> SQL { throw refusal("write a datetime as text") }

  func days(of date: SQL) throws -> SQL { throw calendarRefusal }
  func date(ofDays days: SQL) throws -> SQL { throw calendarRefusal }
  func microseconds(of timestamp: SQL) throws -> SQL { throw calendarRefusal }
  func timestamp(ofMicroseconds microseconds: SQL) throws -> SQL { throw calendarRefusal }
  func wallClock(at instant: SQL, in zone: String) throws -> SQL { throw refusal("use time zones") }
  func adding(months: SQL, to moment: SQL) throws -> SQL { throw calendarRefusal }
  func date(ofParts parts: [SQL], written: SQL) throws -> SQL { throw calendarRefusal }

  func jsonString(_ text: SQL) throws -> SQL { throw refusal("write JSON") }
  func jsonScalar(_ json: SQL) throws -> SQL { throw jsonRefusal }
  func jsonSize(_ json: SQL) throws -> SQL { throw jsonRefusal }
  func jsonElements(ofList json: SQL) throws -> SQL { throw jsonRefusal }
  func element(of list: SQL, at place: SQL) throws -> SQL { throw listRefusal }
  func jsonField(ofRecord json: SQL, named key: SQL) throws -> SQL { throw jsonRefusal }
  func respelledJSON() throws -> String { throw jsonRefusal }

  /// The error for what the engine can't do with Rowan's meaning.
  func refusal(_ what: String) -> TableError {
    TableError("\(name) can't \(what) as Rowan does", hint: Wording.collectHint)
  }

  private var patternRefusal: TableError { refusal("look for patterns in text") }
  private var listRefusal: TableError { refusal("work on lists") }
  private var calendarRefusal: TableError { refusal("compute with dates") }
  private var jsonRefusal: TableError { refusal("take JSON apart") }
}
