import TableCore

/// Reads the binary format of PostgreSQL's `COPY`, as its messages arrive.
///
/// Each field must have the type that holds its column in SQL: `BIGINT` for integers, times and
/// durations, `NUMERIC` for decimals, and text for JSON.
package final class BinaryCopyReader {
  private static let signature = Array("PGCOPY\n".utf8) + [0xFF, 13, 10, 0]
  private static let rowsBetweenChecks = 1 << 14

  private let columns: [CopiedColumn]
  private let expectedRows: Int?
  private var hasBegun = false
  private var hasEnded = false
  package private(set) var rowCount = 0

  /// - Parameter expectedRows: How many rows are coming, if progress is to be reported.
  package init(_ fields: [Field], expectedRows: Int?) {
    columns = fields.map(CopiedColumn.init)
    self.expectedRows = expectedRows
  }

  /// A message holds whole rows.
  package func read(_ message: UnsafeBufferPointer<UInt8>) throws {
    try Damage.blaming("the server's answer") {
      var reader = ByteReader(message)
      if !hasBegun {
        try Damage.unless(reader.take(Self.signature.count).elementsEqual(Self.signature))
        // Flags, and then an extension after its length.
        _ = try reader.take(MemoryLayout<Int32>.size)
        _ = try reader.take(Int(reader.bigEndian(Int32.self)))
        hasBegun = true
      }
      while reader.remaining > 0 { try readRow(&reader) }
    }
  }

  package func finish() throws -> [Column] {
    guard hasEnded else { throw TableError("the server's answer is cut short") }
    return try columns.map { try $0.finish(rowCount: rowCount) }
  }

  private func readRow(_ reader: inout ByteReader) throws {
    let fieldCount = try reader.bigEndian(Int16.self)
    try Damage.unless(!hasEnded)
    if fieldCount == -1 {
      hasEnded = true
      return
    }
    try Damage.unless(fieldCount == columns.count)
    for column in columns {
      let length = try reader.bigEndian(Int32.self)
      if length == -1 {
        try column.appendNull(inRow: rowCount)
      } else {
        try column.append(reader.take(Int(length)))
      }
    }
    rowCount += 1
    guard rowCount % Self.rowsBetweenChecks == 0 else { return }
    try Job.checkCancellation()
    try Table.checkRowCount(rowCount)
    if let expectedRows { Job.report("Reading", completed: rowCount, of: expectedRows, .rows) }
  }
}

/// The values of one column so far. No call reaches back into it, and checking that for each value
/// took a fifth of the time.
private final class CopiedColumn {
  private enum Layout { case boolean, integer, float, date, timestamp, numeric, text }

  /// PostgreSQL counts from 2000.
  private static let epochDay: Int64 = 10_957
  private static let mostWaitingBytes = 1 << 16

  private let field: Field
  private let layout: Layout
  private let scale: Int
  private var nulls = NullMask()
  /// Every value but a text or a wide decimal. A float is its bits.
  @exclusivity(unchecked) private var words: [Int64] = []
  /// Takes the place of `words` once a decimal needs more than 64 bits.
  @exclusivity(unchecked) private var wideUnits: [Int128]?
  private var codes = Buffer<UInt32>()
  private let texts = TextCollector()
  /// Texts are looked up in batches, which lets the processor wait for many at once.
  @exclusivity(unchecked) private var waitingBytes = Buffer<UInt8>()
  @exclusivity(unchecked) private var waitingEnds = Buffer<Int>()

  init(_ field: Field) {
    self.field = field
    scale = field.type.exactScale ?? 0
    layout =
      switch field.type {
      case .null, .boolean: .boolean
      case .integer, .time, .duration, .months: .integer
      case .float: .float
      case .date: .date
      case .datetime: .timestamp
      case .decimal: .numeric
      case .text, .json: .text
      }
  }

  func appendNull(inRow row: Int) throws {
    nulls.mark(row)
    if layout == .text {
      try append(text: Bytes(start: nil, count: 0))
    } else {
      try append(number: 0)
    }
  }

