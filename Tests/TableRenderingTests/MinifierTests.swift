import Testing

@testable import TableRendering

@Suite struct MinifierTests {
  @Test func declaredNamesAreShortenedEverywhere() {
    #expect(Minifier.script("; ; const total = 1;\nuse(total, total);") == ";;let a=1;use(a,a);")
  }

  @Test(arguments: ["x.total", "{ total }", "{ total: 2 }"])
  func aNameThatIsAlsoAPropertyIsKept(use: String) {
    #expect(Minifier.script("; ; const total = 1; use(\(use));").contains(" total=1"))
  }

  @Test func spacesThatMatterAreKept() {
    #expect(Minifier.script(#"use(x - -y, "a  b", typeof z);"#) == #"use(x- -y,"a  b",typeof z);"#)
  }
}
