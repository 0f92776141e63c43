import TableCore

/// All that Rowan knows about one kind of file. Each format declares one of these in its own
/// folder, and the interpreter's `FormatRegistry` lists them.
package struct FileFormat: Sendable {
  /// What `format:` and `--format` call it.
  package let name: String
  /// What a sentence calls it, such as `JSON Lines`.
  package let title: String
  /// In lower case and without the dot. The usual one comes first.
  package let extensions: [String]
  /// Extensions of files that can be read as this format, but that its writer would not make.
  package let readOnlyExtensions: [String]
  /// The bytes that every such file starts with. Nil for a format that is plain text.
  package let signature: [UInt8]?
  /// For a format that has more than one form.
  private let otherSignatures: [[UInt8]]
  package let reader: FormatReader?
  /// Writes a table's data. A format that shows a view has its writer in `TableRendering`.
  package let writer: FormatWriter<Relation>?

  package init(
    name: String, title: String, extensions: [String], readOnlyExtensions: [String] = [],
    signature: [UInt8]? = nil, otherSignatures: [[UInt8]] = [], reader: FormatReader? = nil,
    writer: FormatWriter<Relation>? = nil
  ) {
    self.name = name
    self.title = title
    self.extensions = extensions
    self.readOnlyExtensions = readOnlyExtensions
    self.signature = signature
    self.otherSignatures = otherSignatures
    self.reader = reader
    self.writer = writer
  }

  /// Whether a file of this name claims to be readable as this format.
  package func matchesName(of path: String) -> Bool {
    (extensions + readOnlyExtensions).contains(Paths.contentsExtension(of: path))
  }

  func matchesSignature(_ firstBytes: [UInt8]) -> Bool {
    guard let signature else { return false }
    return ([signature] + otherSignatures).contains { firstBytes.starts(with: $0) }
  }
}

extension FileFormat: Equatable {
  package static func == (left: FileFormat, right: FileFormat) -> Bool { left.name == right.name }
}
