import Foundation
import Testing

@testable import RowanInterpreter
@testable import rowan

/// `Kept/` has an input for each fault that was mended, and `Seeds/` the inputs that were written
/// for the fuzzers to start from. Both have a folder a target.
@Suite struct ReplayTests {
  static let folder = URL(filePath: #filePath).deletingLastPathComponent()

  static func inputs() throws -> [String] {
    try ["Kept", "Seeds"].flatMap { kind in
      try FileManager.default.subpathsOfDirectory(atPath: folder.appending(path: kind).path)
        .filter { $0.contains("/") }.map { "\(kind)/\($0)" }
    }.sorted()
  }

  @Test(arguments: try inputs())
  func `an input neither traps nor breaks a promise`(path: String) async throws {
    let target = try #require(FuzzTarget(rawValue: String(path.split(separator: "/")[1])))
    let bytes = Array(try Data(contentsOf: Self.folder.appending(path: path)))
    try await withCheckedThrowingContinuation { continuation in
      let thread = Thread { continuation.resume(with: Result { try target.run(bytes) }) }
      thread.stackSize = Program.stackSize
      thread.start()
    }
  }

  @Test func `no command that takes a path or starts an engine is run`() {
    let takingPaths = Registry.commands.filter { _, forms in
      forms.contains { "\($0.manual.syntax)".contains("path") }
    }
    let engines = Registry.engineCommands.filter { $0.role == .source }.map { $0.manual.name }
    #expect(Set(takingPaths.keys).union(engines) == Set(LanguageTarget.outwardCommands))
    #expect(!LanguageTarget.staysInMemory("orders | save \"a.csv\""))
  }
}
