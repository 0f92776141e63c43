import Foundation
import TableCore
import Testing

@testable import RowanInterpreter

@Suite struct SessionTests {
  @Test func `running a cell again does not compound it`() throws {
    let session = Session()
    #expect(session.transcript("range 1..4;", cellID: "a") == "")
    for _ in 1...3 { #expect(session.transcript("skip 1", cellID: "b") == "n\n2\n3\n4") }
    #expect(session.transcript("skip 2", cellID: "b") == "n\n3\n4")
    #expect(session.transcript("skip 1", cellID: "c") == "n\n4")
    // Another cell has set `_` since, so this one starts from there.
    #expect(session.transcript("derive n = n * 2", cellID: "b") == "n\n8")
  }

  @Test func `cells without ids do compound`() {
    let session = Session()
    _ = session.transcript("range 1..3 | skip 1")
    #expect(session.transcript("skip 1") == "n\n3")
  }

  @Test func `a cell that fails when it is run again leaves the current table as it was`() {
    let session = Session()
    _ = session.transcript("range 1..3", cellID: "a")
    _ = session.transcript("skip 2", cellID: "b")
    #expect(session.transcript("sort nope", cellID: "b").hasPrefix("error: no column named `nope`"))
    #expect(session.transcript("_", cellID: "c") == "n\n3")
  }

  @Test(arguments: [
    ["t = people", "| sort score desc", "| head 2"],
    ["people", "| schema", "| head 2"],
    ["targets", "people | head 1", "| schema"],
    ["targets", "t = people", "| count", "| value"],
    ["define t = sort name desc", "| head 1", "people | t"],
  ])
  func `lines at a console mean what they mean in a cell`(lines: [String]) throws {
    let console = try Session.withExamples(.init(continuesStatements: true))
    let notebook = try Session.withExamples()
    let shown = lines.map { console.transcript($0) }
    #expect(shown.last == notebook.transcript(lines.joined(separator: "\n")))
    for probe in ["tables", "_", "t"] {
      #expect(console.transcript(probe) == notebook.transcript(probe))
    }
  }

  @Test func `set reaches tables that were made before it`() throws {
    let session = try Session.withExamples()
    #expect(session.transcript("set rows: 2; orders") { try $0.text() }.contains("2 of 8 rows"))
  }

  @Test func `an interrupted statement changes nothing`() throws {
    let (session, job) = (try Session.withExamples(), Job())
    #expect(throws: CellError.interrupted) {
      try session.run(#"a = 1; print "now"; people = range 1..100000 | sort n desc"#, job: job) {
        _ in job.cancel()
      }
    }
    #expect(session.transcript("print $a; people | count") == "1\ncount\n5")
  }

  @Test func `a regular expression that backtracks without end can be interrupted`() {
    let job = Job()
    // A thread of its own, since other tests may keep every task waiting.
    Thread.detachNewThread {
      Thread.sleep(forTimeInterval: 0.05)
      job.cancel()
    }
    let code = #"range 1..1000 | where matches(pad(f"!{n}", 60, "a"), "^(a+)+$")"#
    #expect(throws: CellError.interrupted) { try Session().run(code, job: job) { _ in } }
  }

  @Test func `evaluating changes nothing`() throws {
    let session = try Session.withExamples()
    guard case .value(let value) = try session.evaluate("(people | count | value) + 1") else {
      throw NothingToCheck()
    }
    #expect(value == .integer(6))
    _ = try session.evaluate("people | head 1")
    #expect(session.workspace.current == nil)
    #expect(throws: CellError.self) { try session.evaluate("x = 1") }
  }

  @Test func `carets stand under wide characters, and escape codes stay text`() throws {
    #expect(
      try errorReport("table [{价格: 1}]\n| sort 价格, 数量") == """
        error: no column named `数量`
          2 │ | sort 价格, 数量
            │              ^^^^
          the table has `价格`
        """)
    #expect(
      try !errorReport(#"table [{"\x1b[31m": 1}] | sort `\#u{1b}[2J`"#).unicodeScalars.contains(
        "\u{1b}"))
  }

  @Test(arguments: ["(", "[", "{a: ", "-", "not ", "abs(", "1 + ", "2 ^ ", "(_ | where "])
  func `nesting without end is an error`(opening: String) async {
    let shown = await transcriptOnLargeStack(
      "x = " + String(repeating: opening, count: 20_000) + "1")
    #expect(shown.hasPrefix("error: this is nested too deeply"))
  }

  @Test func `the longest expression allowed is computed`() async {
    let sum = Array(repeating: "n", count: 390).joined(separator: " + ")
    #expect(await transcriptOnLargeStack("range 1..2 | select x = \(sum)") == "x\n390\n780")
  }

  /// As the program runs its sessions.
  private func transcriptOnLargeStack(_ code: String) async -> String {
    await withCheckedContinuation { continuation in
      let thread = Thread { continuation.resume(returning: Session().transcript(code)) }
      thread.stackSize = 64 << 20
      thread.start()
    }
  }

  @Test(arguments: ["x = [$x]", "x = [$x, $x]"])
  func `lists that grow without end are an error`(statement: String) throws {
    let report = try errorReport("x = 1\n" + String(repeating: statement + "\n", count: 200))
    #expect(report.hasPrefix("error: this list is too large"))
  }
}
