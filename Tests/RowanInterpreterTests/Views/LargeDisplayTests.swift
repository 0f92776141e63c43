import TableCore
import Testing

@testable import RowanInterpreter
@testable import TableRendering

struct LargeDisplayTests {
  @Test func `every renderer stops when its job is cancelled`() throws {
    let page = try lastTable("orders").wholePage()
    let job = Job()
    job.cancel()
    let renderers = [
      HTMLRenderer.fragment, MarkdownRenderer.render, LaTeXRenderer.render,
      { try TextRenderer.render($0, TextOptions()) },
    ]
    for render in renderers {
      #expect(try render(page).contains("Asia"))
      #expect(throws: Interrupted.self) { try job.perform { try render(page) } }
    }
  }

  @Test(arguments: [("", 20), (" | show rows: 30", 30)])
  func `a very wide table has fewer static rows, unless more are asked for`(more: String, rows: Int)
    throws
  {
    let columns = (1..<500).map { "c\($0) = n" }.joined(separator: ", ")
    let table = try lastTable("range 1..30 | derive \(columns)" + more)
    let html = try TableOutput(table, text: TextOptions(width: 80)).html
    #expect(
      html.utf8.split(separator: 10).count { $0.starts(with: #"<tr class="rowan-row""#.utf8) }
        == rows)
  }

  /// `expand all` totals the innermost level first, and the outer ones are then added up from it.
  @Test func `outer totals are the same from the rows as from the level inside`() throws {
    let grouped = """
      range 1..500 | derive a = if(n % 7 > 0, n % 3), b = n % 5, c = n % 11, x = if(a != 1, n * 0.25)
      | group a, b, c | total x = sum(x), filled = count(x), odd = sum(n, where: n % 2 == 1 and b > 0)
      | total part = share(count())
      """
    func outerRows(_ expansion: String) throws -> [[Value?]] {
      try lastTable(grouped + expansion).wholePage().allRows.filter { $0.level == 0 }
        .map { $0.cells.map(\.value) }
    }
    #expect(try outerRows(" | expand all").count == 5)
    #expect(try outerRows(" | expand all") == outerRows(" | collapse all"))
  }
}
