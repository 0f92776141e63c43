import TableCore

extension SQLRule {
  /// Functions that write the same words another way. Composing accents is each dialect's own.
  static let respellings: [SQLRule] = [
    SQLRule(Scalar.TitleCase.self) { _, call in try call.ofKnownLetters(call.titleCased()) },
    SQLRule(Scalar.SnakeCase.self) { _, call in try call.ofKnownLetters(call.snakeCased()) },
    SQLRule(Scalar.Unaccent.self) { _, call in
      try call.dialect.unaccenting(call.operand, spelling: Scalar.Unaccent.plainSpellings)
    },
  ]
}

extension SQLCall {
  /// The letters whose form at the start of a word is not one capital.
  private static let irregularInitials =
    #"ßŉǰΐΰև\x{1C4}-\x{1CC}\x{1F1}-\x{1F3}\x{10D0}-\x{10FF}\x{1C90}-\x{1CBF}\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}"#

  fileprivate func ofKnownLetters(_ result: SQL) throws -> SQL {
    guard let unknown = dialect.unknownCharacters else { return result }
    return try dialect.refusing(
      operand, matching: unknown, to: "find the words in one of the texts", else: result)
  }

  fileprivate func titleCased() throws -> SQL {
    let alphanumeric = #"\p{L}\p{N}"#
    let word = #"[\#(alphanumeric)][\#(alphanumeric)\p{M}'’]*"#
    // With the opposite class in place of any character, Trino's matcher skips `}`.
    let pieces = try dialect.allMatches(in: operand, of: #"\#(word)|[\s\S]"#)
    let cased: SQL = """
      CASE WHEN \(try dialect.matches("piece", "^[\(alphanumeric)]")) \
      THEN \(dialect.uppercasing("substr(piece, 1, 1)")) || \(dialect.lowercasing("substr(piece, 2)")) \
      ELSE piece END
      """
    let joined = try dialect.joining(dialect.mapping(pieces, "piece", to: cased), "''")
    return try dialect.refusing(
      operand, matching: "(^|[^\(alphanumeric)])[\(Self.irregularInitials)]",
      to: "put one of the texts in title case",
      else: "CASE WHEN \(operand) = '' THEN '' ELSE \(joined) END")
  }

  fileprivate func snakeCased() throws -> SQL {
    let rewrites = [
      (pattern: "['’]", template: ""),
      (pattern: #"([\p{Ll}\p{N}])(\p{Lu})"#, template: "$1_$2"),
      (pattern: #"(\p{Lu})(\p{Lu}\p{Ll})"#, template: "$1_$2"),
      (pattern: #"[^\p{L}\p{N}\p{M}]+"#, template: "_"),
      (pattern: #"\A_|_\z"#, template: ""),
    ]
    let words = try rewrites.reduce(operand) { text, rewrite in
      try dialect.replacingMatches(in: text, of: rewrite.pattern, with: rewrite.template)
    }
    return dialect.lowercasing(words)
  }
}
