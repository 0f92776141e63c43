import Foundation
import TableCore

/// Reads files into tables. What had to be guessed is told through `Job.note`.
package struct Loader: Sendable {
  private static let peekSize = 1 << 15

  /// The formats that it can read.
  package let formats: [FileFormat]

  package init(formats: [FileFormat]) { self.formats = formats.filter { $0.reader != nil } }

  /// Reads a file, the files that a pattern matches, an address, or standard input for `-`.
  package func load(path: String, options: LoadOptions = LoadOptions()) throws -> LoadedTable {
    if WebAddress.isOne(path) { return try load(WebAddress(path), options: options) }
    guard options.tokenVariable == nil else {
      throw TableError("`token:` is for an address that starts with https://")
    }
    let expanded = try Paths.expanded(path)
    let files = try Paths.files(matching: expanded)
    if files != [expanded] { try Paths.checkNotInVersionedTable(files) }
    return try load(files: files, options: options)
  }

  private func load(_ address: WebAddress, options: LoadOptions) throws -> LoadedTable {
    try TableError.prefixing("cannot load \(Value.text(address.withoutSecrets).jsonText)") {
      let input = try Download(address, tokenVariable: options.tokenVariable).fetch()
      return try FileSet([address.withoutSecrets], options: options) { name, options in
        try read(input, name: name, options: options)
      }.table()
    }
  }

  /// Appends the files' tables, matching their columns by name.
  package func load(files: [String], options: LoadOptions) throws -> LoadedTable {
    var loaded = try FileSet(files, options: options, read: read(file:options:)).table()
    loaded.files = files.filter { $0 != "-" }.compactMap(Paths.resolved)
    return loaded
  }

  /// Reads pasted CSV, TSV, Markdown or JSON, as a file of that text would be read.
  package func read(text: String, options: LoadOptions = LoadOptions()) throws -> LoadedTable {
    try TableError.prefixing("cannot read the text") {
      try read(Input(bytes: Array(text.utf8)), name: "", options: options)
    }
  }

  /// The first rows of the first file, for completion. Later rows may change a column's type.
  package func peek(path: String, options: LoadOptions = LoadOptions()) -> Table? {
    var options = options
    options.isPeeking = true
    options.chunkSize = Self.peekSize

    guard let file = try? Paths.files(matching: Paths.expanded(path)).first,
      Paths.isOrdinaryFile(file)
    else { return nil }
    let set = FileSet([file], options: options, read: read(file:options:))
    return try? Job.collectingNotes(set.table).result.table
  }

  func read(_ input: Input, name: String, options: LoadOptions) throws -> LoadedTable {
    guard let archive = try ZipArchive.ofFiles(input) else {
      guard options.member == nil else {
        throw TableError("`member:` is for a zip archive of files")
      }
      return try readUnpacked(input, name: name, options: options)
    }
    let member = try archive.file(named: options.member)
    return try TableError.prefixing("in its member \(member.name.quoted)") {
      let unpacked = try archive.unpack(member, isPeeking: options.isPeeking)
      guard try ZipArchive.ofFiles(unpacked) == nil else {
        throw TableError("it is a zip archive too", hint: "unzip the outer one first")
      }
      return try readUnpacked(unpacked, name: member.name, options: options)
    }
  }

  private func readUnpacked(_ input: Input, name: String, options: LoadOptions) throws
    -> LoadedTable
  {
    let format = try FormatDetector(formats: formats).format(
      of: input, name: name, options: options)
    guard let reader = format.reader else { throw TableError("\(format.title) can't be read") }
    try check(options, applyTo: format)
    var loaded = try reader.read(input, options)
    loaded.statesItsSchema = reader.traits.contains(.statesItsSchema)
    return loaded
  }

  func read(file: String, options: LoadOptions) throws -> LoadedTable {
    let subject = file == "-" ? "standard input" : Value.text(file).jsonText
    return try TableError.prefixing("cannot load \(subject)") {
      let input = try Input(path: file)
      if try isReadUnderLock(input) { return try read(input, name: file, options: options) }
      return try input.whileUnchanged(named: subject) {
        try read(input, name: file, options: options)
      }
    }
  }

  private func isReadUnderLock(_ input: Input) throws -> Bool {
    let firstBytes = try input.stored().next(FormatDetector.signatureLength)
    return formats.contains { format in
      format.matchesSignature(firstBytes) && format.reader?.traits.contains(.takesLocks) == true
    }
  }

  /// An option that would be ignored is refused.
  package func check(_ options: LoadOptions, applyTo format: FileFormat) throws {
    guard let reader = format.reader else { return }
    let foreign = options.formatOptions.keys.filter { !reader.options.contains($0) }
    if reader.traits.contains(.statesItsSchema),
      options.describesValues || !foreign.isEmpty || options.format ?? format != format
    {
      let article = "AEIOU".contains(format.title.prefix(1)) ? "an" : "a"
      let taken = Wording.names((reader.options.map(\.name) + ["source"]).map { $0 + ":" })
      throw TableError(
        "\(article) \(format.title) file has its own layout and types, "
          + "and takes no option but \(taken)",
        hint: "change a type afterwards with `cast`")
    }
    if let option = foreign.min(by: { $0.name < $1.name }) {
      let owners = formats.filter { $0.reader?.options.contains(option) == true }
      throw option.refusal(for: format, owners: owners)
    }
  }
}
