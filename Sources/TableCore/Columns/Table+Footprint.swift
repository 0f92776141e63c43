extension Table {
  /// Roughly the memory that the table keeps alive: the size of each block, by its address. Tables
  /// share blocks, and a few rows cut from a large table hold all of its columns.
  package var footprint: [UInt: Int] {
    var blocks: [UInt: Int] = [:]
    func add<Element>(_ array: [Element]) {
      array.withUnsafeBytes { blocks[UInt(bitPattern: $0.baseAddress)] = $0.count }
    }
    for slot in slots {
      if let rows = slot.rows {
        blocks[UInt(bitPattern: ObjectIdentifier(rows))] = rows.count * MemoryLayout<Int32>.size
      }
      guard case .stored(let column) = slot.source else { continue }
      column.nulls.map(add)
      switch column.storage {
      case .integers(let values): add(values)
      case .wideIntegers(let values): add(values)
      case .floats(let values): add(values)
      case .booleans(let values): add(values)
      case .text(let codes, let dictionary):
        add(codes)
        add(dictionary.bytes)
        add(dictionary.offsets)
      }
    }
    return blocks
  }
}
