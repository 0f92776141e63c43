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
      var tests = try visibleTexts(couldContain: needle).map { try Self.test($0, contains: needle) }
      // Pairing the tests keeps the formula shallow, however many columns there are.
      while tests.count > 1 {
        tests = try stride(from: 0, to: tests.count, by: 2).map {
          $0 + 1 < tests.count ? try .binary(.or, tests[$0], tests[$0 + 1]) : tests[$0]
        }
      }
      try filter(tests.first ?? .literal(.boolean(false)))
    }
    search = Search(text: text, title: title ?? search?.title)
  }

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
      texts.append(try column.format.text(of: value, locale: locale, digits: digits(of: field)))
    }
    return try texts.compactMap { try $0.adapted(to: relation.schema) }
  }

  private static func test(_ text: Formula, contains needle: [UInt8]) throws -> Formula {
    let operation = RowOperation("search") { columns in
      try columns[0].testingText { bytes in
        let haystack = TextFolding.fold(bytes)
        return haystack.indices.dropLast(needle.count - 1).contains { start in
          haystack[start] == needle[0]
            && needle.indices.allSatisfy { haystack[start + $0] == needle[$0] }
        }
      }
    }
    return Formula(.call(operation), [text], type: .boolean)
  }

}
