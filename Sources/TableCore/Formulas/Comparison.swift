/// `==`, `!=`, `<`, `<=`, `>`, `>=` and `in`.
enum Comparison {
  static func formula(_ symbol: BinaryOperator, _ left: Formula, _ right: Formula) throws -> Formula
  {
    let isEquality = symbol == .equal || symbol == .notEqual
    let order = left.order ?? right.order
    let (left, right) = try Formula.comparable(left, right)
    // Whether the result is true when the left side is less, equal or greater.
    let (ifLess, ifEqual, ifGreater) = (
      [.notEqual, .less, .lessOrEqual].contains(symbol),
      [.equal, .lessOrEqual, .greaterOrEqual].contains(symbol),
      [.notEqual, .greater, .greaterOrEqual].contains(symbol)
    )
    let outcomes: UInt8 = (ifLess ? 1 : 0) | (ifEqual ? 2 : 0) | (ifGreater ? 4 : 0)
    return .operation(symbol.rawValue, [left, right], type: .boolean) { columns in
      let signs = try columns[0].compare(
        with: columns[1], isEquality ? .binary : .natural, order: isEquality ? nil : order)
      let values = try [Bool].generate(signs.count) {
        outcomes &>> UInt8(truncatingIfNeeded: signs[$0] &+ 1) & 1 == 1
      }
      guard let nulls = try Operands(columns).nulls else { return Column(booleans: values) }
      guard isEquality else { return Column(booleans: values, nulls: nulls) }
      let (a, b) = (Broadcast(columns[0].nulls ?? [false]), Broadcast(columns[1].nulls ?? [false]))
      return Column(
        booleans: try .generate(values.count) {
          nulls[$0] ? (a[$0] == b[$0]) == ifEqual : values[$0]
        })
    }
  }
}

extension Formula {
  /// Both sides in one type, as comparisons and joins need them.
  package static func comparable(_ left: Formula, _ right: Formula) throws -> (Formula, Formula) {
    var sides = [
      try left.readAsISO(beside: right.type) ?? left,
      try right.readAsISO(beside: left.type) ?? right,
    ]
    // A date covers its whole day.
    if sides.contains(where: { $0.type == .date }) {
      sides = sides.map {
        $0.type.isDatetime ? .strict("date", [$0], type: .date) { try $0[0].days() } : $0
      }
    }
    guard let type = sides[0].type.common(with: sides[1].type) else {
      throw TableError(
        "can't compare \(sides[0].described) with \(sides[1].described)",
        hint: comparingHint(sides[0], sides[1]))
    }
    return (try sides[0].converted(to: type), try sides[1].converted(to: type))
  }

  private var described: String { subject == "this" ? type.phrase : "\(subject) (\(type.phrase))" }

  private static func comparingHint(_ left: Formula, _ right: Formula) -> String {
    let (text, other) = left.type == .text ? (left, right) : (right, left)
    if text.type == .text {
      if let written = text.literal?.text,
        other.type.isNumber
          ? Double(written) != nil : other.type == .boolean && Bool(written.lowercased()) != nil
      {
        return "leave out the quotes: `\(written.lowercased())`"
      }
      let conversion = other.type.isNumber ? "decimal" : other.type.name
      if text.literal == nil, other.type != .json, other.type.name != "duration" {
        let quoting = other.literal.map { "write \"\($0.plainText)\" in quotes, or " } ?? ""
        return "\(quoting)convert the text with `\(conversion)(\(text.spelling))`"
      }
    }
    let (number, partner) = left.type.isNumber ? (left, right) : (right, left)
    if number.type.isNumber, partner.type.isOnCalendar {
      return
        "write a date in quotes, like \"2024-01-31\", or take a part of it, as in `year(\(partner.spelling))`"
    }
    if number.type.isNumber, partner.type == .duration {
      return "give the number a unit, as in `days(\(number.spelling))`"
    }
    if number.type.isNumber, partner.type == .boolean { return "compare it with `true` or `false`" }
    return mixingHint(left, right)
  }

