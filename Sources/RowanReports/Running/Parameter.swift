import RowanInterpreter
import TableCore

/// A value from the command line. It is only ever read as data, never parsed as code.
package struct Parameter: Sendable {
  let name: String
  let text: String

  package init(name: String, text: String) {
    self.name = name
    self.text = text
  }

  /// The text as a value of the same type as `standard`, the default that it replaces.
  func value(like standard: Value?) throws(Refusal) -> Value {
    guard let standard else {
      throw Refusal("`\(name)` is not a named value, so `-p` can't replace it")
    }
    guard let value = Self.read(text, like: standard) else {
      let kind =
        standard.elements != nil
        ? "a list in JSON" : standard.entries != nil ? "a record in JSON" : standard.type.phrase
      throw Refusal(
        "-p \(name): \(Value.text(text).quoted) is not \(kind), as its default \(standard.quoted) is"
      )
    }
    return value
  }

  private static func read(_ text: String, like standard: Value) -> Value? {
    let number = Value(numeral: text)
    switch standard {
    case .text: return .text(text)
    case .integer: return Int64(text).map(Value.integer)
    case .float: return Double(text).map(Value.float)
    case .decimal(let standard):
      guard let given = number?.exact else { return nil }
      return given.rescaled(to: max(given.scale, standard.scale)).map(Value.decimal)
    case .boolean: return Bool(text.lowercased()).map(Value.boolean)
    case .list: return Value(json: text).flatMap { $0.elements == nil ? nil : $0 }
    case .record: return Value(json: text).flatMap { $0.entries == nil ? nil : $0 }
    case .months: return text.hasSuffix("mo") ? Int64(text.dropLast(2)).map(Value.months) : nil
    case .date, .time, .datetime, .duration:
      let conversion = try? Formula.call(standard.type.name, [.column(Field("text", .text))])
      return try? conversion.map {
        try Relation(Table([("text", Column(texts: [text]))])).column($0)[0]
      }
    case .null:
      // With no type to follow, only what would be written back the same is not text.
      let candidates = [number, Bool(text).map(Value.boolean), .null]
      return candidates.compactMap { $0 }.first { $0.plainText == text } ?? .text(text)
    }
  }
}
