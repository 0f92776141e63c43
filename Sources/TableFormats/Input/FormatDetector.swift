import TableCore

/// Tells a file's format from its first bytes, since names mislead: many an `.xls` is really CSV.
package struct FormatDetector {
  /// Enough for any format's signature.
  static let signatureLength = 64
  private static let textSampleLength = 4096

  /// Each has a reader.
  let formats: [FileFormat]

  /// A signature decides. Text is what `format:` says, then what its name says, then what it looks
  /// like, and otherwise CSV.
  func format(of input: Input, name: String, options: LoadOptions) throws -> FileFormat {
    let firstBytes = try input.contents().next(ForeignFile.signatureLength)
    let signed = formats.filter { $0.matchesSignature(firstBytes) }
    if let first = signed.first {
      // Formats can share a signature, as all that are zip archives do.
      return signed.first { $0 == options.format } ?? signed.first { $0.matchesName(of: name) }
        ?? first
    }
    if let foreign = ForeignFile(firstBytes: firstBytes) { throw foreign.refusal }

    let head = try TextSource(input, encoding: options.encoding).next(Self.textSampleLength)
    let opening = head.drop { $0 <= .space }
    if opening.isEmpty, head.count < Self.textSampleLength { throw TableError("it is empty") }
    if let given = options.format { return given }
    let textFormats = formats.filter { $0.signature == nil }
    let recognized = textFormats.first { $0.reader?.recognizes?(opening, options) == true }
    if recognized == nil, Self.isMarkup(opening) {
      throw TableError("it is HTML or XML, not a table of data", hint: "export it as CSV or xlsx")
    }
    return textFormats.first { $0.matchesName(of: name) } ?? recognized ?? .csv
  }

  package static func isDuckDBDatabase(at path: String) -> Bool {
    guard Paths.isOrdinaryFile(path),
      let firstBytes = try? Input(path: path).stored().next(signatureLength)
    else { return false }
    return ForeignFile(firstBytes: firstBytes) == .duckDB
  }

  private static func isMarkup(_ opening: ArraySlice<UInt8>) -> Bool {
    ["<!doctype html", "<html", "<?xml", "<table"].contains { tag in
      String(decoding: opening.prefix(tag.count)).lowercased() == tag
    }
  }
}
