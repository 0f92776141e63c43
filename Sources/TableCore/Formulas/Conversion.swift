/// An explicit change of type. A value that does not convert is an error that names it, or null.
package struct Conversion: Sendable {
  package enum Target: String, CaseIterable, Sendable {
    case integer, decimal, float, text, boolean, date, time, datetime, duration, json
  }

  let target: Target
  let format: String?
  private let unit: String?
  let digits: Int?
  let givesNullOnError: Bool

  package init(
    to target: Target, format: String? = nil, unit: String? = nil, digits: Int? = nil,
    givesNullOnError: Bool = false
  ) {
    self.target = target
    self.format = format
    self.unit = unit
    self.digits = digits
    self.givesNullOnError = givesNullOnError
  }

  package func apply(to source: Formula, probe: Probe? = nil) throws -> Formula {
    if let digits, !(0...ExactDecimal.maximumDigits).contains(digits) {
      throw TableError("a decimal has from 0 to 38 digits after the point", argument: 1)
    }
    if let laidOut = try laidOut(source, probe: probe) { return laidOut }
    let pattern = try format.map(DatePattern.init)
    if source.type.name == target.rawValue, digits == nil, pattern == nil { return source }
    var source = source.type == .null ? .null(.text) : source
    // JSON scalars and floats convert as they are written.
    if source.type == .json || (source.type == .float && target == .decimal) {
      source = try source.written(pattern: nil)
    }
    if target == .text { return try source.written(pattern: pattern) }
    if source.type == .text { return try reading(source, pattern: pattern, probe: probe) }
    return try converting(source)
  }

  /// Runs `convert` on each row, where nil is a value that does not convert.
  @inline(__always)
  private func each<Result: Stored>(
    _ operands: Operands, to type: DataType, _ convert: (Int) -> Result?
  ) throws -> Column {
    try operands.mapOrNull(to: type) { row -> Result? in
      if let result = convert(row) { return result }
      if givesNullOnError { return nil }
      throw failure(operands, row: row, type: type)
    }
  }

  private func failure(_ operands: Operands, row: Int, type: DataType) -> TableError {
    let value = operands[0][row]
    var hint = "`errors: null` turns such values into null"
    if target == .integer, let number = value.double ?? value.text.flatMap(Double.init),
      number.rounded() != number, !number.isNaN
    {
      hint = "to lose the fraction, use `round`, `floor` or `ceil` first"
    } else if type.isOnCalendar, format == nil, let text = value.text, text.utf8.count == 10,
      text.utf8.dropFirst(4).first == UInt8(ascii: "-")
    {
      hint = "the calendar has no such day: mend it with `update`; or " + hint
    } else if type.isOnCalendar, format == nil, value.text != nil {
      hint = "give its layout, as in `format: \"dd/MM/yyyy\"`; or " + hint
    }
    let layout = format.map { " in the format \"\($0)\"" } ?? ""
    return TableError("\(value.quoted) is not \(type.phrase)\(layout)", hint: hint, row: row)
  }

  // MARK: From text

  private func reading(_ source: Formula, pattern: DatePattern?, probe: Probe?) throws -> Formula {
    typealias Bytes = UnsafeBufferPointer<UInt8>
    func read<Result: Stored>(_ type: DataType, _ parse: @escaping @Sendable (Bytes) -> Result?)
      -> Formula
    {
      .strict(target.rawValue, [source], type: type) { operands in
        try operands[0].withTexts { texts in
          try each(operands, to: type) { parse(texts[$0].trimmed) }
        }
      }
      .inSQL {
        guard pattern == nil else { throw $0.dialect.refusal("read text in a `format:`") }
        return try $0.readFromText(booleans: Self.booleanWords, givesNull: givesNullOnError)
      }
    }
    /// The largest `measure` of any value.
    func most(
      sql: KeyPath<SQLCall, SQL> & Sendable, _ measure: @escaping @Sendable (Bytes) -> Int64?
    ) throws
      -> Int
    {
      let measured = Formula.strict("measure", [source], type: .integer) { operands in
        try operands[0].withTexts { texts in
          try operands.map(to: .integer) { measure(texts[$0].trimmed) ?? 0 }
        }
      }
      .inSQL { $0[keyPath: sql] }
      guard let column = try measured.literal.map({ Column([$0]) }) ?? probe?(measured) else {
        return 0
      }
      return Int(column.integers.max() ?? 0)
    }
    switch target {
    case .integer: return read(.integer) { ExactDecimal($0)?.wholeNumber }
    case .float: return read(.float) { Double(String(decoding: $0, as: UTF8.self)) }
    case .boolean:
      return read(.boolean) { Self.booleanWords[String(decoding: $0, as: UTF8.self).lowercased()] }
    case .duration: return read(.duration) { ISOText.duration($0) }
    case .decimal:
      let scale =
        try digits ?? most(sql: \.decimalCount) { ExactDecimal($0).map { Int64($0.scale) } }
      let isTiny: @Sendable (Bytes) -> Bool = {
        Double(String(decoding: $0, as: UTF8.self)).map { abs($0) < 1e-21 } ?? false
      }
      return read(.decimal(scale: scale)) { [digits] in
        ExactDecimal($0)?.rescaled(to: scale)?.units
          ?? (digits.map { $0 < 21 } == true && isTiny($0) ? 0 : nil)
      }
    case .time:
      return read(.time) { text in
        pattern.map { $0.read(text)?.flooredDivision(by: Microseconds.day).remainder }
          ?? ISOText.time(text)
      }
    case .date:
      return read(.date) { text in
        if let pattern { return pattern.read(text)?.flooredDivision(by: Microseconds.day).quotient }
        return ISOText.date(text)
          ?? ISOText.datetime(text)?.microseconds.flooredDivision(by: Microseconds.day).quotient
      }
    case .datetime:
      if let pattern {
        return read(pattern.hasOffset ? .instant : .datetime(zone: nil)) { pattern.read($0) }
      }
      let isInstant =
        try most(sql: \.offsetCount) { ISOText.datetime($0)?.isInstant == true ? 1 : 0 } == 1
      return read(isInstant ? .instant : .datetime(zone: nil)) { text -> Int64? in
        let found =
          ISOText.datetime(text) ?? ISOText.date(text).map { ($0 * Microseconds.day, false) }
        return found?.isInstant == isInstant ? found?.microseconds : nil
      }
    case .json, .text:
      return .strict("json", [source], type: .json) { operands in
        try operands[0].withTexts { texts in
          try operands.mapToString(as: .json) { row in
            let value = Value(json: texts[row])
            if value == nil, !givesNullOnError { throw failure(operands, row: row, type: .json) }
            return value == .null ? nil : value?.jsonText
          }
        }
      }
    }
  }

  private static let booleanWords = [
    "true": true, "t": true, "yes": true, "y": true, "1": true, "false": false, "f": false,
    "no": false, "n": false, "0": false,
  ]

  // MARK: From other types

  private func converting(_ source: Formula) throws -> Formula {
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

extension Formula {
  package func cast(to target: Conversion.Target) throws -> Formula {
    try Conversion(to: target).apply(to: self)
  }

  /// The values as text.
  fileprivate func written(pattern: DatePattern?) throws -> Formula {
    guard let pattern else {
      if type == .text { return self }
      return .strict("text", [self], type: .text) { operands in
        try operands.mapToString { operands[0][$0].plainText }
      }
      .inSQL { try $0.dialect.plainText($0[0], $0.type(0)) }
    }
    guard type.isOnCalendar || type == .time else {
      throw TableError(
        "`format:` lays out a date, a time, a number or a boolean, but \(subject) is \(type.phrase)",
        argument: 0)
    }
    return .strict(
      "text", [type == .date ? try converted(to: .datetime(zone: nil)) : self], type: .text
    ) { operands in
      let (instants, wall) = (operands[0].integers, try operands[0].wallClock().integers)
      return try operands.mapToText { row, bytes in
        pattern.write(wall[row], offset: wall[row] - instants[row], to: &bytes)
        return true
      }
    }
  }
}

extension ExactDecimal {
  fileprivate var wholeNumber: Int64? {
    let (whole, fraction) = units.quotientAndRemainder(dividingBy: Self.powersOfTen[scale])
    return fraction == 0 ? Int64(exactly: whole) : nil
  }
}

extension UnsafeBufferPointer<UInt8> {
  fileprivate var trimmed: Self {
    guard let first = firstIndex(where: { $0 > 32 }), let last = lastIndex(where: { $0 > 32 })
    else { return self }
    return Self(rebasing: self[first...last])
  }
}
