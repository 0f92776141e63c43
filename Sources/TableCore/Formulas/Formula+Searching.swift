extension Formula {
  /// Whether this text, or this integer's digits, hold `needle`, when case and accents are ignored.
  /// The needle is already folded. For an integer it is at most 18 digits and nothing else.
  package func holds(folded needle: [UInt8]) -> Formula {
    let needle = String(decoding: needle, as: UTF8.self)
    let function: any ScalarFunction =
      type == .integer ? Scalar.SearchDigits(needle: needle) : Scalar.SearchText(needle: needle)
    return Formula(.call(function), [self], type: .boolean)
  }
}

extension Scalar {
  package struct SearchText: ScalarFunction {
    package let needle: String

    package var name: String { "search" }
    package var canFail: Bool { false }

    package func run(_ columns: [Column], for call: Formula) throws -> Column {
      let needle = Array(needle.utf8)
      return try columns[0].testingText { TextFolding.text($0, contains: needle) }
    }

    package func test(_ columns: [Column]) throws -> RowTest? {
      guard case .text = columns[0].storage, columns[0].count > 1 else { return nil }
      let needle = Array(needle.utf8)
      let (codes, passes) = try columns[0].testingEntries { TextFolding.text($0, contains: needle) }
      return RowTest(codes, among: passes).giving(false, in: columns[0].nulls)
    }
  }

  /// Looks for digits by arithmetic, as ids are too many to format.
  struct SearchDigits: ScalarFunction {
    let needle: String

    var name: String { "search" }
    var canFail: Bool { false }

    func run(_ columns: [Column], for call: Formula) throws -> Column { try search(columns[0]) }

    private func search(_ column: Column) throws -> Column {
      let target = UInt64(needle) ?? 0
      let modulus = UInt64(ExactDecimal.powersOfTen[needle.utf8.count])
      let numbers = column.integers
      let found = try [Bool].generate(numbers.count) { row in
        var rest = numbers[row].magnitude
        if rest == 0 { return modulus == 10 && target == 0 }
        while rest >= modulus / 10 {
          if rest % modulus == target { return true }
          rest /= 10
        }
        return false
      }
      return Column(booleans: found, nulls: column.nulls)
    }

    func test(_ columns: [Column]) throws -> RowTest? {
      guard columns[0].count > 1 else { return nil }
      return RowTest(try search(columns[0]).truths())
    }
  }
}
