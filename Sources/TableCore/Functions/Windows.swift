extension Function {
  static let windows: [Function] = [
    Function(
      "row_number", ordering, "The row's number, from 1.",
      example: "people | derive n = row_number() by team"
    ) { call in
      call.window(.integer, of: []) { _, frame in
        Column(integers: try frame.scan(from: ()) { _, _, index in Int64(index + 1) })
      }
      .inSQL { $0.rowNumber }
    },
    ranking(
      "rank",
      "The value's place in ascending order. Ties share a place, and the next is skipped: 1, 1, 3."
    ) { _, index in Int64(index + 1) },
    ranking("dense_rank", "Like `rank`, without gaps: 1, 1, 2.") { previous, _ in previous + 1 },
    shifting("lag", "before", direction: -1),
    shifting("lead", "after", direction: 1),
    Function(
      "running_sum", [.init("x", .summable)] + ordering,
      "The sum of the values so far. Null adds nothing.",
      example: "orders | derive so_far = running_sum(price, order: ordered)"
    ) { call in
      let values = try call[0].summable()
      return call.window(values.type, of: [values]) { try runningSums($0[0], $1) }
        .inSQL { $0.typed($0.window("sum(\($0[0]))", frame: " ROWS UNBOUNDED PRECEDING")) }
    },
    Function(
      "moving_mean", [.init("x", .summable), .init("n", .integer, fixed: true)] + ordering,
      "The mean of the values in this row and the n - 1 before it. Null until there are n rows.",
      example: "orders | derive trend = moving_mean(price, 3)"
    ) { call in
      guard let length = call.fixed(1)?.integer, length > 0 else {
        throw TableError("`moving_mean` needs at least 1 row", argument: 1)
      }
      let isDuration = call[0].type == .duration
      let values = try (isDuration ? call[0].storedNumber : call[0].summable()).converted(
        to: .float)
      let means = call.window(.float, of: [values]) { try movingMeans($0[0], $1, length: length) }
        .inSQL { $0.movingMean(length: length) }
      return isDuration ? try TemporalArithmetic.duration(microseconds: means) : means
    },
  ]

  private static let ordering = [Parameter("order", .any, .option), .flag("desc")]

  private static func ranking(
    _ name: String, _ summary: String,
    next: @escaping @Sendable (_ previous: Int64, _ index: Int) -> Int64
  ) -> Function {
    Function(
      name, [.init("x", .any), .flag("desc")], summary + " Null has no rank.",
      example: "people | derive place = \(name)(score, desc: true)"
    ) { call in
      call.window(.integer, of: call.arguments, orderedBy: call[0]) { columns, frame in
        let ranks = try frame.scan(from: Int64(0)) { rank, rows, index in
          if index == 0 || !frame.tie(rows[index], rows[index - 1]) { rank = next(rank, index) }
          return rank
        }
        return Column(integers: ranks, nulls: columns[0].nulls)
      }
      .inSQL { $0.rank(SQL(verbatim: name)) }
    }
  }

  private static func shifting(_ name: String, _ side: String, direction: Int) -> Function {
    Function(
      name,
      [.init("x", .any), .init("n", .integer, .optional, fixed: true)] + ordering + [
        .init("default", .any, .option)
      ],
      "The value n rows \(side), 1 unless given. Where there is no such row, null or the `default:`.",
      example: "orders | derive other = \(name)(price, 1, order: ordered) by customer"
    ) { call in
      let limit = Column.maximumRowCount
      let distance = direction * max(-limit, min(limit, call.fixed(1)?.integer ?? 1))
      let values = try Formula.unify(
        [call[0]] + (call.options["default"].map { [$0] } ?? []), for: "`\(name)`")
      var formula = call.window(values[0].type, of: values) { columns, frame in
        let sources = try frame.scan(from: ()) { _, rows, index in
          (0..<rows.count).contains(index + distance) ? Int32(rows[index + distance]) : -1
        }
        let shifted = try columns[0].taking(sources)
        guard columns.count > 1 else { return shifted }
        return try .picking(
          from: [shifted, columns[1]], branches: sources.map { $0 < 0 ? 1 : 0 }, type: shifted.type)
      }
      .inSQL { $0.shifted(by: distance, hasDefault: values.count > 1) }
      formula.order = call[0].order
      return formula
    }
  }

  private static func runningSums(_ column: Column, _ frame: WindowFrame) throws -> Column {
    let nulls = try column.nulls.map { nulls in
      try frame.scan(from: true) { isStillEmpty, rows, index in
        isStillEmpty = isStillEmpty && nulls[rows[index]]
        return isStillEmpty
      }
    }
    if column.type == .float {
      let values = column.floats
      let sums = try frame.scan(from: FloatSum()) { sum, rows, index in
        if !column.isNull(rows[index]) { sum.add(values[rows[index]]) }
        return sum.value
      }
      return Column(floats: sums, nulls: nulls)
    }
    let units = try column.units()
    let sums = try frame.scan(from: ExactSum()) { sum, rows, index in
      if !column.isNull(rows[index]) { sum.add(units[rows[index]]) }
      guard let total = sum.value(as: column.type) else {
        throw ExactSum.overflow(of: column.type, row: rows[index])
      }
      return total
    }
    return Int128.column(sums, type: column.type, nulls: nulls)
  }

  /// The window is kept as suffix sums of the last whole block of `length` rows plus a running
  /// sum of the current block. Nothing is subtracted, so a huge or infinite value leaves no trace
  /// once it has passed.
  private static func movingMeans(_ column: Column, _ frame: WindowFrame, length: Int) throws
    -> Column
  {
    typealias Part = (sum: FloatSum, count: Int)
    let values = column.floats
    func add(_ row: Int, to part: inout Part) {
      if column.isNull(row) { return }
      part.sum.add(values[row])
      part.count += 1
    }
    let empty: Part = (FloatSum(), 0)
    let means: [Double?] = try frame.scan(from: (suffixes: [Part](), current: empty)) {
      state, rows, index in
      add(rows[index], to: &state.current)
      var window = state.current
      if case let offset = index % length, offset == length - 1 {
        var suffix = empty
        state = ([], empty)
        for back in 0..<length {
          add(rows[index - back], to: &suffix)
          state.suffixes.append(suffix)
        }
      } else if index < length {
        return nil
      } else {
        let earlier = state.suffixes[length - index % length - 2]
        window.sum.add(earlier.sum)
        window.count += earlier.count
      }
      return window.count == 0 ? nil : window.sum.value / Double(window.count)
    }
    return Column(floats: means.map { $0 ?? 0 }, nulls: means.map { $0 == nil })
  }
}

