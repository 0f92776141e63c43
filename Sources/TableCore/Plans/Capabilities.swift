/// What an executor can do beyond running plans. Code outside the core asks for the one that it
/// needs, never where the rows are. An executor has none until it declares them, and every caller
/// has a path that works without.
package struct Capabilities: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  /// The rows can be had whole, or by their positions, with no download and no sort.
  package static let randomAccess = Capabilities(rawValue: 1 << 0)
  /// A step costs no round trip, so one may be run for a result that is merely likely to be wanted.
  package static let cheapSteps = Capabilities(rawValue: 1 << 1)
  /// Formulas run as Rowan's own loops. So those that have no SQL work too, and a result can be
  /// worked on further in memory with no change in how its values compare.
  package static let nativeFormulas = Capabilities(rawValue: 1 << 2)
  /// Several threads can read at once, and none waits for another.
  package static let concurrentReads = Capabilities(rawValue: 1 << 3)
  /// The first rows cost only themselves, whereas counting reads them all.
  package static let cheapFirstRows = Capabilities(rawValue: 1 << 4)
}
