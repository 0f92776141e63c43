/// Text functions in SQL.
extension SQLCall {
  /// The engines change one letter into one. Rowan follows Unicode where a letter becomes two.
  var lowercased: SQL { "lower(replace(\(self[0]), 'İ', \(text: "i\u{307}")))" }

  var uppercased: SQL {
    dialect.refusing(
      self[0], matching: #"[ŉǰΐΰև\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}]"#,
      to: "put one of the texts in capitals", else: "upper(replace(\(self[0]), 'ß', 'SS'))")
  }

  func trimmed(_ unwanted: Set<Unicode.Scalar>?) -> SQL {
    let listed = unwanted?.sorted().map { "\\x{\(String($0.value, radix: 16))}" }.joined()
    if listed == "" { return self[0] }
    let run = "[\(listed ?? #"\t-\r\x{85}\p{Z}"#)]+"
    return dialect.replacingMatches(in: self[0], of: #"\A\#(run)|\#(run)\z"#, with: "''")
  }

  var length: SQL {
    guard type(0) == .json else {
      return dialect.countingCharacters(of: self[0], "length(\(self[0]))")
    }
    let size = dialect.pick(
      duckdb: """
        CASE WHEN starts_with(\(self[0]), '[') THEN json_array_length(\(self[0])) \
        ELSE len(json_keys(\(self[0]))) END
        """, trino: "json_size(\(self[0]), '$')")
    return typed("CASE WHEN substr(\(self[0]), 1, 1) IN ('[', '{') THEN \(size) END")
  }

  var slice: SQL {
    let count: SQL = "length(\(self[0]))"
    func position(_ given: SQL, atLeast least: Int) -> SQL {
      """
      CASE WHEN \(given) < -\(count) THEN \(least) WHEN \(given) < 0 THEN \(count) + \(given) + 1 \
      WHEN \(given) = 0 THEN \(least) WHEN \(given) > \(count) THEN \(count) + 1 ELSE \(given) END
      """
    }
    let start: SQL = "substr(\(self[0]), 1, \(position(self[2], atLeast: 0)))"
    return dialect.countingCharacters(
      of: self[0], "substr(\(start), \(position(self[1], atLeast: 1)))")
  }

  func padded(to width: Int, with fill: String, halvesOnLeft: Int) throws -> SQL {
    guard fill.unicodeScalars.count == 1 else {
      throw dialect.refusal("pad with a combined character")
    }
    let (text, count): (SQL, SQL) = (self[0], "length(\(self[0]))")
    let left = dialect.quotient("((\(width) - \(count)) * \(halvesOnLeft))", "2")
    let half: SQL = "lpad(\(text), CAST(\(count) + \(left) AS INTEGER), \(text: fill))"
    return dialect.countingCharacters(
      of: text,
      "CASE WHEN \(count) >= \(width) THEN \(text) ELSE rpad(\(half), \(width), \(text: fill)) END")
  }

  func split() throws -> SQL {
    guard formula.operands[1].literal?.text?.isEmpty == false else {
      throw dialect.refusal("`split` without a fixed separator")
    }
    let parts = dialect.mapping(
      "split(\(self[0]), \(self[1]))", "part", to: try dialect.jsonText("part", .text))
    return "('[' || \(dialect.joining(parts, "','")) || ']')"
  }

  func pattern() throws -> SQLPattern {
    try SQLPattern(formula.operands[1].literal?.text, dialect)
  }

  func replaced(isPattern: Bool) throws -> SQL {
    if isPattern {
      return try pattern().replace(in: self[0], with: formula.operands[2].literal?.text)
    }
    // Trino would put the new text between all the characters.
    return
      "replace(\(self[0]), \(self[1]), CASE WHEN \(self[1]) = '' THEN substr(\(self[2]), 1, 0) ELSE \(self[2]) END)"
  }

  /// `x[1]` or `x["key"]`, still as JSON.
  var element: SQL {
    type(1) == .null
      ? typed("NULL")
      : dialect.keepingSpelling(of: self[0], dialect.jsonElement(of: self[0], at: self[1], type(1)))
  }
}