  @inline(__always)
  func append(_ value: Bytes) throws {
    var reader = ByteReader(value)
    switch layout {
    case .text: return try append(text: value)
    case .boolean: try append(number: Int128(reader.number(UInt8.self)))
    case .integer, .float: try append(number: Int128(reader.bigEndian(Int64.self)))
    case .date: try append(number: Int128(Int64(reader.bigEndian(Int32.self)) + Self.epochDay))
    case .timestamp:
      // `infinity` stays outside the calendar, and is refused with other such dates.
      let moment =
        try Int128(reader.bigEndian(Int64.self)) + Int128(Self.epochDay * Microseconds.day)
      try append(number: Int128(Int64(clamping: moment)))
    case .numeric: try append(number: units(&reader))
    }
    try Damage.unless(reader.remaining == 0)
  }

  @inline(__always)
  private func append(number: Int128) throws {
    if wideUnits == nil, let word = Int64(exactly: number) {
      if words.count == words.capacity { try words.makeRoom(for: 1) }
      words.append(word)
      return
    }
    if wideUnits == nil {
      try Headroom.take(words.count * MemoryLayout<Int128>.stride)
      (wideUnits, words) = (words.map { Int128($0) }, [])
    }
    try wideUnits?.makeRoom(for: 1)
    wideUnits?.append(number)
  }

  /// A `NUMERIC` is a count of digits in base 10,000, the power of the first, a sign, how many
  /// decimals it shows, and the digits.
  private func units(_ reader: inout ByteReader) throws -> Int128 {
    let count = Int(try reader.bigEndian(UInt16.self))
    let weight = Int(try reader.bigEndian(Int16.self))
    let sign = try reader.bigEndian(UInt16.self)
    _ = try reader.bigEndian(UInt16.self)
    let negative: UInt16 = 0x4000
    guard sign == 0 || sign == negative else {
      throw TableError(
        "`\(field.name)` holds NaN or an infinity, which a decimal can't",
        hint: "`query:` can turn it into a float or null")
    }
    var units: Int128 = 0
    for place in 0..<count {
      let digit = try reader.bigEndian(UInt16.self)
      try Damage.unless(digit < 10_000)
      if digit == 0 { continue }
      let power = 4 * (weight - place) + scale
      let term: Int128
      if (-3..<0).contains(power), case let unit = UInt16(ExactDecimal.powersOfTen[-power]),
        digit % unit == 0
      {
        term = Int128(digit / unit)
      } else if (0..<ExactDecimal.maximumDigits).contains(power),
        Int128(digit) < ExactDecimal.powersOfTen[ExactDecimal.maximumDigits - power]
      {
        term = Int128(digit) &* ExactDecimal.powersOfTen[power]
      } else {
        throw TableError(
          "`\(field.name)` has a value with too many digits for \(field.type.phrase)")
      }
      units &+= term
    }
    return sign == negative ? -units : units
  }

  @inline(__always)
  private func append(text: Bytes) throws {
    try waitingBytes.append(contentsOf: text)
    try waitingEnds.append(waitingBytes.count)
    if waitingBytes.count + waitingEnds.count > Self.mostWaitingBytes { try collectWaitingTexts() }
  }

  private func collectWaitingTexts() throws {
    try codes.makeRoom(for: waitingEnds.count)
    let (bytes, ends) = (waitingBytes.base, waitingEnds.base)
    var (index, start) = (0, 0)
    try texts.collect(
      into: UnsafeMutableBufferPointer(start: codes.base + codes.count, count: waitingEnds.count)
    ) {
      defer { (start, index) = (ends[index], index + 1) }
      return Bytes(start: bytes + start, count: ends[index] - start)
    }
    codes.count += waitingEnds.count
    (waitingBytes.count, waitingEnds.count) = (0, 0)
  }

  func finish(rowCount: Int) throws -> Column {
    try Headroom.take(rowCount * MemoryLayout<Int64>.stride)
    let storage: Column.Storage
    switch layout {
    case .boolean: storage = .booleans(words.map { $0 != 0 })
    case .float: storage = .floats(words.map { Double(bitPattern: UInt64(bitPattern: $0)) })
    case .text:
      try collectWaitingTexts()
      let dictionary = try TextCollector.concatenating([texts], isDistinct: texts.isInterning)
      storage = .text(codes: Array(codes.elements), dictionary)
    default: storage = wideUnits.map(Column.Storage.wideIntegers) ?? .integers(words)
    }
    words = []
    return try Column(validating: storage, nulls: nulls.finish(rowCount: rowCount), for: field)
  }
}

extension ByteReader {
  @inline(__always)
  fileprivate mutating func bigEndian<Number: FixedWidthInteger & BitwiseCopyable>(
    _ type: Number.Type
  )
    throws -> Number
  {
    try number(type).byteSwapped
  }
}
