import TableCore

/// Bounds that lie above real use and keep a hostile file from exhausting the machine.
enum Limits {
  static let columns = 100_000
  /// For one field, and for the row or record that holds it.
  static let fieldBytes = 64 << 20
  static let nameBytes = 4096
  /// Of one key in one JSON object.
  static let keyRepeats = 100
  /// An archive may grow to this many times its size, once it has passed `freeExpansion`.
  static let expansionRatio = 500
  static let freeExpansion = 32 << 20

  static func checkColumns(_ count: Int) throws {
    guard count > columns else { return }
    throw TableError("it has more than \(Wording.grouped(columns)) columns, which is the limit")
  }

  static func checkExpansion(from stored: Int, to expanded: Int) throws {
    guard expanded > freeExpansion, expanded / expansionRatio > stored else { return }
    throw TableError(
      "it expands to more than \(expansionRatio) times its size, which is the limit",
      hint: "if you trust it, decompress it first")
  }

  static func fieldTooLong(at place: String) -> TableError {
    TableError("\(place) has a field or row longer than the limit of \(fieldBytes >> 20) MB")
  }
}
