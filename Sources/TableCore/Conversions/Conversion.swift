/// An explicit change of type. A value that does not convert is an error that names it, or null.
package struct Conversion: Sendable {
  package enum Target: String, CaseIterable, Sendable {
    case integer, decimal, float, text, boolean, date, time, datetime, duration, json
  }

  let target: Target
  let format: String?
  let unit: String?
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
  func each<Result: Stored>(
    _ operands: Operands, to type: DataType, _ convert: (Int) -> Result?
  ) throws -> Column {
    try operands.mapOrNull(to: type) { row -> Result? in
      if let result = convert(row) { return result }
      if givesNullOnError { return nil }
      throw failure(operands, row: row, type: type)
    }
  }

  func failure(_ operands: Operands, row: Int, type: DataType) -> TableError {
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
}

extension Formula {
  package func cast(to target: Conversion.Target) throws -> Formula {
    try Conversion(to: target).apply(to: self)
  }

  /// The values as text.
  func written(pattern: DatePattern?) throws -> Formula {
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
  var wholeNumber: Int64? {
    let (whole, fraction) = units.quotientAndRemainder(dividingBy: Self.powersOfTen[scale])
    return fraction == 0 ? Int64(exactly: whole) : nil
  }
}
