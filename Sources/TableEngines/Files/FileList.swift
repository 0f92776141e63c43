import Foundation
import TableCore
import TableFormats

/// The files that a path, a pattern or a folder stands for. They are listed once, so that a table
/// keeps its rows and their order when files are added.
struct FileList {
  /// As the user would write them, in natural order.
  let paths: [String]
  /// Whether a folder such as `year=2024` is among those that were searched.
  let isPartitioned: Bool

  init(_ given: String, formats: ScannableFormats) throws {
    let path = try Paths.expanded(given)
    let isFolder = FileSearch.isFolder(path)
    if !isFolder, access(path, F_OK) == 0 {
      paths = [path]
      isPartitioned = false
      return
    }
    guard isFolder || (FileSearch.isPattern(path[...]) && !path.contains("://")) else {
      throw Paths.missing(path, kind: "file or folder")
    }
    // A folder's own name is no pattern, whatever is in it.
    let fixed = isFolder ? path + "/" : String(path.prefix { !FileSearch.wildcards.contains($0) })
    let root = String(fixed.dropLast(fixed.reversed().prefix { $0 != "/" }.count))
    let pattern = isFolder ? "**/*" : String(path.dropFirst(root.count))
    var search = FileSearch(skipsWorkingFiles: isFolder)
    try search.add(pattern, under: isFolder && path.hasSuffix("/") ? path : root)

    paths = search.found.filter { !isFolder || formats.takesFromFolder($0) }
      .sorted { $0.compare($1, options: .numeric) == .orderedAscending }
    if isFolder, let packed = search.found.first(where: formats.isPassedOverAsPacked) {
      Job.note(
        "compressed files such as \(Value.text(packed).quoted) were left out, as they may be copies; "
          + "a pattern that matches them reads them")
    }
    let depth = root.split(separator: "/").count
    isPartitioned = paths.contains { path in
      path.split(separator: "/").dropFirst(depth).dropLast().contains { $0.contains("=") }
    }
    guard !paths.isEmpty else {
      let quoted = Value.text(given).quoted
      throw TableError(
        isFolder
          ? "the folder \(quoted) has no \(formats.titles("or")) files"
          : "no file matches \(quoted)")
    }
    try Paths.checkNotInVersionedTable(paths)
  }
}

/// Finds the files that match a pattern, in which `**` stands for any folders. It follows links,
/// but enters no folder twice.
private struct FileSearch {
  static let wildcards = "*?["

  /// Spark and its kin leave `_SUCCESS`, `_temporary` and `.crc` files beside the data.
  let skipsWorkingFiles: Bool
  private(set) var found: [String] = []
  /// Each folder's true path, with how much of the pattern was left there.
  private var visited: Set<String> = []
  /// Links wait for the folders that they may point to, whose names may be partitions.
  private var links: [(folder: String, pattern: ArraySlice<Substring>)] = []

  init(skipsWorkingFiles: Bool) { self.skipsWorkingFiles = skipsWorkingFiles }

  static func isPattern(_ path: Substring) -> Bool { path.contains(where: wildcards.contains) }

  static func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  /// `root` is empty, or ends in a slash.
  mutating func add(_ pattern: String, under root: String) throws {
    var parts = pattern.split(separator: "/")
    if parts.last == "**" { parts.append("*") }
    try search(root, for: parts[...])
    while !links.isEmpty {
      let link = links.removeFirst()
      if try !search(link.folder, for: link.pattern) {
        Job.note(
          "\(link.folder.dropLast()) is a link to a folder that was read, so it was left out")
      }
    }
  }

  /// False if the folder has been searched for this already.
  @discardableResult
  private mutating func search(_ folder: String, for pattern: ArraySlice<Substring>) throws -> Bool
  {
    try Job.checkCancellation()
    let place = folder.isEmpty ? "." : folder
    guard let part = pattern.first, let truePath = Paths.resolved(place) else { return true }
    guard visited.insert("\(pattern.count) \(truePath)").inserted else { return false }
    let rest = pattern.dropFirst()
    if part == "**" { try search(folder, for: rest) }
    for name in try names(in: place, matching: part) {
      let path = folder + name
      if !Self.isFolder(path) {
        if rest.isEmpty, Self.isPattern(part) || access(path, F_OK) == 0 { found.append(path) }
      } else if part == "**" || !rest.isEmpty {
        let inside = part == "**" ? pattern : rest
        if (try? FileManager.default.destinationOfSymbolicLink(atPath: path)) == nil {
          try search(path + "/", for: inside)
        } else {
          links.append((path + "/", inside))
        }
      }
    }
    return true
  }

  private func names(in folder: String, matching part: Substring) throws -> [String] {
    guard Self.isPattern(part) else { return [String(part)] }
    let names = try TableError.prefixing("cannot list \(Value.text(folder).quoted)") {
      try Paths.names(inFolder: folder)
    }
    return names.sorted().filter { name in
      let isWorkingFile = (name.hasPrefix("_") || name.hasPrefix(".")) && !name.contains("=")
      return skipsWorkingFiles ? !isWorkingFile : fnmatch(String(part), name, FNM_PERIOD) == 0
    }
  }
}
