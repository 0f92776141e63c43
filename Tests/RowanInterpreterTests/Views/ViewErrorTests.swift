import Testing

struct ViewErrorTests {
  static let mistakes: [(code: String, message: String)] = [
    (
      "table [{id: 1, p: 2}, {id: 2, p: 3}, {id: 3, p: 2}] | tree id, parent: p",
      "the tree has a cycle: 2 → 3 → 2"
    ),
    ("table [{id: 1, p: 1}] | tree id, parent: p", "the tree has a cycle: 1 → 1"),
    ("people | tree team, parent: name", #"the id "Blue" is repeated: 2 rows have it in `team`"#),
    (
      "people | tree id, parent: name", "`id` is an integer and `name` is text, so they never match"
    ),
    ("people | tree name", "`name` is text, not a column of nested records"),
    (#"people | tree team, separator: "/""#, #"the path "Red" is repeated in `team`"#),
    (
      "people | tree id, parent: manager_id | update manager_id = 4 where id == 1",
      "the tree has a cycle: 1 → 4 → 2 → 1"
    ),
    ("people | group team | drop team", "the hierarchy needs the column `team`"),
    (
      "people | total n = sum(score) | cast score as text",
      "in `score`, the total `n` needs `score` to stay an integer"
    ),
    (
      "people | total n = count() | where n > 1",
      "`n` is a total, which only `sort`, `expand`, `collapse` and view settings can use"
    ),
    ("people | expand all", "this table has no hierarchy to open or close"),
    ("people | group team | top 1, level: 2", "there is no level 2: the deepest is 1"),
    ("people | key team", #"`team` is "Blue" in 2 rows"#),
    ("people | key score", "`score` is null in 1 row"),
    ("people | key id | update id = 1", "`id` is 1 in 5 rows"),
    ("people | select rows 6", "there is no row 6: the table has 5 rows"),
    ("people | select rows 0", "rows are counted from 1, so 0 is not one"),
    (
      "people | select rows 1, 2, mode: single",
      "this selects 2 rows, and `mode: single` allows one"
    ),
    (#"people | select ids "Ada""#, #"the table has no key, so "Ada" identifies no row"#),
    ("people | move id before id", "`id` can't be moved next to itself"),
    ("people | move id before", "`before` needs a column after it"),
    ("people | format name as bytes", "`bytes` shows numbers, and `name` is text"),
    ("people | format score as precent", "no format named `precent`"),
    ("people | format score as number(99)", "`number` takes a number of decimals from 0 to 30"),
    (#"people | format score as currency("dollars")"#, #""dollars" is not a currency's code"#),
    (#"people | format score as number, locale: "xx_YY""#, #"no locale named "xx_YY""#),
    (#"orders | format ordered as date("%Y %K")"#, "`%K` means nothing in a date pattern"),
    ("people | column name, detail: max(score)", "an aggregate or a window can't be used here"),
    ("people | column name, width: 9..3", "this range runs backwards"),
    (#"people | highlight where true, color: "red;x:url(a)""#, #""red;x:url(a)" is not a colour"#),
    (##"people | style accent: "#12""##, ##""#12" is not a colour"##),
    (#"people | row first {nmae: "x"}"#, "no column named `nmae`"),
  ]

  @Test(arguments: mistakes) func aMistakeIsNamed(code: String, message: String) throws {
    #expect(try errorReport(code).prefix { $0 != "\n" } == "error: " + message)
  }

  @Test func anOptionThatAFormatInTextIgnoresIsNoted() throws {
    #expect(
      try notes(#"print f"{1 as number(2, local: 'de_DE')}""#)
        == ["`local:` changes nothing here, as a format takes only `locale:`"])
  }

  @Test func whatCouldNotBeMatchedIsNoted() throws {
    #expect(try notes("people | select ids 2, 9") == ["no row has the id 9"])
    #expect(
      try notes("people | selected")
        == ["no rows are selected; `select rows` or `select where` selects some"])
    #expect(
      try notes("people | skip 1 | tree id, parent: manager_id") == [
        "2 rows have a `manager_id` that is no row's `id`, such as 1, and are shown at the top level"
      ])
    #expect(try notes("people | tree id, parent: manager_id | where id > 3") == [])
  }
}
