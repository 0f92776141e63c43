/// How a text file marks its fields.
struct Dialect: Equatable {
  /// Stands for a mark that the file does not use: no UTF-8 text has this byte.
  static let unused: UInt8 = 0xFF

  var delimiter = UInt8.comma
  /// What `delimiter` stands in for, if the file's own has several bytes.
  var longDelimiter: [UInt8]?
  var quote = UInt8.doubleQuote
  /// Comes before a quote inside a quoted field. Doubling the quote always works too.
  var escape = unused
  /// Fields in a typical row, which tells a stray quote from a real one. 0 if not known.
  var width = 0
  var comment: [UInt8] = []
  var skippedLines = 0
  /// Whether blank rows are rows of nulls.
  var keepsBlankRows = false
}
