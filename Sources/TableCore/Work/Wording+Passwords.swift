import Foundation

extension Wording {
  /// The names of an address's options that are secret, whatever they hold.
  private static let secretNames = "(?i)token|key|secret|sig|pass|pwd|auth|cred|code|session"
  /// Any other option of a web address is taken for secret from this length.
  private static let shortestSecret = 12

  /// Code with each character of an address's secrets as `*`: the password in
  /// `scheme://user:password@host` or `password=…`, and a web address's tokens.
  package static func hidingPasswords(_ code: String) -> String {
    guard mayHoldSecret(code) else { return code }
    var scalars = Array(code.unicodeScalars)
    for text in scalars.split(whereSeparator: "\"\n".unicodeScalars.contains)
    where mayHoldSecret(String(String.UnicodeScalarView(text))) {
      for secret in passwords(in: text) + tokens(in: text) {
        for index in secret { scalars[index] = "*" }
      }
    }
    return String(String.UnicodeScalarView(scalars))
  }

  package static func holdsPassword(_ address: String) -> Bool {
    !passwords(in: Array(address.unicodeScalars)[...]).isEmpty
  }

  /// Spares most code the regular expressions.
  private static func mayHoldSecret(_ text: String) -> Bool {
    let lowered = text.utf8.map { TextFolding.lowered($0) }
    return lowered.withUnsafeBufferPointer { bytes in
      ["://", "password"].contains { (sign: String) in
        Array(sign.utf8).withUnsafeBufferPointer { bytes.offset(of: $0) != nil }
      }
    }
  }

  private static func passwords(in text: ArraySlice<Unicode.Scalar>) -> [Range<Int>] {
    // A password may hold anything but the end of its text, so it runs to the last `@` there.
    let inURIs = text.split(separator: "'").flatMap { ranges(of: #"://[^\s/:\[]*:(.*)@"#, in: $0) }
    let hasAddress = !ranges(of: #"(?i)(://|\b(host|dbname|user|service)\s*=\S)"#, in: text).isEmpty
    let named = #"(?i)password\s*=\s*(\\?'(?:[^'\\]|\\.)*'?|[^\s&']+)"#
    return inURIs + (hasAddress ? ranges(of: named, in: text) : [])
  }

  private static func tokens(in text: ArraySlice<Unicode.Scalar>) -> [Range<Int>] {
    ranges(of: #"(?i)https?://[^\s?#']*[?#]([^']*)"#, in: text).flatMap { query in
      text[query].split { $0 == "&" || $0 == "#" }.compactMap { option in
        let name = option.prefix { $0 != "=" }
        let value = name.count == option.count ? option : option.dropFirst(name.count + 1)
        let isSecret =
          value.count >= shortestSecret || !ranges(of: "(\(secretNames))", in: name).isEmpty
        return isSecret ? value.indices : nil
      }
    }
  }

  /// Where the first group of each match lies.
  private static func ranges(of pattern: String, in text: ArraySlice<Unicode.Scalar>) -> [Range<
    Int
  >] {
    guard let expression = try? NSRegularExpression(pattern: pattern) else { return [] }
    let string = String(String.UnicodeScalarView(text))
    let scalars = string.unicodeScalars
    return expression.matches(in: string, range: NSRange(string.startIndex..., in: string))
      .compactMap { match in
        guard let found = Range(match.range(at: 1), in: string) else { return nil }
        let start =
          text.startIndex + scalars.distance(from: scalars.startIndex, to: found.lowerBound)
        return start..<start + scalars.distance(from: found.lowerBound, to: found.upperBound)
      }
  }
}
