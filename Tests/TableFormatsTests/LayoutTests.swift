import Testing

@testable import TableFormats

private let clean = """
  bed text|plants integer|litres decimal
  "ferns"|12|30.5
  "old cacti"|40|4.0
  """

@Suite struct LayoutTests {
  @Test(arguments: [
    "bed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\n",
    "bed,plants,litres\r\nferns,12,30.5\rold cacti,40,4.0",
    "bed;plants;litres\nferns;12;30,5\nold cacti;40;4,0\n",
    "bed\tplants\tlitres\nferns\t12\t30.5\nold cacti\t40\t4.0\n",
    "bed|plants|litres\nferns|12|30.5\nold cacti|40|4.0\n",
    "sep=^\nbed^plants^litres\nferns^12^30.5\nold cacti^40^4.0\n",
    "bed, plants, litres\nferns, 12, 30.5\n \"old cacti\" , 40, 4.0\n",
    "\"bed\",\"plants\",\"litres\"\n\"ferns\",\"12\",\"30.5\"\n\"old cacti\",\"40\",\"4.0\"\n",
    "'bed','plants','litres'\n'ferns',12,30.5\n'old cacti',40,4.0\n",
    "\n\nbed,plants,litres\n\nferns,12,30.5\n,,\n , ,\nold cacti,40,4.0\n\n\n",
    "bed,plants,litres,\nferns,12,30.5,\nold cacti,40,4.0,\n",

    "```csv\nbed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\n```\n",
    "\u{FEFF} bed ,plants\u{A0},litres\nferns ,12,30.5\nold cacti,40 ,4.0\n",
    "bed        plants  litres\nferns          12    30.5\nold cacti      40     4.0\n",
    "| bed | plants | litres |\n|:--|--:|--:|\n| ferns | 12 | 30.5 |\n| old cacti | 40 | 4.0 |\n",
  ])
  func `a clean file written another way gives the same table, without a note`(text: String) {
    #expect(read(text) == clean)
  }

