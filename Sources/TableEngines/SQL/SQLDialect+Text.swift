import TableCore

/// Folding and the natural order of text, built from the dialect's phrases.
extension SQLDialect {
  /// The letters that have accents to lose: Latin, Greek and Cyrillic.
  private static var accented: String {
    Scalar.Unaccent.accented.map { range in
      Set([range.lowerBound, range.upperBound]).sorted()
        .map { "\\x{\(String($0, radix: 16, uppercase: true))}" }.joined(separator: "-")
    }.joined()
  }

  /// What can join a neighbour in one character, as a reader counts them.
  private static var joiners: String {
    #"\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]"#
  }

  /// `result`, unless `text` matches `pattern`, in which case the engine's answer might differ.
  func refusing(_ text: SQL, matching pattern: String, to what: String, else result: SQL) throws
    -> SQL
  {
    let message: SQL = "\(text: "it can't \(what) as Rowan does; \(Wording.collectHint)")"
    return failing(message, where: try matches(text, pattern), else: result)
  }

  /// `result`, which counts code points, for texts in which those are the characters.
  func countingCharacters(of text: SQL, _ result: SQL) throws -> SQL {
    try refusing(text, matching: Self.joiners, to: "count combined characters", else: result)
  }

  /// Whether `text` holds `needle`, which is already folded, when case and accents are ignored.
  func contains(_ text: SQL, folded needle: String) throws -> SQL {
    let isBeyondASCII = try matches(text, #"[^\x00-\x7F]"#)
    let folded: SQL =
      "CASE WHEN \(isBeyondASCII) THEN \(try folding(text)) ELSE \(lowercasing(ascii: text)) END"
    return "(strpos(\(folded), \(text: needle)) > 0)"
  }

  /// Text whose binary order is the natural order of `text`, as in `TextFolding`, but for ties.
  func naturalKey(_ text: SQL) throws -> SQL {
    let digits: SQL = "ltrim(piece, '0')"
    let number: SQL = "'0' || chr(CAST(length(\(digits)) + 1 AS INTEGER)) || \(digits)"
    func numbered(_ text: SQL) throws -> SQL { try rewriting(text, runsOf: "0-9", as: number) }
    return try """
    CASE WHEN NOT \(matches(text, "[^ -/:-~]")) THEN \(lowercasing(ascii: text)) \
    WHEN NOT \(matches(text, "[^ -~]")) THEN \(numbered(lowercasing(ascii: text))) \
    ELSE \(numbered(withoutNUL(folding(text)))) END
    """
  }

  /// One value whose order is the whole order of `text`. It ends in `text`.
  func orderingText(_ text: SQL, _ type: DataType, order: [Value]?) throws -> SQL {
    var key = try naturalKey(text)
    if type == .json {
      // Natural order is by value only for whole numbers without a sign.
      key = try refusing(
        text, matching: "^(-|[0-9]+[.eE])", to: "compare numbers in JSON", else: key)
    }
    if let order {
      key = "lpad(CAST(\(place(of: text, in: order, .text)) AS VARCHAR), 10, '0') || \(key)"
    }
    return orderingKey([key, text])
  }

  private func folding(_ text: SQL) throws -> SQL {
    try unaccenting(roughlyLowercasing(text), spelling: TextFolding.plainSpellings)
  }

  /// `text` without accents, and with these letters spelled out.
  func unaccenting(_ text: SQL, spelling letters: [Unicode.Scalar: String]) throws -> SQL {
    var plain = try strippingAccents("piece")
    for (letter, spelling) in letters.sorted(by: { $0.key < $1.key }) {
      plain = "replace(\(plain), \(text: String(letter)), \(text: spelling))"
    }
    return try rewriting(text, runsOf: Self.accented, as: plain)
  }

  /// `text` with each run of these characters, called `piece`, replaced.
  private func rewriting(_ text: SQL, runsOf characters: String, as replacement: SQL) throws -> SQL
  {
    let pieces = try allMatches(in: text, of: "[\(characters)]+|[^\(characters)]+")
    let rewritten: SQL =
      "CASE WHEN \(try matches("piece", "^[\(characters)]")) THEN \(replacement) ELSE piece END"
    return try joining(mapping(pieces, "piece", to: rewritten), "''")
  }
}
