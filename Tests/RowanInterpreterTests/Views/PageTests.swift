import Foundation
import TableCore
import TableViews
import Testing

@testable import RowanInterpreter

struct PageTests {
  private static func outline(_ rows: [PageRow]) -> [String] {
    rows.map { "\($0.kind) \($0.identity) \($0.guides) \($0.cells.map(\.text))" }
  }

  @Test(arguments: [
    "sort n desc | select rows 2",
    "group a = n % 3, b = n % 4 | total s = sum(n) | sort s desc | top 2 | expand all",
    "derive p = if(n < 3, null, n // 2) | tree n, parent: p | total c = count() | expand all",
  ])
  func anyWindowIsAPartOfTheWholePage(steps: String) throws {
    let view = try lastTable("range 1..40 | " + steps)
    let whole = Self.outline(try view.wholePage().rows)
    #expect(whole.count > 10)
    for start in 0...whole.count + 1 {
      let window = try view.page(start..<start + 3)
      #expect(Self.outline(window.rows) == Array(whole.dropFirst(start).prefix(3)))
    }
  }

  @Test func theAddressOfARowFoldsThatRowAlone() throws {
    let view = try lastTable("people | group team, score | expand all")
    let session = try Session.withExamples()
    let groups = try view.wholePage().rows.filter { $0.kind == .group }
    #expect(groups.count == 7)
    for group in groups {
      let test = group.address.map { "\($0.key) == \($0.value.code)" }.joined(separator: " and ")
      let rows = try session.applying("collapse where " + test, to: view).wholePage().rows
      #expect(rows.filter { $0.isOpen == false }.map(\.identity) == [group.identity])
    }
  }

  @Test func aVeryDeepTreeHasTotalsAtItsBottom() throws {
    let view = try lastTable(
      """
      range 1..10000 | derive p = if(n == 1, null, n - 1) | tree n, parent: p
      | total below = count() | sort below | expand all
      """)
    let rows = try view.page(9998..<10000).rows
    #expect(rows.map(\.level) == [9998, 9999])
    #expect(rows.map { $0.cells[2].text } == ["2", "1"])
  }

  static let links: [(address: String, kept: String?)] = [
    ("https://example.org/a b(c)\\\"", "https://example.org/a%20b%28c%29%22"),
    ("MAILTO:a@example.org", "MAILTO:a@example.org"), ("javascript:alert(1)", nil),
    (" java\\tscript:alert(1)//https://", nil), ("data:text/html,x", nil), ("//example.org", nil),
  ]

  @Test(arguments: links) func linksAllowThreeSchemes(address: String, kept: String?) throws {
    let page = try lastTable("table [{a: \"\(address)\"}] | format a as link").firstPage()
    #expect(page.rows[0].cells[0].decoration == kept.map { .link($0) })
  }

  @Test func aLayoutFileChangesTheDisplayAndNotTheData() throws {
    let file = URL(filePath: NSTemporaryDirectory()).appending(path: "\(UUID()).json")
    defer { unlink(file.path) }
    let code = "people | select id, name, score | head 2 | layout \"\(file.path)\""
    #expect(try text(code).hasPrefix("     id  name    score"))

    let chosen = try lastTable("people | move score first | hide id | sort score")
    try StoredLayout(of: chosen).write(to: file)
    let page = try lastTable(code).firstPage()
    #expect(page.rows.map { $0.cells.map(\.text) } == [["82", "Bo"], ["95", "Ada"]])
    #expect(try csv(code) == "id,name,score\n1,Ada,95\n2,Bo,82")

    try Data(#"{"version": 2}"#.utf8).write(to: file)
    #expect(try errorReport(code).contains("is a layout of version 2"))
    try Data("[".utf8).write(to: file)
    #expect(try errorReport(code).contains("can't be read as a layout"))
  }
}
