import CResources

extension EmbeddedFile {
  package var contents: [UInt8] { Array(UnsafeBufferPointer(start: bytes, count: count)) }
}
