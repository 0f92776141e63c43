import Foundation
import RowanSyntax
import TableCore
import TableFormats
import TableRendering
import TableViews

/// `save … by`: a file or a sheet for each group.
extension Save {
  private static let mostGroups = 1000

  func save(_ view: TableView, by keys: [NamedFormula], _ arguments: Arguments) throws {
    let groups = try view.relation.applying(.aggregate(keys: keys, results: [])).table(
      rows: 0..<Self.mostGroups + 1)
    guard groups.rowCount <= Self.mostGroups else {
      throw arguments["keys"].error(
        "`save` writes at most \(Wording.count(Self.mostGroups, "group"))")
    }
    guard groups.rowCount > 0 else { return Job.note("wrote nothing, since the table has no rows") }
    let captions = try arguments.option("caption").map { typed in
      let formula = try typed.formula(in: .columns(groups.schema))
      return try typed.blaming { try Relation(groups).column(formula) }
    }
    func rows(of group: Int) throws -> TableView {
      var part = view
      if let captions, !captions.isNull(group) { part.setCaption(captions[group].plainText) }
      for (key, column) in zip(keys, try groups.columns()) {
        try part.filter(
          column.isNull(group) ? key.formula.isNull : key.formula.isAmong([column[group]]))
      }
      return part
    }

    let template = try NameTemplate(arguments["path"], for: groups)
    let paths = template.names(.file)
    let format = try format(for: paths[0], arguments)
    let options = try options(for: format, arguments, varying: [.sheetToWrite])
    let isWorkbook = format.declaration == .xlsx
    let sheets = try arguments.option("sheet").map { try NameTemplate($0, for: groups) }
    // Everything is checked before the first file is written.
    let files = try paths.uniqued { $0 }.map { path in
      let members = paths.indices.filter { paths[$0] == path }
      var names: [String] = []
      if isWorkbook, sheets != nil || members.count > 1 {
        names = try (sheets ?? NameTemplate(keysOf: groups)).keeping(members).names(.sheet)
      }
      guard members.count == max(1, Set(names).count) else {
        throw arguments["path"].error(
          "several groups would have the same \(isWorkbook ? "sheet" : "file")",
          hint:
            "name every key in it, as in `f\"part-{\(Field.spelling(keys[keys.count - 1].name))}\(isWorkbook ? "" : "." + format.name)\"`"
        )
      }
      return (target: try Target(path, arguments), members: members, sheets: names)
    }

    let mode: WorkbookWriter.Mode =
      sheets == nil ? .replaceWorkbook : .keepOtherSheets(mayReplaceForeign: options.overwrites)
    var written: [String] = []
    for (target, members, names) in files {
      do {
        try target.write {
          // If the folder can't be made, writing says why.
          if template.namesFolders {
            try? FileManager.default.createDirectory(
              at: URL(filePath: target.path).deletingLastPathComponent(),
              withIntermediateDirectories: true)
          }
          guard !names.isEmpty else {
            return try format.save(rows(of: members[0]), options: options, to: target.path)
          }
          let made = try zip(names, members).map { ($0, try Sheet(rows(of: $1))) }
          try WorkbookWriter.save(made, to: target.path, mode: mode)
        }
      } catch {
        let outcome =
          written.isEmpty
          ? "no file was written" : "already written: \(Wording.list(written, limit: 50))"
        guard var failure = error as? Diagnostic else {
          Job.note(outcome)
          throw error
        }
        failure.message += "; " + outcome
        throw failure
      }
      written.append(target.quoted)
    }
  }
}
