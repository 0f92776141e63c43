enum Logic {
  /// One side that is false decides `and`, and one that is true decides `or`, even beside null.
  static func combine(_ left: Column, _ right: Column, isAnd: Bool) throws -> Column {
    let count = left.count == 1 ? right.count : left.count
    let (a, b) = (Broadcast(left.booleans), Broadcast(right.booleans))
    guard left.nulls != nil || right.nulls != nil else {
      let (x, y) = (try left.broadcast(to: count).booleans, try right.broadcast(to: count).booleans)
      let needed: UInt8 = isAnd ? 2 : 1
      let values = try [Bool].filling(count) { rows, output in
        x.withBytes { x in
          y.withBytes { y in for row in rows { output[row] = x[row] &+ y[row] >= needed } }
        }
      }
      return Column(booleans: values)
    }
    let (aIsNull, bIsNull) = (Broadcast(left.nulls ?? [false]), Broadcast(right.nulls ?? [false]))
    let decided = try [Bool].generate(count) {
      (!aIsNull[$0] && a[$0] != isAnd) || (!bIsNull[$0] && b[$0] != isAnd)
    }
    return Column(
      booleans: try .generate(count) { decided[$0] != isAnd },
      nulls: try .generate(count) { !decided[$0] && (aIsNull[$0] || bIsNull[$0]) })
  }
}
