import Foundation

extension Function {
  static let text: [Function] = [
    Function(
      "lower", [.init("text", .text)], "The text in lower case.", example: "print lower(\"ÉCOLE\")"
    ) {
      rewriting($0) { $0.lowercased() }.inSQL { $0.lowercased }
    },
    Function(
      "upper", [.init("text", .text)], "The text in capitals.", example: "print upper(\"école\")"
    ) {
      rewriting($0) { $0.uppercased() }.inSQL { $0.uppercased }
    },
    Function(
      "trim", [.init("text", .text), .init("characters", .text, .optional, fixed: true)],
      "The text without white space, or the given characters, at either end.",
      example: "print trim(\"  Ada \")"
    ) { call in
      let unwanted = call.fixed(1)?.text.map { Set($0.unicodeScalars) }
      return rewriting(call) { text in
        let isKept = { (scalar: Unicode.Scalar) in
          !(unwanted?.contains(scalar) ?? scalar.properties.isWhitespace)
        }
        let scalars = text.unicodeScalars
        guard let first = scalars.firstIndex(where: isKept),
          let last = scalars.lastIndex(where: isKept)
        else { return "" }
        return String(scalars[first...last])
      }
      .inSQL { $0.trimmed(unwanted) }
    },
    Function(
      "length",
      [
        .init(
          "x", .init(phrase: "text or a list", typeOfNull: .text) { $0 == .text || $0 == .json })
      ],
      "How many characters a text has, as a reader counts them, or how many elements a list has.",
      example: "print length(\"naïve\")"
    ) { call in
      let isJSON = call[0].type == .json
      return call.strict(.integer) { operands in
        try operands[0].withTexts { texts in
          try operands.mapOrNull(to: .integer) { row -> Int64? in
            guard isJSON else { return Int64(texts[row].characterCount) }
            let value = Value(json: texts[row])
            return (value?.elements?.count ?? value?.entries?.count).map(Int64.init)
          }
        }
      }
      .inSQL { $0.length }
    },
    Function(
      "starts_with", [.init("text", .text), .init("prefix", .text)],
      "Whether the text begins with the prefix.",
      example: "people | where starts_with(name, \"A\")"
    ) { testing($0) { $0.starts(with: $1) }.inSQL { "starts_with(\($0[0]), \($0[1]))" } },
    Function(
      "ends_with", [.init("text", .text), .init("suffix", .text)],
      "Whether the text ends with the suffix.",
      example: "people | where ends_with(email, \".org\")"
    ) {
      testing($0) { $0.suffix($1.count).elementsEqual($1) }
        .inSQL {
          $0.dialect.pick(
            duckdb: "ends_with(\($0[0]), \($0[1]))",
            trino: "starts_with(reverse(\($0[0])), reverse(\($0[1])))")
        }
    },
    Function(
      "slice", [.init("text", .text), .init("from", .integer), .init("to", .integer, .optional)],
      "The characters from one position to another, both included. They count from 1, and from the end if negative.",
      example: "print slice(\"2024-Q3\", -2)"
    ) { call in
      call.strict(.text, of: Array((call.arguments + [.literal(.integer(-1))]).prefix(3))) {
        operands in
        let (starts, ends) = (operands.integers(1), operands.integers(2))
        return try operands[0].withTexts { texts in
          try operands.mapToText { row, bytes in
            let count = texts[row].characterCount
            let position = { (given: Int64) in given < 0 ? count + Int(given) + 1 : Int(given) }
            let to = max(0, min(count, position(ends[row])))
            let from = min(to, max(1, position(starts[row])) - 1)
            if count == texts[row].count {
              bytes += texts[row].prefix(to).dropFirst(from)
            } else {
              bytes += texts.string(row).prefix(to).dropFirst(from).utf8
            }
            return true
          }
        }
      }
      .inSQL { $0.slice }
    },
    Function(
      "split", [.init("text", .text), .init("separator", .text)],
      "The parts of the text between separators, as a list for indexing or `unnest`.",
      example: "people | derive domain = split(email, \"@\")[2]"
    ) { call in
      call.strict(.json) { operands in
        try withTwoTexts(operands) { texts, separators in
          try operands.mapToText(as: .json) { row, bytes in
            let parts =
              separators[row].isEmpty
              ? texts.string(row).map { Value.text(String($0)) }
              : texts[row].parts(between: separators[row]).map {
                .text(String(decoding: $0, as: UTF8.self))
              }
            Value.list(parts).appendJSON(to: &bytes)
            return true
          }
        }
      }
      .inSQL { try $0.split() }
    },
    Function(
      "concat", [.init("x", .any, .repeated), .init("separator", .text, .option, fixed: true)],
      "The values as one text. Null if any is null; `x ?? \"\"` fills it in.",
      example: "people | derive label = concat(name, team, separator: \", \")"
    ) { call in
      let separator = call.option("separator").map { [Formula.literal($0)] } ?? []
      return try .concatenation(Array(call.arguments.map { [$0] }.joined(separator: separator)))
    },
    Function(
      "pad",
      [
        .init("x", .any), .init("width", .integer, fixed: true),
        .init("fill", .text, .optional, fixed: true),
        .init("side", .text, .option, fixed: true),
      ],
      "The value as text of at least that width, filled with spaces or `fill` on the \"left\" (the default), \"right\" or \"both\" sides.",
      example: "print pad(417, 5, \"0\")"
    ) { call in
      let (width, fill) = (call.fixed(1)?.integer ?? 0, call.fixed(2)?.text ?? " ")
      guard (0...10_000).contains(width) else {
        throw TableError("the width of `pad` is from 0 to 10,000", argument: 1)
      }
      guard fill.count == 1 else {
        throw TableError("`pad` fills with one character, such as \"0\"", argument: 2)
      }
      guard
        let halvesOnLeft = ["left": 2, "both": 1, "right": 0][call.option("side")?.text ?? "left"]
      else {
        throw TableError("`side:` is \"left\", \"right\" or \"both\"")
      }
      return rewriting(call, of: try call[0].cast(to: .text)) { text in
        let missing = max(0, width - text.count)
        let left = missing * halvesOnLeft / 2
        return String(repeating: fill, count: left) + text
          + String(repeating: fill, count: missing - left)
      }
      .inSQL { try $0.padded(to: width, with: fill, halvesOnLeft: halvesOnLeft) }
    },
  ]

