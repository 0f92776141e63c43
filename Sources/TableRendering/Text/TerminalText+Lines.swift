extension TerminalText {
  /// Like `safe`, but line ends and tabs stay what they are.
  package static func safeLines(_ text: String) -> String {
    let scalars = text.replacing("\r\n", with: "\n").unicodeScalars
    return String(
      String.UnicodeScalarView(scalars.map { $0 == "\n" || $0 == "\t" ? $0 : visible($0) }))
  }
}
