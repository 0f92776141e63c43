/// Conversions in SQL. The engines' casts round and guess, so values are checked first.
extension SQLCall {
  /// What a value that doesn't convert becomes.
  func unconverted(_ value: SQL, givesNull: Bool) -> SQL {
    if givesNull { return typed("NULL") }
    let reason = "\" is not \(formula.type.phrase); `errors: null` turns such values into null"
    return dialect.failing("'\"' || CAST(\(value) AS VARCHAR) || \(text: reason)", as: formula.type)
  }

  /// `result`, which is null where the operand doesn't convert.
  func converted(_ result: SQL, givesNull: Bool) -> SQL {
    "CASE WHEN \(self[0]) IS NOT NULL THEN coalesce(\(result), \(unconverted(self[0], givesNull: givesNull))) END"
  }

  func wholeNumber(givesNull: Bool) -> SQL {
    let value = wide(0)
    return converted(
      "CASE WHEN \(value) = floor(\(value)) THEN TRY_CAST(\(value) AS BIGINT) END",
      givesNull: givesNull)
  }

  /// The usual spellings are read. A rare one that Rowan might read too is refused.
  func readFromText(booleans: [String: Bool], givesNull: Bool) throws -> SQL {
    let text = dialect.replacingMatches(in: self[0], of: #"\A[\x00- ]+|[\x00- ]+\z"#, with: "''")
    let (day, clock) = (
      "[0-9]{4}-[0-9]{2}-[0-9]{2}", #"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?"#
    )
    let number = #"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"#
    var value = text
    let usual: String
    let rare: String
    switch formula.type {
    case .boolean:
      let cases = booleans.sorted { $0.key < $1.key }.map { word, truth -> SQL in
        "WHEN \(text: word) THEN \(dialect.literal(.boolean(truth), as: .boolean))"
      }
      return converted("CASE lower(\(text)) \(cases, separator: " ") END", givesNull: givesNull)
    case .integer: (usual, rare) = ("[+-]?[0-9]+", number)
    case .decimal: (usual, rare) = (#"[+-]?[0-9]{1,19}(\.[0-9]{1,19})?"#, number)
    case .float: (usual, rare) = (number, "(?i:[+-]?(0x|inf|s?nan).*)")
    case .date:
      (usual, rare) = ("\(day)([T ]\(clock))?", day + ".+")
      value = "substr(\(text), 1, 10)"
    case .datetime(nil):
      (usual, rare) = ("\(day)([T ]\(clock))?", day + ".+")
      value = "replace(\(text), 'T', ' ')"
    default: throw dialect.refusal("read \(formula.type.phrase) from text")
    }
    let other = dialect.refusing(
      text, matching: #"\A(?:\#(rare))\z"#, to: "read one of the texts as \(formula.type.phrase)",
      else: typed("NULL"))
    return converted(
      """
      CASE WHEN \(dialect.matches(text, #"\A(?:\#(usual))\z"#)) \
      THEN TRY_CAST(\(value) AS \(dialect.name(of: formula.type))) ELSE \(other) END
      """, givesNull: givesNull)
  }

  /// How many digits a number in text has after its point.
  var decimalCount: SQL {
    let digits: SQL = #"regexp_extract(\#(self[0]), '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)"#
    return "coalesce(length(\(digits)), 0)"
  }

  /// 1 for a datetime in text that has an offset from UTC, and else 0.
  var offsetCount: SQL {
    typed(dialect.matches(self[0], #"[0-9]:[0-9:.]+ ?([Zz]|UTC|[+-][0-9:]+)\s*$"#))
  }

  /// The same values in a wider type.
  var widened: SQL {
    let value = typed(self[0])
    return type(0) == .date ? dialect.instant(atWallClock: value, formula.type) : value
  }

  /// A JSON scalar in the type that all of its column has.
  var unwrapped: SQL {
    if formula.type == .null { return typed("NULL") }
    return formula.type == .text ? dialect.jsonScalar(self[0]) : typed(self[0])
  }
}
