import Foundation
import Synchronization

/// One piece of work that a user is waiting for: it can be cancelled, and it reports on itself.
///
/// Code that runs inside `perform` finds the job through the static members, on any thread that
/// `Parallel` uses, so loops need no extra parameter.
@usableFromInline package final class Job: Sendable {
  package struct Progress: Equatable, Sendable {
    package enum Unit: Sendable { case bytes, rows }
    package var activity: String
    package var completed: Int
    package var total: Int?
    package var unit: Unit
  }

  private final class Failure: Sendable {
    let error: TableError

    init(_ error: TableError) { self.error = error }
  }

  @TaskLocal package static var current: Job?
  /// It must be an object: Swift 6.3's optimizer miscompiles binding a closure to a task-local.
  @TaskLocal private static var notes: Locked<[String]>?

  /// It lives here so that it is freed when the work ends.
  let probedJSON = Locked<ProbedJSON?>(nil)
  private let cancelled = Atomic(false)
  private let failure = AtomicLazyReference<Failure>()
  private let onProgress: (@Sendable (Progress) -> Void)?

  /// `onProgress` is called often, from any thread.
  package init(onProgress: (@Sendable (Progress) -> Void)? = nil) {
    self.onProgress = onProgress
  }

  /// Safe from any thread, and from a signal handler.
  package func cancel() { cancelled.store(true, ordering: .relaxed) }

  package var isCancelled: Bool { cancelled.load(ordering: .relaxed) }

  /// From now on, each check for cancellation throws `error`.
  func fail(with error: TableError) { _ = failure.storeIfNil(Failure(error)) }

  package func perform<Result>(_ work: () throws -> Result) rethrows -> Result {
    try Self.$current.withValue(self, operation: work)
  }

  /// Call at least every few milliseconds in a long loop. It also stops one that is filling memory.
  @usableFromInline package static func checkCancellation() throws {
    if let job = current {
      if job.isCancelled { throw Interrupted() }
      if let failure = job.failure.load() { throw failure.error }
    }
    try Memory.checkMarginIfDue()
  }

  package static func report(
    _ activity: String, completed: Int, of total: Int?, _ unit: Progress.Unit
  ) {
    current?.onProgress?(
      Progress(activity: activity, completed: completed, total: total, unit: unit))
  }

  /// Tells the user, in one line, what was guessed, skipped or left unmatched.
  /// Call it on the thread that started the work, not inside a parallel loop.
  package static func note(_ text: String) {
    notes?.withLock { if !$0.contains(text) { $0.append(text) } }
  }

  /// Runs `work` and gives back the notes that it made, each once.
  package static func collectingNotes<Result>(
    _ work: () throws -> Result
  ) rethrows -> (result: Result, notes: [String]) {
    let taken = Locked<[String]>([])
    let result = try $notes.withValue(taken, operation: work)
    return (result, taken.withLock { $0 })
  }
}
