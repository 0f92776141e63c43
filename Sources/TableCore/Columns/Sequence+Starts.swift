extension Sequence where Element: BinaryInteger {
  /// Where each run of these lengths starts when they are laid end to end, and then where the last ends.
  @inlinable package var runStarts: [Int] {
    reduce(into: [0]) { $0.append($0[$0.count - 1] + Int($1)) }
  }
}
