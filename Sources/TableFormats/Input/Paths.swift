import Foundation
import TableCore

package enum Paths {
  /// With a leading `~` replaced by the home folder.
  package static func expanded(_ path: String) throws -> String {
    guard !path.utf8.contains(0), !path.isEmpty else {
      throw TableError("\(path.quoted) is not a path")
    }
    guard path == "~" || path.hasPrefix("~/") else { return path }
    return (ProcessInfo.processInfo.environment["HOME"] ?? "~") + path.dropFirst()
  }

  /// The one absolute path of an existing file, without links.
  package static func resolved(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static var workingFolder: String { resolved(".") ?? "." }

  /// In no particular order.
  package static func names(inFolder path: String) throws -> [String] {
    guard let folder = opendir(path) else { throw TableError.system() }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder), let start = entry.pointer(to: \.d_name) {
      let name = String(cString: UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
      if name != ".", name != ".." { names.append(name) }
    }
    return names
  }

  static func isOrdinaryFile(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  /// A file's name without its folder and extensions.
  package static func stem(of path: String) -> String {
    String(split(path).name.split(separator: ".").first ?? "table")
  }

  /// In lower case, without the dot, and looking past `.gz`.
  package static func fileExtension(of path: String) -> String {
    let name = path.split(separator: "/").last ?? ""
    var parts = name.lowercased().split(separator: ".", omittingEmptySubsequences: false)
    if parts.last == "gz" { parts.removeLast() }
    return parts.count > 1 ? String(parts[parts.count - 1]) : ""
  }

  package static let compressionExtensions = ["gz", "zst", "xz", "bz2"]

  /// The same, looking past every compression that can be read. Only gzip can be written.
  package static func contentsExtension(of path: String) -> String {
    let last = fileExtension(of: path)
    return compressionExtensions.contains(last) && path.lowercased().hasSuffix(last)
      ? fileExtension(of: String(path.dropLast(last.count + 1))) : last
  }

  /// The folder keeps its last slash, and is empty for a bare name.
  static func split(_ path: String) -> (folder: String, name: String) {
    let start = path.lastIndex(of: "/").map(path.index(after:)) ?? path.startIndex
    return (String(path[..<start]), String(path[start...]))
  }

  /// The file at `path`, or else those that it matches as a pattern, in natural order.
  package static func files(matching path: String) throws -> [String] {
    if path == "-" || access(path, F_OK) == 0 || errno == EACCES { return [path] }
    guard path.contains(where: "*?[".contains) else { throw missing(path, kind: "file") }
    var found = glob_t()
    defer { globfree(&found) }
    let count = glob(path, GLOB_MARK, nil, &found) == 0 ? Int(found.gl_pathc) : 0
    let files = (0..<count).compactMap { found.gl_pathv[$0].map { String(cString: $0) } }
      // Excel leaves a `~$name.xlsx` beside each open workbook.
      .filter { !$0.hasSuffix("/") && !split($0).name.hasPrefix("~$") }
    guard !files.isEmpty else { throw TableError("no file matches \(path.quoted)") }
    return files.sorted { $0.compare($1, options: .numeric) == .orderedAscending }
  }

  /// The error for a path that does not exist, with a near name if its folder has one.
  package static func missing(_ path: String, kind: String) -> TableError {
    let message = "no \(kind) named \(Value.text(path).jsonText)"
    if path.contains("://") {
      return TableError(
        "no \(kind) named \(Value.text(Wording.hidingPasswords(path)).jsonText)",
        hint: "only `load` reads an address, which starts with https:// or http://")
    }
    let (folder, name) = split(path)
    guard let names = try? names(inFolder: folder.isEmpty ? "." : folder) else {
      return TableError(message, hint: "there is no folder \(folder.quoted)")
    }
    let near = Wording.nearest(to: name, among: names.sorted().prefix(5000))
    return TableError(
      message,
      hint: near.map { "did you mean \(Value.text(folder + $0).jsonText)?" }
        ?? (path.hasPrefix("/")
          ? nil : "paths start from \(workingFolder)"))
  }
}
