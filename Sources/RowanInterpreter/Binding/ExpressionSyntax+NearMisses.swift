import Foundation
import RowanSyntax
import TableCore

extension ExpressionSyntax {
  private static let mostValuesCompared = 2_000
  private static let mostTextsCompared = 10

  /// For `name == "text"`, `name in [texts]` and their opposites, notes each text that no row has,
  /// if one nearly does or `notingAll` is set. On an engine, this costs a query.
  func noteNearMisses(among rows: Relation, notingAll: Bool = false) throws {
    if case .not(let test) = kind { return try test.noteNearMisses(among: rows) }
    guard case .binary(let symbol, let left, let right) = kind,
      ["==", "!=", "in"].contains(symbol),
      case .name(let name, _) = left.kind, let field = rows.schema.resolve(name),
      field.type == .text
    else { return }
    let listed = if case .list(let items) = right.kind { items } else { [right] }
    var texts = listed.compactMap(\.textLiteral)
    let named = Set(texts)
    if rows.offers(.randomAccess) {
      let dictionary = try rows.table(rows: 0..<1).column(named: field.name).dictionary
      guard dictionary.count <= Self.mostValuesCompared else { return }
      // Most lists name only texts that the column has, and then no row needs to be read.
      if symbol != "==" {
        let entries = Set((0..<dictionary.count).map { dictionary[$0] })
        texts.removeAll(where: entries.contains)
      }
    }
    guard !texts.isEmpty else { return }
    let values = try rows.applying(.aggregate(keys: [NamedFormula(field)], results: []))
      .table(rows: 0..<Self.mostValuesCompared + 1).column(at: 0).values.compactMap(\.text)
    guard values.count <= Self.mostValuesCompared else { return }
    let unlisted = values.filter { !named.contains($0) }
    for text in texts.prefix(Self.mostTextsCompared) where !values.contains(text) {
      let absence = "no `\(field.name)` is \(Value.text(text).quoted)"
      if let near = Self.nearMiss(of: text, among: unlisted) {
        Job.note("\(absence); did you mean \(Value.text(near).quoted)?")
      } else if notingAll {
        Job.note(absence)
      }
    }
  }

  /// Codes and ids differ by a character on purpose, so for them only case and accents can be a typo.
  private static func nearMiss(of text: String, among values: [String]) -> String? {
    let isWord = text.count > 4 && !text.contains(where: \.isNumber)
    return values.first {
      $0.compare(text, options: [.caseInsensitive, .diacriticInsensitive]) == .orderedSame
    }
      ?? (isWord ? Wording.nearest(to: text, among: values) : nil)
  }
}