extension Call {
  fileprivate func window(
    _ type: DataType, of operands: [Formula], orderedBy key: Formula? = nil,
    run: @escaping @Sendable ([Column], WindowFrame) throws -> Column
  ) -> Formula {
    let isDescending = option("desc") == .boolean(true)
    let key = key ?? options["order"] ?? (isDescending ? .position : nil)
    let operation = WindowOperation(
      name: name, argumentCount: operands.count,
      direction: key.map { _ in SortDirection(isDescending: isDescending) }, run: run)
    return Formula(.window(operation), operands + (key.map { [$0] } ?? []), type: type)
  }
}

extension Formula {
  /// Each null replaced by the nearest value above it, or below it.
  package func carried(upward: Bool) -> Formula {
    let call = Call(
      name: "fill", arguments: [self], options: ["desc": .literal(.boolean(upward))], probe: nil)
    var formula = call.window(type, of: [self]) { columns, frame in
      try columns[0].taking(
        frame.scan(from: Int32(-1)) { source, rows, index in
          if !columns[0].isNull(rows[index]) { source = Int32(rows[index]) }
          return source
        })
    }
    .inSQL {
      $0.window(
        $0.dialect.pick(
          duckdb: "last_value(\($0[0]) IGNORE NULLS)", trino: "last_value(\($0[0])) IGNORE NULLS"),
        frame: " ROWS UNBOUNDED PRECEDING")
    }
    formula.order = order
    return formula
  }
}
