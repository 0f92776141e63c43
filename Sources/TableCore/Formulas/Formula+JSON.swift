import JSONText

extension Formula {
  /// `x[1]`, `x[-1]` or `x["key"]`. What is missing is null, and scalars come out typed.
  package func indexed(by index: Formula, probe: Probe?) throws -> Formula {
    guard type == .json || type == .null else {
      throw TableError(
        "only a list or a record can be indexed, but \(subject) is \(type.phrase)",
        hint: type == .text ? "for a part of a text, write `slice(\(spelling), 1, 3)`" : nil,
        argument: 0)
    }
    guard [.integer, .text, .null].contains(index.type) else {
      throw TableError(
        "an index is a whole number or a field's name in quotes, not \(index.type.phrase)",
        argument: 1)
    }
    if index.literal == .integer(0) {
      throw TableError(
        "elements count from 1", hint: "the first is `[1]`, and the last `[-1]`", argument: 1)
    }
    // A literal list keeps types that JSON lacks, such as dates.
    if let container = literal, let key = index.literal { return .literal(container.element(key)) }
    if let place = index.literal?.integer, let part = partOfSplit(at: place) { return part }
    return try Formula.call(Scalar.Element(), [converted(to: .json), index], type: .json)
      .unwrappingJSON(probe: probe)
  }

  /// JSON as plain values, if every one is a scalar and they have a common type.
  package func unwrappingJSON(probe: Probe?) throws -> Formula {
    if let literal { return .literal(literal) }
    guard let sample = try probe?(self) else { return self }
    let type = try sample.onDistinctTexts { try $0.jsonScalars(as: nil) }.type
    if type == .json { return self }
    return .call(Scalar.UnwrapJSON(), [self], type: type)
  }

  /// Whether a JSON list has this value among its elements. Never null.
  package func isElement(of list: Formula) -> Formula {
    Formula.call(Scalar.HasElement(), [list, self], type: .boolean).isTrue
  }

  /// A list of the formulas' values, or a record of them if there are `keys`.
  package static func collection(_ elements: [Formula], keys: [String]? = nil) -> Formula {
    let function = Scalar.Collect(keys: keys)
    let literals = elements.compactMap(\.literal)
    if literals.count == elements.count { return .literal(function.collection(of: literals)) }
    return .call(function, elements, type: .json)
  }
}

extension Scalar {
  /// A list's element or a record's field, still as JSON.
  package struct Element: StrictFunction {
    package var name: String { "index" }
    package var canFail: Bool { false }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      guard operands[1].type == .text else {
        let places = operands.integers(1)
        return try elements(operands) { try $1.start(ofElement: Int(places[$0])) }
      }
      return try operands[1].withTexts { names in
        try elements(operands) { try $1.start(ofField: names[$0]) }
      }
    }

    private func elements(
      _ operands: Operands, _ find: (_ row: Int, inout JSONTokenizer) throws -> Int?
    ) throws -> Column {
      try operands[0].withTexts { texts in
        try operands.mapToText(as: .json) { row, bytes in
          var json = JSONTokenizer(typedByHand: texts[row])
          guard let start = try? find(row, &json) else { return false }
          json.position = start
          guard !json.isAtNull() else { return false }
          try bytes.makeRoom(for: texts[row].count - start)
          return (try? json.respellValue(depth: 1, to: &bytes)) != nil
        }
      }
    }
  }

  /// JSON scalars, in the type that all of them have.
  package struct UnwrapJSON: StrictFunction {
    package var name: String { "unwrap" }

    package func compute(_ operands: Operands, for call: Formula) throws -> Column {
      try operands[0].jsonScalars(as: call.type)
    }
  }

  struct HasElement: StrictFunction {
    var name: String { "has_element" }
    var canFail: Bool { false }

    func compute(_ operands: Operands, for call: Formula) throws -> Column {
      let needles = operands[1]
      return try operands[0].withTexts { lists in
        try operands.map(to: .boolean) { row in
          let needle = needles[needles.count == 1 ? 0 : row]
          return Value(json: lists[row])?.elements?.contains { $0.equalsAsJSON(needle) } ?? false
        }
      }
    }
  }

  struct Collect: ScalarFunction {
    /// The boxed elements, their JSON as it grows, and that as a string.
    private static let copies = 8

    let keys: [String]?

    var name: String { "collection" }
    var canFail: Bool { false }

    func collection(of values: [Value]) -> Value {
      guard let keys else { return .list(values) }
      return .record(zip(keys, values).map(Value.Entry.init))
    }

    func run(_ columns: [Column], for call: Formula) throws -> Column {
      // A null is an element like any other, and doesn't make the whole null.
      let everyRow = try Operands(columns.map { Column($0.type, $0.storage) })
      // One long text may be among the elements many times over.
      let texts = columns.filter { $0.type == .text || $0.isJSON }
      try Memory.reserve(texts.reduce(0) { $0 + $1.dictionary.longestEntry }, each: Self.copies)
      return try everyRow.mapToString(as: .json) { row in
        collection(of: columns.map { $0[$0.count == 1 ? 0 : row] }).jsonText
      }
    }
  }
}

