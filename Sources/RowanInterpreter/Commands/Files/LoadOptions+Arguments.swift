import RowanSyntax
import TableCore
import TableFormats

extension LoadOptions {
  /// The options that pasted text takes too.
  static let ofText = [
    Option(
      "format", .choice(FileFormat.allCases.map(\.rawValue)), "The format, if the name misleads."),
    Option(
      "delimiter", .text, #"The character between fields. `" "` reads columns aligned with spaces."#
    ),
    Option("quote", .text, #"The character around fields, or `""` for none."#),
    Option("escape", .text, "The character before a quote inside a field."),
    Option("header", .value, "`true`, `false`, or how many rows to join into the names."),
    Option("skip", .integer, "Lines to leave out at the top. `0` keeps titles."),
    Option("footer", .integer, "Rows to leave out at the bottom. `0` keeps totals and footnotes."),
    Option("comment", .text, "Lines that start with this are left out."),
    Option("decimal", .text, #"The decimal mark, `"."` or `","`."#),
    Option("dates", .text, #"`"dmy"`, `"mdy"`, `"ymd"`, or a pattern such as `"yyyyMMdd"`."#),
    Option(
      "nulls", .value, "The words that mean null in every column, in place of the usual ones."),
    Option("trim", .boolean, "`false` keeps the spaces around unquoted values."),
    Option(
      "types", .value,
      "Types by column, as `{zip: text}`, or `text` to leave every value untouched."),
    Option("path", .text, #"Where the records are in a JSON document, as `"data.items"`."#),
    Option("unguard", .boolean, "Takes off the `'` that `save` puts before text such as `=1+1`."),
  ]

  static let ofFiles = [
    Option("encoding", .text, #"The text's encoding, such as `"gbk"` or `"shift_jis"`."#),
    Option("sheet", .value, "A workbook's sheet, by name or by number from 1."),
    Option("range", .text, #"A sheet's cells, as `"A5:F15"`."#),
    Option("table", .text, "An SQLite database's table or view."),
    Option("source", .text, "The name of a new column for each row's file."),
  ]

  private static let typesByName: KeyValuePairs<String, DataType> = [
    "text": .text, "integer": .integer, "decimal": .decimal(scale: 0), "float": .float,
    "boolean": .boolean, "date": .date, "time": .time, "datetime": .datetime(zone: nil),
    "duration": .duration, "json": .json,
  ]

  init(_ arguments: Arguments) throws {
    self = .readingParquet
    let option = arguments.option
    format = try option("format")?.choice()
    encoding = try option("encoding")?.text()
    delimiter = try option("delimiter")?.text()
    quote = try option("quote")?.text()
    escape = try option("escape")?.text()
    headerRows = try option("header").map { header in
      try header.value().boolean.map { $0 ? 1 : 0 } ?? header.integer(in: 0...50)
    }
    skip = try option("skip")?.integer()
    footer = try option("footer")?.integer()
    comment = try option("comment")?.text()
    decimal = try option("decimal").flatMap {
      DecimalMark(rawValue: try $0.word(among: [".", ","]))
    }
    dates = try option("dates").map(Self.dateOrder)
    nulls = try option("nulls")?.values().map(\.plainText)
    trim = try option("trim")?.boolean()
    sheet = try option("sheet").map { sheet in
      try sheet.value().integer.map(SheetChoice.numbered) ?? .named(sheet.text())
    }
    range = try option("range")?.text()
    table = try option("table")?.word()
    path = try option("path")?.word()
    source = try option("source").map { source in
      try source.bareWord ?? (source.value().boolean.map { $0 ? "source" : "" } ?? source.text())
    }
    if source == "" { source = nil }
    unguard = try option("unguard")?.boolean() ?? false
    try option("types").map { try readTypes($0) }
  }

  private static func dateOrder(_ argument: Argument) throws -> String {
    let pattern = try argument.word()
    guard DateOrder(pattern) != nil else {
      throw argument.error(
        "`dates:` needs the order of the day, month and year",
        hint: #"write "dmy", "mdy", "ymd" or a pattern such as "dd/MM/yyyy""#)
    }
    return pattern
  }

  mutating func readTypes(_ argument: Argument) throws {
    let names = Self.typesByName.map(\.key)
    var given: [(column: String, type: String)] = []
    if case .record(let entries) = argument.expression.kind {
      given = try entries.map { ($0.label.text, try argument.part($0.value).word(among: names)) }
    } else if argument.bareWord == nil, let entries = try argument.value().entries {
      given = entries.map { ($0.key, $0.value.plainText) }
    } else if (try? argument.word()) == "text" {
      isAllText = true
    } else {
      throw argument.error(
        "`types:` takes a type for some columns, or `text` for all",
        hint: "write `types: {zip: text, weight: float}`")
    }
    for (column, name) in given {
      guard let type = Self.typesByName.first(where: { $0.key == name })?.value else {
        throw argument.error(
          "no type named `\(name)`", hint: "the types are \(Wording.names(names))")
      }
      types[column] = type
    }
  }
}
