import CResources
import Foundation
import JupyterKernel
import RowanReports
import TableCore

/// `rowan install` and `rowan uninstall`: the files by which Jupyter finds this program.
struct Installation {
  /// A folder under Jupyter's data directory that is Rowan's alone.
  struct Folder {
    let path: String
    /// Contents, by path within the folder.
    let files: [String: [UInt8]]
  }

  private let dataDirectory: URL

  init(_ reader: inout ArgumentReader, environment: [String: String]) throws {
    var chosen: URL?
    while let argument = try reader.next() {
      let directory: URL
      switch argument {
      case "--user": directory = Self.userDirectory(environment)
      case "--sys-prefix": directory = Self.directory(under: try Self.activePrefix(environment))
      case "--prefix":
        directory = Self.directory(under: try reader.value(of: argument, "a folder"))
      default:
        throw ArgumentReader.unexpected(argument, options: ["--user", "--sys-prefix", "--prefix"])
      }
      guard chosen == nil else {
        throw UsageError("give only one of `--user`, `--sys-prefix` and `--prefix`")
      }
      chosen = directory
    }
    dataDirectory = chosen ?? Self.userDirectory(environment)
  }

  /// Everything that is installed. The wheel carries whatever is listed here.
  private static func folders() throws -> [Folder] { [try kernelspec(), .labExtension] }

  /// Returns a line for each folder.
  func install() throws -> [String] {
    try Self.folders().map { folder in
      let root = dataDirectory.appending(path: folder.path)
      for (name, bytes) in folder.files {
        let file = root.appending(path: name)
        try Self.explaining("write", file) {
          try FileManager.default.createDirectory(
            at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
          try Data(bytes).write(to: file, options: .atomic)
        }
      }
      return "Installed \(root.path)"
    }
  }

  func uninstall() throws -> [String] {
    let roots = try Self.folders().map { dataDirectory.appending(path: $0.path) }
      .filter { FileManager.default.fileExists(atPath: $0.path) }
    guard !roots.isEmpty else { return ["Rowan is not installed in \(dataDirectory.path)"] }
    return try roots.map { root in
      try Self.explaining("remove", root) { try FileManager.default.removeItem(at: root) }
      return "Removed \(root.path)"
    }
  }

  private static func kernelspec() throws -> Folder {
    var spec = try JSON(parsing: embedded_kernel_json.contents)
    spec["argv"] = .array([.string(try program().path)] + (spec["argv"].array ?? []).dropFirst())
    return Folder(
      path: "kernels/\(KernelInfo.rowan.name)",
      files: [
        "kernel.json": spec.bytes(indented: true) + "\n".utf8,
        "logo-32x32.png": embedded_logo_32.contents,
        "logo-64x64.png": embedded_logo_64.contents,
        "logo-svg.svg": embedded_logo_svg.contents,
      ])
  }

  private static func program() throws(UsageError) -> URL {
    guard let url = Bundle.main.executableURL else { throw UsageError("can't find my own path") }
    return url.absoluteURL
  }

  private static func directory(under prefix: String) -> URL {
    URL(filePath: prefix, directoryHint: .isDirectory).appending(path: "share/jupyter").absoluteURL
  }

  /// Where jupyter_core looks.
  private static func userDirectory(_ environment: [String: String]) -> URL {
    let settings = environment.filter { !$0.value.isEmpty }
    let home = settings["HOME"] ?? NSHomeDirectory()
    #if os(macOS)
      let usual = home + "/Library/Jupyter"
    #else
      let usual = (settings["XDG_DATA_HOME"] ?? home + "/.local/share") + "/jupyter"
    #endif
    return URL(filePath: settings["JUPYTER_DATA_DIR"] ?? usual).absoluteURL
  }

  /// The Python environment that holds this program, or else the active one.
  private static func activePrefix(_ environment: [String: String]) throws(UsageError) -> String {
    let own = try program().deletingLastPathComponent().deletingLastPathComponent().path
    if ["pyvenv.cfg", "conda-meta"].contains(where: { access("\(own)/\($0)", F_OK) == 0 }) {
      return own
    }
    guard let prefix = environment["VIRTUAL_ENV"] ?? environment["CONDA_PREFIX"], !prefix.isEmpty
    else { throw UsageError("no Python environment is active: activate one, or use `--prefix`") }
    return prefix
  }

  private static func explaining(_ verb: String, _ file: URL, _ action: () throws -> Void) throws {
    do { try action() } catch {
      throw TableError("can't \(verb) \(file.path): \(error.localizedDescription)")
    }
  }
}
