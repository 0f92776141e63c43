extension Function {
  static let movingWindows: [Function] = [
    moving(
      .sum, of: .summable,
      "The sum of the values in a window. A number n covers this row and the n - 1 before it, and is null until there are n rows. A duration needs `order:`, and covers the rows from after that long ago up to this row's date, ties included.",
      example: "orders | derive week = moving_sum(price, days(7), order: ordered) by region"),
    moving(
      .mean, of: .summable,
      "The mean of the values in a window of rows or of time, as in `moving_sum`.",
      example: "orders | derive trend = moving_mean(price, 3)"),
    moving(
      .min, of: .measurable, "The least value in a window, as in `moving_sum`.",
      example: "orders | derive low = moving_min(price, months(1), order: ordered)"),
    moving(
      .max, of: .measurable, "The greatest value in a window, as in `moving_sum`.",
      example: "orders | derive high = moving_max(price, weeks(4), order: ordered)"),
    moving(
      .median, of: .summable, "The median of the values in a window, as in `moving_sum`.",
      example: "orders | derive usual = moving_median(price, 5)"),
  ]

  private static func moving(
    _ statistic: Window.Moving.Statistic, of kind: Parameter.Kind, _ summary: String,
    example: String
  ) -> Function {
    let size = Parameter.Kind(phrase: "a number of rows or a duration", typeOfNull: .integer) {
      $0 == .integer || $0.isLengthOfTime
    }
    return Function(
      "moving_\(statistic.rawValue)", [.init("x", kind), .init("n", size)] + ordering, summary,
      example: example
    ) { call in
      let values = try call[0].summable()
      guard statistic == .mean || statistic == .median else {
        return try call.moving(statistic, of: values)
      }
      return try values.averaged { floats in try call.moving(statistic, of: floats) }
    }
  }
}

extension Call {
  fileprivate func moving(_ statistic: Window.Moving.Statistic, of values: Formula) throws
    -> Formula
  {
    let size = try Parameter("n", .any, fixed: true).check(self[1].elapsed, of: name, at: 1)
    guard let length = try size.storedNumber.constantValue().integer, length > 0 else {
      let least = size.type == .integer ? "at least 1 row" : "a duration above zero"
      throw TableError("`\(name)` needs \(least)", argument: 1)
    }
    if size.type == .integer {
      let function = Window.Moving(statistic: statistic, extent: .rows(length))
      return window(function, values.type, of: [values])
    }
    let order = try timeOrder()
    let function = Window.Moving(statistic: statistic, extent: .time(looksAhead: isDescending))
    let operands = [values, order.storedNumber, try reach(from: order, fixedLength: Int64(length))]
    return window(function, values.type, of: operands, orderedBy: order.storedNumber)
  }

  private func timeOrder() throws -> Formula {
    guard let order = options["order"] else {
      throw TableError(
        "with a duration, `\(name)` needs to know each row's date",
        hint:
          "add `order:` and the column of dates, as in `\(name)(\(self[0].spelling), days(7), order: day)`"
      )
    }
    let isClock = order.type == .time || order.type == .duration
    guard order.type.isOnCalendar || (isClock && !self[1].followsCalendar) else {
      throw TableError(
        "with this duration, `order:` needs dates, but \(order.subject) is \(order.type.phrase)",
        hint: order.type == .text
          ? "convert it with `date(\(order.spelling))`"
          : "to count rows, write a number: `\(name)(\(self[0].spelling), 7)`")
    }
    return order
  }

  /// How far the window reaches from each row, in the unit that `order` is stored in.
  private func reach(from order: Formula, fixedLength: Int64) throws -> Formula {
    guard self[1].type == .months || (self[1].followsCalendar && order.type.zone != nil) else {
      let unit = order.type == .date ? Microseconds.day : 1
      return .literal(.integer((fixedLength - 1) / unit + 1))
    }
    let edge = try Formula.binary(isDescending ? .add : .subtract, order, self[1])
    let (early, late) = isDescending ? (order, edge) : (edge, order)
    return try .binary(.subtract, late.storedNumber, early.storedNumber)
  }
}

extension Window {
  /// A statistic of the values in a window that ends at each row.
  package struct Moving: WindowFunction {
    package enum Statistic: String, Sendable { case sum, mean, min, max, median }

    package enum Extent: Hashable, Sendable {
      case rows(Int)
      /// Two integer operands follow the values: each row's moment, which also orders the rows, and
      /// the distance from it at which rows are no longer covered.
      case time(looksAhead: Bool)
    }

    package let statistic: Statistic
    package let extent: Extent

    package var name: String { "moving_\(statistic.rawValue)" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { statistic == .sum }
    package var acceptsConstants: Bool { true }

    package func run(_ columns: [Column], in frame: WindowFrame) throws -> Column {
      let frames = try frames(columns, in: frame)
      let values = try frame.ordering(columns[0].broadcast(to: frame.rowCount))
      let results =
        switch statistic {
        case .sum: try frames.sums(of: values, row: frame.row(at:))
        case .mean: try frames.means(of: values)
        case .min, .max: try frames.extremes(of: values, isGreatest: statistic == .max)
        case .median: try frames.medians(of: values)
        }
      return try frame.inTableOrder(results)
    }

    private func frames(_ columns: [Column], in frame: WindowFrame) throws -> MovingFrames {
      switch extent {
      case .rows(let length):
        return try MovingFrames(rows: length, in: frame)
      case .time(let looksAhead):
        var moments = try frame.ordering(columns[1].broadcast(to: frame.rowCount))
        if looksAhead {
          let ascending = try moments.integers.mapOnAllCores { ~$0 }
          moments = Column(integers: ascending, nulls: moments.nulls)
        }
        let reaches = columns[2].count == 1 ? columns[2] : try frame.ordering(columns[2])
        return try MovingFrames(moments: moments, reaches: reaches, in: frame)
      }
    }
  }
}
