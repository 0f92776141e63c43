import Foundation
import RowanSyntax
import TableCore
import TableViews

package struct Completions: Equatable, Sendable {
  package struct Item: Equatable, Sendable {
    package enum Kind: String, Sendable {
      case column, table, value, text, path, option, keyword, command, function
    }

    package var text: String
    package var kind: Kind
  }

  /// The likeliest kinds first.
  package var items: [Item]
  /// What a completion replaces.
  package var span: Range<Int>
}

/// Turns what the parser expected at the cursor into things to type.
struct Completer {
  private typealias Item = Completions.Item

  let context: CursorContext
  let source: SourceText
  let dryRun: DryRun

  private static let mostItems = 200
  /// How many texts can be looked through between two keys.
  private static let mostSearched = 1_000_000

  private var workspace: Workspace { dryRun.session.workspace }
  private var prefix: String { source[context.prefix] }

  var completions: Completions {
    let cursor = context.prefix.upperBound
    let next = cursor < source.scalars.count ? source.scalars[cursor] : nil
    var span = context.prefix
    var items: [Item]
    switch context.partial {
    case .text(let quote):
      if context.expectations.contains(.path) {
        items = paths()
      } else {
        items = ((context.comparedColumn.map(values) ?? []) + optionTexts).map {
          Item(text: escaped($0, quote: quote), kind: .text)
        }
      }
    case .variable:
      span = span.lowerBound - 1..<cursor
      items = matching(workspace.values.keys.sorted(), .value) { "$" + $0 }
    case .quotedName:
      // An editor may have added the closing backtick already.
      span = span.lowerBound - 1..<(next == "`" ? cursor + 1 : cursor)
      items = matching(columnNames, .column) { name in
        let code = Field.spelling(name)
        return code == name ? "`\(name)`" : code
      }
    case .word:
      items = context.expectations.flatMap(self.items)
      // After `sort score, ` one more column is likelier than an option.
      if items.first?.kind == .option { items = items.filter { $0.kind == .column } + items }
    }
    return Completions(
      items: Array(items.uniqued(by: \.text).prefix(Self.mostItems)),
      span: span)
  }

