import Foundation
import TableCore
import Testing

@testable import RowanInterpreter

/// Runs code in which `@` stands for a scratch folder that holds `files`.
private func transcript(_ code: String, files: [String: String] = [:], asText: Bool = false) throws
  -> String
{
  let folder = URL.temporaryDirectory.appending(path: "rowan-test-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  for (name, text) in files.merging([".keep": ""], uniquingKeysWith: +) {
    let file = folder.appending(path: name)
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
  }
  return try Session.withExamples()
    .transcript(code.replacingOccurrences(of: "@", with: folder.path)) {
      try asText ? $0.text() : $0.csv
    }
    .replacingOccurrences(of: folder.path, with: "@")
}

@Suite struct FileCommandTests {
  @Test(arguments: [
    (#"table "a;b\n007;1,5", types: {a: integer}"#, "a,b\n7,1.5"),
    (#"t = {a: "text"}; table "a\n1", types: $t | schema"#, "column,type\na,text"),
    (#"table "x,y\n1,2", header: false, types: text | head 1"#, "column_1,column_2\nx,y"),
    (#"table "d,n\n03/04/2023,-9", dates: "dmy", nulls: [-9]"#, "d,n\n2023-04-03,"),
  ])
  func `pasted text takes load's options`(code: String, expected: String) throws {
    #expect(try csv(code) == expected)
  }

  @Test(arguments: [
    (#"load "a.csv", dates: "soon""#, "`dates:` needs the order of the day, month and year"),
    (#"load "a.csv", types: {a: txet}"#, "did you mean `text`?"),
    (#"load "a.csv", types: integer"#, "`types:` takes a type for some columns, or `text` for all"),
    (#"load "a.csv", token: "NAME""#, "`token:` is for"),
    (#"people | save "a.doc""#, "the name does not say which format to write"),
    (#"people | save "a.csv", sheet: "x""#, "`sheet:` is for xlsx files, and this is csv"),
    (#"table [1], skip: 1"#, "`skip:` is for pasted text"),
    (#"files "no such folder""#, #"no folder named "no such folder""#),
  ])
  func `a slip gets an error that says what to type`(code: String, expected: String) throws {
    #expect(try errorReport(code).contains(expected))
  }

  @Test func `amounts and percentages show as the file had them`() throws {
    let shown = try text(#"table "a,b\n$1.459,87.5%""#)
    #expect(shown.contains("$1.459") && shown.contains("87.5%"))
  }

  @Test func `a loaded file is replaced only with overwrite`() throws {
    let files = ["a.csv": "n\n1\n2\n"]
    #expect(
      try transcript(#"load "@/a.csv" | save "@/./a.csv""#, files: files).contains("was loaded"))
    let code = #"load "@/a.csv" | head 1 | save "@/a.csv", overwrite: true; load "@/a.csv""#
    #expect(try transcript(code, files: files) == "n\n1")
  }

  @Test func `data formats get every row in display order, and a note on what is left out`() throws
  {
    let code = """
      table [{k: "b", n: 1, id: 7}, {k: "a", n: 2, id: 8}] | hide id | group k | total n = sum(n)
      | select rows 1 | collapse all | save "@/a.csv"; load "@/a.csv"
      """
    #expect(
      try transcript(code) == """
        note: left out the hidden column `id`; `show all`, or `hidden: true` on `save`, writes every column
        note: left out the totals; `flatten` makes them rows
        note: wrote every row, selected or not; `selected` keeps only the selection
        k,n
        a,2
        b,1
        """)
    let all = #"table [{a: 1, b: 2}] | hide b | save "@/a.tsv", hidden: true; load "@/a.tsv""#
    #expect(try transcript(all) == "a,b\n1,2")
  }

  @Test func `a define can save a chart`() throws {
    let code = """
      define keep = save "@/a.svg"; people | chart bar name, score | keep
      files "@", hidden: false
      """
    #expect(try transcript(code).contains("\na.svg,"))
  }

  @Test func `a saved Markdown table loads again`() throws {
    let code = #"table [{a: "x|y *z*", n: 1}] | save "@/a.md"; load "@/a.md""#
    #expect(try transcript(code) == "a,n\nx|y *z*,1")
  }

  @Test func `files is a tree whose sizes add up`() throws {
    let files = ["b.txt": "12345", "a/x.txt": "12", "a/deep/y.txt": "1234"]
    let code =
      #"files "@", hidden: false | sort size desc | flatten | select level, name, type, size"#
    #expect(
      try transcript(code, files: files) == """
        level,name,type,size
        0,a,folder,6
        1,deep,folder,4
        2,y.txt,file,4
        1,x.txt,file,2
        0,b.txt,file,5
        0,,,11
        """)
    #expect(try transcript(#"files "@""#, files: files, asText: true).contains("📁 deep"))
    #expect(try transcript(#"files "@", depth: 1 | count"#, files: files) == "count\n3")
  }
}
