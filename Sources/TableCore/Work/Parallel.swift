import Foundation
import Synchronization

/// Loops that run on every core and stop when the job is cancelled.
@usableFromInline package enum Parallel {
  package static let coreCount = max(1, ProcessInfo.processInfo.activeProcessorCount)

  /// Rows between two cancellation checks.
  ///
  /// It is computed because Swift 6.3 misreads a module that exports a stored constant for
  /// inlining, and then crashes in release builds of every module that checks for cancellation.
  @inlinable package static var chunkSize: Int { 32_768 }

  /// Calls `body` once for each index. If several calls fail, the error is the lowest index's.
  /// Calls run at the same time, so they must write to separate memory.
  package static func forEach(_ count: Int, _ body: (Int) throws -> Void) throws {
    guard count > 1, coreCount > 1 else {
      for index in 0..<max(0, count) {
        try Job.checkCancellation()
        try body(index)
      }
      return
    }
    let job = Job.current
    let next = Atomic(0)
    let failure = Locked<(index: Int, error: any Error)?>(nil)
    withoutActuallyEscaping(body) { body in
      nonisolated(unsafe) let body = body  // The contract above makes this safe.
      DispatchQueue.concurrentPerform(iterations: min(count, coreCount)) { _ in
        Job.$current.withValue(job) {
          while case let index = next.add(1, ordering: .relaxed).oldValue, index < count {
            do {
              try Job.checkCancellation()
              try body(index)
            } catch {
              next.add(count, ordering: .relaxed)
              failure.withLock { if index < $0?.index ?? .max { $0 = (index, error) } }
            }
          }
        }
      }
    }
    if let error = failure.withLock({ $0?.error }) { throw error }
  }

  /// The results of `body` for each index, in order.
  package static func map<Result>(_ count: Int, _ body: (Int) throws -> Result) throws -> [Result] {
    let results = Locked([Result?](repeating: nil, count: count))
    try forEach(count) { index in
      let result = try body(index)
      results.withLock { $0[index] = .some(result) }
    }
    return results.withLock { $0.compactMap { $0 } }
  }

  /// The results of two pieces of work that may run at the same time. `here` runs on this thread,
  /// and so has its stack and its notes.
  package static func both<Here, Aside: Sendable>(
    here: () throws -> Here, aside: @escaping @Sendable () throws -> Aside
  ) throws -> (Here, Aside) {
    let job = Job.current
    let outcome = Locked<Result<Aside, any Error>?>(nil)
    // Whichever thread asks first does it, so nothing waits for a thread that could not be started.
    @Sendable func runOnce() -> Result<Aside, any Error> {
      outcome.withLock { outcome in
        let result = outcome ?? Job.$current.withValue(job) { Result(catching: aside) }
        outcome = result
        return result
      }
    }
    DispatchQueue.global().async { _ = runOnce() }
    let (ours, theirs) = (Result(catching: here), runOnce())
    return (try ours.get(), try theirs.get())
  }

  /// Calls `body` for consecutive ranges that together cover `0..<count`.
  @usableFromInline package static func forEachChunk(
    of count: Int, size: Int = chunkSize, _ body: (Range<Int>) throws -> Void
  ) throws {
    try forEach((count + size - 1) / size) { try body($0 * size..<min(count, ($0 + 1) * size)) }
  }

  package static func mapChunks<Result>(
    of count: Int, size: Int = chunkSize, _ body: (Range<Int>) throws -> Result
  ) throws -> [Result] {
    try map((count + size - 1) / size) { try body($0 * size..<min(count, ($0 + 1) * size)) }
  }

  /// Walks `range` in order on this thread, a chunk at a time, so that the job can be cancelled.
  @inlinable
  package static func inOrder(_ range: Range<Int>, _ body: (Int) throws -> Void) throws {
    var start = range.lowerBound
    while start < range.upperBound {
      try Job.checkCancellation()
      let end = min(range.upperBound, start + chunkSize)
      for index in start..<end { try body(index) }
      start = end
    }
  }
}
