extension Conversion {
  func reading(_ source: Formula, pattern: DatePattern?, probe: Probe?) throws -> Formula {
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
}

extension UnsafeBufferPointer<UInt8> {
  fileprivate var trimmed: Self {
    guard let first = firstIndex(where: { $0 > 32 }), let last = lastIndex(where: { $0 > 32 })
    else { return self }
    return Self(rebasing: self[first...last])
  }
}
