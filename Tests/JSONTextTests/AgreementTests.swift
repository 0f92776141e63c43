import JupyterKernel
import TableCore
import TableFormats
import Testing

/// A file, a JSON cell and a kernel's message give one meaning to one text.
@Suite struct AgreementTests {
  /// What each of the three makes of a value, as compact JSON, or nil if it refuses.
  private func readings(of text: String) -> [String?] {
    let record = #"{"a":\#(text)}"#
    let file = try? Loader(formats: [.csv, .json]).read(text: "[\(record)]").table.column(at: 0)[0]
    let cell = Value(json: record)?.entries?.last?.value
    let message = (try? JSON(parsing: record.utf8))?["a"]
    return [file?.jsonText, cell?.jsonText, message.map { value(of: $0).jsonText }]
  }

  private func value(of json: JSON) -> Value {
    switch json {
    case .null: .null
    case .bool(let flag): .boolean(flag)
    case .integer(let integer): .integer(Int64(integer))
    case .number(let number): .float(number)
    case .string(let text): .text(text)
    case .array(let elements): .list(elements.map(value))
    case .object(let fields): .record(fields.map { Value.Entry($0.key, value(of: $0.value)) })
    }
  }

  @Test(arguments: [
    (#""\ud83d\ude00\u00E9\/""#, #""😀é/""#),
    (#""a\ud83db""#, "\"a\u{FFFD}b\""),
    (#""\ude00\ud83d\ud83d\ude00\ud83d\n.""#, "\"\u{FFFD}\u{FFFD}😀\u{FFFD}\\n.\""),
    (#""a\u0000\b\f\\""#, #""a\u0000\u0008\u000c\\""#),
    ("\"a\tb\u{7F}c\"", #""a\tb\u007fc""#),
    ("NaN", #""NaN""#),
    ("[NaN, Infinity, -Infinity]", #"["NaN","inf","-inf"]"#),
    ("-9223372036854775808", "-9223372036854775808"),
    ("25E-1", "2.5"),
    (" [\r\n\t[ ] , { } , { \"\" : \"] \\\" \" } ] ", #"[[],{},{"":"] \" "}]"#),
    ("[true,false,null]", "[true,false,null]"),
  ])
  func `awkward JSON has one meaning`(text: String, meaning: String) {
    #expect(readings(of: text) == [meaning, meaning, meaning])
  }

  @Test(arguments: [
    "", "nul", "True", "nan", "-", "1e", "1 2", "0x10", "'a'", "[1", "[,]", "[1,,2]", "[1}",
    "{1:2}",
    #"{"b"}"#, #""\x""#, #""\u12""#, #""\u+041""#, #""a\""#, "/**/1",
    String(repeating: "[", count: 100_000),
  ])
  func `broken JSON is refused everywhere`(text: String) {
    #expect(readings(of: text) == [nil, nil, nil])
  }

  @Test func `a file and a cell nest equally deep`() {
    func nested(_ depth: Int) -> String {
      String(repeating: "[", count: depth) + "1" + String(repeating: "]", count: depth)
    }
    #expect(readings(of: nested(127)) == [nested(127), nested(127), nested(127)])
    #expect(readings(of: nested(128)) == [nil, nil, nested(128)])
  }

  @Test func `the only mistakes forgiven are those that a source's leniency names`() {
    #expect(readings(of: "[+1, 007, .5]") == [nil, "[1,7,0.5]", nil])
    #expect(readings(of: "\"a\nb\"") == [nil, #""a\nb""#, nil])
    #expect(readings(of: "[1,]") == [nil, nil, "[1]"])
  }
}
