import TableRendering

/// The choices that Tab found. Pressing it again steps through them.
struct CompletionMenu {
  private static let height = 8

  private let original: EditBuffer
  private let range: Range<Int>
  private let choices: [String]
  private var chosen: Int?

  /// Completes `buffer` as far as all the choices agree. Nil if that leaves nothing to choose.
  init?(completing buffer: inout EditBuffer, range: Range<Int>, choices: [String]) {
    guard let first = choices.first else { return nil }
    original = buffer
    self.range = range
    self.choices = choices
    let shared = choices.reduce(first) { String(zip($0, $1).prefix { $0 == $1 }.map(\.0)) }
    if choices.count == 1 || shared.unicodeScalars.count > range.count {
      buffer.replace(range, with: shared)
    }
    if choices.count == 1 { return nil }
  }

  mutating func step(by offset: Int) -> EditBuffer {
    let next = ((chosen ?? (offset > 0 ? -1 : 0)) + offset + choices.count) % choices.count
    chosen = next
    var buffer = original
    buffer.replace(range, with: choices[next])
    return buffer
  }

  /// The page of choices that holds the chosen one.
  func lines(width: Int) -> [String] {
    let labels = choices.map {
      TerminalText.truncated(TerminalText.safe($0), to: max(1, width - 3))
    }
    let cell = (labels.map { TerminalText.width(of: $0) }.max() ?? 0) + 2
    let perLine = max(1, (width - 1) / cell)
    let perPage = perLine * Self.height
    let page = labels[((chosen ?? 0) / perPage * perPage)...].prefix(perPage)
    let lines = stride(from: page.startIndex, to: page.endIndex, by: perLine).map { start in
      page[start...].prefix(perLine).indices.map { index in
        labels[index].styled(index == chosen ? [.inverse] : [], color: false)
          + String(repeating: " ", count: cell - TerminalText.width(of: labels[index]))
      }.joined()
    }
    let more = labels.count - page.endIndex
    return lines + (more > 0 ? ["\(more) more".styled([.dim], color: false)] : [])
  }
}
