extension Conversion {
  func converting(_ source: Formula) throws -> Formula {
    switch (source.type, target) {
    case (.boolean, .integer), (.boolean, .decimal), (.boolean, .float):
      return try apply(to: .call(Scalar.OneOrZero(), [source], type: .integer))
    case (let type, .float) where type.isNumber:
      return try source.converted(to: .float)
    case (let type, .decimal) where type.isNumber:
      let scale = digits ?? 0
      return .call(Scalar.Rescale(digits: scale), [source], type: .decimal(scale: scale))
    case (.float, .integer), (.decimal, .integer):
      return .call(Scalar.WholeNumber(conversion: self), [source], type: .integer)
    case (let type, .boolean) where type.isNumber:
      return try .not(
        .binary(
          .and, .binary(.lessOrEqual, source, .literal(.integer(0))),
          .binary(.greaterOrEqual, source, .literal(.integer(0)))))
    case (.datetime, .date):
      return .call(Scalar.DayOf(), [source], type: .date)
    case (.date, .datetime):
      return try source.converted(to: .datetime(zone: nil))
    case (.datetime, .time):
      return .call(Scalar.TimeOfDay(), [source], type: .time)
    case (.integer, .date) where format != nil, (.integer, .datetime) where format != nil,
      (.integer, .time) where format != nil:
      return try apply(to: source.plainText)
    case (let type, .datetime) where type.isNumber:
      return try epochTime(source)
    case (_, .json):
      return .call(Scalar.WriteJSON(), [source], type: .json)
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
    guard let exponent = ["s": 6, "ms": 3, "us": 0, "ns": -3][unit ?? ""] else {
      throw TableError(
        "a number needs a unit to be a datetime",
        hint: "add `unit: \"s\"`, or \"ms\", \"us\" or \"ns\"")
    }
    // Seconds with their microseconds take 16 digits, so a float is read as it is written.
    let toDecimal = Conversion(to: .decimal, digits: 6, givesNullOnError: givesNullOnError)
    let exact = try source.type == .float ? toDecimal.apply(to: source.plainText) : source
    return .call(Scalar.EpochTime(conversion: self, exponent: exponent), [exact], type: .instant)
  }
}

extension Scalar {
  /// A boolean as an integer.
  package struct OneOrZero: StrictFunction {
    package var name: String { "integer" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let values = operands[0].booleans
      return try operands.map(to: .integer) { Int64(values[$0] ? 1 : 0) }
    }
  }

  /// The float that a float stands for, where that matters for rounding it to `digits`.
  package struct WithoutNoise: StrictFunction {
    static let mostDigitsRoundedAtOnce = 6

    let digits: Int

    package var name: String { "without_noise" }
    package var keepsUnit: Bool { true }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let values = operands.floats(0)
      let factor = RoundFloat(digits: digits).factor
      return try operands.map(to: .float) { row in
        if Self.isNearHalf(values[row] * factor) { return values[row].withoutNoise }
        // Rounding now gives the same in the end, and a short number is far quicker to write.
        return digits <= Self.mostDigitsRoundedAtOnce
          ? (values[row] * factor).rounded() / factor : values[row]
      }
    }

    /// Whether noise could decide which way it is rounded to a whole number.
    @inline(__always)
    static func isNearHalf(_ units: Double) -> Bool {
      let size = units.magnitude
      return !((size - size.rounded(.down) - 0.5).magnitude > size * RoundFloat.noise)
    }
  }

  /// An integer or a decimal, with this many digits after the point.
  package struct Rescale: StrictFunction {
    let digits: Int

    package var name: String { "decimal" }
    package var keepsUnit: Bool { true }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands[0].rescaled(to: digits)
    }

    package func rebuild(_ call: Formula, on operands: [Formula]) throws -> Formula? {
      try call.rebuiltAsWidening(of: operands[0])
    }
  }

  /// A float or a decimal that has no fraction, as an integer.
  package struct WholeNumber: ConvertingFunction {
    package let conversion: Conversion

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      guard let scale = operands[0].type.exactScale else {
        let values = operands.floats(0)
        return try conversion.each(operands, to: .integer) { Int64(exactly: values[$0]) }
      }
      let units = try operands.units(0)
      return try conversion.each(operands, to: .integer) { row in
        ExactDecimal(units: units[row], scale: scale).wholeNumber
      }
    }
  }

  /// A datetime's day, by its own zone's clock.
  package struct DayOf: StrictFunction {
    package var name: String { "date" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands[0].days()
    }
  }

  package struct TimeOfDay: StrictFunction {
    package var name: String { "time" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let wall = try operands[0].wallClock().integers
      return try operands.map(to: .time) {
        wall[$0].flooredDivision(by: Microseconds.day).remainder
      }
    }
  }

  package struct WriteJSON: StrictFunction {
    package var name: String { "json" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands.mapToString(as: .json) { operands[0][$0].jsonText }
    }
  }

  /// An exact number of units since 1970, where a unit is 10^`exponent` microseconds.
  package struct EpochTime: ConvertingFunction {
    package let conversion: Conversion
    package let exponent: Int

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let shift = exponent - (operands[0].type.exactScale ?? 0)
      let units = try operands.units(0)
      return try conversion.each(operands, to: .instant) { row -> Int64? in
        guard let moment = ExactDecimal.rescale(units[row], by: shift).flatMap(Int64.init(exactly:))
        else { return nil }
        return CivilDate.validMicroseconds.contains(moment) ? moment : nil
      }
    }
  }
}
