import Foundation
import TableCore
import TableFormats

/// Files that DuckDB reads where they lie, as they were when they were scanned.
///
/// A table never changes. So a file that Rowan saves over is first kept aside for the tables that
/// read it, and one that another program has changed is an error.
package final class ScannedFiles: Sendable {
  private struct File {
    /// As the user knows it.
    let name: String
    /// Where it is now, without links.
    var path: String
    var version: FileVersion
    var keptCopy: ScratchFile?
  }

  private struct Reference {
    weak var files: ScannedFiles?
  }

  private static let inUse = Locked<[Reference]>([])
  private let files: Locked<[File]>

  init(_ names: [String]) {
    files = Locked(
      names.map { name in
        let path = Paths.resolved(name) ?? name
        return File(name: name, path: path, version: FileVersion(at: path))
      })
    Self.inUse.withLock { $0 = $0.filter { $0.files != nil } + [Reference(files: self)] }
  }

  /// Some of the files, as the first argument of DuckDB's `read_parquet` and its kin.
  func list(_ range: Range<Int> = 0..<Int.max) -> SQL {
    files.withLock { DuckDB.fileList($0[range.clamped(to: $0.indices)].map(\.path)) }
  }

  func checkUnchanged() throws {
    for file in files.withLock({ $0 }) where FileVersion(at: file.path) != file.version {
      throw TableError(
        "\(Value.text(file.name).jsonText) has changed since it was scanned",
        hint: "`scan` it again")
    }
  }

  /// Call before replacing a file.
  package static func keepAside(_ name: String) throws {
    guard let path = Paths.resolved(name) else { return }
    var copy: ScratchFile?
    for scanned in inUse.withLock({ $0.compactMap(\.files) }) {
      try scanned.files.withLock { files in
        for index in files.indices
        where files[index].path == path && files[index].version == FileVersion(at: path) {
          let kept = try copy ?? duplicate(path)
          copy = kept
          files[index].keptCopy = kept
          files[index].path = kept.path
          files[index].version = FileVersion(at: kept.path)
        }
      }
    }
  }

  /// The ending that says that a file is compressed, which is how DuckDB knows.
  static func compressionSuffix(of path: String) -> String? {
    Paths.compressionExtensions.map { "." + $0 }.first { path.lowercased().hasSuffix($0) }
  }

  /// A second name for the same bytes, if the scratch folder is on their disk, and else a copy.
  private static func duplicate(_ path: String) throws -> ScratchFile {
    let copy = try ScratchFile(compressionSuffix(of: path) ?? "")
    guard
      link(path, copy.path) == 0
        || (try? FileManager.default.copyItem(atPath: path, toPath: copy.path)) != nil
    else {
      throw TableError(
        "there is no room to keep its old rows for the table that scanned them",
        hint: "save under another name, or point TMPDIR at a larger disk")
    }
    return copy
  }
}
