/// What a function accepts in one position, or under one label.
package struct Parameter: Sendable {
  enum Role { case required, optional, repeated, option }

  /// A set of types, and the one that a bare null takes.
  struct Kind: Sendable {
    let phrase: String
    let typeOfNull: DataType
    let accepts: @Sendable (DataType) -> Bool

    static let any = Kind(phrase: "a value", typeOfNull: .null) { _ in true }
    static let number = Kind(phrase: "a number", typeOfNull: .integer) { $0.isNumber }
    static let integer = Kind(phrase: "a whole number", typeOfNull: .integer) { $0 == .integer }
    static let text = Kind(phrase: "text", typeOfNull: .text) { $0 == .text }
    static let boolean = Kind(phrase: "true or false", typeOfNull: .boolean) { $0 == .boolean }
    static let date = Kind(phrase: "a date", typeOfNull: .date) { $0.isOnCalendar }
    static let clock = Kind(phrase: "a time or a datetime", typeOfNull: .time) {
      $0.isDatetime || $0 == .time
    }
    static let amount = Kind(phrase: "a number", typeOfNull: .integer) {
      $0.isNumber || $0 == .duration
    }
    static let summable = Kind(phrase: "a number", typeOfNull: .integer) {
      $0 == .boolean || amount.accepts($0)
    }
    static let measurable = Kind(phrase: "a number or a date", typeOfNull: .integer) {
      amount.accepts($0) || $0.isOnCalendar || $0 == .time
    }
  }

  let name: String
  let kind: Kind
  var role = Role.required
  /// Whether it must be the same in every row, and not null.
  var isFixed = false

  init(_ name: String, _ kind: Kind, _ role: Role = .required, fixed isFixed: Bool = false) {
    self.name = name
    self.kind = kind
    self.role = role
    self.isFixed = isFixed
  }

  static func flag(_ name: String) -> Parameter { Parameter(name, .boolean, .option, fixed: true) }

  func check(_ argument: Formula, of function: String, at position: Int?) throws -> Formula {
    var argument = argument
    if kind.typeOfNull == .date || kind.typeOfNull == .time {
      argument = try argument.readAsISO(beside: .date) ?? argument
    }
    if argument.type == .null { argument = .null(kind.typeOfNull) }
    let place = role == .option ? "`\(name):`" : "`\(function)`"
    guard kind.accepts(argument.type) else {
      throw TableError(
        "\(place) needs \(kind.phrase), but \(argument.subject) is \(argument.type.phrase)",
        hint: hint(for: argument), argument: position)
    }
    guard isFixed else { return argument }
    guard argument.isConstant, case let value = try argument.constantValue(), !value.isNull else {
      throw TableError(
        "\(role == .option ? place : "the \(name) of \(place)") must be one value for all rows, and not null",
        hint: argument.columnName.map { "for a named value, write `$\($0)`" }, argument: position)
    }
    return .literal(value)
  }

  private func hint(for argument: Formula) -> String? {
    if let text = argument.literal?.text, Double(text) == nil, kind.accepts(.integer),
      kind.accepts(.duration), !kind.accepts(.float)
    {
      return "write a duration as `days(7)` or `hours(12)`"
    }
    let conversion: String? =
      switch (kind.typeOfNull, argument.type) {
      // A list that is typed out was meant as several texts, not as one that spells it.
      case (.text, .json) where argument.literal != nil: nil
      case (.text, _): "text"
      case (.date, .text): "date"
      case (.time, .text), (.time, .date): "datetime"
      case (.integer, let given) where given.isNumber || given == .boolean: "integer"
      case (.integer, .text): kind.accepts(.float) ? "decimal" : "integer"
      default: nil
      }
    return conversion.map { "convert it with `\($0)(\(argument.spelling))`" }
  }
}
