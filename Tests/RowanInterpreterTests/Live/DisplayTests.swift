import TableCore
import Testing

@testable import RowanInterpreter

extension Session {
  /// Runs a cell, and gives what it displayed last.
  fileprivate func displaying(_ code: String, cellID: String? = nil) throws -> Display {
    _ = try outputs(code, cellID: cellID)
    return try #require(displays.latest)
  }

  fileprivate func holds(_ display: Display) -> Bool { displays.display(id: display.id) != nil }
}

@Suite struct DisplayTests {
  @Test func `shown has the reader's clicks, and the named table does not`() throws {
    let session = Session()
    let display = try session.displaying("numbers = range 1..4")
    try session.remember(["sort n desc", "select ids 1..2"], browserState: nil, for: display)
    #expect(session.transcript("shown | selected") == "n\n2\n1")
    #expect(session.transcript("shown") == "n\n2\n1")
    #expect(session.transcript("shown numbers") == "n\n4\n3\n2\n1")
    #expect(session.transcript("numbers") == "n\n1\n2\n3\n4")
  }

  @Test func `A cell that is run again passes over its own output`() throws {
    let session = Session()
    session.displays.spareBytes = 0
    let display = try session.displaying("range 1..4", cellID: "first")
    for id in ["1", "3", "4"] {
      try session.remember(["select ids \(id)"], browserState: nil, for: display)
      #expect(session.transcript("shown | selected", cellID: "second") == "n\n\(id)")
    }
  }

  @Test(arguments: [
    ("shown", "no table has been displayed yet"),
    ("shown people", "display it first, with `people` in a cell of its own"),
    ("orders | show; shown order", "did you mean `orders`?"),
    ("orders | show; forget orders; shown orders", "displayed under the name `orders`"),
    ("orders | show; shown orders, people", "`shown` takes one name"),
  ])
  func `shown says what is missing`(code: String, message: String) throws {
    #expect(try errorReport(code).contains(message))
  }

  @Test func `Old outputs are released when they hold too much, but never the latest of a name`()
    throws
  {
    let session = Session()
    session.displays.spareBytes = 20_000
    let named = try session.displaying("kept = range 1..50000")
    _ = try session.outputs("kept = range 1..2;")
    // Each holds 8,000 bytes, even when it shows one row.
    let others = try (0..<5).map { _ in try session.displaying("range 1..1000 | head 1") }
    #expect(session.holds(named))
    #expect(others.map(session.holds) == [false, false, true, true, true])
  }

  @Test func `Views of a named table cost nothing, up to a limit on their number`() throws {
    let session = Session()
    session.displays.spareBytes = 0
    let first = try session.displaying("big = range 1..1000")
    _ = try session.displaying("big | caption \"Again\"")
    #expect(session.holds(first))
    for _ in 0..<DisplayHistory.mostDisplays { _ = try session.outputs("big") }
    #expect(!session.holds(first))
  }

  @Test(arguments: [
    ("people # all\n\n# end", "people # all\n| sort name\n\n# end"),
    ("few = people | head 2", "few = people | head 2\nfew\n| sort name"),
    ("people | show rows: 2", "people | sort name\n| show rows: 2"),
    ("people | show\norders", "people | show\norders\n| sort name"),
    ("people | show | count; print 1", nil),
  ])
  func `Clicks are added where they change what is displayed and no name`(
    cell: String, expected: String?
  ) throws {
    let session = try Session.withExamples()
    let display = try session.displaying(cell)
    #expect((try? session.cell(cell, adding: ["sort name"], to: display)) == expected)
  }

  @Test func `Progress waits, is throttled, and tells the time left`() {
    let (now, lines) = (Locked(Duration.zero), Locked<[String]>([]))
    let meter = ProgressMeter(
      elapsed: { now.withLock { $0 } }, show: { line in lines.withLock { $0.append(line) } })
    let job = Job { meter.report($0) }
    for (milliseconds, megabytes) in [(0, 0), (500, 50), (1000, 100), (1100, 110), (2000, 200)] {
      now.withLock { $0 = .milliseconds(milliseconds) }
      job.perform {
        Job.report("Loading", completed: megabytes * 1_000_000, of: 400_000_000, .bytes)
      }
    }
    #expect(
      lines.withLock { $0 } == [
        "Loading █████░░░░░░░░░░░░░░░ 100 of 400 MB, 3 s left",
        "Loading ██████████░░░░░░░░░░ 200 of 400 MB, 2 s left",
      ])
  }
}
