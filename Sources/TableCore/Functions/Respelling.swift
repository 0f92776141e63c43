import Foundation

extension Function {
  /// Functions that write the same words another way.
  static let respellings: [Function] = [
    Function(
      "title_case", [.init("text", .text)],
      "The text with a capital at the start of each word, and the rest in lower case.",
      example: "print title_case(\"SAINT-ÉTIENNE du mont\")"
    ) { $0.scalar(Scalar.TitleCase(), .text) },
    Function(
      "snake_case", [.init("text", .text)],
      "The words of the text in lower case, joined by `_`. A capital can start a word, as in `orderID`.",
      example: "print snake_case(\"Unit Price (EUR)\")"
    ) { $0.scalar(Scalar.SnakeCase(), .text) },
    Function(
      "normalize_text", [.init("text", .text)],
      "The text with its accents composed (Unicode's NFC), so that texts which look the same are equal.",
      example: #"print normalize_text("e\u0301cole")"#
    ) { $0.scalar(Scalar.NormalizeText(), .text) },
    Function(
      "unaccent", [.init("text", .text)],
      "The text without accents on Latin, Greek and Cyrillic letters. `ø` becomes `o`, and `ß` becomes `ss`.",
      example: "print unaccent(\"Łódź\")"
    ) { $0.scalar(Scalar.Unaccent(), .text) },
  ]
}

extension Scalar {
  /// A word starts at a letter or a digit, and goes on through accents and apostrophes.
  package struct TitleCase: StrictFunction {
    package var name: String { "title_case" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands.respelling { text, bytes in
        var isInWord = false
        for scalar in text {
          switch CharacterClass(scalar) {
          case .capital, .small, .digit, .otherLetter:
            if isInWord { bytes.appendLowercase(scalar) } else { bytes.appendTitlecase(scalar) }
            isInWord = true
          case .mark, .apostrophe:
            bytes.append(scalar)
          case .separator:
            bytes.append(scalar)
            isInWord = false
          }
        }
      }
    }
  }

  package struct SnakeCase: StrictFunction {
    package var name: String { "snake_case" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands.rewritingText { text, bytes in
        // At most every letter starts a word.
        try bytes.makeRoom(for: 2 * text.count)
        Self.write(text.lazy.map { Unicode.Scalar($0) }, to: &bytes)
      } others: { text in
        var bytes: [UInt8] = []
        Self.write(text.unicodeScalars, to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
      }
    }

    @inline(__always)
    private static func write(_ text: some Sequence<Unicode.Scalar>, to bytes: inout [UInt8]) {
      let start = bytes.count
      var previous = CharacterClass.separator
      // A character is written once the one after it is known.
      var waiting: (scalar: Unicode.Scalar, kind: CharacterClass) = (" ", .separator)
      @inline(__always) func writeWaiting(before next: CharacterClass) {
        defer { previous = waiting.kind }
        if waiting.kind == .separator { return }
        let startsWord =
          switch (previous, waiting.kind) {
          case (.separator, _), (.small, .capital), (.digit, .capital): true
          // The last capital of `HTTPServer` belongs to the second word.
          case (.capital, .capital): next == .small
          default: false
          }
        if startsWord, bytes.count > start { bytes.append(UInt8(ascii: "_")) }
        bytes.appendLowercase(waiting.scalar)
      }
      for scalar in text {
        let kind = CharacterClass(scalar)
        if kind == .apostrophe { continue }
        writeWaiting(before: kind)
        waiting = (scalar, kind)
      }
      writeWaiting(before: .separator)
    }
  }

  package struct NormalizeText: StrictFunction {
    package var name: String { "normalize_text" }
    package var canFail: Bool { false }

    /// No character before the first combining accent changes, or joins its neighbour.
    private static let firstAccent: Unicode.Scalar = "\u{300}"

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands.respelling { text, bytes in
        if text.allSatisfy({ $0 < Self.firstAccent }) {
          bytes += String(text).utf8
        } else {
          bytes += String(text).precomposedStringWithCanonicalMapping.utf8
        }
      }
    }
  }

