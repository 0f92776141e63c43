import TableCore

/// The axis that `previous` and `running` follow, in the keys' own order: the columns if there are
/// any, and otherwise each list of sibling groups.
final class Timeline: Sendable {
  private struct Step: Hashable {
    var level: Int32
    var distance: Int
  }

  private let axis: AxisLevels
  /// One for each key.
  private let periods: [Period?]
  /// Columns follow on from those of the outer key before. Rows stay among their siblings.
  let runsAcross: Bool
  private let earlierPlaces = Locked<[Step: [Int32]]>([:])
  private let hasCheckedOrder = Locked(false)

  init(_ axis: AxisLevels, periods: [Period?], runsAcross: Bool) {
    self.axis = axis
    self.periods = periods
    self.runsAcross = runsAcross
  }

  func running(_ slices: Slices, within key: String?) throws -> Slices {
    let level = slices.partition.level
    let named = try key.map { try axis.level(ofKey: $0, for: "within") }
    guard slices.areNodes, level >= named ?? level else { return slices.movedNowhere }
    guard level >= 0 else { return slices }
    try noteIfAlphabetical(at: level)
    let isUnderNull = try nullKeys(at: level)
    var run = slices.moved(toLevel: level) { isUnderNull[$0] ? Slices.nowhere : Int32($0) }
    let starts = try runStarts(at: level, within: key)
    run.runStarts = run.places.map { $0 < 0 ? $0 : starts[Int($0)] }
    return run
  }

  /// For each node of a level, the first one that its running total takes in.
  func runStarts(at level: Int32, within key: String?) throws -> [Int32] {
    let restart =
      try key.map { try axis.level(ofKey: $0, for: "within") }
      ?? (runsAcross ? Node.root.level : level - 1)
    var run = (outer: Slices.nowhere, start: Int32(0))
    return (0..<Int32(axis[level].count)).map { place in
      let outer = axis.ancestor(of: place, at: level, atLevel: restart)
      if outer != run.outer { run = (outer, place) }
      return run.start
    }
  }

  func previous(_ slices: Slices, by distance: Int) throws -> Slices {
    let step = Step(level: slices.partition.level, distance: distance)
    guard slices.areNodes, step.level >= 0 else { return slices.movedNowhere }
    try noteIfAlphabetical(at: step.level)
    let earlier = try earlierPlaces.remembering(step) { try places(after: step) }
    return slices.moved(toLevel: step.level) { earlier[$0] }
  }

  /// The alphabet puts Feb before Jan, however the headings are sorted. Texts that start alike,
  /// such as `Q1` and `Q2`, go by their numbers.
  private func noteIfAlphabetical(at level: Int32) throws {
    guard level == axis.keys.count - 1, let key = axis.keys.last, key.field.type == .text,
      key.field.order == nil, !hasCheckedOrder.withLock({ exchange(&$0, with: true) })
    else { return }
    let texts = try axis.values(at: level).rows(0..<100).column(named: key.name).values
      .compactMap(\.text)
    guard let first = texts.first,
      let other = texts.first(where: {
        $0.prefix(while: \.isLetter) != first.prefix(while: \.isLetter)
      })
    else { return }
    Job.note(
      "`previous` and `running` follow `\(key.name)` by the alphabet, with \(Value.text(first).quoted) "
        + "before \(Value.text(other).quoted); `order \(Field.spelling(key.name)) as […]` gives it another order"
    )
  }

  /// For each node, whether its key or an ancestor's is null.
  private func nullKeys(at level: Int32) throws -> [Bool] {
    let columns = axis.keys.isEmpty ? [] : try axis.values(at: level).columns()
    return (0..<axis[level].count).map { place in columns.contains { $0.isNull(place) } }
  }

  /// Each node gets a number on its own line of time, and steps back to the node with a lower one.
  private func places(after step: Step) throws -> [Int32] {
    struct Moment: Hashable {
      var line: Int32
      var number: Int64
    }
    let isUnderNull = try nullKeys(at: step.level)
    let dated = isUnderNull.indices.filter { !isUnderNull[$0] }
    let (lines, numbers) = try moments(of: dated, at: step.level)
    var earlier = [Int32](repeating: Slices.nowhere, count: isUnderNull.count)
    var seen: [Moment: Int32] = [:]
    try Parallel.inOrder(dated.indices) { index in
      let place = dated[index]
      let wanted = Moment(line: lines[place], number: numbers[index] - Int64(step.distance))
      earlier[place] = seen[wanted] ?? Slices.nowhere
      seen[Moment(line: lines[place], number: numbers[index])] = Int32(place)
    }
    return earlier
  }

