import TableCore

/// Words a job's progress, once it has run long enough to need it and a few times a second at most.
package final class ProgressMeter: Sendable {
  private struct State {
    /// When the next line is due.
    var due: Duration = .milliseconds(700)
    var first: (progress: Job.Progress, time: Duration)?
  }

  private static let interval = Duration.milliseconds(200)
  private static let barLength = 20

  private let state = Locked(State())
  private let elapsed: @Sendable () -> Duration
  private let show: @Sendable (String) -> Void

  /// `show` is called on any thread, but on one at a time.
  package init(
    elapsed: @escaping @Sendable () -> Duration = { [start = ContinuousClock.now] in .now - start },
    show: @escaping @Sendable (String) -> Void
  ) {
    self.elapsed = elapsed
    self.show = show
  }

  package func report(_ progress: Job.Progress) {
    let now = elapsed()
    state.withLock { state in
      // The pace is measured from the first report of this piece of work.
      var first = state.first ?? (progress, now)
      if first.progress.activity != progress.activity || first.progress.total != progress.total
        || first.progress.completed > progress.completed
      {
        first = (progress, now)
      }
      state.first = first
      guard now >= state.due else { return }
      state.due = now + Self.interval
      let seconds = (now - first.time) / .seconds(1)
      let pace = seconds > 0 ? Double(progress.completed - first.progress.completed) / seconds : 0
      show(Self.line(progress, perSecond: pace))
    }
  }

  private static func line(_ progress: Job.Progress, perSecond pace: Double) -> String {
    func amount(_ count: Int) -> String {
      guard progress.unit == .bytes else { return Wording.grouped(count) }
      return Wording.grouped(count / 1_000_000)
    }
    let unit = progress.unit == .bytes ? "MB" : "rows"
    guard let total = progress.total, total > 0 else {
      return "\(progress.activity) \(amount(progress.completed)) \(unit)"
    }
    let completed = min(max(0, progress.completed), total)
    let filled = Int(Double(completed) / Double(total) * Double(barLength))
    let bar =
      String(repeating: "█", count: filled) + String(repeating: "░", count: barLength - filled)
    let line = "\(progress.activity) \(bar) \(amount(completed)) of \(amount(total)) \(unit)"
    guard pace > 0 else { return line }
    let left = Int(min(Double(total - completed) / pace, 1e9).rounded(.up))
    return line + ", \(left < 120 ? "\(left) s" : "\(Wording.grouped(left / 60)) min") left"
  }
}
