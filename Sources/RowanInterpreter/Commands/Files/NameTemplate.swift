import Foundation
import RowanSyntax
import TableCore
import TableViews

/// The name of a file or a sheet for each group. What the user typed stands as it is. What comes
/// from the data is made safe, so it can never lead out of the folder, and no two groups that differ
/// get names that a file system or Excel would take for the same.
struct NameTemplate {
  enum Use { case file, sheet }

  private enum Part {
    case typed(String)
    /// A text for each group.
    case values([String?])
  }

  private static let longestValue = 80
  private static let longestSheetName = 31

  private var parts: [Part]
  private var count: Int

  /// `groups` has the keys, and a row for each group.
  init(_ argument: Argument, for groups: Table) throws {
    let formula = try argument.formula(in: .columns(groups.schema))
    let pieces = formula.primitive?.name == "concat" ? formula.operands : [formula]
    count = groups.rowCount
    parts = try pieces.map { piece in
      try argument.blaming {
        try piece.isConstant
          ? .typed(piece.constantValue().plainText) : Self.part(Relation(groups).column(piece))
      }
    }
  }

  /// The keys alone, with a space between them.
  init(keysOf groups: Table) throws {
    count = groups.rowCount
    parts = Array(try groups.columns().flatMap { [.typed(" "), Self.part($0)] }.dropFirst())
  }

  private static func part(_ column: Column) -> Part {
    .values(column.values.map { $0.isNull ? nil : $0.plainText })
  }

  /// Whether a value is part of a folder's name.
  var namesFolders: Bool {
    parts.drop { if case .typed = $0 { true } else { false } }
      .contains { if case .typed(let text) = $0 { text.contains("/") } else { false } }
  }

  func keeping(_ groups: [Int]) -> NameTemplate {
    var kept = self
    kept.count = groups.count
    kept.parts = parts.map {
      if case .values(let all) = $0 { .values(groups.map { all[$0] }) } else { $0 }
    }
    return kept
  }

  /// Groups whose values in it are all the same share a name. A note tells of any that was changed.
  func names(_ use: Use) -> [String] {
    let values = (0..<count).map { group in
      parts.compactMap { if case .values(let all) = $0 { [all[group]] } else { nil } }.flatMap(
        \.self)
    }
    func isUnchanged(_ group: Int) -> Bool {
      values[group].allSatisfy { $0 == Self.safe($0, for: use) }
    }
    // Swift takes two spellings of a letter for the same text, but Rowan's groups do not.
    var chosen: [[[UInt8]?]: String] = [:]
    var (taken, changed) = (Set<String>(), [String]())
    let identities = values.map { $0.map { $0.map { Array($0.utf8) } } }
    // A value that needs no change has the first claim to its name.
    for group in (0..<count).filter(isUnchanged) + (0..<count).filter({ !isUnchanged($0) })
    where chosen[identities[group]] == nil {
      var attempt = 1
      while !taken.insert(name(of: group, for: use, attempt: attempt).lowercased()).inserted {
        attempt += 1
      }
      let name = name(of: group, for: use, attempt: attempt)
      chosen[identities[group]] = name
      if attempt > 1 || !isUnchanged(group) {
        let original = values[group].map { $0.map { Value.text($0).quoted } ?? "null" }.joined(
          separator: ", ")
        changed.append("\(Value.text(name).quoted) for \(original)")
      }
    }
    if !changed.isEmpty {
      Job.note("to be safe and distinct, the names are \(Wording.list(changed, limit: 10))")
    }
    return identities.map { chosen[$0] ?? "" }
  }

  private func name(of group: Int, for use: Use, attempt: Int) -> String {
    let suffix = attempt > 1 ? "-\(attempt)" : ""
    let lastValue = parts.lastIndex { if case .values = $0 { true } else { false } }
    let texts = parts.enumerated().map { index, part in
      switch part {
      case .typed(let text): text
      case .values(let all):
        Self.safe(all[group], for: use) + (use == .file && index == lastValue ? suffix : "")
      }
    }
    guard use == .sheet, lastValue != nil else { return texts.joined() }
    var name = texts.joined()
    while name.utf16.count + suffix.count > Self.longestSheetName || name.last == "'" {
      name.removeLast()
    }
    return name + suffix
  }

  /// Safe on Windows too, where a file may be sent.
  private static func safe(_ value: String?, for use: Use) -> String {
    guard let value, !value.isEmpty else { return value == nil ? "null" : "empty" }
    let forbidden = (use == .file ? #"/\:*?"<>|"# : #"/\:*?[]"#).unicodeScalars
    let hidden: [Unicode.GeneralCategory] = [
      .control, .format, .lineSeparator, .paragraphSeparator,
    ]
    var scalars = value.unicodeScalars.map { scalar in
      forbidden.contains(scalar) || hidden.contains(scalar.properties.generalCategory)
        ? "_" : scalar
    }.prefix(longestValue)
    while String(String.UnicodeScalarView(scalars)).utf8.count > longestValue {
      scalars.removeLast()
    }
    let (badFirst, badLast) = use == .file ? (".~ ", ". ") : ("'", "'")
    if badFirst.unicodeScalars.contains(scalars[0]) { scalars[0] = "_" }
    if badLast.unicodeScalars.contains(scalars[scalars.count - 1]) {
      scalars[scalars.count - 1] = "_"
    }
    let text = String(String.UnicodeScalarView(scalars))
    let reserved = use == .file ? /(?i)(?:con|prn|aux|nul|com\d|lpt\d)/ : /(?i)history/
    return text.wholeMatch(of: reserved) == nil ? text : text + "_"
  }
}
