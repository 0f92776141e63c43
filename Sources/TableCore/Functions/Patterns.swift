extension Function {
  /// Text functions that find things, by their bytes or by a regular expression.
  static let patterns: [Function] = [
    Function(
      "contains", [.init("text", .text), .init("part", .text), .flag("regex")],
      "Whether the text holds the part, exactly as written unless `regex: true`.",
      example: "people | where contains(email, \"example\")"
    ) { call in
      try call.option("regex") == .boolean(true)
        ? matching(call)
        : testing(call) { $0.offset(of: $1) != nil }.inSQL { "(strpos(\($0[0]), \($0[1])) > 0)" }
    },
    Function(
      "matches", [.init("text", .text), .init("pattern", .text, fixed: true)],
      "Whether a regular expression matches anywhere in the text. `^` and `$` anchor it, and `(?i)` ignores case.",
      example: "people | where matches(name, r\"^[A-C]\")"
    ) { try matching($0) },
    Function(
      "extract",
      [
        .init("text", .text), .init("pattern", .text, fixed: true),
        .init("group", .integer, .optional, fixed: true),
      ],
      "The first match of a regular expression, or null: its first group if it has any, or the group given.",
      example: "print extract(\"order 417\", r\"(\\d+)\")"
    ) { call in
      let pattern = try pattern(of: call)
      let group = call.fixed(2)?.integer ?? min(1, pattern.groupCount)
      guard (0...pattern.groupCount).contains(group) else {
        throw TableError(
          "the pattern has \(Wording.count(pattern.groupCount, "group")), so there is no group \(group)",
          argument: 2)
      }
      let source = call.fixed(1)?.text
      return rewriting(call) { try pattern.firstMatch(in: $0, group: group) }
        .inSQL { try SQLPattern(source, $0.dialect).extract(from: $0[0], group: group) }
    },
    Function(
      "replace", [.init("text", .text), .init("old", .text), .init("new", .text), .flag("regex")],
      "The text with every `old` replaced. With `regex: true`, `$1` in `new` is the first group.",
      example: "print replace(\"1.234.567\", \".\", \"\")"
    ) { call in
      let pattern = call.option("regex") == .boolean(true) ? try pattern(of: call) : nil
      return call.strict(.text) { operands in
        try operands[2].withTexts { replacements in
          try withTwoTexts(operands) { texts, olds in
            if let pattern {
              return try operands.mapToString {
                try pattern.replacingMatches(in: texts.string($0), with: replacements.string($0))
              }
            }
            return try operands.mapToText { row, bytes in
              let parts = texts[row].parts(between: olds[row])
              try Memory.reserve(parts.count, each: 2 * replacements[row].count)
              bytes += parts.joined(separator: replacements[row])
              return true
            }
          }
        }
      }
      .inSQL { try $0.replaced(isPattern: pattern != nil) }
    },
  ]

  private static func pattern(of call: Call) throws -> TextPattern {
    guard let source = call.fixed(1)?.text else {
      throw TableError("a regular expression must be one text for all rows", argument: 1)
    }
    do {
      return try TextPattern(source)
    } catch var error as TableError {
      error.argument = 1
      throw error
    }
  }

  private static func matching(_ call: Call) throws -> Formula {
    let pattern = try pattern(of: call)
    return call.strict(.boolean) { operands in
      try operands[0].withTexts { texts in
        try operands.map(to: .boolean) { try pattern.firstMatch(in: texts.string($0)) != nil }
      }
    }
    .inSQL { try $0.pattern().matches($0[0]) }
  }
}
