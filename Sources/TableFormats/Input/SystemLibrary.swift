import Foundation
import TableCore

/// A shared library that is opened when it is first needed, so that it slows no start of the program,
/// and Rowan builds and runs without it.
package final class SystemLibrary: Sendable {
  private let name: String
  private let files: [String]
  private let debianPackage: String
  private let purpose: String
  private let handle = Memo<UnsafeMutableRawPointer>()

  /// - Parameter files: What it may be called, in order of preference.
  /// - Parameter purpose: The subject of "… needs libcurl".
  package init(_ name: String, files: [String], debianPackage: String, neededBy purpose: String) {
    self.name = name
    self.files = files
    self.debianPackage = debianPackage
    self.purpose = purpose
  }

  package func symbol(_ name: String) throws -> UnsafeMutableRawPointer {
    guard let symbol = dlsym(try handle.value(open), name) else { throw absence }
    return symbol
  }

  /// `type` must be the function's own, and `@convention(c)`.
  package func function<Function>(_ name: String, as type: Function.Type = Function.self) throws
    -> Function
  {
    unsafeBitCast(try symbol(name), to: type)
  }

  private func open() throws -> UnsafeMutableRawPointer {
    for file in files {
      if let handle = dlopen(file, RTLD_NOW) { return handle }
    }
    throw absence
  }

  private var absence: TableError {
    var error = TableError(
      "\(purpose) needs \(name), which is not installed",
      hint: "run `apt-get install \(debianPackage)`")
    error.kind = .missingLibrary
    return error
  }
}

/// The wheel carries these: see `Packaging/build_hook.py`.
extension SystemLibrary {
  static let zstd = SystemLibrary(
    "libzstd", files: ["libzstd.so.1", "libzstd.1.dylib"], debianPackage: "libzstd1",
    neededBy: "zstd compression")
  static let lzma = SystemLibrary(
    "liblzma", files: ["liblzma.so.5", "liblzma.5.dylib"], debianPackage: "liblzma5",
    neededBy: "xz compression")
  static let bzip2 = SystemLibrary(
    "libbz2", files: ["libbz2.so.1.0", "libbz2.so.1", "libbz2.dylib"], debianPackage: "libbz2-1.0",
    neededBy: "bzip2 compression")
  static let snappy = SystemLibrary(
    "libsnappy", files: ["libsnappy.so.1", "libsnappy.1.dylib"], debianPackage: "libsnappy1v5",
    neededBy: "Snappy compression")
  static let lz4 = SystemLibrary(
    "liblz4", files: ["liblz4.so.1", "liblz4.1.dylib"], debianPackage: "liblz4-1",
    neededBy: "LZ4 compression")
  static let brotli = SystemLibrary(
    "libbrotli", files: ["libbrotlidec.so.1", "libbrotlidec.1.dylib"], debianPackage: "libbrotli1",
    neededBy: "Brotli compression")
}
