/// The apostrophe that stops a spreadsheet from running text as a formula.
enum FormulaGuard {
  static let mark = UInt8(ascii: "'")

  /// Text that already looks guarded is guarded again, so that taking the mark off is exact.
  static func isNeeded(for text: some Collection<UInt8>) -> Bool {
    text.first { $0 != mark }.map { "=+-@\t\r".utf8.contains($0) } ?? false
  }

  static func removed(from text: Bytes) -> [UInt8] {
    Array(text.dropFirst(text.first == mark && isNeeded(for: text) ? 1 : 0))
  }
}
