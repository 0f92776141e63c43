extension Conversion {
  func converting(_ source: Formula) throws -> Formula {
    func formula(_ type: DataType, _ run: @escaping @Sendable (Operands) throws -> Column)
      -> Formula
    {
      .strict(target.rawValue, [source], type: type, run: run)
    }
    switch (source.type, target) {
    case (.boolean, .integer), (.boolean, .decimal), (.boolean, .float):
      let number = formula(.integer) { operands in
        let values = operands[0].booleans
        return try operands.map(to: .integer) { Int64(values[$0] ? 1 : 0) }
      }
      .inSQL { $0.typed($0[0]) }
      return try apply(to: number)
    case (let type, .float) where type.isNumber:
      return try source.converted(to: .float)
    case (let type, .decimal) where type.isNumber:
      return formula(.decimal(scale: digits ?? 0)) { try $0[0].rescaled(to: digits ?? 0) }
        .inSQL { $0.typed($0[0]) }
    case (.float, .integer):
      return formula(.integer) { operands in
        let values = operands.floats(0)
        return try each(operands, to: .integer) { Int64(exactly: values[$0]) }
      }
      .inSQL { $0.wholeNumber(givesNull: givesNullOnError) }
    case (.decimal(let scale), .integer):
      return formula(.integer) { operands in
        let units = try operands.units(0)
        return try each(operands, to: .integer) {
          ExactDecimal(units: units[$0], scale: scale).wholeNumber
        }
      }
      .inSQL { $0.wholeNumber(givesNull: givesNullOnError) }
    case (let type, .boolean) where type.isNumber:
      return try .not(
        .binary(
          .and, .binary(.lessOrEqual, source, .literal(.integer(0))),
          .binary(.greaterOrEqual, source, .literal(.integer(0)))))
    case (.datetime, .date):
      return formula(.date) { try $0[0].days() }
        .inSQL { $0.day }
    case (.date, .datetime):
      return try source.converted(to: .datetime(zone: nil))
    case (.datetime, .time):
      return formula(.time) { operands in
        let wall = try operands[0].wallClock().integers
        return try operands.map(to: .time) {
          wall[$0].flooredDivision(by: Microseconds.day).remainder
        }
      }
      .inSQL { $0.timeOfDay }
    case (.integer, .date) where format != nil, (.integer, .datetime) where format != nil,
      (.integer, .time) where format != nil:
      return try apply(to: source.written(pattern: nil))
    case (let type, .datetime) where type.isNumber:
      return try epochTime(source)
    case (_, .json):
      return formula(.json) { operands in
        try operands.mapToString(as: .json) { operands[0][$0].jsonText }
      }
      .inSQL { try $0.dialect.jsonText($0[0], $0.type(0)) }
    default:
      let hints: [Target: String] = [
        .date: "for a number like 20240131, add `format: \"yyyyMMdd\"`",
        .duration: "give it a unit, as in `days(\(source.spelling))`",
      ]
      let hint =
        source.type == .duration
        ? "divide by a unit, as in `\(source.spelling) / days(1)`"
        : source.type.isNumber ? hints[target] : nil
      throw TableError(
        "\(source.type.phrase) doesn't convert to \(target.rawValue)", hint: hint, argument: 0)
    }
  }

  private func epochTime(_ source: Formula) throws -> Formula {
    guard let shift = ["s": 6, "ms": 3, "us": 0, "ns": -3][unit ?? ""] else {
      throw TableError(
        "a number needs a unit to be a datetime",
        hint: "add `unit: \"s\"`, or \"ms\", \"us\" or \"ns\"")
    }
    let exact =
      try source.type == .float
      ? Conversion(to: .decimal, digits: 6, givesNullOnError: givesNullOnError).apply(to: source)
      : source
    let scale = exact.type.exactScale ?? 0
    return .strict("datetime", [exact], type: .instant) { operands in
      let units = try operands.units(0)
      return try each(operands, to: .instant) { row -> Int64? in
        let moment = ExactDecimal.rescale(units[row], by: shift - scale).flatMap(
          Int64.init(exactly:))
        return moment.flatMap { CivilDate.validMicroseconds.contains($0) ? $0 : nil }
      }
    }
    .inSQL { $0.epochTime(shift: shift, givesNull: givesNullOnError) }
  }
}
