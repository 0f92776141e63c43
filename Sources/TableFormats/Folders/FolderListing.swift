import Foundation
import TableCore

/// Lists a folder and all that is under it, each folder before its contents. Links are not followed.
package struct FolderListing {
  private struct Entry {
    var path: String
    var type: String
    var size: Int64?
    var modified: Int64?
  }

  private let depth: Int
  private let includesHidden: Bool

  package init(depth: Int, includesHidden: Bool) {
    (self.depth, self.includesHidden) = (depth, includesHidden)
  }

  package static var empty: Table { table(of: []) }

  package func table(of folder: String) throws -> Table {
    let root = try Paths.expanded(folder)
    guard access(root, F_OK) == 0 || errno != ENOENT else {
      throw Paths.missing(root, kind: "folder")
    }
    var pending = try TableError.prefixing("cannot list \(Value.text(folder).jsonText)") {
      try contents(of: root).map { (path: $0, level: 1) }
    }
    var entries: [Entry] = []
    var failures: [(path: String, reason: String)] = []
    while let (path, level) = pending.popLast() {
      try Job.checkCancellation()
      if entries.count % 1000 == 0 {
        Job.report("Listing", completed: entries.count, of: nil, .rows)
      }
      try entries.makeRoom(for: 1)
      entries.append(Entry(path: path, type: "other"))
      do {
        entries[entries.count - 1] = try Self.entry(path, in: root)
        guard entries.last?.type == "folder", level < depth else { continue }
        pending += try contents(of: "\(root)/\(path)").map { ("\(path)/\($0)", level + 1) }
      } catch let error as TableError {
        failures.append((path, error.message))
      }
    }
    if let reason = failures.first?.reason {
      Job.note(
        "could not read \(Wording.list(failures.map(\.path.quoted), limit: 3)) (\(reason)), so the "
          + "sizes leave out what is in \(failures.count == 1 ? "it" : "them")")
    }
    return Self.table(of: entries)
  }

  /// In reverse order, ready for a stack.
  private func contents(of folder: String) throws -> [String] {
    try Paths.names(inFolder: folder).filter { includesHidden || $0.utf8.first != .point }
      .map { (key: $0.lowercased(), name: $0) }.sorted { $0 > $1 }.map(\.name)
  }

  private static func entry(_ path: String, in root: String) throws -> Entry {
    var status = stat()
    guard lstat("\(root)/\(path)", &status) == 0 else { throw TableError.system() }
    let seconds = Int64(status.modified.tv_sec)
    let type =
      [S_IFDIR: "folder", S_IFREG: "file", S_IFLNK: "link"][status.st_mode & S_IFMT] ?? "other"
    let isOnCalendar =
      CivilDate.validDays.contains(seconds / 86_400 - 1)
      && CivilDate.validDays.contains(seconds / 86_400)
    return Entry(
      path: path, type: type, size: type == "file" ? Int64(status.st_size) : nil,
      modified: isOnCalendar ? seconds * Microseconds.second : nil)
  }

  private static func table(of entries: [Entry]) -> Table {
    func column(_ type: DataType, _ values: [Int64?]) -> Column {
      Column(type, .integers(values.map { $0 ?? 0 }), nulls: values.map { $0 == nil })
    }
    return Table([
      ("name", Column(texts: entries.map { Paths.split($0.path).name })),
      ("path", Column(texts: entries.map(\.path))), ("type", Column(texts: entries.map(\.type))),
      ("size", column(.integer, entries.map(\.size))),
      ("modified", column(.instant, entries.map(\.modified))),
    ])
  }
}
