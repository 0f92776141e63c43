/// All that a workbook holds besides its sheets' cells.
///
/// It is stored in the workbook, which lets a later save add a sheet. Most programs drop it when they
/// save, but some keep every part that they do not know, so `describes` checks that it is still true.
struct WorkbookManifest {
  static let part = "rowan/workbook.json"
  static let stylesPart = "xl/styles.xml"
  static let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
  static let namespace = "\(schemas)/spreadsheetml/2006/main"
  private static let schemas = "http://schemas.openxmlformats.org"
  private static let relationships = "\(schemas)/officeDocument/2006/relationships"

  struct Entry {
    var name: String
    var headerRowCount = 1
    /// The number of the table's last row, or 0 in a sheet from before version 3.
    var lastRow = 0
  }

  var sheets: [Entry] = []
  var styles = [Sheet.Style()]

  static func part(ofSheet index: Int) -> String { "xl/worksheets/sheet\(index + 1).xml" }

  /// The XML parts that say what the other parts are, by name.
  var structure: [(name: String, text: String)] {
    let parts = sheets.indices.map {
      ("worksheet", String(Self.part(ofSheet: $0).dropFirst(3)))
    }
    return [
      ("[Content_Types].xml", contentTypes),
      ("_rels/.rels", Self.list([("officeDocument", "xl/workbook.xml")])),
      ("xl/workbook.xml", workbook),
      ("xl/_rels/workbook.xml.rels", Self.list(parts + [("styles", "styles.xml")])),
    ].map { ($0, Self.declaration + $1) }
  }

  private var contentTypes: String {
    let parts =
      [("xl/workbook.xml", "sheet.main"), (Self.stylesPart, "styles")]
      + sheets.indices.map { (Self.part(ofSheet: $0), "worksheet") }
    let overrides = parts.map { name, type in
      """
      <Override PartName="/\(name)" \
      ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.\(type)+xml"/>
      """
    }
    return """
      <Types xmlns="\(Self.schemas)/package/2006/content-types">\
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
      <Default Extension="xml" ContentType="application/xml"/>\
      <Default Extension="json" ContentType="application/json"/>\(overrides.joined())</Types>
      """
  }

  private static func list(_ related: [(type: String, target: String)]) -> String {
    let items = related.enumerated().map { index, item in
      "<Relationship Id=\"rId\(index + 1)\" Type=\"\(relationships)/\(item.type)\" Target=\"\(item.target)\"/>"
    }
    return
      "<Relationships xmlns=\"\(schemas)/package/2006/relationships\">\(items.joined())</Relationships>"
  }

  private var workbook: String {
    let elements = sheets.enumerated().map { index, sheet in
      "<sheet name=\"\(sheet.name.xmlEscaped)\" sheetId=\"\(index + 1)\" r:id=\"rId\(index + 1)\"/>"
    }
    return """
      <workbook xmlns="\(Self.namespace)" xmlns:r="\(Self.relationships)">\
      <bookViews><workbookView/></bookViews><sheets>\(elements.joined())</sheets>\
      \(printTitles)</workbook>
      """
  }

  /// The header is printed on every page, and so is the first column. Before version 3, that was
  /// only so for a header of several rows.
  private var printTitles: String {
    let names = sheets.enumerated().filter { $1.headerRowCount > 1 || $1.lastRow > 0 }.map {
      index, sheet in
      let quoted = "'\(sheet.name.replacing("'", with: "''").xmlEscaped)'"
      return """
        <definedName name="_xlnm.Print_Titles" localSheetId="\(index)">\
        \(quoted)!$A:$A,\(quoted)!$1:$\(sheet.headerRowCount)</definedName>
        """
    }
    return names.isEmpty ? "" : "<definedNames>\(names.joined())</definedNames>"
  }

  /// The distinct elements of one kind, which styles refer to by position.
  private struct Pool {
    var items: [String] = []
    private var positions: [String: Int] = [:]

    mutating func position(of item: String) -> Int {
      if let known = positions[item] { return known }
      positions[item] = items.count
      items.append(item)
      return items.count - 1
    }

    func element(_ name: String) -> String {
      items.isEmpty ? "" : "<\(name) count=\"\(items.count)\">\(items.joined())</\(name)>"
    }
  }

  var styleSheet: String {
    var (codes, fonts, fills, borders, cells) = (Pool(), Pool(), Pool(), Pool(), Pool())
    // Excel reserves the first two fills, and the first 164 number formats.
    fills.items = ["none", "gray125"].map { "<fill><patternFill patternType=\"\($0)\"/></fill>" }
    cells.items = styles.map { style in
      let code = style.numberFormat.map { 164 + codes.position(of: $0.xmlEscaped) } ?? 0
      let color = style.color.map { "<color rgb=\"FF\($0.xmlEscaped)\"/>" } ?? ""
      let font = fonts.position(
        of: "<font>\(style.isBold ? "<b/>" : "")\(style.isItalic ? "<i/>" : "")"
          + "<sz val=\"11\"/>\(color)<name val=\"Calibri\"/><family val=\"2\"/></font>")
      let fill = style.background.map {
        fills.position(
          of:
            "<fill><patternFill patternType=\"solid\"><fgColor rgb=\"FF\($0.xmlEscaped)\"/></patternFill></fill>"
        )
      }
      let line = " style=\"thin\""
      let border = borders.position(
        of: "<border><left\(style.hasLineAtLeft ? line : "")/><right/>"
          + "<top\(style.hasLineAbove ? line : "")/>"
          + "<bottom\(style.hasLineBelow ? line : "")/><diagonal/></border>")
      let side = style.alignment ?? (style.indent > 0 ? "left" : "general")
      return """
        <xf numFmtId="\(code)" fontId="\(font)" fillId="\(fill ?? 0)" borderId="\(border)" xfId="0" \
        applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">\
        <alignment horizontal="\(side.xmlEscaped)" indent="\(min(style.indent, 15))"/></xf>
        """
    }
    codes.items = codes.items.enumerated().map {
      "<numFmt numFmtId=\"\(164 + $0)\" formatCode=\"\($1)\"/>"
    }
    return """
      \(Self.declaration)<styleSheet xmlns="\(Self.namespace)">\
      \(codes.element("numFmts"))\(fonts.element("fonts"))\
      \(fills.element("fills"))\(borders.element("borders"))\
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
      \(cells.element("cellXfs"))\
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>
      """
  }
}
