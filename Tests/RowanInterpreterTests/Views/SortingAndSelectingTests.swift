import Testing

struct SortingAndSelectingTests {
  @Test func earlierKeysStayOnAsTieBreaks() throws {
    let code = "people | select name, score | sort name desc | sort score"
    let expected = """
      name,score
      Émile,82
      Bo,82
      Dev,88
      Ada,95
      Cleo,
      """
    #expect(try csv(code) == expected)
  }

  @Test func sortNoneRestoresTheOrderOfTheSource() throws {
    let code = #"people | select name | sort name desc | where name != "Bo" | sort none"#
    let expected = """
      name
      Ada
      Cleo
      Dev
      Émile
      """
    #expect(try csv(code) == expected)
  }

  @Test func aColumnIsSortedByItsSortKey() throws {
    let code = "people | select name, score | column name, sort_by: length(name) | sort name desc"
    let expected = """
      name,score
      Émile,82
      Cleo,
      Ada,95
      Dev,88
      Bo,82
      """
    #expect(try csv(code) == expected)
  }

  @Test func aSortMarkGoesWhenItsColumnChanges() throws {
    let code = "people | select name, score | sort score | derive score = -score | head 2"
    let expected = """
      name     score
      text   integer
      ─────  ───────
      Bo         -82
      Émile      -82
      2 rows
      """
    #expect(try text(code) == expected)
  }

  @Test func theSelectionFollowsItsRows() throws {
    let code =
      "people | sort name desc | select rows 1, 3 | sort score | group team | selected | select name, team"
    let expected = """
      name,team
      Émile,Red
      Cleo,Red
      """
    #expect(try csv(code) == expected)
  }

  @Test func rowsAreCountedInDisplayOrder() throws {
    let code =
      "people | select name, team | group team | collapse all | select rows 2..3 | selected"
    let expected = """
      name,team
      Dev,Blue
      Ada,Red
      """
    #expect(try csv(code) == expected)
  }

  @Test func aSelectionCanBeExtended() throws {
    let code =
      #"people | key name | select ids "Bo" | select where score > 90, add: true | selected | select name"#
    let expected = """
      name
      Ada
      Bo
      """
    #expect(try csv(code) == expected)
  }

  @Test func newRowsStartWithNoSelection() throws {
    let code = "people | select rows all | append people | summarize n = count(where: selected())"
    let expected = """
      n
      0
      """
    #expect(try csv(code) == expected)
  }

  @Test func rowsCanBeMoved() throws {
    let code = "people | select name | move rows 4..5 before 2 | move rows 1 last"
    let expected = """
      name
      Dev
      Émile
      Bo
      Cleo
      Ada
      """
    #expect(try csv(code) == expected)
  }

  @Test func aTotalCanBeMovedAmongTheColumns() throws {
    let code =
      "people | select name, score | head 1 | total n = count(), m = max(score) | move m, n after name | move name last"
    let expected = """
                   m        n    score  name
             integer  integer  integer  text
      ─────  ───────  ───────  ───────  ────
                                    95  Ada
      ─────  ───────  ───────  ───────  ────
      Total       95        1
      1 row
      """
    #expect(try text(code) == expected)
  }

  @Test func showDefaultHidesOnlyWhatIsHiddenByDefault() throws {
    let code =
      "people | head 1 | column email, hidden: true | show all | hide id, team | show default"
    let expected = """
      id,name,team,score,manager_id
      1,Ada,Red,95,
      """
    #expect(try csv(code) == expected)
  }

  @Test func searchReadsFormattedTextAndNoHiddenColumn() throws {
    let code =
      #"orders | select order_id, ordered, price, country | hide country | format ordered as date("MMM") | search "ja""#
    let expected = """
      order_id,ordered,price
      3,2024-01-09,1.50
      4,2024-01-23,62.25
      """
    #expect(try csv(code) == expected)
  }

  @Test(arguments: ["0", "00", "05", "10", "7", "-1", "120"])
  func searchFindsInNumbersWhatItFindsInTheirText(needle: String) throws {
    for value in ["n", "n % 130", "if(n > 0, n % 50 * 0.05, null)"] {
      let numbers = "range -200..1100 | select x = \(value)"
      let found = try csv("\(numbers) | search \"\(needle)\"")
      #expect(try found == csv("\(numbers) | where contains(text(x), \"\(needle)\")"))
    }
  }

  @Test func searchFindsDigitsInNumbers() throws {
    let code = #"orders | select price | search "5.5""#
    let expected = """
      price
      135.50
      """
    #expect(try csv(code) == expected)
  }
}
