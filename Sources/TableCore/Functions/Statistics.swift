extension Function {
  static let statistics: [Function] = [
    aggregate(
      "median", [.init("x", .measurable)],
      "The middle value, or the mean of the two in the middle.",
      example: "people | summarize median(score)"
    ) {
      try quantile($0, at: 0.5)
    },
    aggregate(
      "quantile", [.init("x", .measurable), .init("fraction", .number, fixed: true)],
      "The value below which that fraction of the values lie, interpolated linearly.",
      example: "orders | summarize p90 = quantile(price, 0.9)"
    ) { call in
      guard let fraction = call.fixed(1)?.double, (0...1).contains(fraction) else {
        throw TableError(
          "the fraction of `quantile` is from 0 to 1", hint: "the 90th percentile is `0.9`",
          argument: 1)
      }
      return try quantile(call, at: fraction)
    },
    aggregate(
      "stddev", [.init("x", .number)], "The sample's standard deviation. Null for one value.",
      example: "people | summarize stddev(score)"
    ) {
      try moments($0) { ($0.xx / ($0.count - 1)).squareRoot() }.inSQL { $0.moment("stddev_samp") }
    },
    aggregate(
      "variance", [.init("x", .number)], "The sample's variance. Null for one value.",
      example: "people | summarize variance(score)"
    ) {
      try moments($0) { $0.xx / ($0.count - 1) }.inSQL { $0.moment("var_samp") }
    },
    aggregate(
      "correlation", [.init("x", .number), .init("y", .number)],
      "Pearson's correlation, over the rows that have both values. Null if either is constant.",
      example: "orders | summarize correlation(price, quantity)"
    ) {
      try moments($0) {
        $0.xx == 0 || $0.yy == 0
          ? nil : max(min($0.xy / $0.xx.squareRoot() / $0.yy.squareRoot(), 1), -1)
      }
      .inSQL { $0.moment("corr") }
    },
  ]

  /// Sums of products of deviations from the means.
  private struct Moments {
    var (count, xx, yy, xy) = (0.0, 0.0, 0.0, 0.0)
  }

  /// Two passes, as subtracting the mean first keeps large values from swamping their spread.
  private static func moments(_ call: Call, _ result: @escaping @Sendable (Moments) -> Double?)
    throws -> Formula
  {
    call.aggregate(.float, of: try call.arguments.map { try $0.converted(to: .float) }) {
      columns, groups in
      let nulls = try Operands(columns).nulls
      let means = try columns.map { try Summing.means($0.nulling(nulls), groups).floats }
      let (xs, ys, xMeans, yMeans) = (
        columns[0].floats, columns[columns.count - 1].floats, means[0], means[means.count - 1]
      )
      let ids = groups.ids
      let moments = try groups.reduce(skipping: nulls, from: Moments()) { sums, row in
        let group = Int(ids?[row] ?? 0)
        let (x, y) = (xs[row] - xMeans[group], ys[row] - yMeans[group])
        sums = Moments(
          count: sums.count + 1, xx: sums.xx + x * x, yy: sums.yy + y * y, xy: sums.xy + x * y)
      } merge: {
        $0 = Moments(
          count: $0.count + $1.count, xx: $0.xx + $1.xx, yy: $0.yy + $1.yy, xy: $0.xy + $1.xy)
      }
      let results = moments.map { $0.count < 2 ? nil : result($0) }
      return Column(floats: results.map { $0 ?? 0 }, nulls: results.map { $0 == nil })
    }
  }

  private static func quantile(_ call: Call, at fraction: Double) throws -> Formula {
    let values = call[0].type.isNumber ? try call[0].converted(to: .float) : call[0]
    return call.aggregate(values.type, of: [values]) { columns, groups in
      let column = columns[0]
      let members = try groups.members(skipping: column.nulls)
      let nulls = try [Bool].generate(groups.count) { members[$0].isEmpty }
      if column.type == .float {
        let floats = column.floats
        let results = try neighbours(at: fraction, members, key: { floats[$0].orderedBits }) {
          low, high, weight in
          let (low, high) = (Double(orderedBits: low), Double(orderedBits: high))
          return weight == 0 || low == high
            ? low
            : (high - low).isFinite
              ? low + (high - low) * weight : low * (1 - weight) + high * weight
        }
        return Column(floats: results, nulls: nulls)
      }
      let integers = column.integers
      let results = try neighbours(at: fraction, members, key: { integers[$0] }) {
        low, high, weight in
        Int64(min(Int128(high), Int128(low) + Int128(Double(Int128(high) - Int128(low)) * weight)))
      }
      return Column(column.type, .integers(results), nulls: nulls)
    }
    .inSQL { $0.quantile(fraction) }
  }

  /// Blends the two values of each group that lie on either side of `fraction`.
  @inline(__always)
  private static func neighbours<Key: FixedWidthInteger & BitwiseCopyable, Result: Stored>(
    at fraction: Double, _ members: Groups.Members, key: (Int) -> Key,
    blend: (Key, Key, _ weight: Double) -> Result
  ) throws -> [Result] {
    var keys = try [Key].generate(members.rows.count) { key(Int(members.rows[$0])) }
    return try keys.withUnsafeMutableBufferPointer { buffer in
      let keys = buffer
      return try .generate(members.starts.count - 1) { group in
        let run = UnsafeMutableBufferPointer(rebasing: keys[members[group]])
        if run.isEmpty { return Result.filler }
        let position = Double(run.count - 1) * fraction
        let index = Int(position)
        try run.select(index)
        return blend(run[index], run[(index + 1)...].min() ?? run[index], position - Double(index))
      }
    }
  }
}

extension UnsafeMutableBufferPointer where Element: Comparable {
  /// Puts at `index` what a sort would, with nothing larger before it or smaller after it.
  fileprivate func select(_ index: Int) throws {
    var (low, high, seed) = (0, count - 1, UInt64(count))
    while low < high {
      if high - low > 4096 { try Job.checkCancellation() }
      seed = mix(seed &+ 1)
      let pivot = self[low + Int(seed % UInt64(high - low + 1))]
      var (left, right) = (low, high)
      while left <= right {
        while self[left] < pivot { left += 1 }
        while pivot < self[right] { right -= 1 }
        if left <= right {
          swapAt(left, right)
          (left, right) = (left + 1, right - 1)
        }
      }
      if index <= right { high = right } else if index >= left { low = left } else { return }
    }
  }
}
