import Testing

@testable import RowanInterpreter

private func bundle(_ code: String) throws -> [String: String] {
  for case .bundle(let bundle) in try Session.withExamples(.init(width: 30)).outputs(code) {
    return bundle
  }
  throw NothingToCheck()
}

private func drawn(_ code: String) throws -> String { try #require(bundle(code)["text/plain"]) }

/// The texts of an SVG's elements of one name.
private func elements(_ name: String, _ code: String) throws -> [String] {
  try #require(bundle(code)["image/svg+xml"]).split(separator: "</\(name)>").dropLast()
    .map { String($0.reversed().prefix { $0 != ">" }.reversed()) }
}

struct ChartTests {
  @Test func `bars keep the order of the rows, add up repeats and say what they left out`() throws {
    let rows = #"table [{k: "b", v: 1}, {k: "a", v: 4}, {k: "b", v: 1}, {k: "a", v: null}]"#
    #expect(
      try drawn(rows + " | chart bar k, v") == """
        v by k
        b │████████████▌ 2
        a │█████████████████████████ 4
        Each bar is the sum of its rows.
        1 missing or infinite value left out.
        """)
  }

  @Test func `texts that only look alike get a bar each`() throws {
    let rows = "table [{k: \"\u{E9}\", v: 1}, {k: \"e\u{301}\", v: 5}]"
    let lines = try drawn(rows + " | chart bar k, v").split(separator: "\n").dropFirst()
    #expect(lines.map { String($0.suffix(2)) } == [" 1", " 5"])
  }

  @Test func `bars start at zero, and negative ones go the other way`() throws {
    #expect(
      try drawn(#"table [{k: "a", v: 2}, {k: "b", v: -1}] | chart bar k, v, title: "T""#) == """
        T
        a │        ████████████████ 2
        b │████████ -1
        """)
  }

  @Test func `one column is counted, and too many categories are cut with a word`() throws {
    let text = try drawn("range 1..70 | chart bar n")
    #expect(text.hasSuffix("Only the first 50 values of n; 20 rows left out."))
    #expect(text.split(separator: "\n").count { $0.hasSuffix("█ 1") } == 50)
  }

  @Test func `a logarithmic axis has round ticks, and leaves out what has no logarithm`() throws {
    let rows = "table [{x: 300, y: 1e-6}, {x: 40000, y: 1}, {x: 0, y: 0.1}]"
    #expect(
      try elements("text", rows + " | chart scatter x, y, log: both") == [
        "y (log scale)", "1e-6", "0.0001", "0.01", "1", "200", "500", "1,000", "2,000", "5,000",
        "10k", "20k", "50k", "x (log scale)",
        "1 missing, infinite, zero or negative value left out.",
      ])
    #expect(try errorReport("orders | chart line ordered, price, log: x").contains("needs numbers"))
    #expect(try errorReport("orders | chart bar region, log: y").contains("is for `chart line`"))
  }

  @Test func `a column's title and format label the chart`() throws {
    let code =
      #"range 1..1 | derive v = 1234 | format v as currency("USD") | column v, title: "Sales""#
    let texts = try elements("text", code + " | chart bar n, v")
    #expect(texts.contains("Sales") && texts.contains("$1,234.00"))
  }

  @Test func `a bin holds its lower edge, and every row is in one`() throws {
    let tips = try elements("title", "range 0..10 | derive x = n / 10 | chart histogram x")
    #expect(
      tips.dropFirst() == [
        "0 – 0.2: 2", "0.2 – 0.4: 2", "0.4 – 0.6: 2", "0.6 – 0.8: 2", "0.8 – 1.0: 2",
        "1.0 – 1.2: 1",
      ])
    let chosen = try elements("title", "range 0..10 | chart histogram n, bins: 2")
    #expect(chosen.dropFirst() == ["0 – 5: 5", "5 – 10: 6"])
  }

  @Test(arguments: ["line", "scatter"])
  func `a large table is reduced, and keeps its one outlier`(kind: String) throws {
    let code = "range 1..100_000 | derive y = if(n == 54_321, 1000, n % 7) | chart \(kind) n, y"
    let texts = try elements("text", code)
    #expect(texts.contains("1,000") && texts.last?.hasPrefix("100,000 rows, ") == true)
    let topRow = try #require(drawn(code).split(separator: "\n").first { $0.hasPrefix("1,000 ┤") })
    #expect(topRow.last != "┤")
    #expect(try #require(bundle(code)["image/svg+xml"]).utf8.count < 50_000)
  }

  @Test(arguments: [
    ("days(n)", "8 Jan"), ("days(n * 10)", "Mar 2024"), ("days(n * 200)", "2030"),
  ])
  func `dates get ticks that suit their span`(step: String, tick: String) throws {
    let code = #"range 0..19 | derive d = date("2024-01-02") + \#(step) | chart line d, n"#
    #expect(try elements("text", code).contains(tick))
  }

  @Test(arguments: ["bar x, y", "line x, y", "scatter x, y", "histogram y", "histogram x, bins: 3"])
  func `awkward values are drawn without harm`(chart: String) throws {
    let values = [
      "0", "null", "1e308 * (n - 2)", "1e-320 * n", "1e280 * (n - 2)", #"float("nan")"#,
      "9223372036854775807 - n", "1e15 + n / 8", "seconds(n / 1000)", "days(n * 1_000_000)",
    ]
    let dates = [#"date("9999-12-31")"#, #"date("0001-01-01")"#, "datetime(n, unit: \"us\")"]
    for (x, y) in Array(zip(values, values)) + dates.map({ ($0, "n") }) {
      for rows in ["range 1..3", "range 1..3 | head 0"] {
        let svg = try bundle("\(rows) | derive x = \(x), y = \(y) | chart \(chart)")[
          "image/svg+xml"]
        let shapes = try #require(svg).split(separator: "<").map { $0.prefix { $0 != ">" } }
        #expect(!shapes.contains { $0.contains("nan") || $0.contains("inf") }, "\(x)")
      }
    }
  }

  @Test func `text stays text`() throws {
    let shown = try bundle(#"table [{k: "<b>\x1b"}] | chart bar k, title: "\"><i>""#)
    #expect(shown.values.allSatisfy { !$0.contains("\u{1B}") })
    #expect(shown["image/svg+xml"]?.contains("&lt;b&gt;") == true)
    #expect(shown["text/html"]?.contains("<i>") == false)
  }

  @Test func `a chart leaves the current table alone`() throws {
    #expect(try csv("range 1..2; range 5..6 | chart bar n; _") == "n\n1\n2")
  }

  @Test(arguments: [
    ("people | chart bar score, name", "`name` is text, so it can't be a height"),
    ("people | chart scatter name, score", "`name` is text, and a scatter needs numbers or dates"),
    ("people | chart line score", "a line chart needs a column for each axis"),
    ("people | chart line name, score, bins: 3", "`bins:` is for `chart histogram`"),
    (
      "range 1..9 | chart bar n, color: n",
      "`n` has more than 8 values, too many to tell apart by colour"
    ),
  ])
  func `a chart that makes no sense is refused`(code: String, message: String) throws {
    #expect(try errorReport(code).hasPrefix("error: \(message)\n"))
  }
}

struct ProseTests {
  @Test(arguments: [
    (#"x = 2; markdown f"**{$x}** a_b""#, "**2** a_b"),
    (#"x = "*a* <b> c_d"; markdown f"_{$x}_""#, #"_\*a\* &lt;b&gt; c_d_"#),
    (#"markdown f"{5 as currency('USD')}""#, "$5.00"),
    (#"x = "$5"; markdown f"{$x} to {$x}""#, #"<span>\$</span>5 to <span>\$</span>5"#),
  ])
  func `values in prose are never markup`(code: String, markdown: String) throws {
    #expect(try bundle(code)["text/markdown"] == markdown)
  }

  @Test(arguments: [
    "null", "true", "-7", "1.50", "2e0", "1e-07", #"float("inf")"#, #""\"\\\n\u001b{é}""#,
    #"date("2024-01-31")"#, #"datetime("2024-01-31T08:00:00Z")"#, #"duration("1d 2h")"#,
    "months(3)", #"[1, "a"]"#, #"{"a b": [2]}"#,
  ])
  func `a value's code gives the value back`(code: String) throws {
    let session = Session()
    _ = try session.outputs("x = \(code)")
    let value = try #require(session.value(named: "x"))
    _ = try session.outputs("y = \(value.code)")
    #expect(session.value(named: "y") == value)
  }
}
