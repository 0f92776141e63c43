import TableCore
import Testing

@testable import TableEngines

struct WireTests {
  @Test func `CSV gives the same rows wherever it is cut`() throws {
    let csv = Array("1,\"a\"\"b,\n\"\n-2,\"\"\n,\n3,é\n".utf8)
    for size in 1...csv.count {
      var (splitter, rows) = (CSVSplitter(), RowDecoder([Field("n", .integer), Field("s", .text)]))
      for start in stride(from: 0, to: csv.count, by: size) {
        try csv[start...].prefix(size).withUnsafeBufferPointer {
          try splitter.split($0, into: &rows)
        }
      }
      #expect(
        try rows.finish().columns().map(\.values) == [
          [.integer(1), .integer(-2), .null, .integer(3)],
          [.text("a\"b,\n"), .text(""), .null, .text("é")],
        ])
    }
  }

  @Test(arguments: [
    ("9223372036854775808", DataType.integer), ("-", .integer), ("86400000000", .time),
    ("infinity", .date), ("10000-01-01 00:00:00", .instant), ("1.2.3", .decimal(scale: 1)),
  ])
  func `a value that its type can't hold is an error`(text: String, type: DataType) {
    var (text, rows) = (text, RowDecoder([Field("x", type)]))
    #expect(throws: TableError.self) { try text.withUTF8 { try rows.append($0) } }
  }

  @Test func `a quote is doubled even when an accent follows it`() {
    let sql: SQL = "\(text: "'\u{301}\0'"), \(name: "\"\u{301}")"
    #expect(Array(sql.text.utf8) == Array("('''\u{301}' || chr(0) || ''''), \"\"\"\u{301}\"".utf8))
  }

  @Test(arguments: [
    ("trino://ada@host/shop/main", "http://host:8080", #""shop"."main"."a""b""#),
    ("TRINOS://ada@[::1]/shop/main/", "https://[::1]:443", #""shop"."main"."a""b""#),
  ])
  func `an address gives an origin and full names`(text: String, origin: String, name: String)
    throws
  {
    let address = try TrinoAddress(text)
    #expect(address.origin == origin)
    #expect(try address.name(ofTable: "a\"b").text == name)
  }

  @Test(arguments: [
    "host:8080", "http://host", "trino://", "trino://host:0", "trino://host/a/b/c",
    "trino://ada:secret@host", "trino://host?password=secret", "trino://host/a%0D%0AHeader:%20x",
  ])
  func `a wrong address is refused without being quoted`(text: String) {
    let error = #expect(throws: TableError.self) { try TrinoAddress(text) }
    #expect(error?.message.contains("secret") == false)
  }
}
