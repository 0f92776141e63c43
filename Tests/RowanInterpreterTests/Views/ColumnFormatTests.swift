import Testing

struct ColumnFormatTests {
  @Test func floatsLineUpAtThePointAndNeverPassForWholeNumbers() throws {
    let code = """
      table [{x: 99.997}, {x: 2}, {x: 12345.6789123}, {x: 0.00001234}, {x: 99.9999999999}]
      | cast x as float
      """
    let expected = """
                 x
             float
      ────────────
         99.997
          2.00
      12345.68
          0.000012
        100.00
      5 rows
      """
    #expect(try text(code) == expected)
  }

  @Test func numbersKeepEveryDigitAndRoundHalvesAwayFromZero() throws {
    let code = """
      table [{x: 12345678901234567890123456789.125}, {x: -0.005}, {x: -0.004}]
      | select a = f"{x as number(2)}", b = f"{x as percent(1)}"
      """
    let expected = """
      a,b
      "12,345,678,901,234,567,890,123,456,789.13","1,234,567,890,123,456,789,012,345,678,912.5%"
      -0.01,-0.5%
      0.00,-0.4%
      """
    #expect(try csv(code) == expected)
  }

  @Test func currenciesFollowTheirLocale() throws {
    let code = """
      table [{x: -1234567.895}] | derive y = x, z = x
      | format x as currency("INR"), locale: "en_IN" | format y as currency("JPY")
      | format z as number(1), locale: "de_DE"
      """
    let expected = """
                   x            y             z
             decimal      decimal       decimal
      ──────────────  ───────────  ────────────
      -₹12,34,567.90  -¥1,234,568  -1.234.567,9
      1 row
      """
    #expect(try text(code) == expected)
  }

  @Test func sizesTakeTheNextUnitBeforeTheyReachAThousand() throws {
    let code = #"table [{x: 999}, {x: 999949}, {x: 999950}] | select s = f"{x as bytes}""#
    let expected = """
      s
      999 B
      999.9 kB
      1.0 MB
      """
    #expect(try csv(code) == expected)
  }

  @Test func datesAreGregorianAndCanBeRelative() throws {
    let code = """
      table [{d: date("1500-03-01"), r: today() - days(1)}]
      | format d as date("EEEE d MMMM y"), locale: "de_DE" | format r as relative
      """
    let expected = """
      d                       r
      date                    date
      ──────────────────────  ─────────
      Donnerstag 1 März 1500  yesterday
      1 row
      """
    #expect(try text(code) == expected)
  }

  @Test func barsStartAtZeroAndNullsCanBeNamed() throws {
    let code = #"table [{x: -5}, {x: 20}, {x: 7}, {x: null}] | format x as bar, null: "--""#
    let expected = """
                  x
            integer
      ─────────────
      -5 ██
      20   ████████
       7   ██▊
      --
      4 rows
      """
    #expect(try text(code) == expected)
  }

  @Test func aFormatGoesOnWorkingWhenWhatItReadsIsDropped() throws {
    let code = """
      people | head 2 | format name as f"{name} ({team})" | column name, detail: email
      | highlight where score == max(score), icon: "★" | select name | rename who = name
      """
    let expected = """
      who
      text
      ───────────────
      ★ Ada (Red)
      ada@example.org
      Bo (Blue)
      bo@example.com
      2 rows
      """
    #expect(try text(code) == expected)
  }

  @Test func longTextWrapsWithinItsLinesAndWidth() throws {
    let code =
      #"table [{t: "one two three four five six seven", u: "a\tb\nc"}] | column t, width: 10, lines: 2"#
    let expected = """
      t           u
      text        text
      ──────────  ─────
      one two     a⇥b↵c
      three fou…
      1 row
      """
    #expect(try text(code) == expected)
  }

  @Test func pinnedColumnsAreTheLastToBeDropped() throws {
    let code = "orders | head 1 | column price, pinned: true"
    let expected = """
        price  order_id  ordered
      decimal   integer  date
      ───────  ────────  ──────────
        45.00         1  2023-11-02
      1 row
      6 more columns: region,
      country, customer, product,
      quantity and returned
      """
    #expect(try text(code, width: 30) == expected)
  }

  @Test func totalsStayInSightWhenEmptyColumnsGo() throws {
    let code = "orders | group region | total n = count() | collapse all"
    let expected = """
      region                n
                      integer
      ──────────────  ───────
      ▸ Americas (2)        2
      ▸ Asia (3)            3
      ▸ Europe (3)          3
      ──────────────  ───────
      Total                 8
      8 rows in 3 groups
      8 more columns: order_id,
      ordered, country, customer,
      product, quantity, price and
      returned
      """
    #expect(try text(code, width: 30) == expected)
  }
}
