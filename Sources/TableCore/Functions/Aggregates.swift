extension Function {
  static let aggregates: [Function] = [
    aggregate(
      "count", [.init("x", .any, .optional)],
      "How many rows there are, or how many values of x are not null.",
      example: "orders | summarize n = count(), returns = count(where: returned)"
    ) { call in
      call.aggregate(.integer) { columns, groups in
        Column(integers: try groups.sizes(skipping: columns.first?.nulls))
      }
      .inSQL { $0.aggregate("count", $0.operands.first ?? "*") }
    },
    aggregate(
      "count_distinct", [.init("x", .any)], "How many different values there are.",
      example: "orders | summarize count_distinct(customer) by region"
    ) { call in
      call.aggregate(.integer) { columns, groups in
        let ids = try groups.ids.map { ids in
          Column(integers: try .generate(ids.count) { Int64(ids[$0]) })
        }
        let pairs = try Groups(by: [ids, columns[0]].compactMap { $0 }, rowCount: groups.rowCount)
        var counts = [Int64](repeating: 0, count: groups.count)
        for row in pairs.firstRows where !columns[0].isNull(Int(row)) {
          counts[Int(groups.ids?[Int(row)] ?? 0)] += 1
        }
        return Column(integers: counts)
      }
      .inSQL { $0.distinctCount }
    },
    aggregate(
      "sum", [.init("x", .summable)],
      "The total, exact for integers and decimals. Booleans count as 1 and 0.",
      example: "orders | summarize revenue = sum(price * quantity) by region"
    ) { call in
      let values = try call[0].summable()
      return call.aggregate(values.type, of: [values]) { columns, groups in
        try Summing.sums(columns[0], groups)
      }
      .inSQL { $0.typed($0.aggregate("sum", $0[0])) }
    },
    aggregate(
      "mean", [.init("x", .summable)], "The average. Of booleans, the part that is true.",
      example: "people | summarize mean(score) by team"
    ) { call in
      let values = try call[0].summable()
      let isDuration = values.type == .duration
      let mean = call.aggregate(.float, of: [values]) { columns, groups in
        try Summing.means(columns[0], groups)
      }
      .inSQL { $0.mean }
      return isDuration ? try TemporalArithmetic.duration(microseconds: mean) : mean
    },
    aggregate(
      "min", [.init("x", .any)], "The value that sorts first.",
      example: "orders | summarize min(ordered)"
    ) {
      extreme($0, isDescending: false)
    },
    aggregate(
      "max", [.init("x", .any)], "The value that sorts last.",
      example: "orders | summarize max(price)"
    ) {
      extreme($0, isDescending: true)
    },
    aggregate(
      "first", [.init("x", .any)], "The first value in the rows' order.",
      example: "people | sort score desc | summarize best = first(name) by team"
    ) {
      picking($0) { _ in { _, _ in false } }
        .inSQL { $0.picking(by: $0.rowNumber, greatest: false) }
    },
    aggregate(
      "last", [.init("x", .any)], "The last value in the rows' order.",
      example: "orders | summarize last(product) by region"
    ) {
      picking($0) { _ in { _, _ in true } }
        .inSQL { $0.picking(by: $0.rowNumber, greatest: true) }
    },
    aggregate(
      "any", [.init("test", .boolean)], "Whether the test is true in some row.",
      example: "orders | summarize any(returned) by region"
    ) {
      extreme($0, isDescending: true)
    },
    aggregate(
      "all", [.init("test", .boolean)], "Whether the test is true in every row.",
      example: "orders | summarize all(price > 5)"
    ) {
      extreme($0, isDescending: false)
    },
    aggregate(
      "list", [.init("x", .any)], "The values as a list, in the rows' order.",
      example: "people | summarize list(name) by team"
    ) { call in
      call.aggregate(.json) { columns, groups in
        let (values, members) = (columns[0], try groups.members(skipping: columns[0].nulls))
        let lists = try TextDictionary.generate(groups.count) {
          { group, bytes in
            bytes.append(UInt8(ascii: "["))
            try Parallel.inOrder(members[group]) { position in
              if position > members[group].lowerBound { bytes.append(UInt8(ascii: ",")) }
              values[Int(members.rows[position])].appendJSON(to: &bytes)
              if position % 4096 == 0 { try Memory.reserve(bytes.count, each: 3) }
            }
            bytes.append(UInt8(ascii: "]"))
          }
        }
        return try Column(
          entriesOf: lists, count: groups.count, type: .json,
          nulls: .generate(groups.count) { members[$0].isEmpty })
      }
      .inSQL { try $0.list() }
    },
    Function(
      "share", [.init("total", .amount)],
      "In `total`, an aggregate as a part of the parent group's.",
      example: "orders | group region | total part = share(sum(price))"
    ) { call in
      guard call[0].spansRows else {
        throw TableError(
          "`share` needs an aggregate", hint: "write `share(sum(\(call[0].spelling)))`", argument: 0
        )
      }
      return Formula(.share, call.arguments, type: .float)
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
          name: name, arguments: [kept] + call.arguments.dropFirst(), options: [:],
          probe: call.probe))
    }
  }

  private static func extreme(_ call: Call, isDescending: Bool) -> Formula {
    let order = call[0].order
    return picking(call) { column in
      let keys = try column.orderKeys(SortDirection(isDescending: isDescending), order: order)
      guard keys.count == 1, let values = keys.first?.values else { return keys.precedes }
      return { values[$0] < values[$1] }
    }
    .inSQL { try $0.extreme(isGreatest: isDescending) }
  }

  /// An aggregate that gives one of the group's own values: a later row replaces the one held if
  /// it wins against it.
  private static func picking(
    _ call: Call,
    makeJudge: @escaping @Sendable (Column) throws -> (_ later: Int, _ held: Int) -> Bool
  ) -> Formula {
    var formula = call.aggregate(call[0].type) { columns, groups in
      let wins = try makeJudge(columns[0])
      let offer = { (held: inout Int32, row: Int) in
        if row >= 0, held < 0 || wins(row, Int(held)) { held = Int32(row) }
      }
      let rows = try groups.reduce(
        skipping: columns[0].nulls, from: -1, add: offer, merge: { offer(&$0, Int($1)) })
      return try columns[0].taking(rows)
    }
    formula.order = call[0].order
    return formula
  }
}

extension Call {
  func aggregate(
    _ type: DataType, of operands: [Formula]? = nil,
    run: @escaping @Sendable ([Column], Groups) throws -> Column
  ) -> Formula {
    Formula(.aggregate(GroupOperation(name: name, run: run)), operands ?? arguments, type: type)
  }
}

extension Formula {
  /// Booleans as 1 and 0; anything else as it is.
  func summable() throws -> Formula { type == .boolean ? try cast(to: .integer) : self }
}
