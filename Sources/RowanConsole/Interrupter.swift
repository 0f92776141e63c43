import Foundation
import RowanInterpreter
import Signals
import TableCore

/// Turns Ctrl-C into the cancelling of a job.
package final class Interrupter {
  private let current = Locked<Job?>(nil)
  private let watch: SignalWatch

  package init() {
    watch = SignalWatch(SIGINT) { [current] in current.withLock { $0?.cancel() } }
  }

  /// A job that the next Ctrl-C cancels, and that shows its progress on a terminal.
  package func newJob() -> Job {
    guard ProgressLine.isPossible else { return newQuietJob() }
    let meter = ProgressMeter { ProgressLine.show($0) }
    return watching(Job { meter.report($0) })
  }

  func newQuietJob() -> Job { watching(Job()) }

  private func watching(_ job: Job) -> Job {
    current.withLock { $0 = job }
    return job
  }
}
