import RowanInterpreter
import TableRendering

/// Shows outputs as text: data on standard output, notes and errors on standard error.
package enum Printer {
  package static func show(
    _ output: Output, of session: Session, on stream: StandardStream = .output
  ) throws {
    switch output {
    case .table(let table, _, _), .browse(let table, _):
      var options = TextOptions.standardOutput
      options.width = session.defaults.width ?? options.width
      stream.writeLine(TextRenderer.render(try table.firstPage(), options))
    case .value(let value): stream.writeLine(TerminalText.safeLines(value.plainText))
    case .text(let text): stream.write(TerminalText.safeLines(text))
    case .markdown(let text), .help(let text): stream.writeLine(TerminalText.safeLines(text))
    case .bundle(let bundle): stream.writeLine(TerminalText.safeLines(bundle["text/plain"] ?? ""))
    case .note(let note): complain("note:", .yellow, " " + TerminalText.safe(note))
    case .clear, .exit: break
    }
  }

  /// Shows an error's lines, of which the first starts with a label such as `error:`.
  package static func show(error lines: [String]) {
    let text = lines.joined(separator: "\n")
    let label = text.prefix { $0 != " " }
    complain(String(label), .red, TerminalText.safeLines(String(text[label.endIndex...])))
  }

  private static func complain(_ label: String, _ color: TextStyle, _ rest: String) {
    let stream = StandardStream.error
    stream.writeLine(
      (stream.takesColor ? label.styled([.bold, color], color: true) : label) + rest)
  }
}
