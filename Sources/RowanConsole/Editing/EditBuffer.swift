/// Text being typed, split at the cursor. It moves by what a reader sees as one character.
struct EditBuffer: Equatable {
  private(set) var before: String
  private(set) var after = ""

  init(_ text: String = "") { before = text }

  var text: String { before + after }
  /// In Unicode scalars, as the interpreter counts.
  var cursor: Int { before.unicodeScalars.count }

  /// How many characters each motion crosses.
  var toLineStart: Int { before.reversed().prefix { $0 != "\n" }.count }
  var toLineEnd: Int { after.prefix { $0 != "\n" }.count }
  var toWordStart: Int { Self.wordLength(before.reversed()) }
  var toWordEnd: Int { Self.wordLength(after) }

  mutating func insert(_ text: String) { before += text }

  @discardableResult
  mutating func deleteBackward(_ count: Int) -> String {
    defer { before = String(before.dropLast(count)) }
    return String(before.suffix(count))
  }

  @discardableResult
  mutating func deleteForward(_ count: Int) -> String {
    defer { after = String(after.dropFirst(count)) }
    return String(after.prefix(count))
  }

  mutating func moveBackward(_ count: Int) { after = deleteBackward(count) + after }

  mutating func moveForward(_ count: Int) {
    let crossed = deleteForward(count)
    before += crossed
  }

  /// Returns false on the first line.
  mutating func moveUp() -> Bool {
    guard before.contains("\n") else { return false }
    let column = toLineStart
    moveBackward(column + 1)
    moveBackward(max(0, toLineStart - column))
    return true
  }

  /// Returns false on the last line.
  mutating func moveDown() -> Bool {
    guard after.contains("\n") else { return false }
    let column = toLineStart
    moveForward(toLineEnd + 1)
    moveForward(min(column, toLineEnd))
    return true
  }

  /// Replaces a range of Unicode scalars, and puts the cursor after the replacement.
  mutating func replace(_ range: Range<Int>, with replacement: String) {
    let scalars = text.unicodeScalars
    before = String(scalars.prefix(range.lowerBound)) + replacement
    after = String(scalars.dropFirst(range.upperBound))
  }

  private static func wordLength(_ characters: some Collection<Character>) -> Int {
    func isInWord(_ character: Character) -> Bool {
      character.isLetter || character.isNumber || character == "_"
    }
    let gap = characters.prefix { !isInWord($0) }
    return gap.count + characters[gap.endIndex...].prefix(while: isInWord).count
  }
}