  static func rewriting(
    _ call: Call, of text: Formula? = nil, _ rewrite: @escaping @Sendable (String) throws -> String?
  ) -> Formula {
    call.strict(.text, of: [text ?? call[0]]) { operands in
      try operands[0].withTexts { texts in
        try operands.mapToString { try rewrite(texts.string($0)) }
      }
    }
  }

  static func testing(
    _ call: Call,
    _ test: @escaping @Sendable (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Bool
  ) -> Formula {
    call.strict(.boolean) { operands in
      try withTwoTexts(operands) { texts, parts in
        try operands.map(to: .boolean) { test(texts[$0], parts[$0]) }
      }
    }
  }

  static func withTwoTexts(_ operands: Operands, _ body: (TextReader, TextReader) throws -> Column)
    throws -> Column
  {
    try operands[0].withTexts { first in try operands[1].withTexts { try body(first, $0) } }
  }
}

extension Formula {
  /// The values as one text, or null if any is null.
  package static func concatenation(_ parts: [Formula]) throws -> Formula {
    .strict("concat", try parts.map { try $0.cast(to: .text) }, type: .text) { operands in
      let parts = operands.columns.map { (codes: Broadcast($0.codes), dictionary: $0.dictionary) }
      // One text can double at each step, and is copied several times on its way to being a value.
      let alone = parts.filter { $0.dictionary.count == 1 }
      try Memory.reserve(alone.reduce(0) { $0 + $1.dictionary.bytes.count }, each: 6)
      return try operands.mapToText { row, bytes in
        for (codes, dictionary) in parts { dictionary.withEntries { bytes += $0[Int(codes[row])] } }
        return true
      }
    }
    .inSQL { "(\($0.operands, separator: " || "))" }
  }
}

extension UnsafeBufferPointer<UInt8> {
  fileprivate var characterCount: Int {
    isASCII && !contains(13) ? count : String(decoding: self, as: UTF8.self).count
  }

  /// Where `needle` first occurs at or after `start`.
  package func offset(of needle: Self, from start: Int = 0) -> Int? {
    guard let first = needle.first else { return start }
    guard let base = baseAddress else { return nil }
    var position = start
    while position + needle.count <= count,
      let found = memchr(base + position, Int32(first), count - needle.count + 1 - position)
    {
      position = UnsafeRawPointer(found) - UnsafeRawPointer(base)
      if Self(rebasing: self[position..<position + needle.count]).hasSameBytes(as: needle) {
        return position
      }
      position += 1
    }
    return nil
  }

  /// The whole text if `separator` is empty.
  func parts(between separator: Self) -> [SubSequence] {
    var (parts, start) = ([SubSequence](), 0)
    while !separator.isEmpty, let found = offset(of: separator, from: start) {
      parts.append(self[start..<found])
      start = found + separator.count
    }
    return parts + [self[start...]]
  }
}
