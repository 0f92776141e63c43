extension Formula {
  /// For `decimal(x, digits)` of floats, which is defined by way of their text: `x` and `digits`.
  var roundingOfFloats: (floats: Formula, scale: Int)? {
    guard primitive is Scalar.ReadText, case .decimal(let scale) = type,
      operands[0].primitive is Scalar.WriteText, case let snapped = operands[0].operands[0],
      (snapped.primitive as? Scalar.WithoutNoise)?.digits == scale
    else { return nil }
    return (snapped.operands[0], scale)
  }
}

extension Column {
  /// What writing these floats and reading them as decimals gives. Nil unless all are of a size for
  /// which that needs no text.
  func roundedToDecimals(scale: Int) throws -> Column? {
    let (values, factor) = (floats, Scalar.RoundFloat(digits: scale).factor)
    let unsuited = Int64.min
    guard scale <= Scalar.WithoutNoise.mostDigitsRoundedAtOnce else { return nil }
    let units = try [Int64].generate(count) { row in
      let scaled = values[row] * factor
      guard scaled.magnitude < Scalar.RoundFloat.fifteenDigits else { return unsuited }
      guard Scalar.WithoutNoise.isNearHalf(scaled) else { return Int64(scaled.rounded()) }
      let exact = Value.float(values[row]).decimalForRounding?.rescaled(to: scale)
      return exact.flatMap { Int64(exactly: $0.units) } ?? unsuited
    }
    return units.contains(unsuited)
      ? nil : Column(.decimal(scale: scale), .integers(units), nulls: nulls)
  }
}
