import TableCore

/// Writes xlsx workbooks.
package enum WorkbookWriter {
  /// With `keepingOthers`, adds or replaces one sheet of the workbook at `path`, if there is one.
  package static func save(_ sheet: Sheet, named name: String, to path: String, keepingOthers: Bool)
    throws
  {
    try check(sheet, name: name)
    let old = keepingOthers && Paths.isOrdinaryFile(path) ? try existing(at: path) : nil
    var manifest = old?.manifest ?? WorkbookManifest()
    let position =
      manifest.sheetNames.firstIndex { $0.lowercased() == name.lowercased() }
      ?? manifest.sheetNames.count
    manifest.sheetNames.replaceSubrange(
      position..<min(position + 1, manifest.sheetNames.count), with: [name])
    var encoder = SheetEncoder(styles: manifest.styles)
    try AtomicFile.write(to: path) { sink in
      var zip = ZipWriter()
      // Programs that sniff a file's type look for these first, and they need no styles.
      for (name, text) in manifest.structure { try zip.add(name, text: text, to: sink) }
      for index in manifest.sheetNames.indices {
        let part = WorkbookManifest.part(ofSheet: index)
        try zip.add(part, to: sink) { write in
          guard index != position, let source = try old?.archive.open(part) else {
            return try encoder.write(sheet, to: write)
          }
          while case let chunk = try source.next(1 << 18), !chunk.isEmpty { try write(chunk) }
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
    guard sheet.rowCount < CellRange.rowLimit else {
      throw TableError(
        "it has \(Wording.count(sheet.rowCount, "row")), and a sheet holds at most "
          + "\(Wording.grouped(CellRange.rowLimit - 1)) under its header",
        hint: "keep fewer rows, or save as CSV or SQLite")
    }
    guard sheet.header.count <= CellRange.columnLimit else {
      throw TableError(
        "it has \(Wording.count(sheet.header.count, "column")), and a sheet holds at most "
          + Wording.grouped(CellRange.columnLimit))
    }
    guard (1...31).contains(name.utf16.count), name.first != "'", name.last != "'",
      !name.utf8.contains(where: { $0 < .space || #"\/?*[]:"#.utf8.contains($0) })
    else {
      throw TableError(
        "\(name.quoted) cannot name a sheet",
        hint: #"use 1 to 31 characters, without \ / ? * [ ] : or a ' at either end"#)
    }
  }

  private static func existing(at path: String) throws
    -> (archive: ZipArchive, manifest: WorkbookManifest)
  {
    let input = try Input(path: path)
    guard let archive = try? ZipArchive(input), let member = archive[WorkbookManifest.part],
      let json = try? archive.open(WorkbookManifest.part).next(min(member.size, 32 << 20)),
      let manifest = json.withUnsafeBufferPointer({ Value(json: $0) }).flatMap(
        WorkbookManifest.init)
    else {
      try Job.checkCancellation()
      throw TableError(
        "`sheet:` changes only workbooks that Rowan wrote, and another program has written this one",
        hint: "save under another name, or replace the whole workbook with `overwrite: true`")
    }
    return (archive, manifest)
  }

  /// Whether a sheet can be added to the file at `path`.
  package static func wroteFile(at path: String) -> Bool {
    Paths.isOrdinaryFile(path) && (try? existing(at: path)) != nil
  }
}
