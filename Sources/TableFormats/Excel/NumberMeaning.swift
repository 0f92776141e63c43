import TableCore

/// What a cell's number stands for, which only its format tells.
enum NumberMeaning: Equatable {
  case number(DisplayHint?)
  /// A code with this many digits, such as a postcode formatted `00000`.
  case padded(Int)
  case date
  case datetime(isUTC: Bool)
  case time
  case duration

  /// For the formats that workbooks use without spelling them out.
  init(builtIn id: Int) {
    switch id {
    case 9, 10: self = .number(.percent(decimals: id == 9 ? 0 : 2))
    case 14...17, 27...31, 34...36, 50...58: self = .date
    case 22: self = .datetime(isUTC: false)
    case 18...21, 32, 33, 45, 47: self = .time
    case 46: self = .duration
    default: self = .number(nil)
    }
  }

  init(code: String) {
    var (symbols, literal, currency) = ("", "", String?.none)
    var rest = code[...]
    while let next = rest.popFirst(), next != ";" {
      switch next {
      case "\"", "[":
        let inner = rest.prefix { $0 != (next == "[" ? "]" : "\"") }
        rest = rest.dropFirst(inner.count + 1)
        if next == "\"" {
          literal += inner
        } else if inner.first == "$" {
          currency = Currency.code(for: String(inner.dropFirst().prefix { $0 != "-" }))
        } else if !inner.isEmpty, inner.lowercased().allSatisfy("hms".contains) {
          self = .duration
          return
        }
      case "\\": literal += rest.popFirst().map(String.init) ?? ""
      case "_", "*": rest = rest.dropFirst()
      case "$", "€", "£", "¥": literal.append(next)
      default: symbols += next.lowercased()
      }
    }
    let hasTime = symbols.contains { $0 == "h" || $0 == "s" }
    if symbols.contains(where: { $0 == "y" || $0 == "d" }) || (symbols.contains("m") && !hasTime) {
      self = hasTime ? .datetime(isUTC: literal.hasSuffix("UTC")) : .date
    } else if hasTime {
      self = .time
    } else if symbols.contains("%") {
      self = .number(.percent(decimals: symbols.drop { $0 != "." }.count { $0 == "0" }))
    } else if (2...40).contains(symbols.count), symbols.allSatisfy({ $0 == "0" }), literal.isEmpty {
      self = .padded(symbols.count)
    } else {
      let code = currency ?? Currency.code(for: literal.filter { $0 != " " })
      self = .number(code.map(DisplayHint.currency))
    }
  }
}
