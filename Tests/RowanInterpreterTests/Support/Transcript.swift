import Foundation
import Testing

@testable import RowanInterpreter

/// Checks a file that the product's output is kept in. `ROWAN_UPDATE=1 swift test` rewrites such
/// files, so that a change can be read in the diff.
func expect(file: URL, holds actual: String, sourceLocation: SourceLocation = #_sourceLocation)
  throws
{
  if ProcessInfo.processInfo.environment["ROWAN_UPDATE"] != nil {
    return try actual.write(to: file, atomically: true, encoding: .utf8)
  }
  let kept = try String(contentsOf: file, encoding: .utf8).components(separatedBy: "\n\n")
  let fresh = actual.components(separatedBy: "\n\n")
  #expect(fresh.count == kept.count, "\(file.lastPathComponent)", sourceLocation: sourceLocation)
  for (fresh, kept) in zip(fresh, kept) where fresh != kept {
    Issue.record(
      "\(file.lastPathComponent) has\n\(kept)\nbut now it is\n\(fresh)",
      sourceLocation: sourceLocation)
    break
  }
}

/// Each file in Tests/Transcripts is cells and exactly what they show, with tables as CSV.
///
/// A cell starts with `> ` and goes on with `. `. Each paragraph has a session of its own, which
/// starts with the manual's example tables, and may open with a `## ` title.
@Suite struct Transcripts {
  static let folder = repository.appending(path: "Tests/Transcripts")

  @Test(arguments: try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted())
  func `cells show what is kept`(name: String) throws {
    let file = Self.folder.appending(path: name)
    let examples = try Session.withExamples()
    let paragraphs = try String(contentsOf: file, encoding: .utf8).components(separatedBy: "\n\n")
    let replayed = paragraphs.map { replay($0, in: examples.copy()) }
    try expect(file: file, holds: replayed.joined(separator: "\n\n") + "\n")
  }

  private func replay(_ paragraph: String, in session: Session) -> String {
    let lines = paragraph.components(separatedBy: "\n")
    var result = lines.filter { $0.hasPrefix("## ") }
    for start in lines.indices where lines[start].hasPrefix("> ") {
      let cell = [lines[start]] + lines[(start + 1)...].prefix { $0 == "." || $0.hasPrefix(". ") }
      let shown = session.transcript(cell.map { $0.dropFirst(2) }.joined(separator: "\n"))
      // A blank line would end the paragraph.
      result +=
        cell
        + (shown.isEmpty ? [] : shown.components(separatedBy: "\n").map { $0.isEmpty ? "␤" : $0 })
    }
    return result.joined(separator: "\n")
  }
}
