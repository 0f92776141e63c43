/// Text in SQL: regular expressions, folding and the natural order.
extension SQLDialect {
  /// The letters that have accents to lose: Latin, Greek and Cyrillic.
  private static let accented =
    #"\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}"#

  /// What can join a neighbour in one character, as a reader counts them.
  private static let joiners =
    #"\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]"#

  package func matches(_ text: SQL, _ pattern: String) -> SQL {
    pick(
      duckdb: "regexp_matches(\(text), \(text: pattern))",
      trino: "regexp_like(\(text), \(text: pattern))")
  }

  func replacingMatches(in text: SQL, of pattern: String, with replacement: SQL) -> SQL {
    "regexp_replace(\(text), \(text: pattern), \(replacement)\(pick(duckdb: ", 'g'", trino: "")))"
  }

  /// `result`, which counts code points, for texts in which those are the characters.
  func countingCharacters(of text: SQL, _ result: SQL) -> SQL {
    refusing(text, matching: Self.joiners, to: "count combined characters", else: result)
  }

  /// Whether `text` holds `needle`, which is already folded, when case and accents are ignored.
  package func contains(_ text: SQL, folded needle: String) -> SQL {
    let folded: SQL =
      "CASE WHEN \(matches(text, #"[^\x00-\x7F]"#)) THEN \(folding(text)) ELSE lower(\(text)) END"
    return "(strpos(\(folded), \(text: needle)) > 0)"
  }

  /// Text whose binary order is the natural order of `text`, as in `TextFolding`, but for ties.
  func naturalKey(_ text: SQL) -> SQL {
    let digits: SQL = "ltrim(piece, '0')"
    let number: SQL = "'0' || chr(CAST(length(\(digits)) + 1 AS INTEGER)) || \(digits)"
    func numbered(_ text: SQL) -> SQL { rewriting(text, runsOf: "0-9", as: number) }
    return """
      CASE WHEN NOT \(matches(text, "[^ -/:-~]")) THEN lower(\(text)) \
      WHEN NOT \(matches(text, "[^ -~]")) THEN \(numbered("lower(\(text))")) \
      ELSE \(numbered("replace(\(folding(text)), chr(0), chr(1))")) END
      """
  }

  /// One text whose binary order is the whole order of `text`.
  func orderingText(_ text: SQL, order: [Value]?) -> SQL {
    let key: SQL = "\(naturalKey(text)) || chr(0) || \(text)"
    guard let order else { return "(\(key))" }
    return "(lpad(CAST(\(place(of: text, in: order, .text)) AS VARCHAR), 10, '0') || \(key))"
  }

  private func folding(_ text: SQL) -> SQL {
    let bare = pick(
      duckdb: "strip_accents(piece)",
      trino: #"regexp_replace(normalize(piece, NFD), '[\x{300}-\x{36F}]')"#)
    let plain = TextFolding.plainSpellings.sorted { $0.key < $1.key }.reduce(bare) {
      "replace(\($0), \(text: String($1.key)), \(text: $1.value))"
    }
    return rewriting("lower(\(text))", runsOf: Self.accented, as: plain)
  }

  /// `text` with each run of these characters, called `piece`, replaced.
  private func rewriting(_ text: SQL, runsOf characters: String, as replacement: SQL) -> SQL {
    let pieces: SQL = "regexp_extract_all(\(text), \(text: "[\(characters)]+|[^\(characters)]+"))"
    let rewritten: SQL =
      "CASE WHEN \(matches("piece", "^[\(characters)]")) THEN \(replacement) ELSE piece END"
    return joining(mapping(pieces, "piece", to: rewritten), "''")
  }

  func mapping(_ list: SQL, _ element: SQL, to result: SQL) -> SQL {
    pick(
      duckdb: "list_transform(\(list), lambda \(element): \(result))",
      trino: "transform(\(list), \(element) -> \(result))")
  }

  func joining(_ list: SQL, _ separator: SQL) -> SQL {
    pick(
      duckdb: "array_to_string(\(list), \(separator))", trino: "array_join(\(list), \(separator))")
  }
}
