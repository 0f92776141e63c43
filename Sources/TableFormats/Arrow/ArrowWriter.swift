import Foundation
import TableCore

/// Writes a table as an Arrow file or stream, a batch of rows at a time.
///
/// Text is spelled out, since pandas and Polars would take a dictionary for a categorical column.
struct ArrowWriter {
  enum Form { case file, stream }

  private let table: Table
  private let compressor: Compressor?
  /// The text columns to write as string views, which Polars can use where they lie.
  private let viewed: Set<String>

  static func write(
    _ rows: Relation, as form: Form, compressor: Compressor?, viewing viewed: Set<String> = [],
    to sink: ByteSink
  ) throws {
    let fields = rows.schema.withoutInternalFields.fields
    guard !fields.isEmpty else { throw TableError("an Arrow file needs at least one column") }
    let table = try rows.applying(.project(fields.map(NamedFormula.init))).table()
    try ArrowWriter(table: table, compressor: compressor, viewed: viewed).write(as: form, to: sink)
  }

  private func usesViews(_ field: Field) -> Bool {
    field.type == .text && viewed.contains(field.name)
  }

  private func write(as form: Form, to sink: ByteSink) throws {
    let opening =
      (form == .file ? Arrow.paddedMark : []) + Self.message(.schema, header: schema, bodySize: 0)
    try sink(opening)
    var position = opening.count
    var blocks: [[Int]] = []
    var unwritten: [[UInt8]] = []
    try table.forEachBatch { columns, rows in
      // One core writes the batch before, and then joins those that encode this one.
      let arrays = try Parallel.map(1 + columns.count) { task -> EncodedArray? in
        guard task == 0 else { return try encode(columns[task - 1], of: fields[task - 1]) }
        try unwritten.forEach(sink)
        return nil
      }
      let (metadata, buffers) = batch(of: arrays.compactMap(\.self), length: rows.count)
      unwritten = [metadata] + buffers
      let bodySize = buffers.reduce(0) { $0 + $1.count }
      blocks.append([position, metadata.count, bodySize])
      position += metadata.count + bodySize
    }
    try unwritten.forEach(sink)
    try sink(Arrow.continuation.littleEndianBytes + UInt32(0).littleEndianBytes)
    guard form == .file else { return }
    let footer = FlatValue.table([
      Arrow.Footer.version: .number(Arrow.version), Arrow.Footer.schema: schema,
      Arrow.Footer.dictionaries: .structs([]), Arrow.Footer.records: .structs(blocks),
    ]).serialized
    try sink(footer + UInt32(clamping: footer.count).littleEndianBytes + Arrow.mark)
  }

  private static func message(_ type: Arrow.MessageType, header: FlatValue, bodySize: Int)
    -> [UInt8]
  {
    let metadata = FlatValue.table([
      Arrow.Message.version: .number(Arrow.version),
      Arrow.Message.type: .number(UInt8(type.rawValue)), Arrow.Message.header: header,
      Arrow.Message.bodySize: .number(Int64(bodySize)),
    ]).serialized
    return Arrow.continuation.littleEndianBytes + UInt32(clamping: metadata.count).littleEndianBytes
      + metadata
  }

  // MARK: The schema

  private var fields: [Field] { table.schema.fields }

  private var schema: FlatValue {
    .table([
      Arrow.Schema.fields: .tables(fields.map(describe)),
      Arrow.Schema.metadata: Self.metadata(
        ColumnMeaning.metadataKey, ColumnMeaning.metadata(for: fields)),
    ])
  }

  private static func metadata(_ key: String, _ value: String) -> FlatValue {
    .tables([.table([Arrow.KeyValue.key: .text(key), Arrow.KeyValue.value: .text(value)])])
  }

  private func describe(_ field: Field) -> FlatValue {
    let (code, details) = usesViews(field) ? (.textView, [:]) : Self.arrowType(of: field.type)
    var description: [Int: FlatValue] = [
      Arrow.Field.name: .text(field.name), Arrow.Field.isNullable: .number(UInt8(1)),
      Arrow.Field.typeCode: .number(UInt8(code.rawValue)), Arrow.Field.type: .table(details),
      Arrow.Field.children: .tables([]),
    ]
    if field.type == .json {
      description[Arrow.Field.metadata] = Self.metadata(Arrow.extensionKey, Arrow.jsonExtension)
    }
    return .table(description)
  }

  /// Months are integers that the metadata explains, as few programs read Arrow's intervals.
  private static func arrowType(of type: DataType) -> (Arrow.TypeCode, [Int: FlatValue]) {
    typealias Detail = Arrow.TypeDetail
    let microseconds = FlatValue.number(Int16(TimeUnit.microseconds.rawValue))
    let doublePrecision: Int16 = 2
    let days: Int16 = 0
    switch type {
    case .null: return (.null, [:])
    case .boolean: return (.boolean, [:])
    case .integer, .months:
      return (
        .integer, [Detail.integerBits: .number(Int32(64)), Detail.isSigned: .number(Int8(1))]
      )
    case .float: return (.float, [Detail.precision: .number(doublePrecision)])
    case .decimal(let scale):
      let digits = Int32(ExactDecimal.maximumDigits)
      return (.decimal, [Detail.precision: .number(digits), Detail.scale: .number(Int32(scale))])
    case .text, .json: return (.text, [:])
    case .date: return (.date, [Detail.unit: .number(days)])
    case .time: return (.time, [Detail.unit: microseconds, Detail.timeBits: .number(Int32(64))])
    case .datetime(nil): return (.timestamp, [Detail.unit: microseconds])
    case .datetime(let zone?):
      return (.timestamp, [Detail.unit: microseconds, Detail.zone: .text(zone)])
    case .duration: return (.duration, [Detail.unit: microseconds])
    }
  }

