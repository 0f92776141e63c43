import Foundation

extension Wording {
  /// Code with each character of the password in any `scheme://user:password@host` as `*`.
  package static func hidingPasswords(_ code: String) -> String {
    var (hidden, rest) = ("", code[...])
    while let found = rest.range(of: #"://[^\s/:"']*:[^"'\n]*@"#, options: .regularExpression),
      let colon = rest[found].dropFirst(3).firstIndex(of: ":")
    {
      let password = rest[colon..<found.upperBound].unicodeScalars.count - 2
      hidden += rest[...colon] + String(repeating: "*", count: password) + "@"
      rest = rest[found.upperBound...]
    }
    return hidden + rest
  }
}
