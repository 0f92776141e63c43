import Foundation

extension Column {
  /// In each row, the value of the column that `branches` names.
  static func picking(from columns: [Column], branches: [Int32], type: DataType) throws -> Column {
    let all = try stacking(columns, type: type)
    let starts = columns.map(\.count).runStarts
    let masks = columns.map { $0.count == 1 ? 0 : -1 }
    return try all.taking(
      .filling(branches.count) { rows, output in
        for row in rows {
          let branch = Int(branches[row])
          output[row] = Int32(truncatingIfNeeded: starts[branch] + (row & masks[branch]))
        }
      })
  }

  /// This column's value where `mask` is true, and the other's elsewhere. Either may be one value
  /// that stands for all rows.
  func chosen(where mask: [Bool], else other: Column) throws -> Column {
    if other.count == 1, other.isNull(0) {
      return try broadcast(to: mask.count).nulling(mask.negated())
    }
    // As when a column without nulls has its nulls replaced.
    if other.type == type, other.count == mask.count, !mask.containsTrue { return other }
    let storage: Storage
    switch (self.storage, other.storage) {
    case (.integers(let ours), .integers(let theirs)):
      storage = .integers(try mask.choosing(ours, theirs))
    case (.floats(let ours), .floats(let theirs)):
      storage = .floats(try mask.choosing(ours, theirs))
    case (.booleans(let ours), .booleans(let theirs)):
      storage = .booleans(try mask.choosing(ours, theirs))
    default:
      return try .picking(from: [self, other], branches: mask.choosing([0], [1]), type: type)
    }
    if nulls == nil, other.nulls == nil { return Column(type, storage) }
    return Column(type, storage, nulls: try mask.choosing(nulls ?? [false], other.nulls ?? [false]))
  }
}

extension [Bool] {
  /// Many times as quick as `contains(true)`.
  fileprivate var containsTrue: Bool {
    withUnsafeBytes { bytes in bytes.baseAddress.flatMap { memchr($0, 1, bytes.count) } != nil }
  }

  @inline(__always)
  fileprivate func choosing<Choice: BitwiseCopyable>(_ ifTrue: [Choice], _ ifFalse: [Choice])
    throws -> [Choice]
  {
    try .filling(count) { rows, output in
      let (mask, ifTrue, ifFalse, output) = (self, Broadcast(ifTrue), Broadcast(ifFalse), output)
      for row in rows {
        // With both at hand, the choice needs no branch.
        let (first, second) = (ifTrue[row], ifFalse[row])
        output[row] = mask[row] ? first : second
      }
    }
  }
}
