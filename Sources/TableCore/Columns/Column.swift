/// An immutable run of values of one type, stored unboxed.
package struct Column: Sendable {
  package enum Storage: Sendable {
    /// Integers, dates, times, datetimes, durations, and the units of decimals that fit.
    case integers([Int64])
    /// The units of decimals, when some need more than 64 bits.
    case wideIntegers([Int128])
    case floats([Double])
    /// Booleans, and the filler of a column of type `null`.
    case booleans([Bool])
    /// Text and JSON.
    case text(codes: [UInt32], TextDictionary)
  }

  /// Row numbers are stored in 32 bits.
  package static let maximumRowCount = Int(Int32.max)

  package let type: DataType
  package let storage: Storage
  /// True in null rows, or nil for none. What `storage` holds there is meaningless but harmless:
  /// a valid code, a date within the calendar. Zero always is.
  package let nulls: [Bool]?

  package init(_ type: DataType, _ storage: Storage, nulls: [Bool]? = nil) {
    self.type = type
    self.storage = storage
    self.nulls = nulls
  }

  package var count: Int {
    switch storage {
    case .integers(let values): values.count
    case .wideIntegers(let values): values.count
    case .floats(let values): values.count
    case .booleans(let values): values.count
    case .text(let codes, _): codes.count
    }
  }

  @inline(__always)
  package func isNull(_ row: Int) -> Bool { nulls?[row] ?? false }

  /// One value, boxed. JSON comes out parsed.
  package subscript(row: Int) -> Value {
    if isNull(row) { return .null }
    switch storage {
    case .integers(let values): return Self.box(values[row], as: type)
    case .wideIntegers(let values):
      return .decimal(ExactDecimal(units: values[row], scale: type.exactScale ?? 0))
    case .floats(let values): return .float(values[row])
    case .booleans(let values): return .boolean(values[row])
    case .text(let codes, let dictionary):
      let text = dictionary[Int(codes[row])]
      return type == .json ? Value(json: text) ?? .text(text) : .text(text)
    }
  }

  /// Every value, boxed. For short columns.
  package var values: [Value] { (0..<count).map { self[$0] } }

  private static func box(_ number: Int64, as type: DataType) -> Value {
    switch type {
    case .decimal(let scale): .decimal(ExactDecimal(units: Int128(number), scale: scale))
    case .date: .date(number)
    case .time: .time(number)
    case .datetime(let zone): .datetime(number, zone: zone)
    case .duration: .duration(number)
    case .months: .months(number)
    default: .integer(number)
    }
  }
}
