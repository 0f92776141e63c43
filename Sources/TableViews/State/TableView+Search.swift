import TableCore

/// What the search box holds.
package struct Search: Equatable, Sendable {
  package var text: String
  package var title: String?
}

extension TableView {
  /// Keeps the rows whose visible, formatted text contains `text`, ignoring case and accents.
  package mutating func search(for text: String, title: String?) throws {
    let needle = TextFolding.fold(text)
    if !needle.isEmpty {
      var texts = try visibleTexts(couldContain: needle)
      if !relation.isInMemory, texts.contains(where: { $0.columnName == nil }) {
        texts.removeAll { $0.columnName == nil }
        Job.note(
          "an engine searches only the unformatted text columns; after `collect`, all are searched")
      }
      try filter(.any(texts.map { try Self.test($0, contains: needle) }))
    }
    search = Search(text: text, title: title ?? search?.title)
  }

  /// Each is text, or an integer that is shown as its digits.
  private func visibleTexts(couldContain needle: [UInt8]) throws -> [Formula] {
    var texts: [Formula] = []
    for key in groupKeys where key.formula.columnName != key.name {
      texts.append(try self[column: key.name].format.text(of: key.formula, locale: locale))
    }
    let keys = Set(groupKeys.compactMap(\.formula.columnName))
    for field in schema.fields {
      let column = self[column: field.name]
      guard !column.isHidden || keys.contains(field.name) else { continue }
      let value = Formula.column(field)
      if let detail = column.detail { texts.append(try ColumnFormat().text(of: detail)) }
      if let null = column.format.nullText {
        texts.append(
          try .choice([(value.isNull, .literal(.text(null)))], otherwise: .literal(.null)))
      }
      if let alphabet = column.format.alphabet(of: field.type, locale: locale),
        !needle.allSatisfy(alphabet.utf8.contains)
      {
        continue
      }
      if field.type == .integer, case .automatic = column.format.kind, needle.count < 19,
        needle.allSatisfy({ $0 &- UInt8(ascii: "0") < 10 })
      {
        texts.append(value)
        continue
      }
      texts.append(try column.format.text(of: value, locale: locale, digits: digits(of: field)))
    }
    return try texts.compactMap { try $0.adapted(to: relation.schema) }
  }

  /// Looks for digits in plain integers by arithmetic, as ids are too many to format.
  private static func test(integer: Formula, contains needle: [UInt8]) -> Formula {
    let target = UInt64(String(decoding: needle, as: UTF8.self)) ?? 0
    let modulus = UInt64(ExactDecimal.powersOfTen[needle.count])
    return .operation("search", [integer], type: .boolean) { columns in
      let numbers = columns[0].integers
      let found = try [Bool].generate(numbers.count) { row in
        var rest = numbers[row].magnitude
        if rest == 0 { return modulus == 10 && target == 0 }
        while rest >= modulus / 10 {
          if rest % modulus == target { return true }
          rest /= 10
        }
        return false
      }
      return Column(booleans: found, nulls: columns[0].nulls)
    }
  }

  private static func test(_ text: Formula, contains needle: [UInt8]) throws -> Formula {
    if text.type == .integer { return test(integer: text, contains: needle) }
    let operation = RowOperation("search") { columns in
      try columns[0].testingText { TextFolding.text($0, contains: needle) }
    }
    return Formula(.call(operation), [text], type: .boolean)
      .inSQL { $0.dialect.contains($0[0], folded: String(decoding: needle, as: UTF8.self)) }
  }
}
