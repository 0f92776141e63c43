import TableCore

/// An archive of data files, as opposed to one that is a document.
extension ZipArchive {
  /// Completion reads no more of a member than this.
  private static let peekSize = 4 << 20

  /// Nil unless the input is a zip archive that is no workbook or other document.
  static func ofFiles(_ input: Input) throws -> ZipArchive? {
    guard signatures.contains(try input.contents().next(4)) else { return nil }
    let archive = try ZipArchive(input.uncompressed())
    return archive.isOfficeOpenXML || archive.isOpenDocument ? nil : archive
  }

  var isOfficeOpenXML: Bool { self["_rels/.rels"] != nil }
  var isOpenDocument: Bool { self["mimetype"] != nil && self["content.xml"] != nil }

  /// The member that has this name, with or without its folders, or else the only one.
  func file(named wanted: String?) throws -> Member {
    // A Mac adds files of its own.
    let files = allMembers.filter { member in
      let name = Paths.split(member.name).name
      return !name.isEmpty && !name.hasPrefix("._") && name != ".DS_Store"
        && !member.name.hasPrefix("__MACOSX/")
    }
    guard !files.isEmpty else { throw TableError("it is a zip archive with no file in it") }
    let spellings: [(String) -> String] = [
      { $0 }, { Paths.split($0).name }, { $0.lowercased() }, { Paths.split($0).name.lowercased() },
    ]
    let matches =
      wanted.map { wanted in
        zip(spellings, [wanted, wanted, wanted.lowercased(), wanted.lowercased()]).lazy
          .map { spell, wanted in files.filter { spell($0.name) == wanted } }
          .first { !$0.isEmpty } ?? []
      } ?? files
    guard matches.count != 1 else { return matches[0] }
    let list = Wording.list((matches.isEmpty ? files : matches).map(\.name.quoted), "or")
    throw TableError(
      wanted.map {
        "it has \(matches.isEmpty ? "no member" : "several members") named \($0.quoted)"
      }
        ?? "it is a zip archive of \(Wording.count(files.count, "file"))",
      hint: "`member:` reads \(list)")
  }

  /// A member in a temporary file, since readers go over their input more than once.
  func unpack(_ member: Member, isPeeking: Bool) throws -> Input {
    let contents = try open(member)
    return try Input(temporary: { sink in
      if isPeeking { return try sink(contents.next(min(member.size, Self.peekSize))) }
      try contents.copy { chunk in
        Job.report("Unpacking", completed: contents.consumed, of: member.storedSize, .bytes)
        try sink(chunk)
      }
    })
  }
}
