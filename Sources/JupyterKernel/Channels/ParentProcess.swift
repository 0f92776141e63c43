import Foundation

/// The launcher, without which a kernel has no reason to stay.
struct ParentProcess {
  private let id: pid_t
  private let isDirectParent: Bool

  init?(environment: [String: String]) {
    guard let id = environment["JPY_PARENT_PID"].flatMap({ pid_t($0) }), id > 1 else { return nil }
    self.id = id
    isDirectParent = getppid() == id
  }

  /// A dead parent that nobody has reaped still answers `kill`, so adoption is the surer sign.
  /// Behind a wrapper script there is only `kill`.
  var isGone: Bool { isDirectParent ? getppid() != id : kill(id, 0) != 0 && errno == ESRCH }
}
