import Foundation
import TableCore
import TableViews
import Testing

@testable import RowanInterpreter

/// docs/reference.md is written from the declarations. Tests/Integration/test_docs.py runs its examples.
@Suite struct ReferenceTests {
  @Test func `the reference is up to date`() throws {
    try expect(file: repository.appending(path: "docs/reference.md"), holds: Self.page)
  }

  @Test func `every example uses what it is an example of`() {
    for command in Registry.sections.flatMap(\.commands) {
      #expect(command.manual.example.contains(command.manual.name))
    }
    for function in Function.byFamily.flatMap(\.functions) {
      #expect(function.example.contains(function.name + "("))
    }
  }

  @Test func `every name has a help page`() throws {
    let session = Session()
    for name in HelpPages.topicNames {
      let page = session.transcript("help \(name)")
      #expect(!page.isEmpty && !page.hasPrefix("error"), "\(name)")
      #expect(page == session.transcript("\(name)?"))
    }
  }

  private static var page: String {
    let opening = """
      # Reference

      <!-- Written from the declarations in Sources/ by `ROWAN_UPDATE=1 swift test --filter Reference`. -->

      Every command and function. `help NAME` shows the same entries, and [the language](language.md) has the rules
      that they share. Capitals stand for what you type, and square brackets for what may be left out.
      """
    let contents =
      Registry.sections.map { title, commands in
        "- **\(title):** " + names(of: commands).map { "[\($0)](#\($0))" }.joined(separator: " · ")
      } + [
        "- **Functions:** "
          + Function.byFamily.map { "[\($0.family.rawValue)](#\(anchor($0.family.rawValue)))" }
          .joined(separator: " · ")
      ]
    var parts = [
      opening, contents.joined(separator: "\n"), "The examples use these made-up tables.",
      block(ExampleTables.code),
    ]
    for (title, commands) in Registry.sections {
      parts.append("## \(title)")
      for name in names(of: commands) {
        parts +=
          ["### \(name)"] + commands.map { $0.manual }.filter { $0.name == name }.flatMap(entry)
      }
    }
    parts.append("## Functions")
    for (family, functions) in Function.byFamily {
      let rows = functions.map { "| `\($0.usage)` | \(cell($0.summary)) |" }
      parts += [
        "### \(family.rawValue)",
        (["| Function | Gives |", "|---|---|"] + rows).joined(separator: "\n"),
        block(functions.map(\.example).joined(separator: "\n")),
      ]
    }
    return parts.joined(separator: "\n\n") + "\n"
  }

  private static func names(of commands: [any Command.Type]) -> [String] {
    commands.map { $0.manual.name }.uniqued { $0 }
  }

  private static func entry(_ manual: Manual) -> [String] {
    var options = manual.options.map { option in
      let words =
        option.words.isEmpty ? "" : " (\(option.words.map { "`\($0)`" }.joined(separator: ", ")))"
      return "- `\(option.name):`\(words) \(option.summary)"
    }
    if manual.name == InlineTable.manual.name {
      options = [
        "Pasted text takes the options of [`load`](#load), but for those of files and sheets."
      ]
    }
    let prose = ["**`\(manual.usage)`**", manual.summary, manual.details].compactMap { $0 }.joined(
      separator: "\n")
    return [prose] + (options.isEmpty ? [] : [options.joined(separator: "\n")]) + [
      block(manual.example)
    ]
  }

  private static func block(_ code: String) -> String { "```rowan\n\(code)\n```" }

  private static func cell(_ text: String) -> String { text.replacing("|", with: "\\|") }

  private static func anchor(_ title: String) -> String {
    title.lowercased().replacing(" ", with: "-")
  }
}
