import TableCore
import TableEngines
import TableFormats
import TableRendering
import TableViews

/// A format's declaration, with the parts that need modules that `TableFormats` does not know.
package struct RegisteredFormat: Sendable {
  package let declaration: FileFormat
  let viewWriter: ViewWriter?
  let scanner: FormatScanner?

  init(_ declaration: FileFormat, viewWriter: ViewWriter? = nil, scanner: FormatScanner? = nil) {
    self.declaration = declaration
    self.viewWriter = viewWriter
    self.scanner = scanner
  }

  package var name: String { declaration.name }
  var isWritable: Bool { viewWriter != nil || declaration.writer != nil }
  var saveOptions: [FormatOption] { viewWriter?.options ?? declaration.writer?.options ?? [] }

  /// Whether it can be written to a pipe.
  package var canStream: Bool { viewWriter?.stream != nil || declaration.writer?.stream != nil }

  /// A format for data gets the table's rows, and a note tells what that leaves out.
  package func write(_ view: TableView, options: SaveOptions, to sink: ByteSink) throws {
    if let stream = viewWriter?.stream { return try stream(view, options, sink) }
    guard let stream = declaration.writer?.stream else {
      throw TableError("\(name) can only be written to a file")
    }
    try stream(view.dataRelation(), options, sink)
    try view.noteWhatDataLeavesOut()
  }

  func save(_ view: TableView, options: SaveOptions, to path: String) throws {
    if let viewWriter { return try viewWriter.save(view, options, path) }
    guard let writer = declaration.writer else { throw TableError("\(name) can only be read") }
    try writer.save(view.dataRelation(), options, path)
    try view.noteWhatDataLeavesOut()
  }
}

extension TableView {
  /// Makes rows of the groups and their totals, if there are both.
  mutating func flattenTotals() throws {
    if outline.hasHierarchy || outline.isCrossTab, outline.hasTotals { try flatten() }
  }

  func noteWhatDataLeavesOut() throws {
    let hidden = hiddenNames.filter { schema[$0] != nil }
    if !hidden.isEmpty {
      Job.note(
        "left out the hidden \(hidden.count == 1 ? "column" : "columns") \(Wording.names(hidden)); "
          + "`show all`, or `hidden: true` on `save`, writes every column")
    }
    if outline.hasTotals { Job.note("left out the totals; `flatten` makes them rows") }
    if try selectedCount() > 0 {
      Job.note("wrote every row, selected or not; `selected` keeps only the selection")
    }
  }
}
