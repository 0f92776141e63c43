extension Function {
  static let runningWindows: [Function] = [
    Function(
      "running_mean", [.init("x", .summable)] + ordering,
      "The mean of the values so far, nulls aside.",
      example: "orders | derive usual = running_mean(price, order: ordered) by region"
    ) { call in
      try call[0].summable().averaged { floats in
        call.window(Window.RunningMean(), .float, of: [floats])
      }
    },
    runningExtreme("running_min", "least", isGreatest: false),
    runningExtreme("running_max", "greatest", isGreatest: true),
  ]

  private static func runningExtreme(_ name: String, _ word: String, isGreatest: Bool) -> Function {
    Function(
      name, [.init("x", .any)] + ordering, "The \(word) value so far, nulls aside.",
      example: "orders | derive record = \(name)(price, order: ordered)"
    ) { call in
      let function = Window.RunningExtreme(isGreatest: isGreatest, order: call[0].order)
      var formula = call.window(function, call[0].type, of: call.arguments)
      formula.order = call[0].order
      return formula
    }
  }
}

extension Window {
  /// Of floats.
  package struct RunningMean: WindowFunction {
    package var name: String { "running_mean" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in frame: WindowFrame) throws -> Column {
      let (values, nulls) = (columns[0].floats, columns[0].nulls)
      let means = try frame.scan(from: (sum: FloatSum(), count: 0.0)) { total, rows, index in
        if nulls?[rows[index]] != true {
          total.sum.add(values[rows[index]])
          total.count += 1
        }
        return total.sum.value / max(1, total.count)
      }
      return Column(floats: means, nulls: try frame.rowsBeforeAnyValue(given: nulls))
    }
  }

  package struct RunningExtreme: WindowFunction {
    package let isGreatest: Bool
    let order: [Value]?

    package var name: String { isGreatest ? "running_max" : "running_min" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], in frame: WindowFrame) throws -> Column {
      let column = columns[0]
      guard order == nil, case .integers(let values) = column.storage else {
        return try column.taking(leadingRows(of: column, in: frame))
      }
      let (nulls, isGreatest) = (column.nulls, isGreatest)
      let extremes = try frame.scan(from: Int64?.none) { best, rows, index -> Int64 in
        if nulls?[rows[index]] == true { return best ?? 0 }
        let value = values[rows[index]]
        let better = isGreatest ? max(best ?? value, value) : min(best ?? value, value)
        best = better
        return better
      }
      return Column(
        column.type, .integers(extremes), nulls: try frame.rowsBeforeAnyValue(given: nulls))
    }

    /// For each row, the one that holds its result. Nulls sort last, so they lead only at first.
    private func leadingRows(of column: Column, in frame: WindowFrame) throws -> [Int32] {
      let keys = try column.orderKeys(SortDirection(isDescending: isGreatest), order: order)
      let only = keys.count == 1 ? keys[0].values : nil
      return try frame.scan(from: 0) { best, rows, index in
        let row = rows[index]
        if index == 0 || only.map({ $0[row] < $0[best] }) ?? keys.precedes(row, best) { best = row }
        return Int32(best)
      }
    }
  }
}

extension WindowFrame {
  /// True until a partition's first row that is not marked in `nulls`.
  func rowsBeforeAnyValue(given nulls: [Bool]?) throws -> [Bool]? {
    try nulls.map { nulls in
      try scan(from: true) { isStillEmpty, rows, index in
        isStillEmpty = isStillEmpty && nulls[rows[index]]
        return isStillEmpty
      }
    }
  }
}
