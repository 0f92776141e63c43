import TableCore
import TableRendering
import Testing

@testable import RowanInterpreter

/// What a display does so that the answer is in sight and lines up.
struct DisplayedTextTests {
  @Test func `closed groups show their totals, and not the columns that are empty`() throws {
    let code = "orders | group region | total price = sum(price) | collapse all"
    #expect(
      try text(code) == """
        region            price
                        decimal
        ──────────────  ───────
        ▸ Americas (2)   197.75
        ▸ Asia (3)       163.25
        ▸ Europe (3)     111.50
        ──────────────  ───────
        Total            472.50
        8 rows in 3 groups
        7 more columns: order_id, ordered, country, customer, product, quantity and returned
        """)
    #expect(
      try MarkdownRenderer.render(lastTable(code).firstPage()).hasSuffix("7 more columns inside"))
    #expect(try lastTable(code).wholePage().columns.count == 9)
    #expect(try text(code + #" | expand where region == "Asia""#).contains("customer"))
  }

  @Test func `a mean has the decimals of the prices above it, and Other has no branch among rows`()
    throws
  {
    let code = """
      orders | where region == "Asia" | select region, price | group region
      | total price = mean(price) / 10 | top 1, level: 1
      """
    #expect(
      try text(code) == """
        region           price
                       decimal
        ─────────────  ───────
        ▾ Asia (3)        5.44
                        120.00
            Other (2)     2.16
        ─────────────  ───────
        Total             5.44
        3 rows in 1 group
        """)
  }

  @Test func `a column that was derived or sorted by stays when others are dropped`() throws {
    let code = "orders | derive revenue = price * quantity | sort quantity | head 1"
    let titles = try text(code, width: 44).prefix { $0 != "\n" }
    #expect(titles == "order_id  ordered     quantity ↑  revenue")
  }

  @Test func `a data file gets no note on a selection whose rows are gone`() throws {
    let table = try lastTable("people | select rows 1 | delete selected")
    let notes = try Job.collectingNotes { try table.noteWhatDataLeavesOut() }.notes
    #expect(notes.isEmpty)
  }
}
