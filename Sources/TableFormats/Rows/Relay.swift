import Foundation
import TableCore

/// Lets several threads each take a numbered block through some lanes, so that every lane is used by
/// one thread at a time and sees the blocks in order.
final class Relay {
  private let condition = NSCondition()
  /// The block that each lane takes next.
  private var turns: [Int] = []
  private var isAbandoned = false

  /// Lanes that did not exist before start with `block`. Call it for the blocks in order.
  func open(laneCount: Int, for block: Int) {
    condition.withLock { turns += repeatElement(block, count: max(0, laneCount - turns.count)) }
  }

  /// Calls `body` once for each lane, taking first those that earlier blocks are done with.
  func run(_ block: Int, laneCount: Int, _ body: (_ lane: Int) throws -> Void) rethrows {
    var lane: Int?
    for _ in 0..<laneCount {
      lane = nextLane(for: block, among: laneCount, leaving: lane)
      guard let lane else { return }
      try body(lane)
    }
    _ = nextLane(for: block, among: 0, leaving: lane)
  }

  /// Sends the waiting threads away, because a block before theirs has failed.
  func abandon() {
    condition.withLock {
      isAbandoned = true
      condition.broadcast()
    }
  }

  private func nextLane(for block: Int, among count: Int, leaving finished: Int?) -> Int? {
    condition.withLock {
      if let finished {
        turns[finished] += 1
        condition.broadcast()
      }
      while count > 0, !isAbandoned {
        if let lane = turns[..<count].firstIndex(of: block) { return lane }
        condition.wait()
      }
      return nil
    }
  }
}