extension Column {
  /// Parsed in batches, so that only a few values are boxed at once.
  fileprivate func jsonScalars(as wanted: DataType?) throws -> Column {
    func batches<Result>(_ body: ([Value]) throws -> Result) throws -> [Result] {
      try Parallel.mapChunks(of: count, size: 4096) { try body($0.map { self[$0] }) }
    }
    switch (try plainJSONType(), wanted) {
    case (let found?, nil): return Column(nulls: count, type: found)
    case (.text, .text): return try unquoted()
    case (let found?, let wanted?) where found.exactScale != nil && found == wanted:
      return try plainNumbers(as: wanted)
    default: break
    }
    guard let wanted else {
      let types = try batches { Column($0).type }
      return Column(
        nulls: count, type: types.reduce(DataType?.some(.null)) { $0?.common(with: $1) } ?? .json)
    }
    let parts = try batches { values in
      guard let part = Column(values, as: wanted) else {
        throw TableError("this JSON value is not \(wanted.phrase)")
      }
      return part
    }
    return try Column.concatenating(parts, type: wanted)
  }

  /// The values' type, if all are strings or all are short exact numbers, which need no boxing.
  private func plainJSONType() throws -> DataType? {
    guard case .text = storage else { return nil }
    let nulls = nulls ?? []
    let types = try withTexts { texts in
      try Parallel.mapChunks(of: count) { rows -> DataType? in
        var (hasText, scale) = (false, -1)
        for row in rows where nulls.isEmpty || !nulls[row] {
          if texts[row].first == UInt8(ascii: "\"") {
            hasText = true
          } else if let number = ExactDecimal(writtenAsItPrints: texts[row]) {
            scale = Swift.max(scale, number.scale)
          } else {
            return nil
          }
        }
        if hasText { return scale < 0 ? .text : nil }
        return scale < 0 ? .null : scale == 0 ? .integer : .decimal(scale: scale)
      }
    }
    return types.reduce(DataType?.some(.null)) { all, next in next.flatMap { all?.common(with: $0) }
    }
  }

  private func unquoted() throws -> Column {
    let operands = try Operands([self])
    guard dictionary.bytes.contains(UInt8(ascii: "\\")) else {
      return try operands.mapToSubstring { _, text in 1..<text.count - 1 }
    }
    return try operands.mapToString { self[$0].text }
  }

  private func plainNumbers(as type: DataType) throws -> Column {
    let (operands, scale) = (try Operands([self]), type.exactScale ?? 0)
    return try withTexts { texts in
      @inline(__always) func units(_ row: Int) -> Int128 {
        ExactDecimal(short: texts[row])?.rescaled(to: scale)?.units ?? 0
      }
      return try type == .integer
        ? operands.map(to: type) { Int64(truncatingIfNeeded: units($0)) }
        : operands.map(to: type, units)
    }
  }
}

extension Value {
  func element(_ key: Value) -> Value {
    if let name = key.text { return entries?.last { $0.key == name }?.value ?? .null }
    guard let elements, let position = key.integer, position != 0,
      position.magnitude <= elements.count
    else { return .null }
    return elements[position > 0 ? position - 1 : elements.count + position]
  }

  fileprivate func equalsAsJSON(_ other: Value) -> Bool {
    guard let left = exact, let right = other.exact else {
      if (exact ?? other.exact)?.roundingError ?? 0 != 0 { return false }
      return double.map { $0 == other.double } ?? (jsonText.utf8.elementsEqual(other.jsonText.utf8))
    }
    let scale = max(left.scale, right.scale)
    return left.rescaled(to: scale) == right.rescaled(to: scale)
  }
}
