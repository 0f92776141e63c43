import TableCore

/// An xlsx file's list of sheets, and what their cells refer to.
struct WorkbookFile: Spreadsheet {
  private let archive: ZipArchive
  private(set) var sheets: [SheetEntry] = []
  /// Each sheet's.
  private var sheetParts: [String] = []
  private let strings = SharedStrings()
  private var meanings: [NumberMeaning] = []
  private(set) var is1904 = false
  private(set) var wantsRecalculation = true
  private let related: [Relationship]

  /// Nil unless the workbook is as Rowan wrote it. Then it needs no guessing: the header is at the
  /// top, and every row counts.
  var manifest: WorkbookManifest? {
    WorkbookManifest(in: archive).flatMap { $0.describes(archive) ? $0 : nil }
  }

  private struct Relationship {
    var id: String
    var type: String
    var part: String
  }

  init(_ archive: ZipArchive) throws {
    self.archive = archive
    let relationships = try Self.relationships(of: "", in: archive)
    let main = relationships.first { $0.type == "officeDocument" }?.part ?? ""
    if main.lowercased().hasSuffix(".bin") { throw ForeignFile.binaryWorkbook.refusal }
    guard main.lowercased().hasSuffix(".xml"), !main.hasPrefix("word/"), !main.hasPrefix("ppt/")
    else {
      throw ForeignFile.document.refusal
    }
    let related = try Self.relationships(of: main, in: archive)
    self.related = related
    let parts = Dictionary(related.filter { $0.type == "worksheet" }.map { ($0.id, $0.part) }) {
      $1
    }
    var sheets: [SheetEntry] = []
    var sheetParts: [String] = []
    var is1904 = false
    // Every spreadsheet writes a `calcPr`.
    var wantsRecalculation = true
    try XMLStream.read(archive.open(main)) { name, attributes in
      if "workbookPr" ~= name, let flag = attributes.flag("date1904") {
        is1904 = flag
      } else if "calcPr" ~= name {
        wantsRecalculation =
          attributes.flag("fullCalcOnLoad") == true || attributes.flag("forceFullCalc") == true
          || attributes.flag("calcOnSave") == false || attributes.flag("calcCompleted") == false
          || attributes.number("calcId") == 0
      } else if "sheet" ~= name, let part = attributes.text("id").flatMap({ parts[$0] }) {
        let isHidden = (attributes.text("state") ?? "visible") != "visible"
        sheets.append(SheetEntry(name: attributes.text("name") ?? "", isHidden: isHidden))
        sheetParts.append(part)
      }
    }
    self.sheets = sheets
    self.is1904 = is1904
    self.wantsRecalculation = wantsRecalculation
    self.sheetParts = sheetParts
    if let source = try openRelated("sharedStrings") { try XMLStream.read(source, with: strings) }
    meanings = try numberMeanings()
  }

  func scanner(ofSheet index: Int, feeding rows: SheetRows) throws -> any SheetScanner {
    try WorksheetScanner(
      sheetParts[index], in: archive, strings: strings, meanings: meanings, feeding: rows)
  }

  private static func relationships(of part: String, in archive: ZipArchive) throws
    -> [Relationship]
  {
    let (folder, name) = Paths.split(part)
    let list = "\(folder)_rels/\(name).rels"
    guard archive[list] != nil else { return [] }
    var found: [Relationship] = []
    try XMLStream.read(archive.open(list)) { _, attributes in
      guard let id = attributes.text("Id"), let type = attributes.text("Type"),
        let target = attributes.text("Target")
      else { return }
      var steps: [Substring] = []
      for step in (target.hasPrefix("/") ? target : folder + target).split(separator: "/") {
        if step == ".." { _ = steps.popLast() } else if step != "." { steps.append(step) }
      }
      found.append(
        Relationship(id: id, type: Paths.split(type).name, part: steps.joined(separator: "/")))
    }
    return found
  }

  private func openRelated(_ type: String) throws -> (any ByteSource)? {
    try related.first { $0.type == type && archive[$0.part] != nil }.map {
      try archive.open($0.part)
    }
  }

  /// By the number of a cell's style.
  private func numberMeanings() throws -> [NumberMeaning] {
    guard let source = try openRelated("styles") else { return [] }
    var custom: [Int: NumberMeaning] = [:]
    var meanings: [NumberMeaning] = []
    var isInCellStyles = false
    try XMLStream.read(source) { name, attributes in
      let id = attributes.number("numFmtId") ?? 0
      switch name {
      case "numFmt": custom[id] = NumberMeaning(code: attributes.text("formatCode") ?? "")
      case "cellXfs": isInCellStyles = true
      case "cellStyleXfs": isInCellStyles = false
      case "xf" where isInCellStyles: meanings.append(custom[id] ?? NumberMeaning(builtIn: id))
      default: break
      }
    }
    return meanings
  }
}
