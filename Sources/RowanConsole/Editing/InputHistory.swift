import Foundation
import TableCore

/// What was entered at the console, in this run and earlier ones.
///
/// The file has one JSON string a line. Entries are appended in one write each, so consoles that
/// run at the same time keep each other's, and a damaged line costs only itself.
struct InputHistory {
  private static let capacity = 5_000

  private(set) var entries: [String] = []
  private let file: URL

  init(environment: [String: String]) {
    let state =
      environment["XDG_STATE_HOME"].flatMap { $0.isEmpty ? nil : $0 }
      ?? (environment["HOME"] ?? NSHomeDirectory()) + "/.local/state"
    file = URL(filePath: state).appending(path: "rowan/history-v1.jsonl")
    let lines = ((try? Data(contentsOf: file)) ?? Data()).split(separator: 0x0A)
    entries = lines.suffix(Self.capacity).compactMap {
      Value(json: String(decoding: $0, as: UTF8.self))?.text
    }
    if lines.count > 2 * Self.capacity {
      try? Data(entries.map(Self.line).joined().utf8).write(to: file, options: .atomic)
      chmod(file.path, 0o600)
    }
  }

  /// A console whose history can't be stored still works, and remembers until it ends.
  mutating func add(_ entry: String) {
    let entry = Wording.hidingPasswords(entry)
    guard !entry.allSatisfy(\.isWhitespace), entry != entries.last else { return }
    entries.append(entry)
    try? FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    let descriptor = open(file.path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { return }
    try? FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
      .write(contentsOf: Data(Self.line(entry).utf8))
  }

  private static func line(_ entry: String) -> String { Value.text(entry).jsonText + "\n" }
}
