extension Formula {
  /// A text's parts between separators. The last has all that is left, and one that the text
  /// doesn't reach is null.
  package func separated(by separator: String, into count: Int) -> [Formula] {
    (0..<count).map { index in
      let part = Scalar.Part(separator: separator, index: index, takesRest: index == count - 1)
      return .call(part, [self], type: .text)
    }
  }

  /// `split(text, ",")[2]` without the list, if this is such a `split`. An engine's SQL for a part
  /// grows with its place, so only early ones are taken this way.
  func partOfSplit(at place: Int) -> Formula? {
    guard primitive is Scalar.Split, (1...16).contains(place), !operands[0].isConstant,
      let separator = operands[1].literal?.text, !separator.isEmpty
    else { return nil }
    let part = Scalar.Part(separator: separator, index: place - 1, takesRest: false)
    return .call(part, [operands[0]], type: .text)
  }
}

extension Scalar {
  package struct Part: StrictFunction {
    /// Never empty.
    package let separator: String
    /// How many separators come before it.
    package let index: Int
    package let takesRest: Bool

    package var name: String { "separate" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try Array(separator.utf8).withUnsafeBufferPointer { separator in
        try operands[0].withTexts { texts in
          try operands.mapToText { row, bytes in
            let text = texts[row]
            var start = 0
            for _ in 0..<index {
              guard let found = text.offset(of: separator, from: start) else { return false }
              start = found + separator.count
            }
            let end = (takesRest ? nil : text.offset(of: separator, from: start)) ?? text.count
            try bytes.makeRoom(for: end - start)
            bytes += UnsafeBufferPointer(rebasing: text[start..<end])
            return true
          }
        }
      }
    }
  }
}
