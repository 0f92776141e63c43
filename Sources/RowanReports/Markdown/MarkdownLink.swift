/// Where a link or an image points.
struct MarkdownLink {
  var address: String
  var title: String?

  /// Reads `address "title"` from the front of `text`, and the space after it.
  static func take(from text: inout Substring) -> MarkdownLink? {
    var rest = text.drop(while: \.isWhitespace)
    var link = MarkdownLink(address: "")
    if rest.first == "<" {
      rest.removeFirst()
      link.address = takeText(from: &rest) { $0 == ">" || $0 == "<" || $0.isNewline }
      guard rest.popFirst() == ">" else { return nil }
    } else {
      var depth = 0
      link.address = takeText(from: &rest) {
        depth += $0 == "(" ? 1 : $0 == ")" ? -1 : 0
        return $0.isWhitespace || !(0...32).contains(depth)
      }
    }
    rest = rest.drop(while: \.isWhitespace)
    if let quote = rest.first, quote == "\"" || quote == "'" {
      rest.removeFirst()
      link.title = takeText(from: &rest) { $0 == quote }
      guard rest.popFirst() != nil else { return nil }
    }
    text = rest.drop(while: \.isWhitespace)
    return link
  }

  /// Reads a line of the form `[label]: address "title"`.
  static func definition(in line: Substring) -> (label: String, link: MarkdownLink)? {
    guard line.first == "[", let close = line.firstIndex(of: "]"), line[close...].hasPrefix("]:")
    else { return nil }
    var rest = line[close...].dropFirst(2)
    guard let link = take(from: &rest), rest.isEmpty, !link.address.isEmpty else { return nil }
    return (line[..<close].dropFirst().lowercased(), link)
  }

  /// The lower-case scheme, read as leniently as browsers read it. Nil for a relative address.
  var scheme: String? {
    let head = address.unicodeScalars.prefix { !"/?#".unicodeScalars.contains($0) }
    guard let colon = head.firstIndex(of: ":") else { return nil }
    return String(head[..<colon].filter { $0.value > 0x20 }).lowercased()
  }

  /// False for `javascript:` and every other scheme that is not plainly a place.
  var isSafe: Bool { scheme.map(["http", "https", "mailto", "tel", "ftp"].contains) ?? true }

  private static func takeText(from text: inout Substring, until isEnd: (Character) -> Bool)
    -> String
  {
    var taken = ""
    while let character = text.first, !isEnd(character) {
      text.removeFirst()
      let isEscape = character == "\\" && text.first?.isASCIIPunctuation == true
      taken.append(isEscape ? text.removeFirst() : character)
    }
    return taken
  }
}

extension Character {
  var isASCIIPunctuation: Bool { isASCII && (isPunctuation || isSymbol) }
}
