import Foundation

/// A regular expression in ICU's syntax. Unlike Swift's `Regex`, it can be interrupted in mid-match.
package struct TextPattern: Sendable {
  private let expression: NSRegularExpression

  package init(_ source: String) throws {
    // ICU refuses an empty pattern.
    guard let expression = try? NSRegularExpression(pattern: source.isEmpty ? "(?:)" : source)
    else {
      let literal = NSRegularExpression.escapedPattern(for: source)
      throw TableError(
        "\(Value.text(source).quoted) is not a valid regular expression\(Self.fault(in: source).map { ": " + $0 } ?? "")",
        hint: source.count < 40 ? "to match it as it is written, use r\"\(literal)\"" : nil)
    }
    self.expression = expression
  }

  package var groupCount: Int { expression.numberOfCaptureGroups }

  package func firstMatch(in text: String, group: Int = 0) throws -> String? {
    let text = NSString(string: text)
    guard let range = try matches(in: text, limit: 1).first?.range(at: group),
      range.location != NSNotFound
    else { return nil }
    return text.substring(with: range)
  }

  func replacingMatches(in text: String, with template: String) throws -> String {
    let source = NSString(string: text)
    var (result, end) = ("", 0)
    for match in try matches(in: source, limit: .max) {
      result += source.substring(with: NSRange(end..<match.range.location))
      result += expression.replacementString(for: match, in: text, offset: 0, template: template)
      end = match.range.upperBound
      try Memory.reserve(result.utf8.count, each: 2)
    }
    return result + source.substring(from: end)
  }

  private func matches(in text: NSString, limit: Int) throws -> [NSTextCheckingResult] {
    let job = Job.current
    var (found, gaveUp) = ([NSTextCheckingResult](), false)
    expression.enumerateMatches(
      in: text as String, options: .reportProgress, range: NSRange(0..<text.length)
    ) { match, flags, stop in
      if let match { found.append(match) }
      gaveUp = gaveUp || flags.contains(.internalError)
      if found.count == limit || job?.isCancelled == true { stop.pointee = true }
    }
    if job?.isCancelled == true { throw Interrupted() }
    if gaveUp, found.count < limit {
      throw TableError("this regular expression backtracks too deeply on one of the texts")
    }
    return found
  }

  /// Foundation does not pass on ICU's reason, so the usual ones are found here.
  private static func fault(in source: String) -> String? {
    if let first = source.first, "*+?".contains(first) {
      return "`\(first)` has nothing before it to repeat"
    }
    var (depth, isInClass, isEscaped) = (0, false, false)
    for character in source {
      if isEscaped || character == "\\" {
        isEscaped.toggle()
      } else if isInClass || character == "[" {
        isInClass = character != "]"
      } else if character == "(" || character == ")" {
        depth += character == "(" ? 1 : -1
        if depth < 0 { return "a `)` closes nothing" }
      }
    }
    return isEscaped
      ? "it ends in a backslash"
      : isInClass ? "a `[` is never closed" : depth > 0 ? "a `(` is never closed" : nil
  }
}
