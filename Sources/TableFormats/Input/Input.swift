import Foundation
import TableCore

/// A file or pasted text that can be read more than once, as settling a column's type may need.
package struct Input {
  private enum Storage {
    case file(OpenFile)
    case memory([UInt8])
    case host(HostMemory)
  }

  private let storage: Storage
  let size: Int
  /// Where the bytes lie, if they are in an ordinary file.
  package private(set) var path: String?
  private var modified = timespec()
  /// Holds the file, if it is a temporary one.
  private var folder: TemporaryFolder?

  init(bytes: [UInt8]) {
    storage = .memory(bytes)
    size = bytes.count
  }

  init(_ memory: HostMemory) {
    storage = .host(memory)
    size = memory.size
  }

  /// `-` is standard input. Pipes are read into memory, since they can be read only once.
  package init(path: String) throws {
    if path == "-" {
      guard isatty(STDIN_FILENO) == 0 else { throw TableError("nothing is piped in") }
      self.init(bytes: try Self.drain(STDIN_FILENO))
      return
    }
    let file = try OpenFile(path: path, flags: O_RDONLY | O_NONBLOCK)
    var status = stat()
    guard fstat(file.descriptor, &status) == 0 else { throw TableError.system() }
    switch status.st_mode & S_IFMT {
    case S_IFREG where status.st_size > 0:
      self.init(file: file, size: Int(status.st_size), path: path)
      modified = status.modified
    case S_IFREG, S_IFIFO:
      self.init(bytes: try withExtendedLifetime(file) { try Self.drain(file.descriptor) })
    case S_IFDIR:
      throw TableError(
        "it is a folder",
        hint: "list it with `files`, or load its files with a pattern such as `*.csv`")
    default: throw TableError("it is a device, not a file")
    }
  }

  /// The bytes that `produce` gives, in a file that lasts as long as this input.
  init(temporary produce: (ByteSink) throws -> Void) throws {
    let folder = try TemporaryFolder()
    try self.init(path: folder.write("contents", produce))
    self.folder = folder
  }

  private init(file: OpenFile, size: Int, path: String) {
    storage = .file(file)
    self.size = size
    self.path = path
  }

  /// Runs `read`, and fails if another program wrote to the file meanwhile, whatever `read` made of
  /// that. A file that has only grown, as a log does, is read as it was, with a note.
  func whileUnchanged<Result>(named name: String, _ read: () throws -> Result) throws -> Result {
    guard case .file(let file) = storage else { return try read() }
    func ends() throws -> [UInt8] {
      try stored().next(4096) + stored(max(0, size - 4096)..<size).next(4096)
    }
    let before = try ends()
    let result = Swift.Result { try read() }
    var now = stat()
    guard fstat(file.descriptor, &now) == 0 else { throw TableError.system() }
    if now.st_size > size, try ends() == before {
      Job.note(
        "\(name) grew while it was being read, so its last row may be cut short; load it again")
    } else if now.st_size != size || now.modified.tv_sec != modified.tv_sec
      || now.modified.tv_nsec != modified.tv_nsec
    {
      throw TableError(
        "it changed while it was being read", hint: "load it again once it has been written")
    }
    return try result.get()
  }

  /// The bytes as they are stored.
  func stored(_ range: Range<Int> = 0..<Int.max) -> any ByteSource {
    let range = range.clamped(to: 0..<size)
    switch storage {
    case .file(let file): return FileSource(file, range: range)
    case .memory(let bytes): return MemorySource(bytes[range])
    case .host(let memory): return HostMemory.Source(memory, range: range)
    }
  }

  var isCompressed: Bool {
    get throws { try compression != nil }
  }

  /// For a format that is not read in order: this input, or its contents in a temporary file.
  func uncompressed() throws -> Input {
    try isCompressed ? Input(temporary: contents().copy) : self
  }

  /// The same, for a library that reads only from a path.
  func inPlainFile() throws -> Input {
    try path == nil || isCompressed ? Input(temporary: contents().copy) : self
  }

  /// The bytes, with any compression undone.
  func contents() throws -> any ByteSource { try compression?.undoing(stored()) ?? stored() }

  private var compression: Compression? {
    get throws { Compression(firstBytes: try stored().next(Compression.signatureLength)) }
  }

  private static func drain(_ descriptor: Int32) throws -> [UInt8] {
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      try Job.checkCancellation()
      var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&request, 1, 100) > 0 else { continue }
      let count = read(descriptor, &buffer, buffer.count)
      if count == 0 { return bytes }
      if count > 0 {
        try bytes.makeRoom(for: count)
        bytes += buffer[..<count]
      } else if errno != EINTR, errno != EAGAIN {
        throw TableError.system()
      }
    }
  }
}

extension stat {
  var modified: timespec {
    #if os(Linux)
      st_mtim
    #else
      st_mtimespec
    #endif
  }
}
