import Foundation
import TableCore

/// Lets the program end at any moment and leave no half-written or temporary file behind.
package enum Shutdown {
  private struct Save {
    var job: Job?
    var draft: String?
  }

  private struct State {
    var saves: [UUID: Save] = [:]
    var folders: Set<String> = []
    var hasBegun = false
  }

  /// How long a cancelled save has to undo its work.
  private static let patience = Duration.seconds(2)
  private static let state = Locked(State())

  /// Runs a save, which must undo its work if its job is cancelled.
  /// - Parameter draft: What to remove if it does not do so in time.
  package static func protecting<Result>(draft: String? = nil, _ save: () throws -> Result) rethrows
    -> Result
  {
    let id = UUID()
    changeUnlessEnding { $0.saves[id] = Save(job: Job.current, draft: draft) }
    defer {
      state.withLock { $0.saves[id] = nil }
      changeUnlessEnding { _ in }
    }
    return try save()
  }

  package static func removeAtEnd(folder: String) {
    state.withLock { _ = $0.folders.insert(folder) }
  }

  static func forget(folder: String) {
    state.withLock { _ = $0.folders.remove(folder) }
  }

  /// Cancels the saves that are under way, and removes temporary files. The caller must then end
  /// the process, as no thread gets past a save again.
  package static func tidyUp() {
    state.withLock { state in
      state.hasBegun = true
      for save in state.saves.values { save.job?.cancel() }
    }
    let deadline = ContinuousClock.now + patience
    while state.withLock({ !$0.saves.isEmpty }), .now < deadline { usleep(1000) }
    let leftovers = state.withLock { $0.saves.values.compactMap(\.draft) + $0.folders }
    for path in leftovers { try? FileManager.default.removeItem(atPath: path) }
  }

  /// Once the end has begun, waits for it. Going on would report an interruption or start new work.
  private static func changeUnlessEnding(_ change: (inout State) -> Void) {
    let hasBegun = state.withLock { state in
      if !state.hasBegun { change(&state) }
      return state.hasBegun
    }
    while hasBegun { pause() }
  }
}
