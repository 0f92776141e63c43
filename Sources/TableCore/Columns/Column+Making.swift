extension Column {
  package init(integers: [Int64], nulls: [Bool]? = nil) {
    self.init(.integer, .integers(integers), nulls: nulls)
  }

  package init(floats: [Double], nulls: [Bool]? = nil) {
    self.init(.float, .floats(floats), nulls: nulls)
  }

  package init(booleans: [Bool], nulls: [Bool]? = nil) {
    self.init(.boolean, .booleans(booleans), nulls: nulls)
  }

  package init(texts: [String?], type: DataType = .text) {
    var builder = TextDictionaryBuilder()
    let codes = texts.map { text in text.map { builder.intern($0) } ?? 0 }
    let nulls = texts.contains(nil) ? texts.map { $0 == nil } : nil
    self.init(type, .text(codes: codes, builder.finish()), nulls: nulls)
  }

  /// Decimals, stored in 64 bits if they all fit.
  package init(units: [Int128], scale: Int, nulls: [Bool]? = nil) {
    let isNarrow = units.allSatisfy { Int64(exactly: $0) != nil }
    let storage: Storage =
      isNarrow ? .integers(units.map { Int64(truncatingIfNeeded: $0) }) : .wideIntegers(units)
    self.init(.decimal(scale: scale), storage, nulls: nulls)
  }

  package init(nulls count: Int, type: DataType) {
    let storage: Storage =
      switch type {
      case .null, .boolean: .booleans(Array(repeating: false, count: count))
      case .float: .floats(Array(repeating: 0, count: count))
      case .text, .json:
        .text(codes: Array(repeating: 0, count: count), TextDictionaryBuilder().finish())
      default: .integers(Array(repeating: 0, count: count))
      }
    self.init(type, storage, nulls: Array(repeating: true, count: count))
  }

  /// A column of the values' common type. Values that have none make a `json` column.
  package init(_ values: [Value]) {
    let common = values.reduce(DataType?.some(.null)) { $0?.common(with: $1.type) }
    self = common.flatMap { Column(values, as: $0) } ?? Column(json: values)
  }

  package init(json values: [Value]) {
    self.init(texts: values.map { $0.isNull ? nil : $0.jsonText }, type: .json)
  }

  /// Nil if a value is not of `type` and does not widen to it.
  package init?(_ values: [Value], as type: DataType) {
    let nulls = values.contains(where: \.isNull) ? values.map(\.isNull) : nil
    func unboxed<Element>(_ filler: Element, _ unbox: (Value) -> Element?) -> [Element]? {
      let elements = values.compactMap { $0.isNull ? filler : unbox($0) }
      return elements.count == values.count ? elements : nil
    }
    switch type {
    case .null:
      guard values.allSatisfy(\.isNull) else { return nil }
      self.init(nulls: values.count, type: .null)
    case .json:
      self.init(json: values)
    case .text:
      guard values.allSatisfy({ $0.isNull || $0.type == .text }) else { return nil }
      self.init(texts: values.map(\.text))
    case .boolean:
      guard let booleans = unboxed(false, \.boolean) else { return nil }
      self.init(booleans: booleans, nulls: nulls)
    case .float:
      guard let floats = unboxed(0, \.double) else { return nil }
      self.init(floats: floats, nulls: nulls)
    case .decimal(let scale):
      guard let units = unboxed(0, { $0.exact?.rescaled(to: scale)?.units }) else { return nil }
      self.init(units: units, scale: scale, nulls: nulls)
    default:
      guard let numbers = unboxed(0, { Self.unbox($0, as: type) }) else { return nil }
      self.init(type, .integers(numbers), nulls: nulls)
    }
  }

  private static func unbox(_ value: Value, as type: DataType) -> Int64? {
    switch (value, type) {
    case (.integer(let number), .integer), (.date(let number), .date), (.time(let number), .time),
      (.duration(let number), .duration), (.months(let number), .months):
      return number
    case (.datetime(let number, let zone), .datetime(let wanted)):
      return (zone == nil) == (wanted == nil) ? number : nil
    case (.date(let days), .datetime(let zone)):
      var clock = ZoneClock(zone)
      return clock.instant(atWallClock: days * Microseconds.day)
    default:
      return nil
    }
  }
}
