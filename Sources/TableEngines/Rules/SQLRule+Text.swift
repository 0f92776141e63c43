import TableCore

extension SQLRule {
  /// Functions of text.
  static let text: [SQLRule] = [
    SQLRule(Scalar.Lower.self) { _, call in call.dialect.lowercasing(call.operand) },
    // The engines change one letter into one. Rowan follows Unicode where a letter becomes two.
    SQLRule(Scalar.Upper.self) { _, call in
      try call.dialect.refusing(
        call.operand, matching: #"[ŉǰΐΰև\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}]"#,
        to: "put one of the texts in capitals",
        else: call.dialect.uppercasing("replace(\(call.operand), 'ß', 'SS')"))
    },
    SQLRule(Scalar.Trim.self) { trim, call in try call.trimmed(trim.characters) },
    SQLRule(Scalar.Length.self) { _, call in
      try call.dialect.countingCharacters(of: call.operand, "length(\(call.operand))")
    },
    SQLRule(Scalar.StartsWith.self) { _, call in "starts_with(\(call.operands))" },
    SQLRule(Scalar.Contains.self) { _, call in "(strpos(\(call.operands)) > 0)" },
    SQLRule(Scalar.SearchText.self) { search, call in
      try call.dialect.contains(call.operand, folded: search.needle)
    },
    SQLRule(Scalar.Slice.self) { _, call in try call.slice() },
    SQLRule(Scalar.Part.self) { part, call in call.part(part) },
    SQLRule(Scalar.Concatenate.self) { _, call in "(\(call.operands, separator: " || "))" },
    SQLRule(Scalar.Pad.self) { pad, call in try call.padded(pad) },
    SQLRule(Scalar.Replace.self) { _, call in
      let (text, old, new) = (call.operands[0], call.operands[1], call.operands[2])
      // Given nothing to find, some engines put the new text between all the characters.
      return
        "replace(\(text), \(old), CASE WHEN \(old) = '' THEN substr(\(new), 1, 0) ELSE \(new) END)"
    },
    SQLRule(Scalar.Matches.self) { matches, call in
      try SQLPattern(matches.pattern, call.dialect).matches(call.operand)
    },
    SQLRule(Scalar.Extract.self) { extract, call in
      try SQLPattern(extract.pattern, call.dialect).extract(
        from: call.operand, group: extract.group)
    },
    SQLRule(Scalar.ReplaceMatches.self) { replace, call in
      try SQLPattern(replace.pattern, call.dialect)
        .replace(in: call.operand, with: call.formula.operands[1].literal?.text)
    },
  ]

  /// Making lists and taking JSON apart.
  static let json: [SQLRule] = [
    SQLRule(Scalar.Split.self) { _, call in
      let dialect = call.dialect
      guard call.formula.operands[1].literal?.text?.isEmpty == false else {
        throw dialect.refusal("`split` without a fixed separator")
      }
      let parts = try dialect.mapping(
        "split(\(call.operands))", "part", to: dialect.jsonText("part", .text))
      return "('[' || \(try dialect.joining(parts, "','")) || ']')"
    },
    SQLRule(Scalar.ElementCount.self) { _, call in
      let size = try call.dialect.jsonSize(call.operand)
      return call.typed("CASE WHEN substr(\(call.operand), 1, 1) IN ('[', '{') THEN \(size) END")
    },
    SQLRule(Scalar.Element.self) { _, call in
      let keyType = call.formula.operands[1].type
      if keyType == .null { return call.typed("NULL") }
      let element = try call.dialect.jsonElement(of: call.operand, at: call.operands[1], keyType)
      return try call.dialect.keepingSpelling(of: call.operand, element)
    },
    SQLRule(Scalar.UnwrapJSON.self) { _, call in
      switch call.formula.type {
      case .null: call.typed("NULL")
      case .text: try call.dialect.jsonScalar(call.operand)
      default: call.typed(call.operand)
      }
    },
  ]
}

extension SQLCall {
  fileprivate func trimmed(_ characters: String?) throws -> SQL {
    if characters == "" { return operand }
    let listed = characters.map { characters in
      Set(characters.unicodeScalars).sorted().map { "\\x{\(String($0.value, radix: 16))}" }.joined()
    }
    let run = "[\(listed ?? SQLPattern.whiteSpace)]+"
    return try dialect.replacingMatches(in: operand, of: #"\A\#(run)|\#(run)\z"#, with: "")
  }

  fileprivate func slice() throws -> SQL {
    let count: SQL = "length(\(operand))"
    func position(_ given: SQL, atLeast least: Int) -> SQL {
      dialect.characterCount(
        """
        CASE WHEN \(given) < -\(count) THEN \(least) WHEN \(given) < 0 THEN \(count) + \(given) + 1 \
        WHEN \(given) = 0 THEN \(least) WHEN \(given) > \(count) THEN \(count) + 1 ELSE \(given) END
        """)
    }
    let upToEnd: SQL = "substr(\(operand), 1, \(position(operands[2], atLeast: 0)))"
    return try dialect.countingCharacters(
      of: operand, "substr(\(upToEnd), \(position(operands[1], atLeast: 1)))")
  }

  /// Engines differ on what `split_part` gives past the last part, so the separators are counted.
  fileprivate func part(_ part: Scalar.Part) -> SQL {
    let separator: SQL = "\(text: part.separator)"
    func piece(_ index: Int) -> SQL { "split_part(\(operand), \(separator), \(index + 1))" }
    let skipped = part.index * part.separator.unicodeScalars.count
    let earlier: [SQL] = (0..<part.index).map { "length(\(piece($0)))" }
    let value: SQL =
      part.takesRest
      ? "substr(\(operand), \(earlier + ["\(skipped + 1)" as SQL], separator: " + "))"
      : piece(part.index)
    let found: SQL = "length(\(operand)) - length(replace(\(operand), \(separator), ''))"
    return "CASE WHEN \(found) >= \(skipped) THEN \(value) END"
  }

  fileprivate func padded(_ pad: Scalar.Pad) throws -> SQL {
    guard pad.fill.unicodeScalars.count == 1 else {
      throw dialect.refusal("pad with a combined character")
    }
    let count: SQL = "length(\(operand))"
    let left = try dialect.quotient("((\(pad.width) - \(count)) * \(pad.side.halvesOnLeft))", "2")
    let half: SQL = "lpad(\(operand), CAST(\(count) + \(left) AS INTEGER), \(text: pad.fill))"
    let whole: SQL = "rpad(\(half), \(pad.width), \(text: pad.fill))"
    return try dialect.countingCharacters(
      of: operand, "CASE WHEN \(count) >= \(pad.width) THEN \(operand) ELSE \(whole) END")
  }
}
