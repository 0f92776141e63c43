extension Function {
  /// Functions that hold a value against some bounds.
  static let limiting: [Function] = [
    Function(
      "bin",
      [
        .init("x", .measurable),
        .init(
          "width",
          .init(phrase: "a width or a list of edges", typeOfNull: .integer) {
            $0 == .json || Parameter.Kind.amount.accepts($0)
          }),
      ],
      "The lower edge of the bin of that width which holds x. Given a list of edges, the label of its band, such as \"30 to <60\". The labels sort in the bands' order.",
      example: "orders | count by band = bin(price, [10, 25, 100])"
    ) { call in
      if call[1].type == .json { return try banding(call) }
      let x = try Parameter("x", .amount).check(call[0], of: call.name, at: 0)
      return try .binary(.multiply, .binary(.floorDivide, x, call[1]), call[1])
    },
    Function(
      "sign", [.init("x", .amount)], "-1 below zero, 0 at zero and 1 above. Null for NaN.",
      example: "print sign(-2.50)"
    ) { $0.scalar(Scalar.Sign(), .integer) },
    Function(
      "clamp", [.init("x", .measurable), .init("low", .any), .init("high", .any)],
      "x, or the bound that it passes. A null bound is no bound.",
      example: "orders | derive capped = clamp(price, 10, 50)"
    ) { call in
      let values = try Formula.unify(call.arguments, for: "`clamp`")
      return call.scalar(Scalar.Clamp(), values[0].type, of: values)
    },
  ]

  private static let mostEdges = 1000

  private static func banding(_ call: Call) throws -> Formula {
    let list = try Parameter("edges", .any, fixed: true).check(call[1], of: call.name, at: 1)
    guard let written = list.literal?.elements, (1...mostEdges).contains(written.count),
      !written.contains(where: \.isNull)
    else {
      throw TableError(
        "`bin` needs a list of 1 to \(Wording.count(mostEdges, "edge")), none of them null",
        hint: "write `bin(\(call[0].spelling), [0, 30, 60])`", argument: 1)
    }
    // A list holds its durations as text.
    let given = try written.map { edge -> Formula in
      call[0].type == .duration && edge.type == .text
        ? try Formula.literal(edge).cast(to: .duration) : .literal(edge)
    }
    let values = try Formula.unify([call[0]] + given, for: "`bin`")
    let edges = values.dropFirst()
    for (low, high) in zip(edges, edges.dropFirst())
    where try Formula.binary(.less, low, high).constantValue() != .boolean(true) {
      throw TableError(
        "the edges of `bin` must go up, but \(high.subject) follows \(low.subject)", argument: 1)
    }
    let names = written.map(\.plainText)
    let between = zip(names, names.dropFirst()).map { "\($0) to <\($1)" }
    let labels = ["<\(names[0])"] + between + ["\(names[names.count - 1])+"]
    let band = Scalar.Band(edges: try edges.map { try $0.constantValue() }, labels: labels)
    var formula = call.scalar(band, .text, of: [values[0]])
    formula.order = labels.map(Value.text)
    return formula
  }
}

extension Formula {
  /// How many of the ascending `edges` a float has reached, as text.
  package func band(among edges: [Double]) -> Formula {
    let labels = (0...edges.count).map(String.init)
    return .call(Scalar.Band(edges: edges.map(Value.float), labels: labels), [self], type: .text)
  }
}

extension Scalar {
  /// The label of the stretch between two edges that holds a value. An edge starts its stretch.
  package struct Band: StrictFunction {
    /// Ascending, and of the operand's type.
    package let edges: [Value]
    /// One more than there are edges.
    package let labels: [String]

    package var name: String { "bin" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let values = operands[0]
      let edges = Column(edges, as: values.type) ?? Column(edges)
      let bands =
        switch (values.storage, edges.storage) {
        case (.floats(let values), .floats(let edges)):
          try Self.bands(of: values, among: edges) { $0.precedes($1) }
        case (.integers(let values), .integers(let edges)):
          try Self.bands(of: values, among: edges, precedes: <)
        default:
          try Self.bands(of: values.units(), among: edges.units(), precedes: <)
        }
      // The labels differ, so their codes count up from 0.
      return Column(
        .text, .text(codes: bands, Column(texts: labels).dictionary), nulls: values.nulls)
    }

    @inline(__always)
    private static func bands<Number>(
      of values: [Number], among edges: [Number], precedes: (Number, Number) -> Bool
    ) throws -> [UInt32] {
      try .generate(values.count) { row in
        let value = values[row]
        // Counting has no branch to mispredict.
        guard edges.count > 16 else {
          return edges.reduce(0) { $0 &+ (precedes(value, $1) ? 0 : 1) }
        }
        return UInt32(edges.partitioningIndex { precedes(value, $0) })
      }
    }
  }

  package struct Sign: StrictFunction {
    package var name: String { "sign" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      switch operands[0].storage {
      case .floats(let values):
        return try operands.mapOrNull(to: .integer) { row -> Int64? in
          values[row].isNaN ? nil : (values[row] > 0 ? 1 : 0) - (values[row] < 0 ? 1 : 0)
        }
      case .integers(let values):
        return try operands.map(to: .integer) { values[$0].signum() }
      default:
        let units = try operands[0].units()
        return try operands.map(to: .integer) { Int64(units[$0].signum()) }
      }
    }
  }

  /// Its operands are the values, the lower bounds and the upper bounds, all of one type.
  package struct Clamp: ScalarFunction {
    package var name: String { "clamp" }
    package var keepsUnit: Bool { true }

    package func run(_ columns: [Column], for call: Formula) throws -> Column {
      if call.type == .float {
        return try clamp(columns, \.floats, precedes: { $0.precedes($1) }, isExempt: \.isNaN)
      }
      if columns.contains(where: \.isWide) {
        return try clamp(columns, { try $0.units() }, precedes: <)
      }
      return try clamp(columns, \.integers, precedes: <)
    }

    @inline(__always)
    private func clamp<Number: Stored>(
      _ columns: [Column], _ numbers: (Column) throws -> [Number],
      precedes: (Number, Number) -> Bool, isExempt: (Number) -> Bool = { _ in false }
    ) throws -> Column {
      let column = try columns[0].broadcast(to: columns.first { $0.count != 1 }?.count ?? 1)
      let values = try numbers(column)
      let (lows, highs) = (Broadcast(try numbers(columns[1])), Broadcast(try numbers(columns[2])))
      let lacksLow = Broadcast(columns[1].nulls ?? [false])
      let lacksHigh = Broadcast(columns[2].nulls ?? [false])
      return try Operands([column]).map(to: column.type) { row -> Number in
        let (value, low, high) = (values[row], lows[row], highs[row])
        if precedes(high, low), !lacksLow[row], !lacksHigh[row] {
          throw Self.crossedBounds(try Operands(columns), row: row)
        }
        if isExempt(value) { return value }
        let raised = precedes(value, low) && !lacksLow[row] ? low : value
        return precedes(high, raised) && !lacksHigh[row] ? high : raised
      }
    }

    private static func crossedBounds(_ operands: Operands, row: Int) -> TableError {
      TableError(
        "the low bound of `clamp`, \(operands.quoted(1, row)), is above the high one, \(operands.quoted(2, row))",
        hint: "write `clamp(x, low, high)`", row: row)
    }
  }
}

extension Double {
  /// `<` in Rowan's order, in which NaN is the greatest.
  @inline(__always)
  fileprivate func precedes(_ other: Double) -> Bool { !(self >= other) && !isNaN }
}
