import Foundation
import RowanInterpreter
import TableRendering

/// Shows outputs as text: data on standard output, notes and errors on standard error.
package final class Printer {
  private let session: Session
  private let stream: StandardStream
  private var endsInBlock = false

  package init(session: Session, stream: StandardStream = .output) {
    self.session = session
    self.stream = stream
  }

  package func show(_ output: Output) throws {
    switch output {
    case .table(let table, _, _), .browse(let table, _):
      var options = TextOptions.standardOutput
      options.width = session.defaults.width ?? options.width
      write(try TextRenderer.render(table.firstPage(), options) + "\n", isBlock: true)
    case .value(let value): write(TerminalText.safeLines(value.plainText) + "\n", isBlock: false)
    case .text(let text): write(TerminalText.safeLines(text), isBlock: false)
    case .markdown(let text), .help(let text): writeBlock(text)
    case .bundle(let bundle): writeBlock(bundle["text/plain"] ?? "")
    case .note(let note): Self.show(note: note)
    case .clear, .exit: break
    }
  }

  private func writeBlock(_ text: String) {
    write(TerminalText.safeLines(text.trimmingCharacters(in: .newlines)) + "\n", isBlock: true)
  }

  /// A blank line follows a table, a chart or a paragraph, if anything else does.
  private func write(_ text: String, isBlock: Bool) {
    stream.write(endsInBlock ? "\n" + text : text)
    endsInBlock = isBlock
  }

  package static func show(note: String) {
    var text = "note: " + TerminalText.safe(note)
    // A terminal would break a long line in the middle of a word.
    if let width = StandardStream.error.size?.columns, width > 1 {
      text = TerminalText.wrapped(text, to: width).joined(separator: "\n")
    }
    complain(text, in: .yellow)
  }

  /// Shows an error's lines, of which the first starts with a label such as `error:`.
  package static func show(error lines: [String]) {
    complain(TerminalText.safeLines(lines.joined(separator: "\n")), in: .red)
  }

  /// The first word takes the colour.
  private static func complain(_ text: String, in color: TextStyle) {
    let stream = StandardStream.error
    let label = String(text.prefix { $0 != " " })
    let rest = text.dropFirst(label.count)
    stream.writeLine(
      (stream.takesColor ? label.styled([.bold, color], color: true) : label) + rest)
  }
}
