/// The numbers by which Arrow's specification knows its tables' fields and their values: see its
/// `Schema.fbs`, `Message.fbs` and `File.fbs`.
enum Arrow {
  /// A file has this at each end, and a stream does not.
  static let mark = Array("ARROW1".utf8)
  static let paddedMark = mark + [0, 0]
  /// It stands before each message's length.
  static let continuation = UInt32.max
  /// Version 5 of the metadata.
  static let version: Int16 = 4
  static let alignment = 8

  /// The key in a field's metadata that names an extension of its type, and the names that we know.
  static let extensionKey = "ARROW:extension:name"
  static let jsonExtension = "arrow.json"
  static let uuidExtension = "arrow.uuid"

  enum TypeCode: Int {
    case null = 1
    case integer, float, binary, text, boolean, decimal, date, time, timestamp, interval
    case list, record, union, fixedBinary, fixedList, map, duration
    case largeBinary, largeText, largeList, runEnds, binaryView, textView
  }

  enum MessageType: Int {
    case schema = 1
    case dictionary, records
  }

  enum Compression: Int { case lz4, zstd }

  /// A string view is a length and then a short text. For a longer text, the length is followed by
  /// its first four bytes, a buffer's number and an offset in that buffer.
  enum View {
    static var size: Int { 16 }
    static var longestInline: Int { 12 }
    static var textStart: Int { 4 }
    static var bufferStart: Int { 8 }
    static var offsetStart: Int { 12 }
  }

  enum Footer {
    static let version = 0
    static let schema = 1
    static let dictionaries = 2
    static let records = 3
    /// Each of their blocks is a message's offset, its metadata's length and its body's length.
    static let blockWidth = 3
  }

  enum Message {
    static let version = 0
    static let type = 1
    static let header = 2
    static let bodySize = 3
  }

  enum Schema {
    static let endianness = 0
    static let fields = 1
    static let metadata = 2
  }

  enum Field {
    static let name = 0
    static let isNullable = 1
    static let typeCode = 2
    static let type = 3
    static let dictionary = 4
    static let children = 5
    static let metadata = 6
  }

  enum KeyValue {
    static let key = 0
    static let value = 1
  }

  /// The fields of the tables that describe types, each of which has one to three of them.
  enum TypeDetail {
    static let integerBits = 0
    static let isSigned = 1
    static let precision = 0
    static let scale = 1
    static let decimalBits = 2
    static let unit = 0
    static let timeBits = 1
    static let zone = 1
    static let fixedSize = 0
  }

  enum DictionaryEncoding {
    static let id = 0
    static let indexType = 1
  }

  enum DictionaryBatch {
    static let id = 0
    static let records = 1
    static let isDelta = 2
  }

  enum RecordBatch {
    static let length = 0
    /// Each is an array's length and its number of nulls.
    static let nodes = 1
    /// Each is an offset in the body and a length.
    static let buffers = 2
    static let compression = 3
    static let viewBufferCounts = 4
  }

  enum BodyCompression {
    static let codec = 0
  }
}
