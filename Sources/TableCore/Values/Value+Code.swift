extension Value {
  /// An expression that gives this value back, with its type. No text can break out of it, and it
  /// has no character that a terminal would act on.
  package var code: String {
    switch self {
    case .text(let text) where text.utf8.allSatisfy({ $0 &- 32 < 95 && $0 != 34 && $0 != 92 }):
      return "\"" + text + "\""
    case .text(let text):
      let escaped = text.unicodeScalars.map { scalar in
        switch scalar.value {
        case 0x22, 0x5C: "\\\(scalar)"
        case 0x0A: "\\n"
        case 0x09: "\\t"
        case ..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069:
          "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst()
        default: String(scalar)
        }
      }
      return "\"\(escaped.joined())\""
    case .integer(.min): return "integer(\"\(plainText)\")"
    case .decimal(let decimal) where decimal.scale == 0: return "decimal(\"\(decimal)\")"
    case .float(let float) where float.isFinite:
      return plainText.contains("e") ? plainText : plainText + "e0"
    case .null, .boolean, .integer, .decimal: return plainText
    case .float, .date, .time, .datetime, .duration: return "\(type.name)(\"\(plainText)\")"
    case .months(let count): return "months(\(count))"
    case .list(let elements): return "[\(elements.map(\.code).joined(separator: ", "))]"
    case .record(let entries):
      let fields = entries.map { "\(Value.text($0.key).code): \($0.value.code)" }
      return "{\(fields.joined(separator: ", "))}"
    }
  }
}
