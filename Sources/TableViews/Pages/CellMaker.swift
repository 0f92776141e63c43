import Foundation
import TableCore

/// Formats the columns of one block.
struct CellMaker {
  let view: TableView
  let block: Block
  /// The decimals of each total that is a float, which all of the page's blocks share.
  let totalDigits: [String: FloatDigits]
  /// Whether the block's values are the keys of groups.
  var showsKeys = false
  /// Whether links, badges, bars and the like are wanted beside the text.
  var decorates = true

  /// The cells of a column, or nil if the block has no such column.
  func cells(of name: String) throws -> [PageCell]? { try cells(of: name, format: nil) }

  /// The same, in another format than the column's own.
  func cells(of name: String, format chosen: ColumnFormat?) throws -> [PageCell]? {
    guard let field = block.values.schema[name] else { return nil }
    let isTotal = block.totalNames.contains(name)
    var settings = view[column: name]
    if let chosen { settings.format = chosen }
    let values = try block.values.column(named: name)
    let digits = isTotal ? totalDigits[name] : try view.arrangement.digits(of: field)

    let skipsFormat = showsKeys ? settings.formatSkipsKey : isTotal && settings.formatSkipsTotal
    var format = skipsFormat ? settings.neutralFormat : settings.format
    if isTotal, let own = block.format, own.suits(field.type) { format = own }
    let period =
      showsKeys && format.kind == .automatic
      ? try view.headingPeriod(ofKey: name, values: values) : nil
    if let pattern = period?.datePattern { format.kind = .date(pattern: pattern) }
    let heading = try period?.fiscalHeading(of: .column(field))
    // A cross-tab may have more cells without rows than with, and they are best left empty.
    let nullText = settings.format.nullText ?? (isTotal && view.outline.isCrossTab ? "" : "null")
    func formatted() throws -> Column? {
      try block.values.evaluate(
        heading ?? format.text(of: .column(field), locale: view.presentation.locale, digits: digits)
      )
    }
    let isVerbatim =
      heading == nil && format.showsPlainText(of: field.type, locale: view.presentation.locale)
    var texts = isVerbatim ? nil : try formatted()
    if texts == nil, !isVerbatim {
      // The format reads columns that these rows lack.
      if case .currency(let code, _) = format.kind, code.literal != nil {
        format.locale = nil
      } else {
        format = ColumnFormat(decoration: format.decoration)
      }
      texts = try formatted()
    }
    let details = try settings.detail.flatMap {
      try block.values.evaluate(ColumnFormat().text(of: $0, locale: view.presentation.locale))
    }

    let boxed = try values.boxedValues()
    let boxedTexts = try texts?.boxedValues()
    let boxedDetails = try details?.boxedValues()
    var cells = try (0..<values.count).map { row in
      if row % 4096 == 4095 { try Job.checkCancellation() }
      let value = boxed[row]
      var text: String? = isVerbatim ? value.plainText : ""
      if let boxedTexts { text = boxedTexts[row].text }
      if value.isNull { text = nil }
      var cell = PageCell(text: text ?? nullText)
      cell.value = value
      cell.skipsFormat = skipsFormat
      cell.isVerbatim = isVerbatim && text != nil
      if let detail = boxedDetails?[row].text, !detail.isEmpty { cell.detail = detail }
      return cell
    }
    if case .pattern(let pattern) = format.kind,
      pattern.sections.contains(where: { $0.color != nil })
    {
      for row in cells.indices { cells[row].look.color = pattern.color(of: boxed[row]) }
    }
    if decorates, let decoration = format.decoration {
      try decorate(&cells, of: name, with: decoration)
    }
    return cells
  }

  private func decorate(
    _ cells: inout [PageCell], of name: String, with decoration: ColumnFormat.Decoration
  ) throws {
    var addresses: Column?
    if case .link(let address?) = decoration { addresses = try block.values.evaluate(address) }
    var measured: ClosedRange<Double>??
    for row in cells.indices {
      try Job.checkCancellation()
      guard let value = cells[row].value, !value.isNull else { continue }
      switch decoration {
      case .link(let address):
        let target = address == nil ? value.text : addresses?[row].text
        cells[row].decoration = target.flatMap(Self.safeAddress).map { .link($0) }
      case .badge:
        guard !block.totalNames.contains(name) || view.relation.schema[name] == nil else {
          continue
        }
        let color = try view.cache.profiles.color(of: value, in: name, of: view.rows.data.unsorted)
        cells[row].decoration = .badge(color)
      case .check: cells[row].decoration = value.boolean.map { .check($0) }
      case .toggle: cells[row].decoration = value.boolean.map { .toggle($0) }
      case .sparkline:
        guard let line = Sparkline(value) else { continue }
        (cells[row].text, cells[row].decoration) = (line.text, .sparkline(line))
      case .bar, .heat:
        if measured == nil { measured = .some(try sharedRange(of: name)) }
        guard let number = value.double, number.isFinite, case let range?? = measured else {
          continue
        }
        cells[row].decoration = Self.scale(number, within: range, as: decoration)
      }
    }
  }

  private func sharedRange(of name: String) throws -> ClosedRange<Double>? {
    guard let own = try range(of: name) else { return nil }
    guard let shared = view[column: name].format.sharedRange else { return own }
    return try block.values.schema.names.filter { view[column: $0].format.sharedRange == shared }
      .compactMap(range)
      .reduce(own) { min($0.lowerBound, $1.lowerBound)...max($0.upperBound, $1.upperBound) }
  }

  /// Shares are measured against the whole, and other totals against their peers, of which the
  /// grand total and "Other" rows have none.
  private func range(of name: String) throws -> ClosedRange<Double>? {
    let total = view.outline.totals[name]
    if block.format != nil { return nil }
    if case .share = total?.formula.relative, block.keys != nil || block.peers != nil {
      return 0...1
    }
    if total != nil, let peers = block.peers {
      return try view.cache.profiles.range(
        of: name, level: peers.level, acrossLevel: peers.acrossLevel
      ) {
        Relation(try peers.totals())
      }
    }
    if block.totalNames.contains(name) { return nil }
    return try view.cache.profiles.range(of: name, level: nil) { view.rows.data.unsorted }
  }

  private static func scale(
    _ number: Double, within range: ClosedRange<Double>, as decoration: ColumnFormat.Decoration
  ) -> PageCell.Decoration {
    // Halving first keeps the differences finite.
    func part(_ value: Double, _ least: Double, _ greatest: Double) -> Double {
      let length = greatest / 2 - least / 2
      return length > 0 ? min(1, max(0, (value / 2 - least / 2) / length)) : 0
    }
    guard case .bar = decoration else {
      return .heat(part(number, range.lowerBound, range.upperBound))
    }
    let ends = [0, number].map { part($0, min(0, range.lowerBound), max(0, range.upperBound)) }
    return .bar(min(ends[0], ends[1])...max(ends[0], ends[1]), isNegative: number < 0)
  }

  /// The address with nothing in it that needs quoting, if its scheme is http, https or mailto.
  static func safeAddress(_ text: String) -> String? {
    let address = text.trimmingCharacters(in: .whitespaces)
    let start = address.prefix(8).lowercased()
    guard ["http://", "https://", "mailto:"].contains(where: start.hasPrefix) else { return nil }
    return address.addingPercentEncoding(withAllowedCharacters: addressCharacters)
  }

  private static let addressCharacters = CharacterSet(
    charactersIn:
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~:/?#@!&*+,;=%[]"
  )
}
