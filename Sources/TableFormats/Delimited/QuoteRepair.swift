import CByteScan

/// Reads a row whose quotes break the rules, in the way that gives it the right number of fields.
struct QuoteRepair {
  struct Reading {
    var cells: [Cell] = []
    /// Where the next row starts.
    var end = 0
    var lineCount = 1
  }

  /// A block's text, which is followed by padding.
  let text: Bytes
  let dialect: Dialect

  /// Where the line that holds `position` ends, before its line break.
  func lineEnd(from position: Int) -> Int {
    guard let bytes = text.baseAddress else { return 0 }
    for start in stride(from: position, to: text.count, by: 64) {
      let ends = scan_marks(bytes + start, .lineFeed, .lineFeed, .lineFeed)
      if ends != 0 { return min(text.count, start + ends.trailingZeroBitCount) }
    }
    return text.count
  }

  func startOfLine(after end: Int) -> Int {
    min(text.count, end + (text[end...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1))
  }

  /// The best reading of the line at `start` alone.
  func line(at start: Int) -> Reading {
    let end = lineEnd(from: start)
    let lenient = read(from: start, within: end, allowsInnerQuotes: true)
    let literal = read(from: start, within: end, allowsInnerQuotes: false)
    let miss: (Reading) -> Int = { abs($0.cells.count - dialect.width) }
    return dialect.width > 0 && miss(literal) < miss(lenient) ? literal : lenient
  }

  /// A reading in which quoted fields hold both line breaks and unescaped quotes.
  func lines(at start: Int, reach: Int) -> Reading {
    read(from: start, within: min(text.count, start + reach), allowsInnerQuotes: true)
  }

  private func read(from start: Int, within limit: Int, allowsInnerQuotes: Bool) -> Reading {
    var reading = Reading()
    var position = start
    // Once a search has reached the limit, later ones would too.
    var mayClose = true
    while true {
      let first = text[position..<limit].firstIndex { $0 != .space } ?? limit
      var close: Int?
      if mayClose, first < limit, text[first] == dialect.quote {
        close = closingQuote(from: first + 1, within: limit, allowsInnerQuotes: allowsInnerQuotes)
        mayClose = close != nil || !allowsInnerQuotes
      }
      let end = text[(close ?? position)..<limit].firstIndex(where: endsField) ?? limit
      reading.cells.append(close.map { Cell(first + 1, $0, .escaped) } ?? Cell(position, end))
      reading.lineCount += text[position..<end].count { $0 == .lineFeed }
      guard end < limit, text[end] == dialect.delimiter, reading.cells.count <= Limits.columns
      else {
        reading.end = startOfLine(after: lineEnd(from: end))
        return reading
      }
      position = end + 1
    }
  }

  private func endsField(_ byte: UInt8) -> Bool { byte == dialect.delimiter || byte.isLineEnd }

  private func closingQuote(from start: Int, within limit: Int, allowsInnerQuotes: Bool) -> Int? {
    var position = start
    while position < limit {
      let next = position + 1 < limit ? text[position + 1] : .lineFeed
      if text[position] == dialect.escape, next == dialect.quote {
        position += 1
      } else if text[position] == dialect.quote {
        if endsField(next) { return position }
        if next != dialect.quote {
          guard allowsInnerQuotes else { return nil }
        } else if !allowsInnerQuotes {
          position += 1
        }
      }
      position += 1
    }
    return nil
  }
}
