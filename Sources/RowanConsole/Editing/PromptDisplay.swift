import TableRendering

/// Draws the text being edited, in place, and remembers enough to draw over it.
struct PromptDisplay {
  /// A row of the screen, with the columns that it takes.
  private struct Row {
    var text = ""
    var width = 0
  }

  static let prompt = "rowan> "
  static let laterPrompt = "  ...> "

  private let terminal: Terminal
  private let color: Bool
  /// The widths of the rows above the cursor, and its column, as last drawn.
  private var drawn: (above: [Int], column: Int) = ([], 0)

  init(terminal: Terminal, color: Bool) {
    self.terminal = terminal
    self.color = color
  }

  /// `styles` has an element for each Unicode scalar of the text. Each line of `footer` must fit.
  /// When `isFinal`, all of the text is drawn, and the cursor is left below it.
  mutating func draw(
    _ buffer: EditBuffer, styles: [TextStyle?], footer: [String], isFinal: Bool = false
  ) {
    let size = terminal.size
    var (rows, cursor) = layOut(buffer, styles: styles, columns: size.columns)
    // If the window has narrowed, the terminal has wrapped the rows that were drawn.
    let climb = drawn.above.reduce(drawn.column / size.columns) {
      $0 + max(0, $1 - 1) / size.columns + 1
    }
    var output = "\r" + Escape.up(climb) + Escape.eraseBelow
    if isFinal {
      drawn = ([], 0)
      return terminal.write(output + rows.map { $0.text + "\n" }.joined())
    }

    // The cursor can't climb above the window, so a taller text scrolls within it.
    let footer = footer.prefix(size.rows - 1)
    let height = size.rows - footer.count
    let first = max(0, cursor.row - height + 1)
    rows = Array(rows[first...].prefix(height))
    cursor.row -= first
    let lines = rows.map(\.text) + footer
    output += lines.joined(separator: "\n")
    terminal.write(output + Escape.up(lines.count - 1 - cursor.row) + Escape.column(cursor.column))
    drawn = (rows[..<cursor.row].map(\.width), cursor.column)
  }

  /// Call when something else has moved the cursor to a fresh line.
  mutating func forget() { drawn = ([], 0) }

  private func layOut(_ buffer: EditBuffer, styles: [TextStyle?], columns: Int) -> (
    rows: [Row], cursor: (row: Int, column: Int)
  ) {
    func prompt(_ text: String, _ styles: [TextStyle]) -> Row {
      Row(text: color ? text.styled(styles, color: true) : text, width: text.count)
    }
    var rows: [Row] = []
    var row = prompt(Self.prompt, [.bold, .green])
    var run: (text: String, style: TextStyle?) = ("", nil)
    func endRun() {
      row.text += run.text.styled(run.style.map { [$0] } ?? [], color: color)
      run.text = ""
    }
    func startRow(_ next: Row) {
      endRun()
      rows.append(row)
      row = next
    }

    var cursor: (row: Int, column: Int)?
    var offset = 0
    let cursorOffset = buffer.cursor
    for character in buffer.text {
      let shown = character == "\t" ? "  " : TerminalText.safe(String(character))
      let width = character == "\n" ? 0 : TerminalText.width(of: shown)
      // The last column stays empty, because terminals disagree on what writing there does.
      if row.width + width >= columns, row.width > 0, width > 0 { startRow(Row()) }
      if cursor == nil, offset >= cursorOffset { cursor = (rows.count, row.width) }
      if character == "\n" {
        startRow(prompt(Self.laterPrompt, [.dim]))
      } else {
        let style = offset < styles.count ? styles[offset] : nil
        if style != run.style { endRun() }
        run.style = style
        run.text += shown
        row.width += width
      }
      offset += character.unicodeScalars.count
    }
    endRun()
    return (rows + [row], cursor ?? (rows.count, row.width))
  }
}
