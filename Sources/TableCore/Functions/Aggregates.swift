extension Function {
  static let aggregates: [Function] = [
    aggregate(
      "count", [.init("x", .any, .optional)],
      "How many rows there are, or how many values of x are not null.",
      example: "orders | summarize n = count(), returns = count(where: returned)"
    ) { call in
      call.aggregate(Aggregate.Count(), .integer)
    },
    aggregate(
      "count_distinct", [.init("x", .any)], "How many different values there are.",
      example: "orders | summarize count_distinct(customer) by region"
    ) { call in
      call.aggregate(Aggregate.CountDistinct(), .integer)
    },
    aggregate(
      "sum", [.init("x", .summable)],
      "The total, exact for integers and decimals. Booleans count as 1 and 0.",
      example: "orders | summarize revenue = sum(price * quantity) by region"
    ) { call in
      let values = try call[0].summable()
      return call.aggregate(Aggregate.Sum(), values.type, of: [values])
    },
    aggregate(
      "mean", [.init("x", .summable), .init("weight", .summable, .option)],
      "The average. Of booleans, the part that is true. With `weight:`, over the rows that have both, and null if their weights add up to zero.",
      example: "people | summarize mean(score) by team"
    ) { call in
      let values = try call[0].summable()
      if let weights = call.options["weight"] {
        return try call.weightedMean(of: values, by: weights)
      }
      let isDuration = values.type == .duration
      let mean = call.aggregate(Aggregate.Mean(), .float, of: [values])
      return isDuration ? try TemporalArithmetic.duration(microseconds: mean) : mean
    },
    aggregate(
      "min", [.init("x", .any)], "The value that sorts first.",
      example: "orders | summarize min(ordered)"
    ) {
      extreme($0, isGreatest: false)
    },
    aggregate(
      "max", [.init("x", .any)], "The value that sorts last.",
      example: "orders | summarize max(price)"
    ) {
      extreme($0, isGreatest: true)
    },
    aggregate(
      "mode", [.init("x", .any)], "The commonest value. Of several, the one that sorts first.",
      example: "orders | summarize mode(product) by region"
    ) {
      $0.picking(Aggregate.Mode(order: $0[0].order))
    },
    aggregate(
      "first", [.init("x", .any), .init("order", .any, .option)],
      "The first value in the rows' order, or in that of `order:`, which leaves out the rows where it is null.",
      example: "people | sort score desc | summarize best = first(name) by team"
    ) {
      $0.end(isLast: false)
    },
    aggregate(
      "last", [.init("x", .any), .init("order", .any, .option)],
      "The last value in the rows' order, or in that of `order:`, as in `first`.",
      example: "orders | summarize last(product, order: ordered) by region"
    ) {
      $0.end(isLast: true)
    },
    aggregate(
      "any", [.init("test", .boolean)], "Whether the test is true in some row.",
      example: "orders | summarize any(returned) by region"
    ) {
      extreme($0, isGreatest: true)
    },
    aggregate(
      "all", [.init("test", .boolean)], "Whether the test is true in every row.",
      example: "orders | summarize all(price > 5)"
    ) {
      extreme($0, isGreatest: false)
    },
    aggregate(
      "list", [.init("x", .any)], "The values as a list, in the rows' order.",
      example: "people | summarize list(name) by team"
    ) { call in
      call.aggregate(Aggregate.List(), .json)
    },
    aggregate(
      "concat_rows", [.init("x", .any), .init("separator", .text, .option, fixed: true)],
      "The values as one text, in the rows' order, with \", \" or the separator between them.",
      example: "people | summarize names = concat_rows(name) by team"
    ) { call in
      let function = Aggregate.ConcatenateRows(separator: call.option("separator")?.text ?? ", ")
      return call.aggregate(function, .text, of: [try call[0].cast(to: .text)])
    },
  ]

  /// Declares an aggregate. Each takes `where:`, which turns the other rows' values into the
  /// nulls that aggregates skip.
  static func aggregate(
    _ name: String, _ parameters: [Parameter], _ summary: String, example: String,
    build: @escaping @Sendable (Call) throws -> Formula
  ) -> Function {
    Function(name, parameters + [.init("where", .boolean, .option)], summary, example: example) {
      call in
      guard let test = call.options["where"] else { return try build(call) }
      let first = call.arguments.first ?? .literal(.boolean(true))
      let kept = try Formula.choice([(test, first)], otherwise: .null(first.type))
      return try build(
        Call(
          name: name, arguments: [kept] + call.arguments.dropFirst(), options: call.options,
          probe: call.probe))
    }
  }

  private static func extreme(_ call: Call, isGreatest: Bool) -> Formula {
    call.picking(Aggregate.Extreme(name: call.name, isGreatest: isGreatest, order: call[0].order))
  }
}

extension Call {
  func aggregate(
    _ function: some AggregateFunction, _ type: DataType, of operands: [Formula]? = nil
  )
    -> Formula
  {
    Formula(.aggregate(function), operands ?? arguments, type: type)
  }

  /// An aggregate that gives one of its argument's own values, and so keeps their order.
  func picking(_ function: some AggregateFunction) -> Formula {
    Formula(.aggregate(function), arguments, type: self[0].type, order: self[0].order)
  }
}

/// An aggregate that has no parameters but its operand, so its `Function` can build it again.
package protocol PlainAggregate: AggregateFunction {}

extension PlainAggregate {
  package func rebuild(_ call: Formula, on operands: [Formula]) throws -> Formula? {
    try .call(name, operands)
  }
}

