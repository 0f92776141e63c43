import Foundation
import TableRendering

/// What the editor asks about the language. Positions count Unicode scalars.
protocol EditingAssistant {
  func completions(in text: String, at cursor: Int) -> (range: Range<Int>, choices: [String])
  func needsMoreLines(_ text: String) -> Bool
  /// A style for each scalar.
  func styles(of text: String) -> [TextStyle?]
}

/// Reads one entry, of any number of lines, with the usual Emacs keys.
///
/// It is not libedit, which edits one line at a time: the earlier lines of a pipeline could not be
/// reached, a paste would run line by line, and nothing could be coloured.
struct LineEditor {
  private enum Mode {
    case typing
    case choosing(CompletionMenu)
    /// Walking through the entries that start with `draft`.
    case recalling(index: Int, draft: String)
    case searching(query: String, match: Int?, draft: EditBuffer)
  }

  private let terminal: Terminal
  private let assistant: any EditingAssistant
  private var history: InputHistory
  private var display: PromptDisplay
  private var buffer = EditBuffer()
  private var mode = Mode.typing
  private var undoStack: [EditBuffer] = []
  private var killed = ""

  init(terminal: Terminal, assistant: any EditingAssistant, history: InputHistory, color: Bool) {
    self.terminal = terminal
    self.assistant = assistant
    self.history = history
    display = PromptDisplay(terminal: terminal, color: color)
  }

  /// Nil when the user leaves.
  mutating func readEntry() -> String? {
    terminal.readKeys()
    startAfresh()
    while true {
      if !terminal.hasPendingInput { draw() }
      let key: Key
      switch terminal.nextEvent() {
      case .key(let pressed): key = pressed
      case .resized: continue
      case .closed: return nil
      }
      if continueMode(with: key) { continue }
      switch key {
      case .enter where !assistant.needsMoreLines(buffer.text):
        draw(isFinal: true)
        history.add(buffer.text)
        return buffer.text
      case .control("d") where buffer.text.isEmpty:
        draw(isFinal: true)
        return nil
      case .control("c"):
        buffer = EditBuffer(buffer.text + "^C")
        draw(isFinal: true)
        startAfresh()
      case .control("l"):
        terminal.write(Escape.clearScreen)
        display.forget()
      case .control("z"):
        draw(isFinal: true)
        terminal.suspend()
      case .control("_"):
        buffer = undoStack.popLast() ?? buffer
      default:
        let earlier = buffer
        edit(key)
        if buffer.text != earlier.text, !Self.continuesWord(key, in: earlier) {
          undoStack = undoStack.suffix(200) + [earlier]
        }
      }
    }
  }

  private mutating func startAfresh() { (buffer, mode, undoStack) = (EditBuffer(), .typing, []) }

  /// Undo takes back a word at a time.
  private static func continuesWord(_ key: Key, in buffer: EditBuffer) -> Bool {
    guard case .character = key else { return false }
    return buffer.before.last?.isWhitespace == false
  }

  private mutating func edit(_ key: Key) {
    switch key {
    case .character(let character): buffer.insert(String(character))
    case .paste(let text): buffer.insert(text)
    case .enter, .altEnter: buffer.insert("\n")
    case .backspace: buffer.deleteBackward(1)
    case .delete, .control("d"): buffer.deleteForward(1)
    case .left, .control("b"): buffer.moveBackward(1)
    case .right, .control("f"): buffer.moveForward(1)
    case .wordLeft, .alt("b"): buffer.moveBackward(buffer.toWordStart)
    case .wordRight, .alt("f"): buffer.moveForward(buffer.toWordEnd)
    case .home, .control("a"): buffer.moveBackward(buffer.toLineStart)
    case .end, .control("e"): buffer.moveForward(buffer.toLineEnd)
    case .control("w"), .altBackspace: killed = buffer.deleteBackward(buffer.toWordStart)
    case .alt("d"): killed = buffer.deleteForward(buffer.toWordEnd)
    case .control("u"): killed = buffer.deleteBackward(buffer.toLineStart)
    case .control("k"): killed = buffer.deleteForward(max(1, buffer.toLineEnd))
    case .control("y"): buffer.insert(killed)
    case .up, .control("p"):
      if !buffer.moveUp() { recall(from: history.entries.count, by: -1, draft: buffer.text) }
    case .down, .control("n"): _ = buffer.moveDown()
    case .control("r"): mode = .searching(query: "", match: nil, draft: buffer)
    case .tab:
      let found = assistant.completions(in: buffer.text, at: buffer.cursor)
      let menu = CompletionMenu(completing: &buffer, range: found.range, choices: found.choices)
      mode = menu.map(Mode.choosing) ?? .typing
    default: break
    }
  }

  /// Returns false, back in plain typing, if the key is not for the mode.
  private mutating func continueMode(with key: Key) -> Bool {
    switch (mode, key) {
    case (.choosing(var menu), .tab), (.choosing(var menu), .backTab):
      buffer = menu.step(by: key == .tab ? 1 : -1)
      mode = .choosing(menu)
    case (.recalling(let index, let draft), .up), (.recalling(let index, let draft), .control("p")):
      if !buffer.moveUp() { recall(from: index, by: -1, draft: draft) }
    case (.recalling(let index, let draft), .down),
      (.recalling(let index, let draft), .control("n")):
      if !buffer.moveDown() { recall(from: index, by: 1, draft: draft) }
    case (.searching(let query, _, let draft), .character(let character)):
      search(query + String(character), draft: draft)
    case (.searching(let query, _, let draft), .paste(let text)):
      search(query + text, draft: draft)
    case (.searching(let query, _, let draft), .backspace):
      search(String(query.dropLast()), draft: draft)
    case (.searching(let query, let match, let draft), .control("r")):
      search(query, olderThan: match, draft: draft)
    case (.searching(_, _, let draft), .control("g")):
      (buffer, mode) = (draft, .typing)
    default:
      mode = .typing
      return false
    }
    return true
  }

  private mutating func recall(from start: Int, by step: Int, draft: String) {
    let entries = history.entries
    let places = stride(from: start + step, through: step < 0 ? 0 : entries.count - 1, by: step)
    if let index = places.first(where: {
      entries[$0].hasPrefix(draft) && entries[$0] != buffer.text
    }) {
      (buffer, mode) = (EditBuffer(entries[index]), .recalling(index: index, draft: draft))
    } else if step > 0 {
      (buffer, mode) = (EditBuffer(draft), .typing)
    }
  }

  private mutating func search(_ query: String, olderThan last: Int? = nil, draft: EditBuffer) {
    let entries = history.entries
    let found = entries[..<(last ?? entries.count)].lastIndex {
      (last == nil || $0 != buffer.text) && $0.range(of: query, options: .caseInsensitive) != nil
    }
    let match = found ?? last
    buffer = match.map { EditBuffer(entries[$0]) } ?? draft
    mode = .searching(query: query, match: match, draft: draft)
  }

  private mutating func draw(isFinal: Bool = false) {
    let width = terminal.size.columns
    var footer: [String] = []
    if case .choosing(let menu) = mode { footer = menu.lines(width: width) }
    if case .searching(let query, let match, _) = mode {
      let label = match == nil && !query.isEmpty ? "no match in history" : "search history"
      footer = [
        TerminalText.truncated("\(label): \(TerminalText.safe(query))", to: max(1, width - 1))
      ]
    }
    display.draw(
      buffer, styles: assistant.styles(of: buffer.text), footer: footer, isFinal: isFinal)
  }
}
