/// Aggregates that choose or weigh a group's values by something beside the values themselves.
extension Call {
  func weightedMean(of values: Formula, by weights: Formula) throws -> Formula {
    // Exact weights are added exactly, so that those which cancel give null. They have 38 digits
    // for it.
    let counted = try weights.type == .duration ? weights.storedNumber : weights.summable()
    let wide = counted.type == .integer ? try counted.converted(to: .decimal(scale: 0)) : counted
    return try values.averaged { floats in
      aggregate(Aggregate.WeightedMean(), .float, of: [floats, wide])
    }
  }

  /// `first` or `last`.
  func end(isLast: Bool) -> Formula {
    guard let key = options["order"] else { return picking(Aggregate.End(isLast: isLast)) }
    let function = Aggregate.EndByKey(isLast: isLast, order: key.order)
    return Formula(.aggregate(function), [self[0], key], type: self[0].type, order: self[0].order)
  }
}

extension Aggregate {
  /// Of floats, over the rows that have a weight too. Null if the weights add up to zero.
  package struct WeightedMean: MergingAggregate {
    package var name: String { "mean" }
    package var keepsUnit: Bool { true }
    package var dependsOnOrder: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let nulls = try Operands(columns).nulls
      let values = columns[0].floats
      let factors = try (columns[1].type == .float ? columns[1] : columns[1].widened(to: .float))
        .floats
      let sums = try groups.reduce(
        skipping: nulls, from: FloatSum(), add: { $0.add(values[$1] * factors[$1]) },
        merge: { $0.add($1) })
      let totals = try Summing.sums(columns[1].nulling(nulls), groups)
      let divisors = try (totals.type == .float ? totals : totals.widened(to: .float)).floats
      return try Operands([totals]).mapOrNull(to: .float) { group -> Double? in
        divisors[group] == 0 ? nil : sums[group].value / divisors[group]
      }
    }

    func merging(_ call: Formula) throws -> Merging? {
      let (values, weights) = (call.operands[0], call.operands[1])
      let products = try Formula.binary(.multiply, values, weights.converted(to: .float))
      let counted = try Formula.choice([(values.isNull, .null(weights.type))], otherwise: weights)
      return Merging(pieces: [try .call("sum", [products]), try .call("sum", [counted])]) {
        try .binary(.divide, .call("sum", [$0[0]]), .call("sum", [$0[1]]))
      }
    }

    package func rebuild(_ call: Formula, on operands: [Formula]) throws -> Formula? {
      try .call(name, [operands[0]], options: ["weight": operands[1]])
    }
  }

  /// The commonest value. Of several, the one that sorts first.
  package struct Mode: PlainAggregate {
    let order: [Value]?

    package var name: String { "mode" }
    package var keepsUnit: Bool { true }
    package var dependsOnOrder: Bool { false }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let ids = try groups.ids.map { ids in
        Column(integers: try .generate(ids.count) { Int64(ids[$0]) })
      }
      let pairs = try Groups(by: [ids, columns[0]].compactMap { $0 }, rowCount: groups.rowCount)
      let (values, sizes) = (try columns[0].taking(pairs.firstRows), try pairs.sizes())
      let keys = try values.orderKeys(SortDirection(), order: order)
      let owners =
        try groups.ids.map {
          Groups(ids: try $0.gathered(at: pairs.firstRows), count: groups.count)
        }
        ?? Groups(whole: values.count)
      return try owners.pick(from: values) { later, held in
        sizes[later] == sizes[held] ? keys.precedes(later, held) : sizes[later] > sizes[held]
      }
    }
  }

  /// The value beside the least or the greatest key, among the rows that have both. Rows that tie
  /// keep their order.
  package struct EndByKey: AggregateFunction {
    package let isLast: Bool
    /// The key's own order.
    let order: [Value]?

    package var name: String { isLast ? "last" : "first" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let values = try columns[0].nulling(columns[1].nulls)
      let keys = try columns[1].orderKeys(SortDirection(), order: order)
      guard keys.count == 1, let key = keys.first?.values else {
        return try groups.pick(from: values) { [isLast] in keys.precedes($0, $1) != isLast }
      }
      return try groups.pick(from: values) { [isLast] in (key[$0] < key[$1]) != isLast }
    }

    package func rebuild(_ call: Formula, on operands: [Formula]) throws -> Formula? {
      try .call(name, [operands[0]], options: ["order": operands[1]])
    }
  }
}