  @Test(arguments: [
    Case(
      "Water report\nWeek 14\n\nbed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\n",
      #"set aside 2 lines above the table, starting "Water report"; `skip: 0` keeps them"#),
    Case(
      "Site:,North,\nDate:,2024-01-31,\n\nbed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\n",
      #"set aside 2 lines above the table, starting "Site:"; `skip: 0` keeps them"#),
    Case(
      "bed,plants,litres\n,(count),(l)\nferns,12,30.5\nold cacti,40,4.0\n",
      #"set aside line 2, which looks like units ("(count)"); `header: 2` adds it to the names, and `header: 1` keeps it as data"#
    ),
    Case(
      "bed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\n\nSource: meters, north side\n",
      #"set aside 1 line below the table, starting "Source: meters"; `footer: 0` keeps them"#),
    Case(
      "bed,plants,litres\nferns,12,30.5,\nold cacti,40,4.0,\n",
      "lines 2 and 3 have more than 3 fields; a surplus empty field was left out"),
    Case(
      "bed,plants,litres\nferns,12,30.5\nold cacti,40,4.0\nTotal,52,34.5\n",
      #"set aside the "Total" row on line 4, which equals the sums; `footer: 0` keeps it"#),
  ])
  func `what surrounds the table is set aside, with a note`(example: Case) {
    #expect(example.result == clean + "\nnote: " + example.expected)
  }

  @Test(arguments: [
    Case("a,b\n", "a null|b null"),
    Case("a,,a,a_2\n1,2,3,4\n", "a integer|column_2 integer|a_3 integer|a_2 integer\n1|2|3|4"),
    Case("land,2022,2023\nx,5,7\n", "land text|2022 integer|2023 integer\n\"x\"|5|7"),
    Case(",n\n0,5\n1,7\n", "column_1 integer|n integer\n0|5\n1|7"),
    Case("Full Name\nAda Byron\nAl Green\n", "Full Name text\n\"Ada Byron\"\n\"Al Green\""),
    Case("kg\n1,5\n2,25\n", "kg decimal\n1.50\n2.25"),
    Case("a,b\nx,1\nbob,\n", "a text|b integer\n\"x\"|1\n\"bob\"|null"),
    Case(#"a,b\#n"5\" nail",1\#n"x\\",2"#, #"a text|b integer\#n"5\" nail"|1\#n"x\\"|2"#),
    Case(#"a,b\#n"C:\",1"#, #"a text|b integer\#n"C:\\"|1"#),
    Case("a,b\n5\" nail,1\n", #"a text|b integer\#n"5\" nail"|1"#),
    Case(
      "a,b\nx,y\nu\"v, w\"\n",
      #"""
      a text|b text
      "x"|"y"
      "u\"v"|"w\""
      note: line 3 has a stray quote, kept as text (`quote:` and `escape:` say how fields are quoted)
      """#),
    Case(
      "x,1\ny,2\n",
      """
      column_1 text|column_2 integer
      "x"|1
      "y"|2
      note: the first row looks like data, so the columns are numbered; `header: true` takes it as names
      """),
    Case(
      "Ann,Sales\nBo,Legal\nCy,Sales\n",
      """
      Ann text|Sales text
      "Bo"|"Legal"
      "Cy"|"Sales"
      note: the first row was taken as names, though "Sales" is also a value below it; `header: false` keeps it as data, and `header: true` confirms the names
      """),
    Case(
      ",North,,South,\nday,in,out,in,out\nmon,1,2,3,4\n",
      """
      day text|North in integer|North out integer|South in integer|South out integer
      "mon"|1|2|3|4
      note: joined 2 header rows into the names; `skip: 0, header: 1` takes only the first, and `skip: 1` only the last
      """),
    Case(
      "firm,n\nShell,1\nBP,2\nTotal,7\n",
      """
      firm text|n integer
      "Shell"|1
      "BP"|2
      "Total"|7
      note: kept the "Total" row on line 4, which does not equal the sums; `footer: 1` leaves it out
      """),
    Case(
      "firm,n,spills\nShell,1,0\nBP,2,0\nTotal,7,0\n",
      """
      firm text|n integer|spills integer
      "Shell"|1|0
      "BP"|2|0
      "Total"|7|0
      note: kept the "Total" row on line 4, which does not equal the sums; `footer: 1` leaves it out
      """),
    Case(
      "a,b,c\n1,2,3\n4,5\n6,7,8,9\n1,2,3\n",
      """
      a integer|b integer|c integer|column_4 integer
      1|2|3|null
      4|5|null|null
      6|7|8|9
      1|2|3|null
      note: line 3 has fewer than 3 fields; the rest are null
      note: line 4 has more than 3 fields; the rest are in extra columns (a value that holds a separator needs quotes around it)
      """),
    Case(
      "a,b,c\n1,\"x,2\n3,y,4\n5,\"z\",6\n7,\"say \"hi\" now\",8\n",
      #"""
      a integer|b text|c integer
      1|"\"x"|2
      3|"y"|4
      5|"z"|6
      7|"say \"hi\" now"|8
      note: lines 2 and 5 have a stray quote, kept as text (`quote:` and `escape:` say how fields are quoted)
      """#),
  ])
  func `headers and malformed rows are read without losing a value`(example: Case) {
    #expect(example.result == example.expected)
  }

  @Test(arguments: [
    Case("junk\nmore\na\n1\n", "a integer\n1") { $0.skip = 2 },
    Case("a\n1\n2\n3\n", "a integer\n1") { $0.footer = 2 },
    Case("a\n1\n", "a null") { $0.footer = 9 },
    Case("a,b\nx,1\ny,2\nTotal,3\n", "a text|b integer\n\"x\"|1\n\"y\"|2\n\"Total\"|3") {
      $0.footer = 0
    },
    Case("#x\na,b\n#1,2\n3,4\n", "a integer|b integer\n3|4") {
      $0.formatOptions[.comment] = .text("#")
    },
    Case("a,b\n", "column_1 text|column_2 text\n\"a\"|\"b\"") { $0.headerRows = 0 },
    Case("a,b\nx,y\n1,2\n", "a x integer|b y integer\n1|2") { $0.headerRows = 2 },
    Case("a:b\n1,5:2\n", "a decimal|b integer\n1.5|2") { $0.delimiter = ":" },
    Case("a,b\n\"x,y\"\n", #"a text|b text\#n"\"x"|"y\"""#) {
      $0.formatOptions[.quote] = .text("")
    },
    Case("a,b\n x ,1\n", "a text|b integer\n\" x \"|1") { $0.trim = false },
    Case("a,b\n 007,NA\n,\n", "a text|b text\n\" 007\"|\"NA\"\nnull|null") { $0.isAllText = true },
    Case("a\n'=1\n''-\n'x\n", "a text\n\"=1\"\n\"'-\"\n\"'x\"") { $0.unguard = true },
    Case("a\n1\n", "error: cannot read the text: `sheet:` is for xlsx files, and this is csv") {
      $0.formatOptions[.sheet] = .integer(1)
    },
    Case(
      "a\n1\n", #"error: cannot read the text: `quote:` takes one ASCII character, not "||""#
    ) {
      $0.formatOptions[.quote] = .text("||")
    },
  ])
  func `options settle what detection would guess`(example: Case) {
    #expect(example.result == example.expected)
  }

  @Test(
    arguments: [
      "a,b\n\"x,y\",1\n\"z\",2\n", "a,b\n'x,y',1\n'z',2\n", "a,b\n\"x\\\",y\",1\n\"z\",2\n",
      "a,b\n\"x,1\ny,2\nz,3\n", "\"a,\",b\n\",,\",1\n",
    ], ["||", "§"])
  func `a long delimiter is read as a comma is, however fields are quoted`(
    text: String, delimiter: String
  ) {
    let long = read(text.replacing(",", with: delimiter)) { $0.delimiter = delimiter }
    #expect(long.replacing(delimiter, with: ",") == read(text))
  }
}
