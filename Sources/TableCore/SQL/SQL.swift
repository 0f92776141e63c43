/// A piece of SQL. A `String` can only be interpolated as a quoted text or name, so that users'
/// text stays text.
package struct SQL: Hashable, Sendable, ExpressibleByStringInterpolation {
  package private(set) var text = ""
  /// The numbers of the query's columns that it reads.
  package private(set) var columns: Set<Int> = []

  package init(column number: Int) { (text, columns) = ("c\(number)", [number]) }

  /// For keywords, and for SQL that the user wrote as SQL.
  package init(verbatim text: String) { self.text = text }

  package init(stringLiteral text: String) { self.text = text }

  package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.sql }

  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var sql: SQL = ""

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { sql.text += literal }

    package mutating func appendInterpolation(_ part: SQL) {
      sql.text += part.text
      sql.columns.formUnion(part.columns)
    }

    package mutating func appendInterpolation(_ parts: [SQL], separator: SQL = ", ") {
      for (index, part) in parts.enumerated() {
        if index > 0 { appendInterpolation(separator) }
        appendInterpolation(part)
      }
    }

    package mutating func appendInterpolation(_ number: some BinaryInteger) {
      sql.text += number < 0 ? "(\(number))" : "\(number)"
    }

    package mutating func appendInterpolation(text: String) {
      let parts = text.utf8.split(separator: 0, omittingEmptySubsequences: false)
        .map { Self.quoting($0, with: "'") }
      sql.text += parts.count == 1 ? parts[0] : "(\(parts.joined(separator: " || chr(0) || ")))"
    }

    package mutating func appendInterpolation(name: String) {
      sql.text += Self.quoting(name.utf8, with: "\"")
    }

    /// Works on bytes, since a quote followed by an accent is one `Character` and still a quote.
    private static func quoting(_ text: some Sequence<UInt8>, with mark: Unicode.Scalar) -> String {
      let quote = UInt8(ascii: mark)
      let doubled = text.flatMap { $0 == quote ? [quote, quote] : [$0] }
      return String(decoding: [quote] + doubled + [quote], as: UTF8.self)
    }
  }
}

/// One term of an `ORDER BY`.
package struct SQLOrder: Hashable, Sendable {
  package var value: SQL
  package var isDescending: Bool
  package var nullsFirst: Bool

  package init(_ value: SQL, isDescending: Bool = false, nullsFirst: Bool = false) {
    (self.value, self.isDescending, self.nullsFirst) = (value, isDescending, nullsFirst)
  }

  package var reversed: SQLOrder {
    SQLOrder(value, isDescending: !isDescending, nullsFirst: !nullsFirst)
  }
}

extension [SQLOrder] {
  /// ` ORDER BY …`, or nothing. Both engines put nulls last unless told otherwise.
  package var clause: SQL {
    let terms = map { term -> SQL in
      "\(term.value)\(term.isDescending ? " DESC" as SQL : "")\(term.nullsFirst ? " NULLS FIRST" as SQL : "")"
    }
    return isEmpty ? "" : " ORDER BY \(terms)"
  }
}
