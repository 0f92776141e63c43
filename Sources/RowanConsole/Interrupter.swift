import Foundation
import TableCore

/// Turns Ctrl-C into the cancelling of a job.
package final class Interrupter {
  private let current = Locked<Job?>(nil)
  private let watch: SignalWatch

  package init() {
    watch = SignalWatch(SIGINT) { [current] in current.withLock { $0?.cancel() } }
  }

  /// A job that the next Ctrl-C cancels.
  package func newJob() -> Job {
    let job = Job()
    current.withLock { $0 = job }
    return job
  }
}
