import Testing

@testable import RowanReports

@Suite struct ProseTests {
  private func html(_ markdown: String) -> String {
    var renderer = ProseRenderer()
    return renderer.html(markdown) { _ in nil }
  }

  @Test(arguments: [
    ("*a* **b** `<c>`", "<p><em>a</em> <strong>b</strong> <code>&lt;c&gt;</code></p>"),
    ("unit_price_total", "<p>unit_price_total</p>"),
    ("3. a\n4. b", "<ol start=\"3\">\n<li>a</li>\n<li>b</li>\n</ol>"),
    ("> a\nb", "<blockquote>\n<p>a\nb</p>\n</blockquote>"),
  ])
  func itFollowsCommonMark(markdown: String, expected: String) {
    #expect(html(markdown) == expected)
  }

  @Test func headingsOfOneTextGetIdsOfTheirOwn() {
    var renderer = ProseRenderer()
    for piece in ["# By *region*", "## By region"] { _ = renderer.html(piece) { _ in nil } }
    #expect(renderer.headings.map(\.id) == ["By-region", "By-region-2"])
  }
}
