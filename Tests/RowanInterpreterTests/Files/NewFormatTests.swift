import Foundation
import RowanSyntax
import TableCore
import TableViews
import Testing

@testable import RowanInterpreter
@testable import TableFormats

/// All that a new format needs, but for its line in the registry: a signature, and then a byte for
/// each row of one column.
extension FileFormat {
  private static let mark = Array("OCTETS".utf8)
  private static let columnName = FormatOption("column", .word, "The name of its one column.")

  fileprivate static let octets = FileFormat(
    name: "octets", title: "Octets", extensions: ["oct"], signature: mark,
    reader: FormatReader(options: [columnName], traits: [.statesItsSchema]) { input, options in
      let name = options.formatOptions[columnName]?.text ?? "byte"
      var column = ColumnAppender(Field(name, .integer))
      for byte in try input.contents().next(1024).dropFirst(mark.count) {
        try column.append(integer: Int64(byte))
      }
      return LoadedTable(table: Table([(name, try column.finish())]))
    },
    writer: .streaming { rows, _, sink in
      try sink(mark + rows.table().column(at: 0).integers.map { UInt8(clamping: $0) })
    })
}

struct NewFormatTests {
  private let formats = FormatRegistry(FormatRegistry.builtIn.all + [RegisteredFormat(.octets)])

  /// Parses one step by its manual, as a session does.
  private func arguments(_ code: String, for manual: Manual) throws -> Arguments {
    let form = Grammar.Form(manual.syntax, options: manual.options.map(\.name), isSource: true)
    let grammar = Grammar(commands: [manual.name: [form]], nearest: { _, _ in nil })
    let statements = try Parser.statements(in: SourceText(code), grammar: grammar)
    guard case .pipeline(let pipeline) = statements[0].body else { throw NothingToCheck() }
    return Arguments(context: StatementContext(in: try .withExamples()), step: pipeline.steps[0])
  }

  private func load(_ rest: String) throws -> String {
    try Load(formats: formats).table(arguments("load \(rest)", for: Load.makeManual(for: formats)))
      .csv
  }

  private func save(_ rest: String) throws {
    var table = try lastTable("range 7..9")
    let arguments = try arguments("save \(rest)", for: Save.makeManual(for: formats))
    try Save(formats: formats).apply(arguments, to: &table)
  }

  private func complaint(_ work: () throws -> Void) -> String {
    do {
      try work()
      return ""
    } catch {
      return "\(error)"
    }
  }

  @Test func `a declaration and a line in the registry make a format load and save`() throws {
    let folder = URL.temporaryDirectory.appending(path: "rowan-test-\(UUID())").path
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(atPath: folder) }

    try save(#""\#(folder)/a.oct""#)
    #expect(
      FileManager.default.contents(atPath: "\(folder)/a.oct") == Data("OCTETS".utf8 + [7, 8, 9]))
    #expect(try load(#""\#(folder)/a.oct", column: n"#) == "n\n7\n8\n9")

    // Its first bytes outweigh a misleading name, under gzip too.
    try save(#""\#(folder)/b.csv.gz", format: octets"#)
    #expect(try load(#""\#(folder)/b.csv.gz""#) == "byte\n7\n8\n9")

    try save(#""\#(folder)/c.csv""#)
    let misplaced = complaint { _ = try load(#""\#(folder)/c.csv", column: n"#) }
    #expect(misplaced.contains("`column:` is for octets files, and this is csv"))
    let ignored = complaint { _ = try load(#""\#(folder)/a.oct", header: false"#) }
    #expect(ignored.contains("takes no option but `column:` and `source:`"))
    #expect(complaint { try save(#""\#(folder)/a.doc""#) }.contains(" or .oct"))
  }

  @Test func `it is in the manual, and so in help and completion`() {
    for manual in [Load.makeManual(for: formats), Save.makeManual(for: formats)] {
      #expect(manual.options.first { $0.name == "format" }?.words.last == "octets")
      #expect((manual.summary + (manual.details ?? "")).contains("Octets"))
    }
  }

  @Test func `no two formats share a name or an extension`() {
    let declarations = FormatRegistry.builtIn.all.map(\.declaration)
    let extensions = declarations.flatMap { $0.extensions + $0.readOnlyExtensions }
    #expect(Set(declarations.map(\.name)).count == declarations.count)
    #expect(Set(extensions).count == extensions.count)
  }
}
