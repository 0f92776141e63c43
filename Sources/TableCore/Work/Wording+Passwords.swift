import Foundation

extension Wording {
  /// Code with each character of the password in any `scheme://user:password@host` as `*`.
  package static func hidingPasswords(_ code: String) -> String {
    var scalars = Array(code.unicodeScalars)
    // A password may hold anything but the end of its text, so it runs to the last `@` there.
    for text in scalars.split(whereSeparator: "\"'\n".unicodeScalars.contains) {
      guard let end = text.lastIndex(of: "@"),
        case let before = String(String.UnicodeScalarView(text[..<end])),
        let user = before.range(of: #"://[^\s/:]*:"#, options: .regularExpression)
      else { continue }
      let length = before.unicodeScalars[user.upperBound...].count
      for index in end - length..<end { scalars[index] = "*" }
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
