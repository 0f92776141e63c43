import TableCore

/// An .ods spreadsheet: its list of sheets, and what their cells' styles say of numbers.
struct OpenDocument: Spreadsheet {
  static let contentPart = "content.xml"

  let archive: ZipArchive
  let sheets: [SheetEntry]
  /// By the name of a cell's style.
  let meanings: [String: NumberMeaning]
  /// Its dates are written out.
  var is1904: Bool { false }
  /// It has no way to say so.
  var wantsRecalculation: Bool { true }

  init(_ archive: ZipArchive) throws {
    guard String(decoding: try archive.open("mimetype").next(100)).contains("spreadsheet") else {
      throw ForeignFile.document.refusal
    }
    if archive["META-INF/manifest.xml"] != nil {
      try XMLStream.read(archive.open("META-INF/manifest.xml")) { name, _ in
        if "encryption-data" ~= name { throw ForeignFile.lockedWorkbook.refusal }
      }
    }
    let outline = DocumentOutline()
    for part in ["styles.xml", Self.contentPart] where archive[part] != nil {
      try XMLStream.read(archive.open(part), with: outline)
    }
    self.archive = archive
    sheets = outline.sheets
    meanings = outline.meanings
  }

  func scanner(ofSheet index: Int, feeding rows: SheetRows) throws -> any SheetScanner {
    try OpenDocumentSheet(index, of: self, feeding: rows)
  }
}

/// Finds the sheets and the styles. A number's style is turned into Excel's notation, as far as
/// `NumberMeaning` reads that.
private final class DocumentOutline: XMLHandler {
  private static let longestCode = 200

  private(set) var sheets: [SheetEntry] = []
  private var codes: [String: String] = [:]
  private var cellStyles: [String: (numberStyle: String?, parent: String?)] = [:]
  private var hiddenTableStyles: Set<String> = []
  private var tableDepth = 0

  // The style being read.
  private var styleName = ""
  private var code: String?
  private var literal: String?
  private var isPercentage = false
  /// For a literal among a number's digits, how many of them follow it.
  private var digitsAfterLiteral: Int?

  var meanings: [String: NumberMeaning] {
    cellStyles.compactMapValues { style in
      let name = style.numberStyle ?? style.parent.flatMap { cellStyles[$0]?.numberStyle }
      return name.flatMap { codes[$0] }.map(NumberMeaning.init(code:))
    }
  }

  func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
    if "table" ~= name {
      tableDepth += 1
      guard tableDepth == 1 else { return }
      let isHidden = attributes.text("style-name").map(hiddenTableStyles.contains) == true
      try sheets.makeRoom(for: 1)
      sheets.append(SheetEntry(name: attributes.text("name") ?? "", isHidden: isHidden))
    }
    guard tableDepth == 0 else { return }
    func zeros(_ attribute: StaticString) -> String {
      String(repeating: "0", count: min(attributes.number(attribute) ?? 0, Self.longestCode))
    }
    switch name {
    case "style":
      styleName = attributes.text("name") ?? ""
      cellStyles[styleName] = (
        attributes.text("data-style-name"), attributes.text("parent-style-name")
      )
    case "table-properties" where attributes.flag("display") == false:
      hiddenTableStyles.insert(styleName)
    case "number-style", "percentage-style", "currency-style", "date-style", "time-style":
      styleName = attributes.text("name") ?? ""
      isPercentage = "percentage-style" ~= name
      code = attributes.flag("truncate-on-overflow") == false ? "[h]" : ""
    case "number":
      let decimals = zeros("decimal-places")
      let isGeneral = attributes["decimal-places"] == nil
      code? += (attributes.flag("grouping") == true ? "#,##" : "") + zeros("min-integer-digits")
      code? += isGeneral ? ".#" : decimals.isEmpty ? "" : "." + decimals
    case "year", "month", "day": code? += "d"
    case "hours", "minutes", "seconds": code? += "h"
    case "text", "currency-symbol", "embedded-text":
      literal = ""
      digitsAfterLiteral = attributes.number("position")
    default: break
    }
  }

  func text(_ text: Bytes) {
    if literal?.utf8.count ?? .max < Self.longestCode { literal? += String(decoding: text) }
  }

  func end(_ name: XMLName) {
    switch name {
    case "table": tableDepth -= 1
    case "text", "currency-symbol", "embedded-text":
      guard let literal = literal.take(), let known = code, known.utf8.count < Self.longestCode
      else { return }
      code = adding(literal, to: known)
    case "number-style", "percentage-style", "currency-style", "date-style", "time-style":
      codes[styleName] = code.take().map { $0 + (isPercentage ? "%" : "") }
    default: break
    }
  }

  private func adding(_ literal: String, to code: String) -> String {
    let quoted = "\"\(literal.filter { $0 != "\"" })\""
    guard var digitsLeft = digitsAfterLiteral else { return code + quoted }
    var (place, isQuoted) = (code.endIndex, false)
    while digitsLeft > 0, place > code.startIndex {
      place = code.index(before: place)
      if code[place] == "\"" { isQuoted.toggle() }
      if code[place] == "0", !isQuoted { digitsLeft -= 1 }
    }
    return code[..<place] + quoted + String(repeating: "#", count: min(digitsLeft, 20))
      + code[place...]
  }
}
