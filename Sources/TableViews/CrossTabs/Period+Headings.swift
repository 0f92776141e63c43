import TableCore

extension Period {
  /// Whether each value is the start of a period, or null. Rows appended since `truncate` may not be.
  func starts(_ values: Column) throws -> Bool {
    guard values.type.isOnCalendar else { return false }
    let unit =
      switch self {
      case .calendar(let unit), .fiscal(let unit, _): unit.rawValue
      case .clock(let unit): unit.rawValue
      }
    let value = Formula.column(Field("value", values.type))
    let options = if case .fiscal(_, let year) = self { year.options } else { [String: Formula]() }
    let differs = try Formula.binary(
      .notEqual, value, .call("truncate", [value, .literal(.text(unit))], options: options))
    return try !Relation(Table([("value", values)])).column(differs).truths().contains(true)
  }

  /// How a heading names it, if not by its first instant.
  package var datePattern: String? {
    switch self {
    case .calendar(.year): "y"
    case .calendar(.quarter): "QQQ y"
    case .calendar(.month): "MMM y"
    case .calendar(.week): "W%V %G"
    case .calendar(.day): "%Y-%m-%d"
    case .fiscal, .clock: nil
    }
  }

  /// `FY2024` or `Q1 FY2024`, which no date pattern can write. Nil for other periods.
  func fiscalHeading(of start: Formula) throws -> Formula? {
    guard case .fiscal(let unit, let year) = self else { return nil }
    let name = [.literal(.text("FY")), try year.year(of: start)]
    let quarter = [.literal(.text("Q")), try year.quarter(of: start), .literal(.text(" "))]
    return try .concatenation(unit == .quarter ? quarter + name : name)
  }
}

extension TableView {
  /// In a cross-tab, a key that was truncated is shown as its period.
  func headingPeriod(ofKey name: String, values: Column) throws -> Period? {
    guard outline.isCrossTab, let key = outline.allKeys.first(where: { $0.name == name })
    else { return nil }
    return try period(of: key, startedBy: values)
  }

  /// A formula that names `value` as a cross-tab's headings would, if the key's values are periods.
  package func periodHeading(of key: NamedFormula, values: Column, for value: Formula) throws
    -> Formula?
  {
    let source = outline.allKeys.first { $0.name == key.formula.columnName } ?? key
    guard let period = try period(of: source, startedBy: values) else { return nil }
    guard let pattern = period.datePattern else { return try period.fiscalHeading(of: value) }
    return try ColumnFormat(.date(pattern: pattern)).text(of: value, locale: presentation.locale)
  }

  private func period(of key: NamedFormula, startedBy values: Column) throws -> Period? {
    try presentation.period(of: key).flatMap { try $0.starts(values) ? $0 : nil }
  }
}

extension Presentation {
  /// The period that a key's dates were truncated to, by the key itself or by an earlier step.
  func period(of key: NamedFormula) -> Period? {
    key.formula.period { self[column: $0].period }
  }
}