  // MARK: Batches

  private typealias EncodedArray = (nullCount: Int, buffers: [[UInt8]])

  /// The buffers are padded.
  private func batch(of arrays: [EncodedArray], length: Int)
    -> (metadata: [UInt8], buffers: [[UInt8]])
  {
    var buffers: [[UInt8]] = []
    var extents: [[Int]] = []
    var bodySize = 0
    for buffer in arrays.flatMap(\.buffers) {
      extents.append([bodySize, buffer.count])
      let padding = [UInt8](repeating: 0, count: -buffer.count & (Arrow.alignment - 1))
      buffers += [buffer, padding].filter { !$0.isEmpty }
      bodySize += buffer.count + padding.count
    }
    var header: [Int: FlatValue] = [
      Arrow.RecordBatch.length: .number(Int64(length)),
      Arrow.RecordBatch.nodes: .structs(arrays.map { [length, $0.nullCount] }),
      Arrow.RecordBatch.buffers: .structs(extents),
    ]
    // Each array of views has one buffer for its long texts.
    let viewBufferCounts = fields.filter(usesViews).map { _ in [1] }
    if !viewBufferCounts.isEmpty {
      header[Arrow.RecordBatch.viewBufferCounts] = .structs(viewBufferCounts)
    }
    if let compressor {
      let code: Arrow.Compression = compressor == .zstd ? .zstd : .lz4
      header[Arrow.RecordBatch.compression] = .table([
        Arrow.BodyCompression.codec: .number(UInt8(code.rawValue))
      ])
    }
    return (Self.message(.records, header: .table(header), bodySize: bodySize), buffers)
  }

  private func encode(_ column: Column, of field: Field) throws -> EncodedArray {
    let count = column.count
    guard column.type != .null else { return (count, []) }
    let nulls = column.nulls ?? []
    let nullCount = nulls.count { $0 }
    let marks = try buffer { bytes in
      if nullCount > 0 { try bytes.append(packing: count, width: 1) { nulls[$0] ? 0 : 1 } }
    }
    // What a null row holds is left over from other rows, and must not reach the file.
    @inline(__always) func numbers<Element, Number: FixedWidthInteger & BitwiseCopyable>(
      _ values: [Element], _ convert: (Element) -> Number
    ) throws -> [[UInt8]] {
      [
        try buffer { bytes in
          try bytes.append(numbers: count) { nullCount > 0 && nulls[$0] ? 0 : convert(values[$0]) }
        }
      ]
    }
    let buffers: [[UInt8]]
    switch (column.storage, column.type) {
    case (.booleans, _):
      let truths = try column.truths()
      buffers = [try buffer { try $0.append(packing: count, width: 1) { truths[$0] ? 1 : 0 } }]
    case (.floats(let values), _): buffers = try numbers(values) { $0.bitPattern }
    case (.wideIntegers(let units), _): buffers = try numbers(units) { $0 }
    case (.integers(let units), .decimal): buffers = try numbers(units) { Int128($0) }
    case (.integers(let days), .date): buffers = try numbers(days) { Int32(truncatingIfNeeded: $0) }
    case (.integers(let values), _): buffers = try numbers(values) { $0 }
    case (.text(let codes, let dictionary), _):
      let texts = ArrowTexts(codes: codes, dictionary: dictionary, nulls: column.nulls)
      var places = Buffer<UInt8>()
      var data = Buffer<UInt8>()
      if usesViews(field) {
        try texts.write(views: &places, data: &data)
      } else {
        try texts.write(offsets: &places, data: &data)
      }
      buffers = [try stored(places), try stored(data)]
    }
    return (nullCount, [marks] + buffers)
  }

  private func buffer(_ fill: (inout Buffer<UInt8>) throws -> Void) throws -> [UInt8] {
    var plain = Buffer<UInt8>()
    try fill(&plain)
    return try stored(plain)
  }

  /// If the bytes are compressed, they follow their full size.
  private func stored(_ plain: borrowing Buffer<UInt8>) throws -> [UInt8] {
    guard let compressor, plain.count > 0 else { return Array(plain.elements) }
    var packed = Buffer<UInt8>()
    let fullSize = Int64(plain.count)
    try packed.append(numbers: 1) { _ in fullSize }
    try compressor.compress(plain.elements, onto: &packed)
    return Array(packed.elements)
  }
}

extension Table {
  /// Writes an Arrow file that another process reads at once and then removes, so nothing waits
  /// for the disk. The text columns in `viewed` are written as string views.
  package func handOver(asArrowFile path: String, viewing viewed: Set<String>) throws {
    AtomicFile.surviveFileSizeLimit()
    let file = try OpenFile(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: 0o600)
    try ArrowWriter.write(
      Relation(self), as: .file, compressor: nil, viewing: viewed, to: file.append)
  }
}