  /// Whether the value is one of `values`. Never null.
  package func isAmong(_ values: [Value]) throws -> Formula {
    var kinds: [DataType: [Value]] = [:]
    for value in values {
      let value = try Formula.literal(value).readAsISO(beside: type)?.literal ?? value
      kinds[value.type, default: []].append(value)
    }
    // Values of each type are looked up together.
    let tests = try kinds.sorted { $0.key.phrase < $1.key.phrase }.map { _, values -> Formula in
      if values[0].isNull { return isNull }
      let (needle, sample) = try Self.comparable(self, .literal(values[0]))
      let listed =
        try Column(values, as: sample.type)
        ?? Column(
          values.map {
            try Self.comparable(self, .literal($0)).1.constantValue()
          })
      return .operation("in", [needle], type: .boolean) { columns in
        let places = try columns[0].positions(in: listed)
        return Column(booleans: try .generate(places.count) { places[$0] >= 0 })
      }
    }
    return try tests.dropFirst().reduce(tests.first ?? .literal(.boolean(false))) {
      try .binary(.or, $0, $1)
    }
  }

  /// Whether the value lies between the bounds, both included. Never null.
  package func isBetween(_ low: Formula, and high: Formula) throws -> Formula {
    try Formula.binary(.and, .binary(.greaterOrEqual, self, low), .binary(.lessOrEqual, self, high))
      .isTrue
  }
}

extension Column {
  /// -1, 0 or 1 in each row, as this column's value is less than, equal to or more than the other's.
  /// Either may be one value that stands for all rows. Null rows hold no meaning.
  func compare(with other: Column, _ collation: SortDirection.Collation, order: [Value]? = nil)
    throws -> [Int8]
  {
    let rows = count == 1 ? other.count : count
    @inline(__always) func signs<Element, Key: Comparable>(
      _ left: [Element], _ right: [Element], key: (Element) -> Key
    ) throws -> [Int8] {
      let (left, right) = (Broadcast(left), Broadcast(right))
      return try .generate(rows) { row in
        let (a, b) = (key(left[row]), key(right[row]))
        return (a > b ? 1 : 0) &- (a < b ? 1 : 0)
      }
    }
    if let order {
      let ranks = try Column.concatenating([self, other], type: type).sortRanks(
        SortDirection(), order: order)
      return try signs(Array(ranks[..<count]), Array(ranks[count...])) { $0 }
    }
    switch (storage, other.storage) {
    case (.integers(let left), .integers(let right)): return try signs(left, right) { $0 }
    case (.floats(let left), .floats(let right)): return try signs(left, right) { $0.orderedBits }
    case (.booleans(let left), .booleans(let right)): return try signs(left, right) { $0 ? 1 : 0 }
    case (.text, .text): return try compareText(with: other, rows: rows, collation)
    default: return try signs(units(), other.units()) { $0 }
    }
  }

  private func compareText(with other: Column, rows: Int, _ collation: SortDirection.Collation)
    throws -> [Int8]
  {
    func keys(_ column: Column) throws -> Column {
      let column = try column.compacted()
      return collation == .binary
        ? column : Column(.text, .text(codes: column.codes, try column.dictionary.naturalKeys()))
    }
    let (left, right) = (try keys(self), try keys(other))
    return try right.withTexts { rightTexts in
      if right.count == 1, left.dictionary.count < rows {
        let byCode = try left.dictionary.withEntries { entries in
          try [Int8].generate(left.dictionary.count) {
            Int8(entries[$0].compareBytes(with: rightTexts[0]).signum())
          }
        }
        let codes = left.codes
        return try .generate(rows) { byCode[Int(codes[$0])] }
      }
      return try left.withTexts { leftTexts in
        try .generate(rows) { Int8(leftTexts[$0].compareBytes(with: rightTexts[$0]).signum()) }
      }
    }
  }
}
