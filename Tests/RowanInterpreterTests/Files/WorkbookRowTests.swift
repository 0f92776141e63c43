import Foundation
import Testing

@testable import RowanInterpreter

@Suite struct WorkbookRowTests {
  private func workbook(_ pipeline: String) throws -> Data {
    let file = URL.temporaryDirectory.appending(path: "rowan-test-\(UUID()).xlsx")
    defer { try? FileManager.default.removeItem(at: file) }
    _ = try Session.withExamples().outputs("\(pipeline) | save \"\(file.path)\";")
    return try Data(contentsOf: file)
  }

  /// A highlight, even one that matches nothing, sends every row through a page.
  @Test(arguments: [
    "orders", "orders | where false", "people | sort score desc | hide id | search \"e\"",
    "orders | column price, pinned: true, align: center | format price as percent(1)",
    "orders | format ordered as date(\"d MMM y\") | format price as currency(\"EUR\")",
    "orders | total price = sum(price) | row first {region: \"All\"}",
    "orders | total order_id = count(), extra = count()", "people | top 4",
    "orders | format price as heat | derive third = price / 3",
    "people | format name as upper(name) | format score as bar, null: \"--\"",
    #"table '[{"a": [1]}, {"a": 2.50}, {"a": "x"}, {"a": null}, {"a": true}]'"#,
    #"table "t,f\n2024-01-02T03:04:05Z,1e300\n1800-01-01T00:00:00.5Z,""#,
  ])
  func `rows taken from the columns are those that a page gives`(pipeline: String) throws {
    #expect(try workbook(pipeline) == workbook(pipeline + " | highlight where false, bold: true"))
  }
}
