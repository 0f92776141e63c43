/// Splits paths at a separator. Separators at the end of a path, or doubled, add no level.
struct PathSyntax {
  typealias Path = ArraySlice<UInt8>

  private let separator: [UInt8]

  init(separator: String) { self.separator = Array(separator.utf8) }

  func path(_ text: String) -> Path { trimmed(Array(text.utf8)[...]) }

  func folder(of path: Path) -> Path? { lastSeparator(in: path).map { trimmed(path[..<$0]) } }

  /// What follows the last separator.
  func name(in text: String) -> String {
    let path = path(text)
    if path.isEmpty { return text }
    let start = lastSeparator(in: path).map { $0 + separator.count } ?? path.startIndex
    return String(decoding: path[start...], as: UTF8.self)
  }

  private func lastSeparator(in path: Path) -> Int? {
    path.indices.last { path[$0] == separator[0] && path[$0...].starts(with: separator) }
  }

  private func trimmed(_ path: Path) -> Path {
    var path = path
    while path.suffix(separator.count).elementsEqual(separator) {
      path = path.dropLast(separator.count)
    }
    return path
  }
}