  /// A line of time for every node of the level, and a number for each of `dated`.
  private func moments(of dated: [Int], at level: Int32) throws -> (
    lines: [Int32], numbers: [Int64]
  ) {
    let parents = axis[level].parents
    let inTurn = dated.indices.map(Int64.init)
    guard !axis.keys.isEmpty else { return (parents, inTurn) }
    let key = axis.keys[Int(level)]
    let table = try axis.values(at: level)
    let values = try table.column(named: key.name).taking(dated.map(Int32.init))
    if let period = periods[Int(level)], try period.starts(values) {
      let ordinals = try period.ordinals(of: values)
      guard runsAcross else { return (parents, ordinals) }
      let repeating = keysThatRepeatTime(dated, ordinals, at: level, period: period)
      return (try table.groupNumbers(by: repeating), ordinals)
    }
    let ranks = try Table([(key.name, values)]).groupNumbers(by: [key.field]).map(Int64.init)
    try noteSkips(in: values, ranks: ranks, parents: dated.map { parents[$0] }, key: key.name)
    if runsAcross { return (parents.map { _ in 0 }, inTurn) }
    // Where parents share their values, a value that one of them lacks is a gap.
    let isShared = ranks.max() != inTurn.last
    return (parents, isShared ? ranks : inTurn)
  }

  /// The outer keys under which the periods start again, as they do under each region and don't
  /// under each quarter. The month before January is then December in the same region.
  private func keysThatRepeatTime(
    _ dated: [Int], _ ordinals: [Int64], at level: Int32, period: Period
  ) -> [Field] {
    // One week can lie in two months.
    let leastStep: Int64 = period == .calendar(.week) ? 0 : 1
    var repeating: Set<Int32> = []
    for index in dated.indices.dropFirst() where ordinals[index] - ordinals[index - 1] < leastStep {
      let pair = [dated[index - 1], dated[index]].map(Int32.init)
      let differing = (0..<level).first { outer in
        Set(pair.map { axis.ancestor(of: $0, at: level, atLevel: outer) }).count > 1
      }
      if let differing { repeating.insert(differing) }
    }
    return repeating.sorted().map { axis.keys[Int($0)].field }
  }

  private func noteSkips(in values: Column, ranks: [Int64], parents: [Int32], key: String) throws {
    guard values.type == .integer || values.type == .date else { return }
    var ascending = [Int32](repeating: 0, count: Int(ranks.max() ?? -1) + 1)
    for (index, rank) in ranks.enumerated() { ascending[Int(rank)] = Int32(index) }
    let distinct = try values.taking(ascending)
    var pair = Self.firstSkip(in: distinct).map { (distinct[$0 - 1], distinct[$0]) }
    if pair == nil, runsAcross {
      pair = ranks.indices.dropFirst()
        .first { parents[$0] == parents[$0 - 1] && ranks[$0] - ranks[$0 - 1] > 1 }
        .map { (values[$0 - 1], values[$0]) }
    }
    guard let (before, after) = pair else { return }
    Job.note(
      "`\(key)` skips from \(before.plainText) to \(after.plainText), so `previous` compares "
        + "those two; with a key made by `truncate`, a missing period gives null")
  }

  /// The index of the first value that does not follow on from the one before it. Dates may go by
  /// days or by months, or by any even step of those, as weeks and quarters do.
  private static func firstSkip(in ascending: Column) -> Int? {
    var numbers = ascending.integers
    if ascending.type == .date {
      let dates = numbers.map(CivilDate.init(days:))
      let isMonthly =
        dates.allSatisfy { $0.day == dates[0].day }
        || dates.allSatisfy { $0.day == CivilDate.length(ofMonth: $0.month, in: $0.year) }
      if isMonthly { numbers = dates.map { Int64(12 * $0.year + $0.month) } }
    }
    let steps = zip(numbers.dropFirst(), numbers).map { ($0 &- $1).magnitude }
    let usual = ascending.type == .date && steps.count > 1 ? steps.min() : 1
    return steps.firstIndex { $0 != usual }.map { $0 + 1 }
  }
}
