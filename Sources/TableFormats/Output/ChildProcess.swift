import Foundation
import TableCore

/// Starting programs, with no descriptor or signal setting of ours but those that they are given.
package enum ChildProcess {
  /// `descriptors` become its own, from 0. It joins the process `group`, or
  /// with 0 starts one, so that a Ctrl-C at the terminal is ours alone to handle.
  package static func start(_ arguments: [String], descriptors: [Int32], group: pid_t) throws
    -> pid_t
  {
    #if os(Linux)
      var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
    #else
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?)
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let environment = ProcessInfo.processInfo.environment.map { "\($0)=\($1)" }
    let (argv, envp) = (arguments.map { strdup($0) }, environment.map { strdup($0) })
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for text in argv + envp { free(text) }
    }
    // Copies with high numbers can't be overwritten before their turn.
    let copies = descriptors.map { fcntl($0, F_DUPFD_CLOEXEC, 16) }
    defer { for copy in copies { close(copy) } }
    for target in 0..<max(3, copies.count) {
      if target < copies.count {
        posix_spawn_file_actions_adddup2(&actions, copies[target], Int32(target))
      } else {
        posix_spawn_file_actions_addopen(&actions, Int32(target), "/dev/null", O_WRONLY, 0)
      }
    }
    let open = (try? FileManager.default.contentsOfDirectory(atPath: "/dev/fd")) ?? []
    for descriptor in open.compactMap(Int32.init) where descriptor >= max(3, copies.count) {
      posix_spawn_file_actions_addclose(&actions, descriptor)
    }
    var (none, all) = (sigset_t(), sigset_t())
    sigemptyset(&none)
    sigfillset(&all)
    // It stays ignored, so that DuckDB says that a file is too large instead of dying.
    sigdelset(&all, SIGXFSZ)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setpgroup(&attributes, group)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

    var process: pid_t = 0
    let status = posix_spawn(
      &process, arguments[0], &actions, &attributes, argv + [nil], envp + [nil])
    guard status == 0 else { throw failure("start \(arguments[0])", code: status) }
    return process
  }

  package static func wait(for process: pid_t) {
    while waitpid(process, nil, 0) < 0, errno == EINTR {}
  }

  package static func makePipe() throws -> (reading: FileHandle, writing: FileHandle) {
    try pair { pipe(&$0) }
  }

  /// Unlike a pipe, a socket can be written to after its reader has died, without a SIGPIPE.
  package static func makeSockets() throws -> (reading: FileHandle, writing: FileHandle) {
    #if os(Linux)
      try pair { socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &$0) }
    #else
      try pair { socketpair(AF_UNIX, SOCK_STREAM, 0, &$0) }
    #endif
  }

  package static func failure(_ action: String, code: Int32 = errno) -> TableError {
    TableError("cannot \(action): \(String(cString: strerror(code)).lowercased())")
  }

  private static func pair(_ make: (inout [Int32]) -> Int32) throws -> (FileHandle, FileHandle) {
    var ends: [Int32] = [0, 0]
    guard make(&ends) == 0 else { throw failure("make a pipe") }
    let handles = ends.map { end in
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
      return FileHandle(fileDescriptor: end, closeOnDealloc: true)
    }
    return (handles[0], handles[1])
  }
}