extension Aggregate {
  package struct Count: PlainAggregate {
    package var name: String { "count" }
    package var dependsOnOrder: Bool { false }
    package var addsUp: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      Column(integers: try groups.sizes(skipping: columns.first?.nulls))
    }
  }

  package struct CountDistinct: PlainAggregate {
    package var name: String { "count_distinct" }
    package var dependsOnOrder: Bool { false }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      Column(integers: try groups.distinctCounts(of: columns[0]))
    }
  }

  package struct Sum: PlainAggregate {
    package var name: String { "sum" }
    package var keepsUnit: Bool { true }
    package var dependsOnOrder: Bool { false }
    package var addsUp: Bool { true }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      try Summing.sums(columns[0], groups)
    }
  }

  package struct Mean: PlainAggregate {
    package var name: String { "mean" }
    package var keepsUnit: Bool { true }
    package var dependsOnOrder: Bool { false }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      try Summing.means(columns[0], groups)
    }
  }

  /// The value that sorts first or last: `min` and `max`, and `all` and `any` of booleans.
  package struct Extreme: PlainAggregate {
    package let name: String
    package let isGreatest: Bool
    let order: [Value]?

    package var ordersOperands: Bool { true }
    package var dependsOnOrder: Bool { false }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      if order == nil, let plain = try groups.extremes(of: columns[0], isGreatest: isGreatest) {
        return plain
      }
      // Texts that hardly repeat are quicker to compare than to rank.
      if order == nil, columns[0].type == .text, case let dictionary = columns[0].dictionary,
        dictionary.count * 4 > columns[0].count, dictionary.isASCII
      {
        let winningSign = isGreatest ? 1 : -1
        return try columns[0].withTexts { texts in
          try groups.pick(from: columns[0]) { later, held in
            TextFolding.naturalSign(ascii: texts[later], texts[held]).signum() == winningSign
          }
        }
      }
      let keys = try columns[0].orderKeys(SortDirection(isDescending: isGreatest), order: order)
      guard keys.count == 1, let values = keys.first?.values else {
        return try groups.pick(from: columns[0], wins: keys.precedes)
      }
      return try groups.pick(from: columns[0]) { later, held in values[later] < values[held] }
    }
  }

  /// The first or the last value that is not null.
  package struct End: PlainAggregate {
    package let isLast: Bool

    package var name: String { isLast ? "last" : "first" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let (column, rows) = (columns[0], 0..<groups.rowCount)
      if groups.ids == nil {
        let row = isLast ? rows.last { !column.isNull($0) } : rows.first { !column.isNull($0) }
        return try column.taking([Int32(row ?? -1)])
      }
      if !isLast, column.nulls == nil, groups.firstRows.count == groups.count {
        return try column.taking(groups.firstRows)
      }
      return try groups.pick(from: column) { [isLast] _, _ in isLast }
    }
  }

  package struct List: AggregateFunction {
    package var name: String { "list" }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let values = columns[0]
      let members = try groups.members(skipping: values.nulls)
      try values.reserveRoomForLongestText()
      // Escapes may make a text six times as long, and 64 bytes hold any other value.
      let longestItem = 6 * values.dictionary.longestEntry + 64
      let lists = try TextDictionary.generate(groups.count) {
        { group, bytes in
          bytes.append(UInt8(ascii: "["))
          try Parallel.inOrder(members[group]) { position in
            if position > members[group].lowerBound { bytes.append(UInt8(ascii: ",")) }
            try bytes.makeRoom(for: longestItem)
            values[Int(members.rows[position])].appendJSON(to: &bytes)
          }
          bytes.append(UInt8(ascii: "]"))
        }
      }
      return try Column(
        entriesOf: lists, count: groups.count, type: .json,
        nulls: .generate(groups.count) { members[$0].isEmpty })
    }
  }

  package struct ConcatenateRows: AggregateFunction {
    package let separator: String

    package var name: String { "concat_rows" }

    package func run(_ columns: [Column], in groups: Groups) throws -> Column {
      let members = try groups.members(skipping: columns[0].nulls)
      let separator = Array(separator.utf8)
      let joined = try columns[0].withTexts { texts in
        try TextDictionary.generate(groups.count) {
          { group, bytes in
            try Parallel.inOrder(members[group]) { position in
              let text = texts[Int(members.rows[position])]
              try bytes.makeRoom(for: separator.count + text.count)
              if position > members[group].lowerBound { bytes += separator }
              bytes += text
            }
          }
        }
      }
      return try Column(
        entriesOf: joined, count: groups.count,
        nulls: .generate(groups.count) { members[$0].isEmpty })
    }
  }
}

extension Groups {
  /// One of each group's own values: a later row replaces the one held if it wins against it.
  @inline(__always)
  func pick(from column: Column, wins: @escaping (_ later: Int, _ held: Int) -> Bool)
    throws -> Column
  {
    let offer = { (held: inout Int32, row: Int) in
      if row >= 0, held < 0 || wins(row, Int(held)) { held = Int32(row) }
    }
    let rows = try reduce(
      skipping: column.nulls, from: -1, add: offer, merge: { offer(&$0, Int($1)) })
    return try column.taking(rows)
  }
}

extension Formula {
  /// Booleans as 1 and 0; anything else as it is.
  func summable() throws -> Formula { type == .boolean ? try cast(to: .integer) : self }

  /// What `average` makes of these numbers as floats. That of durations is a duration again.
  func averaged(by average: (_ floats: Formula) throws -> Formula) throws -> Formula {
    guard type == .duration else { return try average(converted(to: .float)) }
    let microseconds = try average(storedNumber.converted(to: .float))
    return try TemporalArithmetic.duration(microseconds: microseconds)
  }
}