  private func items(for expectation: CursorContext.Expectation) -> [Item] {
    let tables = matching(workspace.tables.keys.sorted(), .table)
    let definitions = matching(workspace.definitions.keys.sorted(), .command)
    let functions = matching(workspace.functions.keys.sorted(), .function)
    let parameters = matching(context.parameters, .column)
    switch expectation {
    case .statement:
      return tables + definitions + functions + matching(Session.commandNames, .command)
    case .step:
      return definitions
        + matching(
          Registry.commands.filter { $1.contains { $0.role.takesTable } }.keys.sorted(), .command)
    case .table:
      return parameters + tables
    case .each:
      return prefix.isEmpty ? [] : matching(["each"], .function)
    case .name:
      let own = tables + definitions + functions + matching(workspace.values.keys.sorted(), .value)
      return context.step?.name.text == "help"
        ? matching(HelpPages.topicNames, .command) + own : own
    case .path:
      return paths().map {
        Item(text: "\"\($0.text)\($0.text.hasSuffix("/") ? "" : "\"")", kind: .path)
      }
    case .columns:
      return parameters + columns + matching(["all"], .keyword)
        + matching(["matching", "typed"], .function)
    case .expression:
      let texts = (context.comparedColumn.map(values) ?? []).map {
        Item(text: "\"\(escaped($0, quote: "\""))\"", kind: .text)
      }
      let named = matching(workspace.values.keys.sorted(), .value) { "$" + $0 }
      // With nothing typed, a hundred functions would bury the columns.
      guard !prefix.isEmpty else { return texts + parameters + columns + named }
      return texts + parameters + columns + named + functions + matching(Function.names, .function)
        + matching((Keywords.literals + ["not"]).sorted(), .keyword)
    case .types:
      return matching(Binder.typeNames, .keyword)
    case .words(let words):
      return matching(words, .keyword)
    case .options(let names):
      return matching(names, .option) { $0 + ":" }
    case .functionOptions(let function):
      if workspace.functions[function] != nil || workspace.definitions[function] != nil {
        return []
      }
      return matching(Function.named(function)?.optionNames ?? [], .option) { $0 + ":" }
    case .optionValue(let label):
      guard
        let option = context.step.flatMap(Registry.command)?.manual.options.first(where: {
          $0.name == label
        })
      else { return [] }
      if option.kind == .column { return columns }
      if option.kind == .text {
        return optionTexts.map { Item(text: "\"\(escaped($0, quote: "\""))\"", kind: .text) }
      }
      return option.kind == .expression ? items(for: .expression) : matching(option.words, .keyword)
    }
  }

  /// What the command offers for the option at the cursor, such as a database's tables.
  private var optionTexts: [String] {
    for case .optionValue(let label) in context.expectations {
      return matching(dryRun.completions(forOption: label, at: context), .text).map(\.text)
    }
    return []
  }

  /// The names that start with what has been typed, whatever their case.
  private func matching(_ names: [String], _ kind: Item.Kind, spelled: (String) -> String = { $0 })
    -> [Item]
  {
    let typed = TextFolding.fold(prefix)
    return names.filter { TextFolding.fold($0).starts(with: typed) }.map {
      Item(text: spelled($0), kind: kind)
    }
  }

  /// Also by the end of a dotted name, so that `ci` finds `address.city`.
  private var columns: [Item] {
    let names = columnNames
    let nested = names.filter { name in
      name.split(separator: ".").dropFirst().contains { !matching([String($0)], .column).isEmpty }
    }
    return matching(names, .column, spelled: Field.spelling)
      + nested.map { Item(text: Field.spelling($0), kind: .column) }
  }

  /// The table's, those of a table being joined, and those named earlier in the same step.
  private var columnNames: [String] {
    guard let step = context.step else { return dryRun.table?.viewSchema.names ?? [] }
    guard Registry.command(for: step)?.role.takesTable != false else { return [] }
    let other = try? Arguments(context: dryRun.context, step: step).optional("table")?.table()
    let earlier = step.slots.sorted { $0.key < $1.key }.flatMap(\.value).compactMap {
      $0.name?.text
    }
    return (dryRun.table?.viewSchema.names ?? []) + (other?.schema.names ?? []) + earlier
  }

  /// The texts that the steps before the cursor leave in a column. Where those can't be run, the
  /// dry run still has all of them, since a column keeps its dictionary when it loses its rows.
  private func values(of name: String) -> [String] {
    guard let table = dryRun.table, let field = table.schema.resolve(name), field.type == .text
    else { return [] }
    let left = dryRun.remainingValues(of: field.name, at: context)
    guard let column = left ?? (try? table.relation.table(rows: 0..<0).column(named: field.name))
    else { return [] }
    let dictionary = column.dictionary
    let typed = TextFolding.fold(prefix)
    let used = left.map(Self.codesInUse)
    let codes = dictionary.withEntries { entries in
      Array(
        (0..<min(dictionary.count, Self.mostSearched)).lazy.filter {
          used?[$0] != false && (1...200).contains(entries[$0].count)
            && TextFolding.fold(entries[$0]).starts(with: typed)
        }
        .prefix(Self.mostItems))
    }
    return codes.map { dictionary[$0] }.sorted()
  }

  /// Which texts a column still has, since a filter leaves the dictionary whole.
  private static func codesInUse(in column: Column) -> [Bool] {
    var used = [Bool](repeating: false, count: column.dictionary.count)
    let (codes, nulls) = (column.codes, column.nulls)
    for row in codes.indices where nulls?[row] != true {
      used[Int(codes[row])] = true
    }
    return used
  }

  private func escaped(_ text: String, quote: Unicode.Scalar) -> String {
    text.unicodeScalars.map { scalar in
      if scalar == quote || scalar == "\\" { return "\\\(scalar)" }
      return scalar.properties.generalCategory == .control
        ? String(format: "\\x%02x", scalar.value) : String(scalar)
    }.joined()
  }

  /// Files and folders, each with the folder as it was typed.
  private func paths() -> [Item] {
    let typed = prefix
    let nameStart = typed.lastIndex(of: "/").map(typed.index(after:)) ?? typed.startIndex
    let (folder, start) = (String(typed[..<nameStart]), typed[nameStart...].lowercased())
    let location = folder.isEmpty ? "." : NSString(string: folder).expandingTildeInPath
    let names = ((try? FileManager.default.contentsOfDirectory(atPath: location)) ?? []).sorted()
    return names.filter {
      $0.lowercased().hasPrefix(start) && (!$0.hasPrefix(".") || !start.isEmpty)
    }.prefix(Self.mostItems).map { name in
      var isFolder: ObjCBool = false
      _ = FileManager.default.fileExists(atPath: "\(location)/\(name)", isDirectory: &isFolder)
      return Item(
        text: folder + escaped(name, quote: "\"") + (isFolder.boolValue ? "/" : ""), kind: .path)
    }
  }
}