  package struct Unaccent: StrictFunction {
    package var name: String { "unaccent" }
    package var canFail: Bool { false }

    /// The characters that may have accents to lose, and the accents themselves.
    package static let accented: [ClosedRange<UInt32>] = [
      0x80...0x482, 0x48A...0x52F, 0x1E00...0x1FBE, 0x1FC2...0x1FCC, 0x1FD0...0x1FDB,
      0x1FE0...0x1FEC, 0x1FF2...0x1FFC, 0x2126...0x2126, 0x212A...0x212A, 0x212B...0x212B,
    ]

    /// Letters whose stroke or ligature Unicode does not treat as an accent, in both cases.
    package static let plainSpellings: [Unicode.Scalar: String] = {
      var spellings = TextFolding.plainSpellings.filter { $0.value.allSatisfy(\.isASCII) }
      for (letter, plain) in spellings {
        guard let capital = letter.properties.uppercaseMapping.unicodeScalars.first,
          !capital.isASCII
        else { continue }
        spellings[capital] = plain.uppercased()
      }
      return spellings
    }()

    private static let replacements: [Unicode.Scalar: [UInt8]] = Dictionary(
      uniqueKeysWithValues: accented.joined().compactMap(Unicode.Scalar.init).map { letter in
        let plain = String(letter).decomposedStringWithCanonicalMapping.unicodeScalars
          .filter { !(0x300...0x36F).contains($0.value) }
          .flatMap { (plainSpellings[$0] ?? String($0)).utf8 }
        return (letter, plain)
      })

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let replacements = Self.replacements
      return try operands.respelling { text, bytes in
        for scalar in text {
          if !scalar.isASCII, let plain = replacements[scalar] {
            bytes += plain
          } else {
            bytes.append(scalar)
          }
        }
      }
    }
  }
}

/// What a character is to the words of a text.
private enum CharacterClass {
  case capital, small, otherLetter, digit, mark, apostrophe, separator

  @inline(__always)
  init(_ scalar: Unicode.Scalar) {
    switch scalar {
    case "a"..."z": self = .small
    case "A"..."Z": self = .capital
    case "0"..."9": self = .digit
    case "'", "’": self = .apostrophe
    case _ where scalar.isASCII: self = .separator
    default: self.init(category: scalar.properties.generalCategory)
    }
  }

  private init(category: Unicode.GeneralCategory) {
    switch category {
    case .lowercaseLetter: self = .small
    case .uppercaseLetter: self = .capital
    case .titlecaseLetter, .modifierLetter, .otherLetter: self = .otherLetter
    case .decimalNumber, .letterNumber, .otherNumber: self = .digit
    case .nonspacingMark, .spacingMark, .enclosingMark: self = .mark
    default: self = .separator
    }
  }
}

extension Operands {
  /// No change of case or form makes a text more than this many times as long.
  private static let greatestGrowth = 4

  fileprivate func respelling(_ write: (String.UnicodeScalarView, inout [UInt8]) -> Void) throws
    -> Column
  {
    try self[0].withTexts { texts in
      try mapToText { row, bytes in
        try bytes.makeRoom(for: Self.greatestGrowth * texts[row].count)
        write(texts.string(row).unicodeScalars, &bytes)
        return true
      }
    }
  }
}

extension [UInt8] {
  private static let asciiCaseBit: UInt8 = 0x20

  fileprivate mutating func append(_ scalar: Unicode.Scalar) {
    UTF8.encode(scalar) { byte in append(byte) }
  }

  @inline(__always)
  fileprivate mutating func appendLowercase(_ scalar: Unicode.Scalar) {
    if scalar.isASCII {
      append(TextFolding.lowered(UInt8(ascii: scalar)))
    } else {
      self += scalar.properties.lowercaseMapping.utf8
    }
  }

  fileprivate mutating func appendTitlecase(_ scalar: Unicode.Scalar) {
    switch scalar {
    case "a"..."z": append(UInt8(ascii: scalar) ^ Self.asciiCaseBit)
    case _ where scalar.isASCII: append(scalar)
    default: self += scalar.properties.titlecaseMapping.utf8
    }
  }
}
