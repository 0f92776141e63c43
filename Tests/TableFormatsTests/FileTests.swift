import Foundation
import TableCore
import Testing

@testable import TableFormats

@Suite struct FileTests {
  private static let text = "dish,n\ncrème,6\n"
  private static let table = "dish text|n integer\n\"crème\"|6"

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
  func `Unicode is read with or without a mark`(encoding: String.Encoding, mark: String) throws {
    let bytes = try #require((mark + Self.text).data(using: encoding))
    #expect(try read(file: bytes, named: "A.CSV") == Self.table)
    #expect(try read(file: gzipped(bytes), named: "a.csv.gz") == Self.table)
  }

  @Test func `a legacy byte is read as Windows-1252 with a note, however late it comes`() throws {
    let bytes =
      Array(("dish\n" + String(repeating: "crêpe\n", count: 9000) + "caf").utf8) + [0xE9, 0x80]
    let result = try read(file: bytes) { $0.chunkSize = 1001 }
    #expect(result.contains("\"crêpe\"\n\"café€\"\nnote: the text is not UTF-8"))
    #expect(
      try read(file: bytes) { $0.encoding = "utf-8" }.hasPrefix(
        "error: cannot load \"a.csv\": it is not UTF-8"))
  }

  @Test func `the bytes that Windows-1252 leaves unassigned are kept`() throws {
    let result = try read(file: [97, 10, 98, 0x81, 0x8D, 0x8F, 0x90, 0x9D, 0x9F, 0xFF])
    #expect(result.hasPrefix("a text\n\"b\u{81}\u{8D}\u{8F}\u{90}\u{9D}Ÿÿ\"\nnote: "))
  }

  @Test func `the last letter is read, though an accent might have followed it`() throws {
    #expect(try read(file: [97, 10, 0xF9, 0xE1]) { $0.encoding = "cp1255" } == "a text\n\"שב\"")
    #expect(try read(file: [97, 10, 72, 97]) { $0.encoding = "cp1258" } == "a text\n\"Ha\"")
  }

  @Test func `valid UTF-8 ends where the first bad byte is, wherever stretches are cut`() {
    var random = SeededGenerator(state: 8)
    let pieces = ["a", "é", "表", "😀", String(repeating: "x", count: 70)]
    let faults: [[UInt8]] = [
      [], [0xE9, 32], [0x80], [0xED, 0xA0, 0x80], [0xF0, 0x9F], [0xC0, 0x80],
    ]
    for count in 0..<200 {
      let text = (0..<count).compactMap { _ in pieces.randomElement(using: &random) }.joined()
      for fault in faults {
        let bytes = Array(text.utf8) + fault
        #expect(bytes.withUnsafeBufferPointer(TextSource.validPrefix) == text.utf8.count)
      }
    }
  }

  @Test func `other encodings are read by name`() throws {
    #expect(try read(file: [97, 10, 0x95, 0x5C]) { $0.encoding = "shift_jis" } == "a text\n\"表\"")
    #expect(try read(file: [97, 10, 0xB1, 0xED]) { $0.encoding = "gbk" } == "a text\n\"表\"")
    #expect(
      try read(file: [97, 10, 0xB1]) { $0.encoding = "gbk" }.contains("line 2 is not valid gbk"))
    #expect(try read(file: [97]) { $0.encoding = "klingon" }.contains("no encoding named"))
  }

  @Test func `what is not a table is an error that says what it is`() throws {
    let cut = try gzipped(Self.text.utf8).dropLast(9)
    let cases: [([UInt8], String)] = [
      ([], "it is empty"), ([10, 32], "it is empty"),
      ((0..<200).map { $0 / 7 }, "it holds binary data"),
      (Array("$FL2@(#)".utf8), "it is an SPSS data file"),
      (Array(cut), "its compressed data is cut short"),
      ([0x50, 0x4B, 3, 4, 0], "it is a damaged or incomplete zip"),
      (Array("<html>".utf8), "it is HTML"),
    ]
    for (bytes, cause) in cases {
      #expect(try read(file: bytes).hasPrefix("error: cannot load \"a.csv\": " + cause))
    }
  }

  @Test func `a missing file's error offers a near name`() throws {
    let scratch = Scratch()
    try scratch.write("people.csv", Self.text.utf8)
    #expect(
      outcome { try loader.load(path: scratch["peple.csv"]) }
        == "error: no file named \"\(scratch["peple.csv"])\"\nhint: did you mean \"\(scratch["people.csv"])\"?"
    )
  }

  @Test func `a pattern appends its files by column name, in natural order`() throws {
    let scratch = Scratch()
    try scratch.write("m10.csv", "code,kg,extra\n007,2.5,x\n".utf8)
    try scratch.write("m2.csv", "kg,code\n1,1.50\n".utf8)
    let result = outcome {
      try loader.load(path: scratch["m*.csv"], options: options { $0.source = "file" })
    }
    #expect(
      result.replacingOccurrences(of: scratch[""], with: "") == """
        kg decimal|code text|extra text|file text
        1.0|"1.50"|null|"m2.csv"
        2.5|"007"|"x"|"m10.csv"
        note: the files disagree about the type of `code`, so it is text; `types:` settles it
        note: m2.csv has no `extra`; its rows are null there
        """)
  }

  @Test func `a peek reads only the head`() throws {
    let scratch = Scratch()
    let path = try scratch.write(
      "a.csv", ("n\n" + String(repeating: "1\n", count: 100_000) + "x\n").utf8)
    let head = try #require(loader.peek(path: path))
    #expect(head.schema.fields == [Field("n", .integer)] && head.rowCount < 50_000)
    #expect(loader.peek(path: scratch["none.csv"]) == nil && loader.peek(path: "-") == nil)
  }

  @Test func `a save that fails or is interrupted leaves the old file, and nothing else`() throws {
    let scratch = Scratch()
    let path = try scratch.write("a.csv", "old".utf8)
    #expect(throws: TableError("disk full")) {
      try AtomicFile.write(to: path) { sink in
        try sink([1, 2, 3])
        throw TableError("disk full")
      }
    }
    let job = Job()
    #expect(throws: Interrupted.self) {
      try job.perform {
        try AtomicFile.write(to: path) { sink in
          try sink([1, 2, 3])
          job.cancel()
        }
      }
    }
    #expect(try scratch.names == ["a.csv"] && scratch.bytes("a.csv") == Array("old".utf8))
  }

  @Test func `a save keeps a file's permissions, and writes through a link`() throws {
    let scratch = Scratch()
    chmod(try scratch.write("a.csv", "old".utf8), 0o640)
    symlink("a.csv", scratch["link.csv"])
    try AtomicFile.write(to: scratch["link.csv"]) { try $0([110]) }
    var status = stat()
    lstat(scratch["a.csv"], &status)
    #expect(try scratch.bytes("a.csv") == [110] && status.st_mode & 0o777 == 0o640)
  }
}
