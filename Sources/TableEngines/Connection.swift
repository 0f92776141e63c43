import TableCore

/// A database that `connect` reaches by its address.
package protocol Connection: Sendable {
  /// What a message calls one, as in "a Trino cluster".
  static var phrase: String { get }
  /// How its addresses are written, as a hint.
  static var addressHint: String { get }

  /// Whether the address is meant for this kind of database, however badly it is written.
  static func recognizes(_ address: String) -> Bool

  /// No message may quote the address, as it may hold a password.
  init(address: String) throws

  /// A row for each table. The column `table` has what `table(named:)` takes.
  func tables() throws -> Table
  func table(named name: String) throws -> Relation
  /// The result of the user's own SQL, which runs again for each page.
  func table(query: String) throws -> Relation
}

extension Connection {
  package func tableNames() throws -> [String] {
    try tables().column(named: "table").values.compactMap(\.text)
  }
}

package enum Connections {
  private static let kinds: [any Connection.Type] = [PostgreSQL.self, Trino.self]

  package static func open(_ address: String) throws -> any Connection {
    guard let kind = kinds.first(where: { $0.recognizes(address) }) else {
      throw notAnAddress(of: kinds)
    }
    return try kind.init(address: address)
  }

  static func scheme(of address: String) -> String { address.prefix { $0 != ":" }.lowercased() }

  static func notAnAddress(of kinds: [any Connection.Type]) -> TableError {
    TableError(
      "this is not the address of \(kinds.map { $0.phrase }.joined(separator: " or "))",
      hint: kinds.map { $0.addressHint }.joined(separator: "; or "))
  }
}

extension SQL {
  /// The user's own query, in brackets. A comment on its last line ends before the bracket.
  init(subquery query: String) {
    var text = query[...]
    while text.last == ";" || text.last?.isWhitespace == true { text.removeLast() }
    self = "(\(SQL(verbatim: String(text)))\n)"
  }
}
