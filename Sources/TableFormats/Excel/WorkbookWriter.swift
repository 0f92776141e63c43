import TableCore

/// Writes xlsx workbooks.
package enum WorkbookWriter {
  /// What becomes of a workbook that is already at the path.
  package enum Mode {
    case replaceWorkbook
    /// Adds or replaces one sheet. Another program's workbook can only be replaced whole.
    case keepOtherSheets(mayReplaceForeign: Bool)
  }

  private typealias Existing = (archive: ZipArchive, manifest: WorkbookManifest)

  /// Writes all of the sheets, or none.
  package static func save(_ sheets: [(name: String, sheet: Sheet)], to path: String, mode: Mode)
    throws
  {
    for (name, sheet) in sheets { try check(sheet, name: name) }
    guard case .keepOtherSheets(let mayReplaceForeign) = mode else {
      return try write(sheets, to: path, keeping: nil, onlyOver: nil)
    }
    try FolderLock.whileHeld(for: path) {
      let version = FileVersion(at: path)
      let old =
        Paths.isOrdinaryFile(path)
        ? try existing(at: path, mayReplaceForeign: mayReplaceForeign) : nil
      try write(sheets, to: path, keeping: old, onlyOver: version)
    }
  }

  private static func write(
    _ sheets: [(name: String, sheet: Sheet)], to path: String, keeping old: Existing?,
    onlyOver version: FileVersion?
  ) throws {
    var manifest = old?.manifest ?? WorkbookManifest()
    var written: [Int: Sheet] = [:]
    for (name, sheet) in sheets {
      let position =
        manifest.sheets.firstIndex { $0.name.lowercased() == name.lowercased() }
        ?? manifest.sheets.count
      let entry = WorkbookManifest.Entry(
        name: name, headerRowCount: sheet.header.count, lastRow: sheet.header.count + sheet.rowCount
      )
      manifest.sheets.replaceSubrange(
        position..<min(position + 1, manifest.sheets.count), with: [entry])
      written[position] = sheet
    }
    var encoder = SheetEncoder(styles: manifest.styles)
    try AtomicFile.write(to: path, onlyOver: version) { sink in
      var zip = ZipWriter()
      // Programs that sniff a file's type look for these first, and they need no styles.
      for (name, text) in manifest.structure { try zip.add(name, text: text, to: sink) }
      for index in manifest.sheets.indices {
        let part = WorkbookManifest.part(ofSheet: index)
        try zip.add(part, to: sink) { write in
          if let sheet = written[index] { return try encoder.write(sheet, to: write) }
          try old?.archive.open(part).copy(to: write)
        }
      }
      manifest.styles = encoder.styles
      try zip.add(WorkbookManifest.stylesPart, text: manifest.styleSheet, to: sink)
      try zip.add(WorkbookManifest.part, text: manifest.json.jsonText, to: sink)
      try zip.finish(to: sink)
    }
    if encoder.inexactCount > 0 {
      Job.note(
        "wrote \(Wording.count(encoder.inexactCount, "value")) as text, since Excel has no number or "
          + "date that is exactly the same")
    }
  }

  private static func check(_ sheet: Sheet, name: String) throws {
    guard sheet.lineCount <= CellRange.rowLimit else {
      throw TableError(
        "it has \(Wording.count(sheet.rowCount, "row")), and a sheet holds at most "
          + "\(Wording.grouped(CellRange.rowLimit - sheet.header.count)) under its header",
        hint: "keep fewer rows, or save as CSV or SQLite")
    }
    guard sheet.columns.count <= CellRange.columnLimit else {
      throw TableError(
        "it has \(Wording.count(sheet.columns.count, "column")), and a sheet holds at most "
          + Wording.grouped(CellRange.columnLimit),
        hint: "keep fewer columns, or save as CSV")
    }
    guard (1...31).contains(name.utf16.count), name.first != "'", name.last != "'",
      !name.utf8.contains(where: { $0 < .space || #"\/?*[]:"#.utf8.contains($0) })
    else {
      throw TableError(
        "\(name.quoted) cannot name a sheet",
        hint: #"use 1 to 31 characters, without \ / ? * [ ] : or a ' at either end"#)
    }
  }

  /// Nil for another program's workbook that may be replaced.
  private static func existing(at path: String, mayReplaceForeign: Bool) throws -> Existing? {
    let input = try Input(path: path)
    let archive = try? ZipArchive(input)
    let manifest = archive.flatMap(WorkbookManifest.init(in:))
    try Job.checkCancellation()
    guard let archive, let manifest else {
      if mayReplaceForeign { return nil }
      throw TableError(
        "`sheet:` changes only workbooks that Rowan wrote, and another program has written this one",
        hint: "save under another name, or replace the whole workbook with `overwrite: true`")
    }
    // Here `overwrite:` is no leave to replace it: whoever loaded it needs that to add a sheet.
    guard manifest.describes(archive) else {
      throw TableError(
        "another program has changed this workbook since Rowan wrote it, and `sheet:` would lose "
          + "those changes",
        hint: "save under another name, or leave out `sheet:` to replace the whole workbook")
    }
    return (archive, manifest)
  }
}
